"""The masters' log and its reminders."""

from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Body, Call, EntryOut, caller, view_as_written
from potra.api.gominolas.organising import organiser
from potra.table.core.errors import bad_input
from potra.table.gominolas import masters_log

router = Router(tags=["gominolas: the room"])


class NoteIn(Body):
    text: str = Field(description="One that starts with a time to come, as in `23:00, the blackout`, is a reminder.")
    at: str | None = Field(None, pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$", description="A reminder's time: `23:00`.")
    day: date | None = Field(None, strict=False, description="With none, the next time that the clock says `at`.")
    time_zone: str = Field(settings.TIME_ZONE, description="The IANA name of the zone whose clock is meant.")

    def when(self) -> masters_log.When:
        """Return the time that the body gives."""
        try:
            zone = ZoneInfo(self.time_zone)
        except (KeyError, ValueError, OSError):
            raise bad_input(_("“time_zone” must be the name of a time zone, such as Europe/Madrid.")) from None
        return masters_log.When(zone, time.fromisoformat(self.at) if self.at else None, self.day)


class NoteChanges(NoteIn):
    text: str
    version: int | None = Field(None, description="409 `edit_conflict` if it is no longer the note's.")


class DoneIn(Body):
    done: bool = True


class PostponeIn(Body):
    minutes: int = Field(description="From now.")


class NoteOut(EntryOut):
    due: datetime | None = Field(description="Null unless it is a reminder.")
    done: bool


class LogOut(BaseModel):
    reminders: list[NoteOut] = Field(description="Those that are not done, soonest first.")
    entries: list[NoteOut] = Field(description="The other notes, newest first.")
    before: str | None = Field(description="Pass it as `before` for older entries. Null when there are none.")


DONE = DoneIn.model_validate({})


@router.get("/games/{id}/log", response=LogOut)
def get_log(request: Call, id: str, before: str | None = None) -> Any:
    """For masters, like all of the log."""
    viewer = organiser(request, id)
    page = masters_log.page(viewer, before)
    return {"reminders": masters_log.reminders(viewer), "entries": page.entries, "before": page.before}


@router.post("/games/{id}/log", response=NoteOut)
def write_note(request: Call, id: str, body: NoteIn) -> Any:
    """Add a note or a reminder. The masters' streams speak when a reminder comes due."""
    return view_as_written(masters_log.write(caller(request), id, body.text, body.when()))


@router.post("/log/{id}", response=NoteOut)
def edit_note(request: Call, id: str, body: NoteChanges) -> Any:
    """Its time changes only if `at` or `day` is sent. A null `at` takes the reminder away."""
    when = body.when() if {"at", "day"} & body.model_fields_set else None
    return view_as_written(masters_log.edit(caller(request), id, body.text, when, version=body.version))


@router.post("/log/{id}/delete", response=NoteOut)
def delete_note(request: Call, id: str) -> Any:
    """Its words and its reminder go for good."""
    return view_as_written(masters_log.delete(caller(request), id))


@router.post("/log/{id}/done", response=NoteOut)
def mark_done(request: Call, id: str, body: DoneIn = DONE) -> Any:
    """Tick a reminder off for all the masters, or bring it back."""
    return view_as_written(masters_log.mark_done(caller(request), id, body.done))


@router.post("/log/{id}/postpone", response=NoteOut)
def postpone(request: Call, id: str, body: PostponeIn) -> Any:
    """Put a reminder off."""
    return view_as_written(masters_log.postpone(caller(request), id, body.minutes))
