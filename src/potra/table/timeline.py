"""Reading a game: a scene's pages, what is pending, and a balance's history."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from potra.table.access import Viewer
from potra.table.kinds import Seen
from potra.table.models import Character, Entry, Movement, Scene, Turn
from potra.table.problems import NotFound, bad_input
from potra.table.sight import see_all

PAGE = 50


@dataclass(frozen=True)
class Page:
    """Oldest first. `before` is the cursor for the page before this one, if there is one."""

    entries: list[Seen]
    before: str | None


def page(viewer: Viewer, scene: Scene, before: str | None = None) -> Page:
    found = viewer.entries(scene)
    if before:
        found = found.filter(number__lt=_cursor(viewer, before).number)
    newest = list(found.order_by("-number")[: PAGE + 1])
    shown = newest[:PAGE][::-1]
    return Page(see_all(shown, viewer), shown[0].id if len(newest) > PAGE else None)


def pending(viewer: Viewer, scene: Scene | None = None) -> list[Seen]:
    """The requests that wait for someone, oldest first."""
    # By their ids, so that the cost follows what is pending and not the length of the game.
    waiting = set(Turn.objects.filter(game=viewer.game).values_list("request_id", flat=True))
    found = [each for each in viewer.among(waiting) if scene is None or each.scene_id == scene.id]
    return see_all(sorted(found, key=lambda each: each.number), viewer)


def owed(request: Seen) -> bool:
    """Whether a pending request waits for its viewer's own choice."""
    return any(each["yours"] for each in request["awaiting"])


@dataclass(frozen=True)
class Line:
    """One movement of a balance. `entry` is None when its cause is not for this viewer to see."""

    kind: str
    change: int
    after: int
    recount: bool
    entry: Seen | None


def history(viewer: Viewer, character: Character, before: str | None = None) -> tuple[list[Line], str | None]:
    """A page of a character's movements, newest first, and the cursor for older ones."""
    viewer.must_know(character.id)
    found = Movement.objects.filter(character=character)
    if before:
        start = found.filter(entry=before).order_by("id").first() if before.isalnum() else None
        if start is None:
            raise _bad_cursor()
        found = found.filter(id__lt=start.id)
    newest = list(found.order_by("-id")[: PAGE + 1])
    more = len(newest) > PAGE
    if more:
        # The cursor is an entry, so a page ends with the whole of one.
        newest[PAGE:] = found.filter(entry=newest[PAGE - 1].entry_id, id__lt=newest[PAGE - 1].id).order_by("-id")
        more = found.filter(id__lt=newest[-1].id).exists()
    causes = {each["id"]: each for each in see_all(viewer.among({each.entry_id for each in newest}), viewer)}
    lines = [Line(each.kind, each.change, each.after, each.recount, causes.get(each.entry_id)) for each in newest]
    return lines, newest[-1].entry_id if more else None


def _cursor(viewer: Viewer, before: str) -> Entry:
    try:
        return viewer.get(Entry, before)
    except NotFound:
        raise _bad_cursor() from None


def _bad_cursor() -> Exception:
    return bad_input(_("“before” must be the cursor that the previous page gave."))
