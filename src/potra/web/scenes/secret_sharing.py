"""Showing a secret entry to more characters."""

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table.models import Entry
from potra.table.play import secret_sharing
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Form, ManyChips, Values, caller, character_choices, serve

EVERYONE = "everyone"


class WidenForm(Form):
    """Who else may see a secret entry."""

    button = _("Show it to them")
    recipients = ManyChips(
        label=_("Who else may see it"),
        help_text=_("This cannot be undone. A roll is shown together with its request."),
        error_messages={"required": _("Mark who else may see it.")},
    )


def widen(request: Visit, id: str) -> HttpResponse:
    """Show a secret entry to more characters, or to the whole scene."""
    viewer, entry = find(request, Entry, id)
    secret_sharing.must_be_widenable(viewer, entry)
    assert entry.scene is not None
    view = view_entry(entry, viewer)
    already = {each["id"] for each in view["recipients"] or ()}
    rest = [each for each in viewer.present(entry.scene) if not each.npc and each.id not in already]
    form = WidenForm(request.path, request)
    form.offer("recipients", [(EVERYONE, _("Everyone in the scene")), *character_choices(rest)])

    def act(values: Values) -> str:
        secret_sharing.widen(caller(request), id, None if EVERYONE in values["recipients"] else values["recipients"])
        return reverse("entry", args=[id])

    return serve(request, form, act, viewer=viewer, scene=entry.scene, title=_("Show it to more"), about=view)


urlpatterns = [path("entries/<id>/widen", widen, name="widen")]
