from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from potra.table import expiry
from potra.table.core.entry_kind import EntryView
from potra.web.entries.deadlines import DeadlineForm

register = template.Library()


@register.simple_tag
def time_left(due: datetime) -> SafeString:
    """Such as "in 3 hours". live.js keeps it counting."""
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


@register.filter
def deadline_form(request: EntryView) -> DeadlineForm | None:
    waits_for_a_character = any(each["character"] for each in request["awaiting"])
    return DeadlineForm(request["id"]) if waits_for_a_character and expiry.can_have_deadline(request["kind"]) else None
