"""The pieces of *novedades* that other pages show."""

from typing import Any

from django import template

from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer, viewer_at
from potra.table.models import Account, Seat
from potra.table.news import awaited, digest, mailboxes, reminders
from potra.table.news.digest import News
from potra.wording.phrases import excerpt, listed

register = template.Library()

register.filter("who", reminders.who)
register.filter("what", reminders.what)
register.filter("to_roll", reminders.to_roll)
register.filter("waited", reminders.waited)


@register.simple_tag
def scene_news(viewer: Viewer) -> list[News]:
    return digest.of_game(viewer)


@register.inclusion_tag("news/badges.html")
def news_badges(found: list[News], scene_id: str | None = None) -> dict[str, Any]:
    """For one scene of those, or for all of them."""
    found = [each for each in found if scene_id is None or (each.scene and each.scene.id == scene_id)]
    unread = sum(each.unread for each in found)
    return {
        "owed": any(each.owed for each in found),
        "unread": min(unread, digest.MOST_COUNTED),
        "more": unread > digest.MOST_COUNTED or any(each.more_unread for each in found),
    }


@register.inclusion_tag("news/badges.html")
def game_badges(seat: Seat) -> dict[str, Any]:
    return news_badges(digest.of_game(viewer_at(seat)))


@register.filter
def about(request: EntryView) -> str:
    """Enough of a request to recognise it."""
    own = listed(each["character"]["name"] for each in request["awaiting"] if each["yours"] and each["character"])
    actor = request["character"]["name"] if request["character"] else ""
    parts = [own if reminders.to_roll(request) else actor, request.get("trait"), excerpt(request["text"])]
    return " · ".join(filter(None, parts))


@register.filter
def everyone(waits: list[awaited.Wait]) -> str:
    return excerpt(listed(map(reminders.who, waits)), 120)


@register.filter
def gets_mail(account: Account) -> bool:
    return mailboxes.offered(account)
