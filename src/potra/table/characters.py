"""Characters: their sheets, and the master's awards and corrections."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from potra.limits import whole
from potra.names import alphabetical, fold
from potra.table import ledger, texts
from potra.table.access import Viewer
from potra.table.models import Balance, Character, Entry, Game
from potra.table.models.record import COUNTER, NEVER_NEGATIVE
from potra.table.pen import Pen
from potra.table.problems import bad_input
from potra.table.systems import system_of
from potra.table.writing import command


@dataclass(frozen=True)
class Profile:
    """A character as one viewer may see it. The sheet and the numbers are None except for its player and masters."""

    id: str
    game: str
    name: str
    npc: bool
    hidden: bool
    player: str | None
    yours: bool
    balance: int | None
    # Sealed choices are hidden even from the masters, who may be running the other side.
    held: int | None
    sheet: Any


def profile(viewer: Viewer, character: Character) -> Profile:
    return _profiles(viewer, [character])[0]


def profiles(viewer: Viewer) -> list[Profile]:
    """Everyone that the viewer may know of: the players' characters first, then by name."""
    found = viewer.characters().select_related("seat")
    return _profiles(viewer, sorted(found, key=lambda each: (each.npc, alphabetical(each.name))))


def _profiles(viewer: Viewer, characters: list[Character]) -> list[Profile]:
    system = system_of(viewer.game)
    known = [each.id for each in characters if viewer.knows(each.id)]
    amounts: dict[str, dict[str, int]] = {each: {} for each in known}
    for row in Balance.objects.filter(character__in=known).order_by("id"):
        amounts[row.character_id][row.kind] = row.amount
    holds = ledger.holds(known, system.resource)
    found = []
    for character in characters:
        balance = sheet = None
        if character.id in amounts:
            own = amounts[character.id]
            balance = own.get(system.resource, 0)
            counters = tuple((kind.removeprefix(COUNTER), own[kind]) for kind in own if kind.startswith(COUNTER))
            sheet = replace(system.sheet_of(character), counters=counters, **{system.purse: balance})
        found.append(
            Profile(
                id=character.id,
                game=character.game_id,
                name=character.name,
                npc=character.npc,
                hidden=character.hidden,
                player=character.seat.name if character.seat else None,
                yours=character.id in viewer.plays,
                balance=balance,
                held=holds.get(character.id, 0) if viewer.runs(character) else None,
                sheet=sheet,
            )
        )
    return found


@command(Game, masters=True)
def add_character(pen: Pen, game: Game, sheet: Any, *, npc: bool = False, hidden: bool = False) -> Character:
    return enrol(pen, sheet, npc=npc, hidden=hidden)


def enrol(pen: Pen, sheet: Any, *, npc: bool = False, hidden: bool = False) -> Character:
    """Store a sheet of the game's system, and open its balances."""
    system = system_of(pen.game)
    character = Character.objects.create(
        game=pen.game, name=_name_on(sheet), sheet=system.to_store(sheet), npc=npc, hidden=hidden
    )
    opening = pen.note("opening", character)
    ledger.recount(pen, opening, character, system.resource, getattr(sheet, system.purse))
    for name, amount in sheet.counters:
        ledger.recount(pen, opening, character, COUNTER + name, amount)
    if not hidden:
        pen.touch()
    return character


@command(Character, masters=True)
def edit_character(
    pen: Pen, character: Character, sheet: Any, *, npc: bool | None = None, hidden: bool | None = None
) -> Character:
    """Replace the sheet. Balances stay as they are: only the ledger moves them."""
    npc = character.npc if npc is None else npc
    hidden = character.hidden if hidden is None else hidden
    if character.seat_id and (npc or hidden):
        raise bad_input(_("Someone plays this character. Take it from them before making it a non-player character."))
    stored, name = system_of(pen.game).to_store(sheet), _name_on(sheet)
    if stored != character.sheet:
        pen.note("sheet", character, {"before": character.sheet["traits"], "after": stored["traits"]})
    pen.touch(audience=frozenset([character.id]))
    in_sight = not (hidden and character.hidden)
    if in_sight and (name, npc, hidden) != (character.name, character.npc, character.hidden):
        pen.touch()
    character.name, character.sheet, character.npc, character.hidden = name, stored, npc, hidden
    character.save()
    return character


@command(Character, masters=True)
def award(pen: Pen, character: Character, amount: int, *, reason: str = "", counter: str | None = None) -> Entry:
    """Give potra or sweets, or add to a counter. A negative amount takes away."""
    return give(pen, character, amount, reason=reason, counter=counter)


def give(pen: Pen, character: Character, amount: int, *, reason: str = "", counter: str | None = None) -> Entry:
    kind = _kind(pen, character, counter)
    if not whole(amount, "amount"):
        raise bad_input(_("Giving 0 changes nothing. Use a positive number to give, or a negative one to take."))
    if kind in NEVER_NEGATIVE and -amount > (left := ledger.balance(character, kind)):
        raise bad_input(
            _("%(name)s has only %(left)d, so no more than that can be taken.") % {"name": character.name, "left": left}
        )
    entry = pen.note("award", character, {"resource": kind, "amount": amount}, text=texts.line(reason))
    ledger.move(pen, entry, character, kind, amount)
    return entry


@command(Character, masters=True)
def correct(pen: Pen, character: Character, amount: int, *, reason: str = "", counter: str | None = None) -> Entry:
    """State a balance outright. Annulling something from before this moves nothing."""
    kind = _kind(pen, character, counter)
    whole(amount, "amount", least=0 if kind in NEVER_NEGATIVE else None)
    entry = pen.note("correction", character, {"resource": kind, "amount": amount}, text=texts.line(reason))
    ledger.recount(pen, entry, character, kind, amount)
    return entry


def _kind(pen: Pen, character: Character, counter: str | None) -> str:
    if counter is None:
        return system_of(pen.game).resource
    wanted = COUNTER + texts.name(counter)
    existing = character.balances.values_list("kind", flat=True)
    return next((kind for kind in existing if fold(kind) == fold(wanted)), wanted)


def _name_on(sheet: Any) -> str:
    if not fold(sheet.name):
        raise bad_input(_("The sheet has no name. Add a line such as “Name: Chispas”."))
    return texts.name(sheet.name)
