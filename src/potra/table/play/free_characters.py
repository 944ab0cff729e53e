"""The characters that a newcomer may take, and the empty seat of one who would rather make their own."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.table.core.command import command
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Game
from potra.table.models.games import Trace
from potra.table.play import invitation_codes, seats
from potra.table.play.characters import has_played
from potra.table.systems.registry import system_of


def free_characters(game: Game) -> QuerySet[Character]:
    """Return the player characters that nobody has played, and that no invitation is keeping for someone."""
    kept = invitation_codes.unused(game).exclude(character=None).values("character")
    found = game.characters.filter(seat=None, npc=False, hidden=False, blank=False, retired=False).exclude(pk__in=kept)
    return found.exclude(traces__part=Trace.Part.PLAYED).order_by("created")


def free_character(game: Game, character_id: str) -> Character:
    """Return that free character. Any other id gets the same refusal, so that it tells nothing of secret ones."""
    found = next((each for each in free_characters(game) if each.id == character_id), None)
    if found is None:
        raise AlreadyResolved(_("That character is no longer free. Choose another, or make your own."))
    return found


def new_empty_seat(game: Game) -> Character:
    """Make a character with no sheet, for its player to bring one."""
    system = system_of(game)
    empty = system.to_store(system.stored.validate_python({}))
    return Character.objects.create(game=game, name=_("New character"), sheet=empty, blank=True)


def empty_seat_of(viewer: Viewer) -> Character:
    """Return the viewer's character that has no sheet yet, or refuse if there is none."""
    if empty := viewer.seat.characters.filter(blank=True, retired=False).order_by("created").first():
        return empty
    raise Forbidden(_("Only the player of an empty seat can take a free character in its place."))


@command(Game)
def take_instead(recorder: Recorder, game: Game, character_id: str) -> Character:
    """Give the caller a free character in place of their empty seat, and in the scenes that it had been put in."""
    empty = empty_seat_of(recorder.viewer)
    if empty.turns.exists() or Entry.objects.filter(character=empty, turns__isnull=False).exists():
        raise bad_input(_("Your sheet is waiting for the master. Take it back first."))
    chosen = free_character(game, character_id)
    seats.set_player(recorder, chosen, recorder.viewer.seat)
    chosen.scenes.add(*empty.scenes.all())
    # It is retired, not deleted, if it holds anything that its player or a master wrote.
    if empty.first_sheet or empty.description or empty.master_notes or empty.portrait or has_played(empty):
        Character.objects.filter(pk=empty.pk).update(retired=True)
    else:
        empty.entries.all().delete()
        empty.delete()
    return chosen
