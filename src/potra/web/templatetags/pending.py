"""Tags for the pending requests of a scene."""

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from potra.table import refunds
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.models import Entry
from potra.table.reads import timeline
from potra.web.entries.pending import OPEN
from potra.web.entries.refunds import sentences
from potra.web.tags import awaited
from potra.wording.phrases import excerpt

register = template.Library()

_LINE = '<li id="p-{1}"><a href="?{0}={1}#p-{1}"><span class="grow"><b>{2}</b><small>{3}</small></span></a></li>'


@register.simple_tag
def pending_lines(requests: list[EntryView]) -> SafeString:
    """A link to each request's card. There may be hundreds, so it is not left to a template's slower loop."""
    yours, waiting = _("Your turn"), _("Waiting for %(names)s")
    rows = []
    for each in requests:
        state = yours if timeline.owed(each) else waiting % {"names": awaited(each["awaiting"])}
        about = [each["character"] and each["character"]["name"], each.get("trait"), excerpt(each["text"])]
        rows.append((OPEN, each["id"], state, " · ".join(filter(None, about))))
    return format_html_join("", _LINE, rows)


@register.simple_tag
def cancelling(viewer: Viewer, request: EntryView) -> dict[str, str]:
    """The `question` to ask before cancelling, and a `warning` to show beside the button if something stays spent."""
    # Only a request that can be annulled has spent anything: a sealed choice is just held.
    refund = refunds.preview(viewer, viewer.get(Entry, request["id"])) if request["annullable"] else refunds.NOTHING
    said = " ".join(sentences(refund))
    return {"question": f"{_('Cancel this?')} {said}", "warning": said if refund.not_returned else ""}
