"""Finding any entry in its scene; declining, cancelling and annulling."""

import hashlib

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table import refund_preview, undo
from potra.table.core.errors import bad_input
from potra.table.models import Entry
from potra.table.reads import timeline
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Values, caller
from potra.web.common.frames import serve_for_panel
from potra.web.common.redirects import to_entry
from potra.web.entries import pending
from potra.web.entries.refunds import describe_refund


class AnnulForm(Form):
    """The reason for annulling, beside what that will refund."""

    body = "undoing/annul_form.html"
    reason = Line(_("Why"), help_text=_("It stays on show, struck out, with your reason."))

    def __init__(self, request: Visit, refund: refund_preview.Refund) -> None:
        super().__init__(request.path, request)
        self.consequences = describe_refund(refund)
        if not refund.returned:
            self.button = _("Annul with no refund") if refund.not_returned else _("Annul")
        else:
            self.button = _("Annul and refund part") if refund.not_returned else _("Annul and refund")
        # Goes out with the form and comes back with it, to tell whether what it promised still holds.
        amounts = [(each.character.id, each.kind, each.amount) for each in refund.returned]
        undone = [(each["id"], each["status"]) for each in refund.also_undone]
        self.shown = hashlib.blake2s(repr((amounts, undone)).encode(), digest_size=6).hexdigest()


def entry(request: Visit, id: str) -> HttpResponse:
    """Redirect to the page of its scene that shows an entry, however old it is."""
    viewer, found = find(request, Entry, id)
    view = view_entry(found, viewer)
    if view["resolved_by"]:
        found = viewer.get(Entry, view["resolved_by"])
    if found.scene is None:
        return redirect(to_entry(found))
    scene = reverse("scene", args=[found.scene_id])
    if view["awaiting"]:
        return redirect(scene + pending.card_address(viewer, timeline.pending(viewer, found.scene), found.id))
    query = "" if timeline.is_recent(viewer, found.scene, found) else f"?at={found.id}"
    return redirect(f"{scene}{query}#e-{found.id}")


@require_POST
def decline(request: Visit, id: str) -> HttpResponse:
    """Decline a turn in a pending request."""
    done = undo.decline(caller(request), id, character=request.POST.get("character"))
    return redirect_after_form(request, to_entry(done.value))


@require_POST
def cancel(request: Visit, id: str) -> HttpResponse:
    """Cancel a pending request."""
    return redirect_after_form(request, to_entry(undo.cancel(caller(request), id).value))


def annul(request: Visit, id: str) -> HttpResponse:
    """Annul a roll or an action, once the master has read what that will do."""
    viewer, entry = find(request, Entry, id, masters=True)
    form = AnnulForm(request, refund_preview.preview(viewer, entry))

    def act(values: Values) -> str:
        if request.POST.get("shown", form.shown) != form.shown and undo.stands(entry.answers or entry):
            raise bad_input(gettext("Not annulled yet: what it would do has changed. Read it, and send it again."))
        return to_entry(undo.annul(caller(request), id, values["reason"]).value)

    context: Values = {"title": _("Annul"), "about": view_entry(entry, viewer), "plays": True}
    return serve_for_panel(request, form, act, viewer=viewer, scene=entry.scene, **context)


urlpatterns = [
    path("entries/<id>", entry, name="entry"),
    path("entries/<id>/decline", decline, name="decline"),
    path("entries/<id>/cancel", cancel, name="cancel"),
    path("entries/<id>/annul", annul, name="annul"),
]
