"""Adding characters, describing them, and removing them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from potra.names import fold
from potra.table.core import authorship, ledger
from potra.table.core.command import command
from potra.table.core.conflicts import merge, must_be_current
from potra.table.core.entry_kind import KINDS
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name, clean_prose
from potra.table.models import Character, Entry, Game, Recipient, Seat
from potra.table.play.awards import ledger_kind
from potra.table.reads.profiles import version_of_description
from potra.table.systems.hooks import hooks_of
from potra.table.systems.registry import System, system_of
from potra.table.systems.shared_kinds import OPENING


@command(Game, masters=True)
def add_character(recorder: Recorder, game: Game, sheet: Any, *, npc: bool = False, hidden: bool = False) -> Character:
    """Add a character with that sheet. A `hidden` one is left out of the players' lists."""
    return enrol(recorder, sheet, npc=npc, hidden=hidden)


def enrol(recorder: Recorder, sheet: Any, *, npc: bool = False, hidden: bool = False) -> Character:
    """Store a sheet of the game's system, and open its balances."""
    system = system_of(recorder.game)
    character = Character.objects.create(
        game=recorder.game, name=name_on(sheet), sheet=first_stored(system, sheet), npc=npc, hidden=hidden
    )
    authorship.record_new(recorder.viewer.seat, [character])
    open_balances(recorder, character, sheet)
    if not hidden:
        recorder.notify()
    return character


def open_balances(recorder: Recorder, character: Character, sheet: Any) -> None:
    """Set a new character's balance and counters to what its first sheet says."""
    system = system_of(recorder.game)
    opening = recorder.note(OPENING, character)
    ledger.recount(recorder, opening, character, system.resource, system.balance_of(sheet))
    for name, amount in sheet.counters:
        if not system.names_a_balance(name):
            ledger.recount(recorder, opening, character, ledger_kind(recorder, character, name), amount)


def first_stored(system: System[Any], sheet: Any) -> dict[str, Any]:
    """Return a character's first sheet as it is stored. A counter named like potra or sweets becomes a note."""
    misnamed = (f"{name} ({amount})" for name, amount in sheet.counters if system.names_a_balance(name))
    return system.to_store(replace(sheet, notes=(*sheet.notes, *misnamed)))


@command(Game, masters=True)
def add_extra(
    recorder: Recorder,
    game: Game,
    name: str,
    level: int,
    *,
    skills: Sequence[str] = (),
    balance: int | None = None,
    hidden: bool = False,
) -> Character:
    """Add a non-player character with an `extra_sheet`."""
    return enrol(recorder, extra_sheet(system_of(game), name, level, skills, balance), npc=True, hidden=hidden)


def extra_sheet(system: System[Any], name: str, level: int, skills: Sequence[str], balance: int | None) -> Any:
    """Return a sheet with one level in every innate trait, and in the `skills` named."""
    names = (*system.innate_traits, *map(clean_name, skills))
    traits = {fold(each): system.make_trait(each, level) for each in names}
    spendable = {system.balance_field: system.usual_balance if balance is None else balance}
    return system.make_sheet(clean_name(name), tuple(traits.values()), **spendable)


@command(Character)
def describe(
    recorder: Recorder,
    character: Character,
    *,
    description: str | None = None,
    master_notes: str | None = None,
    opened: Mapping[str, Any] | None = None,
    version: int | None = None,
) -> Character:
    """Change the public description, the masters' notes or both. `opened` has them as a form began."""
    recorder.viewer.must_see_sheet(character.id)
    if master_notes is not None:
        recorder.viewer.must_be_master()
    must_be_current(version, version_of_description(recorder.viewer, character))
    typed = {"description": description, "master_notes": master_notes}
    mine = {part: clean_prose(text) for part, text in typed.items() if text is not None}
    current = {part: getattr(character, part) for part in mine}
    for part, text in merge(opened or current, mine, current).items():
        if text != current[part]:
            authorship.record(recorder.viewer.seat, character, **{part: text})
            setattr(character, part, text)
            character.save(update_fields=[part])
            public = part == "description" and not character.hidden
            recorder.notify(audience=None if public else frozenset())
    return character


def must_be_in_play(character: Character) -> None:
    """Refuse a retired character."""
    if character.retired:
        raise bad_input(_("%(name)s is retired. Bring it back first.") % {"name": character.name})


def has_played(character: Character) -> bool:
    """Return whether the record holds anything about the character besides its sheet and its balances."""
    hooks = hooks_of(character.game)
    own, cast = ([name for name, kind in KINDS.items() if kind.paperwork == each] for each in ("own", "cast"))
    its_paperwork = Q(character=character, scene=None, kind__in=own) | Q(kind__in=cast)
    paperwork = Entry.objects.filter(its_paperwork, game=character.game_id)
    others = Entry.objects.filter(game=character.game_id).exclude(pk__in=paperwork)
    return (
        character.entries.exclude(pk__in=paperwork).exists()
        or character.turns.exists()
        or hooks.is_in_turn_order(character)
        or character.movements.exclude(entry__in=paperwork).exists()
        or Recipient.objects.filter(character=character).exclude(entry__in=paperwork).exists()
        or others.annotate(written=Cast("facts", TextField())).filter(written__contains=character.id).exists()
    )


@command(Character, masters=True)
def remove(recorder: Recorder, character: Character) -> Game:
    """Delete a character made by mistake."""
    delete(recorder, [character])
    return recorder.game


def delete(recorder: Recorder, unplayed: Sequence[Character]) -> None:
    """Delete characters that have not played. A player who is left with none stays as a spectator."""
    for character in filter(has_played, unplayed):
        raise bad_input(
            _("%(name)s is already part of the story, so it can be retired but not deleted.") % {"name": character.name}
        )
    recorder.notify(audience=frozenset() if all(each.hidden for each in unplayed) else None)
    Entry.objects.filter(character__in=unplayed).delete()
    Character.objects.filter(pk__in=[each.id for each in unplayed]).delete()
    recorder.game.groups.filter(members=None).delete()
    for seat in filter(None, (each.seat for each in unplayed)):
        make_spectator_if_idle(seat)


def make_spectator_if_idle(seat: Seat) -> None:
    """Make a player who has no character a spectator."""
    if seat.role == Seat.Role.PLAYER and not seat.characters.exists():
        seat.role = Seat.Role.SPECTATOR
        seat.save(update_fields=["role"])


def name_on(sheet: Any) -> str:
    """Return the sheet's name, cleaned, or refuse a sheet that has none."""
    if not fold(sheet.name):
        raise bad_input(_("The sheet has no name. Add a line such as “Name: Chispas”."))
    return clean_name(sheet.name)
