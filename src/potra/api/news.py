"""What is new and what is owed, who is awaited, absences, and e-mail."""

from datetime import date, datetime
from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import NOTHING, Body, Call, EntryOut, Named, Nothing, caller, find, origin
from potra.api.scene_settings import SceneTitle
from potra.outputs import chat_reminder
from potra.table.accounts import server_address
from potra.table.models import Game, Scene
from potra.table.models.news import Absence, Mailbox
from potra.table.news import absences, awaited, digest, mailboxes
from potra.table.play import bookmarks
from potra.table.reads import timeline

router = Router(tags=["news"])


class SceneNews(BaseModel):
    game: Named
    scene: SceneTitle | None = Field(description="Null for what is asked or done outside any scene.")
    requests: list[EntryOut] = Field(description="The rolls and verdicts that you owe.")
    reply_owed: bool
    fight_turn: bool
    since: datetime | None = Field(description="Since when you have been awaited. Null if you are not.")
    unread: int = Field(description=f"Counted up to {digest.MOST_COUNTED}.")
    more_unread: bool
    first_unread: str | None = Field(description="An entry's id.")
    notices: list[EntryOut] = Field(
        description="With no scene: the awards, corrections and decisions on a sheet that you have not seen."
    )


class NewsOut(BaseModel):
    news: list[SceneNews] = Field(description="Those with something owed, the longest wait first; then the unread.")


class AbsenceOut(BaseModel):
    seat: Named
    until: date | None = Field(description="The last day away. Null once back.")
    note: str


class Absences(BaseModel):
    absences: list[AbsenceOut]


class WaitOut(BaseModel):
    characters: list[Named] = Field(description="One person's. Empty is the masters.")
    yours: bool
    since: datetime
    or_earlier: bool = Field(description="The wait may have begun before `since`.")
    reply_owed: bool
    fight_turn: bool
    requests: list[str]
    away: AbsenceOut | None


class AwaitedOut(BaseModel):
    awaited: list[WaitOut] = Field(description="As far as you may know, the longest wait first.")
    reminder: str = Field(description="Text for a group chat. It holds nothing secret, whoever asks for it.")


class UptoIn(Body):
    upto: str | None = Field(None, description="The last entry that you have read. By default, the newest.")


class AbsenceIn(Body):
    until: str | None = Field(description="The last day away. Null ends the absence.", examples=["2030-08-31"])
    note: str = ""
    seat: str | None = Field(None, description="A master may declare it for someone else.")


class MailIn(Body):
    address: str


class MailOut(BaseModel):
    address: str | None
    state: str = Field(description="`off`, `queued`, `unconfirmed`, `undeliverable` or `confirmed`.")


ALL_OF_IT = UptoIn(upto=None)


def _news(news: digest.News) -> dict[str, Any]:
    game, scene, owed = news.viewer.game, news.scene, news.owed
    first_unread = news.notices[0]["id"] if news.notices else None
    if scene and news.unread:
        first_unread = bookmarks.first_unread(news.viewer, scene, news.bookmark)
    return {
        "game": {"id": game.id, "name": game.name},
        "scene": {"id": scene.id, "title": scene.title} if scene else None,
        "requests": owed.requests if owed else [],
        "reply_owed": bool(owed and owed.reply),
        "fight_turn": bool(owed and owed.fighting),
        "since": owed.since if owed else None,
        "unread": news.unread,
        "more_unread": news.more_unread,
        "first_unread": first_unread,
        "notices": news.notices,
    }


def _absence(absence: Absence) -> dict[str, Any]:
    return {"seat": {"id": absence.seat.id, "name": absence.seat.name}, "until": absence.until, "note": absence.note}


def _mail(mailbox: Mailbox | None) -> dict[str, Any]:
    return {"address": mailbox.address, "state": mailbox.state} if mailbox else {"address": None, "state": "off"}


@router.get("/news", response=NewsOut)
def get_news(request: Call) -> Any:
    """*Novedades*, across your games. Fetching entries does not mark them as read: `/scenes/{id}/read` does."""
    return {"news": [_news(each) for each in digest.of_account(request.auth.account)]}


@router.get("/scenes/{id}/awaited", response=AwaitedOut)
def get_awaited(request: Call, id: str) -> Any:
    viewer, scene = find(request, Scene, id)
    waits = [
        {
            "characters": each.characters,
            "yours": each.yours,
            "since": each.since,
            "or_earlier": each.or_earlier,
            "reply_owed": each.reply is not None,
            "fight_turn": each.fighting is not None,
            "requests": [pending["id"] for pending in each.requests],
            "away": _absence(each.away) if each.away else None,
        }
        for each in awaited.in_scene(awaited.Participants(viewer), scene, timeline.pending(viewer, scene))
    ]
    return {"awaited": waits, "reminder": chat_reminder.reminder(viewer, scene, server_address.base(origin(request)))}


@router.post("/scenes/{id}/read", response=SceneTitle)
def mark_scene_read(request: Call, id: str, body: UptoIn = ALL_OF_IT) -> Any:
    scene = bookmarks.mark_read(caller(request), id, body.upto).value
    return {"id": scene.id, "title": scene.title}


@router.post("/games/{id}/read", response=Named)
def mark_game_read(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    game = bookmarks.mark_game_read(caller(request), id).value
    return {"id": game.id, "name": game.name}


@router.post("/games/{id}/notices/read", response=Named)
def mark_notices_read(request: Call, id: str, body: UptoIn = ALL_OF_IT) -> Any:
    """Take the game's `notices` out of your news."""
    game = bookmarks.mark_notices_read(caller(request), id, body.upto).value
    return {"id": game.id, "name": game.name}


@router.post("/scenes/{id}/pass", response=SceneTitle)
def pass_turn(request: Call, id: str, body: UptoIn = ALL_OF_IT) -> Any:
    """Say that you have nothing to add, so that no reply is awaited from you. Rolls are still owed."""
    scene = awaited.pass_turn(caller(request), id, body.upto).value
    return {"id": scene.id, "title": scene.title}


@router.get("/games/{id}/absences", response=Absences)
def list_absences(request: Call, id: str) -> Any:
    return {"absences": [_absence(each) for each in absences.in_game(find(request, Game, id)[1])]}


@router.post("/games/{id}/absences", response=AbsenceOut)
def declare_absence(request: Call, id: str, body: AbsenceIn) -> Any:
    """Everyone in the game sees it. Whoever is away is left out of reminders, and gets no e-mail."""
    until = None if body.until is None else absences.day(body.until)
    seat = absences.declare(caller(request), id, until, note=body.note, seat=body.seat).value
    note = Absence.objects.filter(seat=seat).values_list("note", flat=True).first() or ""
    return {"seat": {"id": seat.id, "name": seat.name}, "until": until, "note": note}


@router.get("/mail", response=MailOut)
def get_mail(request: Call) -> Any:
    """`not_found` on a server that sends no e-mail."""
    return _mail(mailboxes.mailbox_of(request.auth.account))


@router.post("/mail", response=MailOut)
def ask_for_mail(request: Call, body: MailIn) -> Any:
    """Be told of your turns, in the language of this call, once the link sent to that address is confirmed."""
    return _mail(mailboxes.subscribe(request.auth.account, body.address))


@router.post("/mail/stop", response=MailOut)
def stop_mail(request: Call, body: Nothing = NOTHING) -> Any:
    mailboxes.stop(request.auth.account)
    return _mail(None)
