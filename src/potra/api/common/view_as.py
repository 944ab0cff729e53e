"""Reading as a player does, for a master."""

from typing import Annotated

from ninja import Query

from potra.api.common.calls import Call, find
from potra.table.core.viewer import Subject, Viewer

ViewAs = Annotated[
    str | None, Query(description="For a master: a character's id, to get what its player would, less sealed choices.")
]


def find_as(request: Call, model: type[Subject], subject_id: str, view_as: str | None) -> tuple[Viewer, Subject]:
    """Return what `find` does, but with `view_as` as that character's player would get it."""
    viewer, subject = find(request, model, subject_id)
    if view_as:
        viewer = viewer.as_player_of(view_as)
        subject = viewer.get(model, subject_id)
    return viewer, subject
