"""Pages that a script fetches for their content alone: an open scene's updates, and what its panel shows."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from potra.web.common.auth import Visit
from potra.web.common.forms import Form, Values, serve

# Sent when the page was told to look again, and not when its reader has just done something.
BACKGROUND = "Potra-Background"


def frame_for(request: HttpRequest) -> str:
    """Return the template that a page extends: only its content, if a script has fetched it."""
    return "update.html" if request.headers.get(BACKGROUND) else "base.html"


def serve_for_panel(request: Visit, form: Form, act: Callable[[Values], str], **context: Any) -> HttpResponse:
    """Serve a form that a link marked `data-panel` opens beside the scene."""
    response = serve(request, form, act, "scenes/panel_form.html", frame=frame_for(request), **context)
    patch_vary_headers(response, [BACKGROUND])
    return response
