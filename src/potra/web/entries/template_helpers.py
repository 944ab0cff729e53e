"""What the templates of entries need: each kind's macros, and the list, deadlines and refunds of pending requests."""

from datetime import datetime

from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from jinja2 import Environment, pass_environment
from jinja2.environment import TemplateModule

from potra.table import expiry, refund_preview
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.models import Entry
from potra.table.reads import timeline
from potra.web.common.filters import awaited
from potra.web.entries.deadlines import DeadlineForm
from potra.web.entries.pending import OPEN
from potra.web.entries.refunds import describe_refund
from potra.wording.phrases import excerpt

_LINE = '<li id="p-{1}"><a href="?{0}={1}#p-{1}"><span class="grow"><b>{2}</b><small>{3}</small></span></a></li>'


@pass_environment
def kind_of(environment: Environment, entry: EntryView) -> TemplateModule:
    """Return the macros of an entry's kind, which entries/macros.html describes. They cannot read the page's names."""
    return environment.get_template(f"entries/{entry['kind']}.html").module


def pending_lines(requests: list[EntryView]) -> SafeString:
    """Return a link to each request's card."""
    yours, waiting = _("Your turn"), _("Waiting for %(names)s")
    rows = []
    for each in requests:
        state = yours if timeline.owed(each) else waiting % {"names": awaited(each["awaiting"])}
        name = each["character"]["name"] if each["character"] else ""
        about = [name, str(each.get("trait") or ""), excerpt(each["text"])]
        rows.append((OPEN, each["id"], state, " · ".join(filter(None, about))))
    return format_html_join("", _LINE, rows)


def cancelling(viewer: Viewer, request: EntryView) -> dict[str, str]:
    """Return the `question` to ask before cancelling, and a `warning` if something will stay spent."""
    # Only a request that can be annulled has spent anything: a sealed choice is just held.
    refund = (
        refund_preview.preview(viewer, viewer.get(Entry, request["id"]))
        if request["annullable"]
        else refund_preview.NOTHING
    )
    said = " ".join(describe_refund(refund))
    return {"question": f"{_('Cancel this?')} {said}", "warning": said if refund.not_returned else ""}


def time_left(due: datetime) -> SafeString:
    """Return the time to a deadline, such as "in 3 hours". live.js keeps it counting."""
    minutes = int((due - timezone.now()).total_seconds()) // 60
    hours, days = minutes // 60, minutes // (60 * 24)
    said = soon = _("in under a minute")
    if days >= 2:
        said = ngettext("in %(count)d day", "in %(count)d days", days) % {"count": days}
    elif hours >= 2:
        said = ngettext("in %(count)d hour", "in %(count)d hours", hours) % {"count": hours}
    elif minutes >= 1:
        said = ngettext("in %(count)d minute", "in %(count)d minutes", minutes) % {"count": minutes}
    return format_html('<time datetime="{}" data-soon="{}">{}</time>', due.isoformat(timespec="seconds"), soon, said)


def deadline_form(request: EntryView) -> DeadlineForm | None:
    """Return the form that sets a request's deadline, or None if it can have none."""
    waits_for_a_character = any(each["character"] for each in request["awaiting"])
    return DeadlineForm(request["id"]) if waits_for_a_character and expiry.can_have_deadline(request["kind"]) else None


FILTERS = {"deadline_form": deadline_form}
GLOBALS = {each.__name__: each for each in (kind_of, pending_lines, cancelling, time_left)}
