"""The masters' log and its reminders."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table.core.conflicts import merge
from potra.table.core.turns import must_be
from potra.table.gominolas import masters_log
from potra.table.gominolas.masters_log import LOG_NOTE, When
from potra.table.models import Entry
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Text, Values, caller, serve
from potra.web.gominolas.organising import organiser
from potra.web.gominolas.redirects import back_after_tap, to_card
from potra.web.gominolas.room_helpers import clock

POSTPONED_BY = 10  # minutes


class NoteForm(Form):
    """Asks for a note, and perhaps a time to be reminded of it."""

    body = "gominolas/room/note_form.html"
    button = _("Add to the log")

    text = Text(_("Note"), rows=2, example=_("23:00, the blackout"))
    at = forms.TimeField(label=_("Remind us at"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    day = forms.DateField(label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    @property
    def zone(self) -> ZoneInfo:
        """The time zone of the writer's browser."""
        return ZoneInfo(timezone.get_current_timezone_name())

    @property
    def when(self) -> When:
        """The time that was typed."""
        return When(self.zone, self.cleaned_data["at"], self.cleaned_data["day"])


class EditNoteForm(NoteForm, EditingForm):
    """Changes a note's words or its time."""

    button = _("Save")


def _confirm(request: Visit, note: Entry) -> None:
    reminder = getattr(note, "reminder", None)
    if reminder and not reminder.done:
        messages.success(request, _("The masters will be reminded: %(when)s.") % {"when": clock(reminder.due)})
    else:
        messages.success(request, _("Noted."))


def log(request: Visit, id: str) -> HttpResponse:
    """Show the reminders to come and the log, with the form to add to it."""
    viewer, form = organiser(request, id), NoteForm(request.path, request)

    def write(values: Values) -> str:
        _confirm(request, masters_log.write(caller(request), id, values["text"], form.when).value)
        return request.path

    context = {"page": masters_log.page(viewer, request.GET.get("before")), "reminders": masters_log.reminders(viewer)}
    context |= {"viewer": viewer, "title": _("Masters' log"), "back": to_card(viewer)}
    return serve(request, form, write, "gominolas/room/log.html", **context)


def _as_typed(due: datetime | None) -> dict[str, str]:
    local = timezone.localtime(due) if due else None
    return {"at": f"{local:%H:%M}" if local else "", "day": f"{local:%Y-%m-%d}" if local else ""}


def edit(request: Visit, id: str) -> HttpResponse:
    """Change a note."""
    viewer, note = find(request, Entry, id, masters=True)
    must_be(note, LOG_NOTE.name)
    view, back = view_entry(note, viewer), reverse("log", args=[note.game_id])
    current = {"text": view["text"], **_as_typed(LOG_NOTE.details(view)["due"])}
    form = EditNoteForm(request.path, request, initial={**current, "opened": current})

    def save(values: Values) -> str:
        mine = {"text": values["text"].replace("\r\n", "\n"), "at": f"{values['at']:%H:%M}" if values["at"] else ""}
        mine["day"] = str(values["day"] or "")
        opened = values["opened"] or current
        text = merge(opened, mine, current)["text"]
        when = None
        if any(mine[part] != opened.get(part) for part in ("at", "day")):
            when = form.when if values["at"] else When(form.zone)
        _confirm(request, masters_log.edit(caller(request), id, text, when, view["version"]).value)
        return back

    context = {"viewer": viewer, "title": _("Masters' log"), "back": back, "note": note}
    return serve(request, form, save, "gominolas/room/edit_note.html", **context)


@require_POST
def delete(request: Visit, id: str) -> HttpResponse:
    """Delete a note."""
    done = masters_log.delete(caller(request), id)
    return redirect_after_form(request, reverse("log", args=[done.value.game_id]))


@require_POST
def answer_reminder(request: Visit, id: str) -> HttpResponse:
    """Tick a reminder off, put it off or bring it back."""
    if (answer := request.POST.get("answer")) == "later":
        masters_log.postpone(caller(request), id, POSTPONED_BY)
    else:
        masters_log.mark_done(caller(request), id, done=answer != "undo")
    return back_after_tap(request)


urlpatterns = [
    path("games/<id>/log", log, name="log"),
    path("log/<id>", edit, name="edit_note"),
    path("log/<id>/delete", delete, name="delete_note"),
    path("log/<id>/reminder", answer_reminder, name="answer_reminder"),
]
