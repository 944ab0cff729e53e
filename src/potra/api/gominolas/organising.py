"""What the organiser's routes share."""

from typing import Any

from potra.api.common.calls import Call, find
from potra.table.core.viewer import Viewer
from potra.table.models import Game


def organiser(request: Call, id: str) -> Viewer:
    """Return the caller as a master of that Gominolas game, or refuse."""
    viewer, _game = find(request, Game, id)
    viewer.must_be_master()
    viewer.must_use_system("gominolas")
    return viewer


def file_response(*media_types: str) -> dict[str, Any]:
    """Return the OpenAPI description of an answer that is a file of one of those types."""
    content = {each: {"schema": {"type": "string", "format": "binary"}} for each in media_types}
    return {"responses": {200: {"description": "The file.", "content": content}}}
