"""Characters: who may know what of them, adding and retiring them, and awards and corrections."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from potra import fanhunter, gominolas
from potra.limits import whole
from potra.names import alphabetical, fold
from potra.table import ledger, texts
from potra.table.access import Viewer
from potra.table.models import Balance, Character, Entry, Game, Recipient, Seat
from potra.table.models.games import Trace
from potra.table.models.record import COUNTER, NEVER_NEGATIVE
from potra.table.models.rounds import Tracker
from potra.table.pen import Pen
from potra.table.problems import bad_input, too_large
from potra.table.systems import system_of
from potra.table.writing import command

PAGE = 50
MOST_COUNTERS = 1000

# For each system: its rules, the traits that everyone has, and what an extra has to spend unless the master says.
_EXTRAS: dict[str, tuple[Any, Iterable[str], int]] = {
    "fanhunter": (fanhunter, fanhunter.ATTRIBUTES, 0),
    "gominolas": (gominolas, gominolas.CHARACTERISTICS, 10),
}
_EXPERIENCE = {"pequis", "px", "pxs", "xp", "exp", "experiencia", "experience", "puntosdeexperiencia"}
_PAPERWORK = ("opening", "sheet", "sheet_request", "new_level", "award", "correction", "cancellation", "declining")
_EVERYONES_PAPERWORK = ("roster", "day_closed")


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
    portrait: str
    description: str
    master_notes: str | None
    blank: bool
    retired: bool


@dataclass(frozen=True)
class Listing:
    """A page of the characters that match a search, of `total` that do."""

    profiles: list[Profile]
    total: int
    page: int
    pages: int


def listing(viewer: Viewer, search: str = "", page: int = 1, *, size: int = PAGE, retired: bool = False) -> Listing:
    """The viewer's own first, then the other players', then the rest. A search looks at their players' names too."""
    rows = viewer.characters().filter(retired=retired).values_list("id", "name", "npc", "seat__name")
    wanted = fold(search)
    found = sorted(
        (key not in viewer.plays, npc, alphabetical(name), key)
        for key, name, npc, player in rows
        if not wanted or wanted in fold(name) or wanted in fold(player or "")
    )
    shown = Paginator([each[-1] for each in found], size).get_page(page)
    loaded = Character.objects.select_related("seat").in_bulk(list(shown))
    characters = [loaded[key] for key in shown if key in loaded]
    return Listing(_profiles(viewer, characters), len(found), shown.number, shown.paginator.num_pages)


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
                portrait=character.portrait,
                description=character.description,
                master_notes=character.master_notes if viewer.is_master else None,
                blank=character.blank,
                retired=character.retired,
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
        game=pen.game, name=name_on(sheet), sheet=system.to_store(sheet), npc=npc, hidden=hidden
    )
    open_balances(pen, character, sheet)
    if not hidden:
        pen.touch()
    return character


def open_balances(pen: Pen, character: Character, sheet: Any) -> None:
    system = system_of(pen.game)
    opening = pen.note("opening", character)
    ledger.recount(pen, opening, character, system.resource, getattr(sheet, system.purse))
    for name, amount in sheet.counters:
        ledger.recount(pen, opening, character, _kind(pen, character, name), amount)


@command(Game, masters=True)
def add_extra(
    pen: Pen,
    game: Game,
    name: str,
    level: int,
    *,
    skills: Sequence[str] = (),
    balance: int | None = None,
    hidden: bool = False,
) -> Character:
    """A non-player character with one level in everything innate, and in the `skills` named."""
    rules, innate, _usual = _EXTRAS[game.system]
    traits = [rules.Trait(each, level) for each in (*innate, *map(texts.name, skills))]
    once_each = tuple({fold(each.name): each for each in traits}.values())
    purse = {system_of(game).purse: usual_balance(game) if balance is None else balance}
    return enrol(pen, rules.Sheet(texts.name(name), once_each, **purse), npc=True, hidden=hidden)


def usual_balance(game: Game) -> int:
    return _EXTRAS[game.system][2]


@command(Character)
def describe(
    pen: Pen, character: Character, *, description: str | None = None, master_notes: str | None = None
) -> Character:
    """Change the public description, the masters' notes or both."""
    pen.viewer.must_know(character.id)
    if master_notes is not None:
        pen.viewer.must_be_master()
    for part, typed in ((Trace.Part.DESCRIPTION, description), (Trace.Part.MASTER_NOTES, master_notes)):
        if typed is not None and (text := texts.prose(typed)) != getattr(character, part):
            setattr(character, part, text)
            character.save(update_fields=[part])
            leave_trace(pen.viewer.seat, character, part)
            public = part == Trace.Part.DESCRIPTION and not character.hidden
            pen.touch(audience=None if public else frozenset())
    return character


def leave_trace(seat: Seat, character: Character, part: Trace.Part) -> None:
    Trace.objects.get_or_create(seat=seat, character=character, part=part)


@command(Character, masters=True)
def retire(pen: Pen, character: Character, retired: bool = True) -> Character:
    """Take a character out of play, or bring it back. Its player stays, and still reads what it was told."""
    if retired and character.turns.exists():
        raise bad_input(_("A request is waiting for %(name)s. Settle or cancel it first.") % {"name": character.name})
    if retired:
        character.invitations.filter(seat=None).update(revoked=True)
    character.retired = retired
    character.save(update_fields=["retired"])
    pen.touch(audience=frozenset() if character.hidden else None)
    return character


def has_played(character: Character) -> bool:
    """Whether the record holds anything about it besides its own paperwork."""
    own = Q(character=character, scene=None, kind__in=_PAPERWORK)
    paperwork = Entry.objects.filter(own | Q(kind__in=_EVERYONES_PAPERWORK), game=character.game_id)
    others = Entry.objects.filter(game=character.game_id).exclude(pk__in=paperwork)
    return (
        character.entries.exclude(pk__in=paperwork).exists()
        or character.turns.exists()
        or any(character.id in each.order for each in Tracker.objects.filter(game=character.game_id))
        or character.movements.exclude(entry__in=paperwork).exists()
        or Recipient.objects.filter(character=character).exclude(entry__in=paperwork).exists()
        or others.annotate(written=Cast("facts", TextField())).filter(written__contains=character.id).exists()
    )


@command(Character, masters=True)
def remove(pen: Pen, character: Character) -> Game:
    """Delete a character made by mistake. Its player, if left with none, stays as a spectator."""
    if has_played(character):
        raise bad_input(
            _("%(name)s is already part of the story, so it can be retired but not deleted.") % {"name": character.name}
        )
    seat = character.seat
    pen.touch(audience=frozenset() if character.hidden else None)
    character.entries.all().delete()
    character.delete()
    if seat:
        watch_if_idle(seat)
    return pen.game


def watch_if_idle(seat: Seat) -> None:
    if seat.role == Seat.Role.PLAYER and not seat.characters.exists():
        seat.role = Seat.Role.SPECTATOR
        seat.save(update_fields=["role"])


def may_move(viewer: Viewer, counter: str | None) -> bool:
    """A player keeps their own counters, in the master's sight. What buys dice, sweets or levels is the master's."""
    return viewer.is_master or (counter is not None and fold(counter) not in _EXPERIENCE)


def _must_move(viewer: Viewer, character: Character, counter: str | None) -> None:
    viewer.must_know(character.id)
    if not may_move(viewer, counter and texts.name(counter)):
        viewer.must_be_master()


@command(Character)
def award(pen: Pen, character: Character, amount: int, *, reason: str = "", counter: str | None = None) -> Entry:
    """Give potra or sweets, or add to a counter. A negative amount takes away."""
    _must_move(pen.viewer, character, counter)
    return give(pen, character, amount, reason=reason, counter=counter)


@command(Game, masters=True)
def award_all(
    pen: Pen, game: Game, amount: int, *, reason: str = "", counter: str | None = None, to: Sequence[str] | None = None
) -> Entry:
    """Give to the characters named, or else to the whole party: to all or to none. Returns the last award."""
    chosen = party(pen.viewer) if to is None else pen.viewer.cast(dict.fromkeys(to))
    if not chosen:
        raise bad_input(_("There is nobody to give it to. Choose at least one character."))
    return [give(pen, each, amount, reason=reason, counter=counter) for each in chosen][-1]


def party(viewer: Viewer) -> list[Character]:
    """The players' characters that are in play."""
    found = viewer.characters().filter(npc=False, retired=False, blank=False).only("id", "name", "game")
    return sorted(found, key=lambda each: alphabetical(each.name))


def counters_in(viewer: Viewer) -> list[str]:
    """The names of the counters that the game's characters have, for the masters."""
    viewer.must_be_master()
    kinds = Balance.objects.filter(character__game=viewer.game, kind__startswith=COUNTER).values_list("kind", flat=True)
    names = {fold(kind): kind.removeprefix(COUNTER) for kind in kinds.distinct()}
    return sorted(names.values(), key=alphabetical)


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


@command(Character)
def correct(pen: Pen, character: Character, amount: int, *, reason: str = "", counter: str | None = None) -> Entry:
    """State a balance outright. Annulling something from before this moves nothing."""
    _must_move(pen.viewer, character, counter)
    kind = _kind(pen, character, counter)
    whole(amount, "amount", least=0 if kind in NEVER_NEGATIVE else None)
    entry = pen.note("correction", character, {"resource": kind, "amount": amount}, text=texts.line(reason))
    ledger.recount(pen, entry, character, kind, amount)
    return entry


def _kind(pen: Pen, character: Character, counter: str | None) -> str:
    if counter is None:
        return system_of(pen.game).resource
    wanted = COUNTER + texts.name(counter)
    existing = list(character.balances.filter(kind__startswith=COUNTER).values_list("kind", flat=True))
    for kind in existing:
        if fold(kind) == fold(wanted):
            return kind
    if len(existing) >= MOST_COUNTERS:
        raise too_large(_("A character can have at most %(limit)d counters.") % {"limit": MOST_COUNTERS})
    return wanted


def name_on(sheet: Any) -> str:
    if not fold(sheet.name):
        raise bad_input(_("The sheet has no name. Add a line such as “Name: Chispas”."))
    return texts.name(sheet.name)
