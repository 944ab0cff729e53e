"""What annulling or cancelling will and will not give back, in words."""

from django.utils.translation import gettext as _

from potra.table.core.entry_kind import EntryView
from potra.table.refund_preview import Amount, Refund
from potra.web.common.labels import resource
from potra.wording.phrases import join_names


def describe_refund(refund: Refund) -> list[str]:
    """Return the sentences that say what else is undone, what comes back and what does not."""
    said = [_following(each) for each in refund.also_undone]
    if refund.returned:
        said.append(_("This comes back: %(amounts)s.") % {"amounts": _amounts(refund.returned)})
    if refund.not_returned:
        kept = _(
            "This does not come back: %(amounts)s. "
            "A recount, a correction, healing or a closed day has set that balance since. "
            "If it is still owed, give it by hand."
        )
        said.append(kept % {"amounts": _amounts(refund.not_returned)})
    if not refund.returned and not refund.not_returned:
        said.append(_("Nothing was spent, so there is nothing to give back."))
    return said


def _amounts(amounts: list[Amount]) -> str:
    words = _("%(amount)d for %(name)s (%(what)s)")
    return join_names(
        words % {"amount": each.amount, "name": each.character.name, "what": resource(each.kind)} for each in amounts
    )


def _following(entry: EntryView) -> str:
    if entry["kind"] == "tie_break":
        return _("The decision on its tie is annulled too.")
    if entry["kind"] == "wound":
        return _("The master's ruling on its damage is annulled too.")
    if entry["status"] == "pending":
        return _("Round %(round)d, which follows from it, is cancelled too.") % {"round": entry.get("round")}
    return _("Round %(round)d, which follows from it, is annulled too.") % {"round": entry.get("round")}
