"""The room as the masters see it: who has arrived, and who is low on sweets, wounded, down or dead."""

from collections.abc import Iterable
from dataclasses import dataclass

from potra.gominolas import Condition
from potra.names import alphabetical
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryView, Named
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.gominolas import console, current_day, factions, vitals
from potra.table.gominolas.day_closing import DAY_CLOSED
from potra.table.gominolas.factions import Faction
from potra.table.gominolas.roster_import import ROSTER
from potra.table.gominolas.rosters import active_characters
from potra.table.models import Character, Game
from potra.table.models.record import SWEETS
from potra.table.models.room import Arrival
from potra.table.systems.hooks import names_of
from potra.table.systems.shared_kinds import OPENING

# A bag is low at a quarter of what the day began with, and always once it cannot pay for a full attack (G11).
LOW_SHARE, ALWAYS_LOW = 4, 2


@dataclass(frozen=True)
class Person:
    """A character in the room. `arrived` is None for an NPC that nobody plays, since nobody waits for it."""

    character: Character
    player: str
    arrived: bool | None
    vitals: vitals.Vitals
    low_on_sweets: bool


@dataclass(frozen=True)
class Room:
    """The characters in play, by name: all of them, or those of one `faction` of the game's `factions`."""

    people: list[Person]
    factions: list[Faction]
    faction: Faction | None

    @property
    def expected(self) -> list[Person]:
        """Those who have arrived or are yet to."""
        return [each for each in self.people if each.arrived is not None]

    @property
    def low_on_sweets(self) -> list[Person]:
        """Those whose bags are low, the emptiest first."""
        return sorted((each for each in self.people if each.low_on_sweets), key=lambda each: each.vitals.bag)

    def in_condition(self, *conditions: Condition | str) -> list[Person]:
        """Return those who are in any of those conditions, the worst hurt first."""
        found = (each for each in self.people if each.vitals.health.condition in conditions)
        return sorted(found, key=lambda each: each.vitals.health.points)

    def has_any(self, characters: Iterable[Named | None]) -> bool:
        """Return whether something about those characters belongs in this view of the room."""
        return self.faction is None or any(each["id"] in self.faction.members for each in characters if each)

    def concerning(self, entries: Iterable[EntryView]) -> list[EntryView]:
        """Return those of the entries that belong in this view of the room."""
        return [
            each
            for each in entries
            if self.has_any(
                [each["character"], *(each["recipients"] or ()), *(turn["character"] for turn in each["awaiting"])]
            )
        ]


def view_room(viewer: Viewer, faction: str | None = None) -> Room:
    """Return the room for a master, in the same few queries however many characters there are."""
    viewer.must_be_master()
    viewer.must_use_system("gominolas")
    known = factions.all_of(viewer)
    chosen = factions.named(known, faction) if faction else None
    everyone = active_characters(viewer).select_related("seat", "casting", "arrival")
    cast = [each for each in everyone.defer("description", "master_notes") if not chosen or each.id in chosen.members]
    fillings = current_day.movements(viewer.game).filter(
        kind=SWEETS, entry__kind__in=names_of(OPENING, ROSTER, DAY_CLOSED)
    )
    began_with, now = dict(fillings.values_list("character", "after")), vitals.of_all(cast)
    people = []
    for each in sorted(cast, key=lambda each: alphabetical(each.name)):
        own, full, arrived = now[each.id], began_with.get(each.id, 0), has_arrived(each)
        low = own.bag <= max(full // LOW_SHARE, ALWAYS_LOW) and own.health.condition is not Condition.DEAD
        # An extra that never had more is nobody's worry.
        low = low and (arrived is not None or own.bag < full)
        people.append(Person(each, console.player_of(each), arrived, own, low))
    return Room(people, known, chosen)


def has_arrived(character: Character) -> bool | None:
    """Return whether the character's player is here, or None for an NPC that nobody plays."""
    if character.npc and not character.seat_id:
        return None
    word = getattr(character, "arrival", None)
    if word and (word.here or word.seat_id == character.seat_id):
        return bool(word.here)
    return character.seat_id is not None


@command(Character, masters=True, system="gominolas")
def mark_arrival(recorder: Recorder, character: Character, arrived: bool = True) -> Character:
    """Tick a character off as here, or as not here though its player has joined."""
    character.arrival = Arrival(here=arrived, seat_id=character.seat_id)
    character.arrival.save()
    recorder.notify(audience=frozenset())
    return character


@command(Game, masters=True, system="gominolas")
def clear_arrivals(recorder: Recorder, game: Game) -> Game:
    """Untick everyone: for a new day, or because the players joined from home."""
    Arrival.objects.filter(character__game=game).delete()
    seated = game.characters.exclude(seat=None).values_list("id", "seat")
    Arrival.objects.bulk_create(Arrival(character_id=key, seat_id=seat, here=False) for key, seat in seated)
    recorder.notify(audience=frozenset())
    return game
