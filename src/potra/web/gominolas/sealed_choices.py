"""What the pages of every sealed choice share."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.gominolas.sealed_choices import unchosen
from potra.table.models import Entry
from potra.web.common.auth import Visit
from potra.web.common.forms import Values, serve
from potra.web.gominolas.forms import SweetsForm
from potra.web.gominolas.redirects import to_live_entry

SEALING = "gominolas/sealing.html"


@never_cache
def serve_choice(
    request: Visit, entry: Entry, form: SweetsForm, seal: Callable[[Values], str], **context: object
) -> HttpResponse:
    """Serve the form that seals a choice. Once the choice is made, Back or a reload goes to the entry instead."""
    if not form.is_bound and all(turn.character_id != form.character.id for turn in unchosen(entry)):
        return redirect(to_live_entry(entry))
    return serve(request, form, seal, SEALING, back=to_live_entry(entry), **context)


def choice_links(viewer: Viewer, request: EntryView, route: str) -> list[Values]:
    """Return a link for each missing choice that the viewer may enter."""
    return [
        {**each, "url": reverse(route, args=[request["id"], each["character"]["id"]])}
        for each in request["awaiting"]
        if each["character"] and viewer.can_see_sheet(each["character"]["id"])
    ]
