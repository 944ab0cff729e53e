"""The filters and globals that show news: on its own page, in a scene and in the lists of games and scenes."""

from django.conf import settings

from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import viewer_at
from potra.table.news import awaited, digest, push_subscriptions
from potra.table.news.digest import News
from potra.table.news.wait_wording import to_roll, waited, what, who
from potra.wording.phrases import excerpt, join_names


def news_totals(found: list[News], scene_id: str | None = None) -> dict[str, int]:
    """Return whether anything is `owed`, how much is `unread` and whether there is `more`, in one scene or all."""
    found = [each for each in found if scene_id is None or (each.scene and each.scene.id == scene_id)]
    unread = sum(each.unread for each in found)
    return {
        "owed": any(each.owed for each in found),
        "unread": min(unread, digest.MOST_COUNTED),
        "more": unread > digest.MOST_COUNTED or any(each.more_unread for each in found),
    }


def about(request: EntryView) -> str:
    """Return enough of a request to recognise it."""
    own = join_names(each["character"]["name"] for each in request["awaiting"] if each["yours"] and each["character"])
    actor = request["character"]["name"] if request["character"] else ""
    parts = [own if to_roll(request) else actor, str(request.get("trait") or ""), excerpt(request["text"])]
    return " · ".join(filter(None, parts))


def everyone(waits: list[awaited.Wait]) -> str:
    """Return the names of those who are awaited, cut short."""
    return excerpt(join_names(map(who, waits)), 120)


FILTERS = {each.__name__: each for each in (about, everyone, to_roll, waited, what, who)}
GLOBALS = {
    "news_of": digest.of_game,
    "news_totals": news_totals,
    "viewer_at": viewer_at,
    "push_offered": push_subscriptions.offered,
    "installable": lambda: settings.POTRA_HTTPS,
}
