"""Who is openly awaited in a scene, as a group is told."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from potra.outputs.styled_text import Span, joined, styled
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Game, Scene, Seat
from potra.table.news import awaited, turn_alerts, wait_wording


def open_turns(viewer: Viewer, scene: Scene) -> Iterator[tuple[awaited.Wait, list[str]]]:
    """Yield each wait that everyone may know of, with a key for each of its turns. These keys are stored."""
    for wait in awaited.public_waits(viewer, scene):
        if not wait.away:
            yield wait, [f"{wait_wording.who(wait)}:{each}" for each in turn_alerts.turn_keys(wait, scene)]


def words(viewer: Viewer, scene: Scene, turns: Collection[str]) -> list[Span]:
    """Return a mention of whoever has yet to take one of those turns, or nothing if all have been taken."""
    lines = [_line(viewer.game, wait) for wait, keys in open_turns(viewer, scene) if not set(keys).isdisjoint(turns)]
    heading = styled("⏳ " + _("In “%(scene)s”, we are waiting for:") % {"scene": scene.title}, "italic")
    return joined([[heading], *lines]) if lines and not scene.closed else []


def _line(game: Game, wait: awaited.Wait) -> list[Span]:
    played = Character.objects.filter(pk__in=[each["id"] for each in wait.characters], hidden=False).values("seat")
    seats = game.seats.filter(pk__in=played) if wait.characters else game.seats.filter(role=Seat.Role.MASTER)
    linked = seats.filter(account__chat__isnull=False).order_by("created")
    people = [
        [Span(name, link=f"tg://user?id={user}")]
        for name, user in linked.values_list("name", "account__chat__telegram_id")
    ]
    names = [Span(" ("), *joined(people, ", "), Span(")")] if people else []
    return [Span(f"• {wait_wording.who(wait)}"), *names, Span(f": {wait_wording.what(wait)}")]
