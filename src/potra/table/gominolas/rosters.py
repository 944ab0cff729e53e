"""A roster brought into a game, and the game's characters given back as one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.formats import roster
from potra.formats.roster import BagSource, Column, Preview, Role, RosterErrors
from potra.gominolas import CHARACTERISTICS, bag_for
from potra.names import alphabetical, fold
from potra.table.core import authorship, bulk_ledger
from potra.table.core.command import command
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.core.viewer import Viewer
from potra.table.gominolas import current_day, roster_columns, roster_renames
from potra.table.models import Balance, Character, Entry, Game
from potra.table.models.organising import Casting, Recipe
from potra.table.models.record import COUNTER, HIT_POINTS, LUCK_SWEETS, SWEETS
from potra.table.play import sheets
from potra.table.reads.player_names import meant_for
from potra.table.systems.registry import GOMINOLAS

PEQUIS = COUNTER + "Pequis"
# The entries that fill a bag before anyone has played with it.
FIRST_FILLS = ("opening", "roster")
FILES = {
    "xlsx": (roster.write_roster_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": (roster.write_roster_csv, "text/csv; charset=utf-8"),
}

_SKILLS = {Role.SKILL, Role.SKILLS}
_PARTS = {
    "modifiers": {Role.MODIFIER, Role.MODIFIERS},
    "weapons": {Role.WEAPON, Role.WEAPONS},
    "notes": {Role.NOTES},
}


@dataclass(frozen=True)
class Filling:
    """Bag = base + pequis × ratio (G15)."""

    ratio: Fraction = Fraction(1)
    base: int = 0

    def bag(self, pequis: int, given: int | None = None) -> int:
        return bag_for(pequis, ratio=self.ratio, base=self.base, given=given)

    @property
    def typed_ratio(self) -> str:
        """As a decimal where a short one is exact."""
        decimal = f"{float(self.ratio):.4f}".rstrip("0").rstrip(".")
        return decimal if Fraction(decimal) == self.ratio else str(self.ratio)


def filling_of(game: Game) -> Filling:
    recipe = Recipe.objects.filter(game=game).first()
    return Filling(Fraction(recipe.ratio), recipe.base) if recipe else Filling()


def keep_filling(game: Game, filling: Filling) -> None:
    Recipe.objects.update_or_create(game=game, defaults={"ratio": str(filling.ratio), "base": filling.base})


def in_the_cast(viewer: Viewer) -> QuerySet[Character]:
    """Those who can play, and so have a bag to fill and a card to print."""
    return viewer.characters().filter(retired=False, blank=False)


def castings(game: Game) -> dict[str, Casting]:
    return {each.character_id: each for each in Casting.objects.filter(character__game=game)}


def keep_castings(changed: Iterable[Casting], *fields: str) -> None:
    Casting.objects.bulk_create(changed, update_conflicts=True, unique_fields=["character"], update_fields=fields)


def pequis_kinds(game: Game) -> dict[str, str]:
    """Each character's counter of pequis, however its sheet spelt it."""
    found = Balance.objects.filter(character__game=game, kind__iexact=PEQUIS)
    return dict(found.values_list("character_id", "kind"))


def by_pequis_kind(game: Game, amounts: dict[str, int]) -> dict[str, dict[str, int]]:
    kinds, grouped = pequis_kinds(game), dict[str, dict[str, int]]()
    for each, amount in amounts.items():
        grouped.setdefault(kinds.get(each, PEQUIS), {})[each] = amount
    return grouped


@dataclass(frozen=True)
class Row:
    name: str
    player: str
    sheet: dict[str, Any]
    bag: int
    pequis: int | None
    source: BagSource


@dataclass(frozen=True)
class Cast:
    """A roster made ready to store, before the lock is taken. It has nothing of the skipped columns."""

    rows: tuple[Row, ...]
    roles: tuple[Role, ...]
    filling: Filling
    # To remember for the next import. A repeated call is compared by repr, and may by then find them remembered.
    columns: tuple[Column, ...] = field(default=(), repr=False)
    chosen: roster_columns.Choices = field(default_factory=dict, repr=False)


def cast_from(preview: Preview, filling: Filling, chosen: roster_columns.Choices | None = None) -> Cast:
    """`chosen` are the roles that the `preview` was given in place of guesses."""
    if preview.errors:
        raise RosterErrors(preview.errors)
    rows = (
        Row(
            clean_name(each.sheet.name),
            clean_name(each.player) if fold(each.player) else "",
            GOMINOLAS.to_store(each.sheet),
            each.sheet.bag,
            each.pequis,
            each.bag_source,
        )
        for each in preview.roster.characters
    )
    roles = tuple(sorted({each.role for each in preview.columns}))
    columns = tuple(replace(each, samples=()) for each in preview.columns)
    return Cast(tuple(rows), roles, filling, columns, chosen or {})


@dataclass(frozen=True)
class Arrival:
    """What importing a row comes to. `bag_before` is None for a new character."""

    character: Character
    casting: Casting
    bag: int
    bag_before: int | None = None
    in_play: bool = False
    before: Character | None = None
    rewritten: bool = True
    recast: bool = True
    pequis: int | None = None  # for its counter, when that is to follow the roster

    @property
    def status(self) -> str:
        if self.bag_before is None:
            return "new"
        return "updated" if self.rewritten or self.recast or self.bag != self.bag_before else "unchanged"

    @property
    def luck_sweets(self) -> int:
        return next((each["level"] for each in self.character.sheet["traits"] if each["name"] == "SUE"), 0)


def plan(viewer: Viewer, cast: Cast, renames: Mapping[str, str] | None = None) -> list[Arrival]:
    """What importing would do to each row. It saves nothing. `renames` maps characters' ids to names in the roster."""
    viewer.must_be_master()
    game = viewer.game
    # Of two with one name, the roster means the one in play, the player's, and the older.
    written = viewer.characters().filter(blank=False).order_by("-retired", "-npc", "-created")
    known = {fold(each.name): each for each in written}
    known |= _renamed(written, known, cast, renames or {})
    bags, lines = bulk_ledger.balances(game, SWEETS), castings(game)
    moved = current_day.movements(game).filter(kind=SWEETS).exclude(entry__kind__in=FIRST_FILLS).order_by()
    in_play = set(moved.values_list("character_id", flat=True).distinct())
    arrivals = []
    for row in cast.rows:
        if old := known.get(fold(row.name)):
            line = lines.get(old.id) or Casting(character=old, bag_given=True)
            arrivals.append(_again(row, cast, old, line, bags.get(old.id, 0), in_play=old.id in in_play))
        else:
            new = Character(game=game, name=row.name, sheet=row.sheet)
            line = Casting(character=new, player=row.player, pequis=row.pequis, bag_given=row.source is BagSource.GIVEN)
            arrivals.append(Arrival(new, line, row.bag, pequis=row.pequis))
    return arrivals


def _renamed(
    written: Iterable[Character], known: Mapping[str, Character], cast: Cast, renames: Mapping[str, str]
) -> dict[str, Character]:
    """The renamed characters by their new names, folded."""
    names, by_id = {fold(row.name) for row in cast.rows}, {each.id: each for each in written}
    found = {}
    for each, name in renames.items():
        character, key = by_id.get(each), fold(clean_name(name))
        if character and known.get(key) is character:
            continue  # it has that name already
        if not character or (fold(character.name) in names and known[fold(character.name)] is character):
            raise bad_input(_("Only a character that is in the game, and not in the roster, can be renamed."))
        if key not in names or key in known or key in found:
            message = _("“%(name)s” must be a new name in the roster, and be given to one character only.")
            raise bad_input(message % {"name": name})
        found[key] = character
    return found


@dataclass(frozen=True)
class Absent:
    """A character of the game that the roster lacks. `near` is a new name in the roster that may be its own."""

    character: Character
    near: str | None


def absent(viewer: Viewer, arrivals: Sequence[Arrival]) -> list[Absent]:
    """Those whom the `arrivals` leave as they are, by name."""
    matched, lines = {each.character.id for each in arrivals}, castings(viewer.game)
    left = [each for each in in_the_cast(viewer).only("id", "name") if each.id not in matched]
    left.sort(key=lambda each: alphabetical(each.name))
    offered = roster_renames.suggest(
        {each.id: (each.name, lines[each.id].player if each.id in lines else "") for each in left},
        {each.character.name: each.casting.player for each in arrivals if each.before is None},
    )
    return [Absent(each, offered.get(each.id)) for each in left]


def _again(row: Row, cast: Cast, character: Character, line: Casting, held: int, *, in_play: bool) -> Arrival:
    before, player, pequis = copy(character), line.player, line.pequis
    character.name, character.sheet = row.name, _merged(character.sheet, row.sheet, cast.roles)
    if Role.PLAYER in cast.roles:
        line.player = row.player
    bag = held
    if not in_play:
        line.pequis = pequis if row.pequis is None else row.pequis
        if row.source is not BagSource.MISSING:
            bag, line.bag_given = row.bag, row.source is BagSource.GIVEN
        elif not (line.bag_given and held):
            bag, line.bag_given = cast.filling.bag(pequis or 0), False
    return Arrival(
        character,
        line,
        bag,
        bag_before=held,
        in_play=in_play,
        before=before,
        rewritten=(before.name, before.sheet) != (character.name, character.sheet),
        recast=(player, pequis) != (line.player, line.pequis),
        pequis=line.pequis if line.pequis != pequis else None,
    )


def _merged(old: dict[str, Any], new: dict[str, Any], roles: Collection[Role]) -> dict[str, Any]:
    """The roster rules whatever it has a column for, blank or not. The rest of the sheet stays."""
    given = {each["name"] for each in new["traits"]} | set(roles)
    kept = [
        each
        for each in old["traits"]
        if (each["name"] not in given if each["name"] in CHARACTERISTICS else _SKILLS.isdisjoint(roles))
    ]
    traits = [*kept, *new["traits"]]
    if sorted(traits, key=lambda each: each["name"]) == sorted(old["traits"], key=lambda each: each["name"]):
        traits = old["traits"]
    elif kept:
        order = {code: place for place, code in enumerate(CHARACTERISTICS)}
        traits.sort(key=lambda each: order.get(each["name"], len(order)))
    return {**old, "traits": traits, **{part: new[part] for part in _PARTS if not _PARTS[part].isdisjoint(roles)}}


def tally(arrivals: Sequence[Arrival]) -> dict[str, int]:
    """The shopping is for the bags that are not yet in play."""
    statuses = [each.status for each in arrivals]
    to_fill = [each for each in arrivals if not each.in_play and not each.character.retired]
    return {
        **{status: statuses.count(status) for status in ("new", "updated", "unchanged")},
        "bags_in_play": sum(each.in_play for each in arrivals),
        "shopping_total": sum(each.bag for each in to_fill),
        "luck_sweets": sum(each.luck_sweets for each in to_fill),
    }


@command(Game, masters=True, system="gominolas")
def import_roster(recorder: Recorder, game: Game, cast: Cast, *, renames: Mapping[str, str] | None = None) -> Entry:
    """Add the new names and update the known ones. Characters that the roster lacks stay, unless they are renamed."""
    arrivals = plan(recorder.viewer, cast, renames)
    _store_sheets(recorder, [each for each in arrivals if each.rewritten])
    keep_castings((each.casting for each in arrivals), "player", "pequis", "bag_given")
    keep_filling(game, cast.filling)
    roster_columns.remember(game, cast.columns, cast.chosen)
    entry = recorder.append("roster", tally(arrivals))
    bags = {each.character.id: each.bag for each in arrivals if each.bag != each.bag_before}
    bulk_ledger.recount_all(recorder, entry, SWEETS, bags)
    pequis = {each.character.id: each.pequis for each in arrivals if each.pequis is not None}
    for kind, amounts in by_pequis_kind(game, pequis).items():
        bulk_ledger.recount_all(recorder, entry, kind, amounts)
    return entry


def _store_sheets(recorder: Recorder, arrivals: Sequence[Arrival]) -> None:
    """In bulk, except for the seated and the worn: their change is logged, and wounds follow CON."""
    worn = bulk_ledger.balances(recorder.game, HIT_POINTS) | bulk_ledger.balances(recorder.game, LUCK_SWEETS)
    unplayed = []
    for each in arrivals:
        if each.before and (each.before.seat_id or each.before.id in worn):
            sheets.update_sheet(recorder, each.before, GOMINOLAS.sheet_of(each.character))
        else:
            unplayed.append(each.character)
            if each.before:
                authorship.record(recorder.viewer.seat, each.before, sheet=authorship.sheet_words(each.character.sheet))
    Character.objects.bulk_create(
        unplayed, update_conflicts=True, unique_fields=["id"], update_fields=["name", "sheet"]
    )
    authorship.record_new(recorder.viewer.seat, (each.character for each in arrivals if not each.before))


def listed(viewer: Viewer) -> list[tuple[Character, roster.Character]]:
    """Every character as a roster has it, by name, with its bag as it stands."""
    viewer.must_be_master()
    viewer.must_play("gominolas")
    bags = bulk_ledger.balances(viewer.game, SWEETS)
    found = []
    for each in sorted(in_the_cast(viewer).select_related("seat", "casting"), key=lambda each: alphabetical(each.name)):
        line = getattr(each, "casting", None) or Casting()
        sheet = replace(GOMINOLAS.sheet_of(each), bag=bags.get(each.id, 0))
        player = meant_for(each) or (each.seat.name if each.seat else "")
        found.append((each, roster.Character(sheet, player, pequis=line.pequis)))
    return found


def forget_player(character: Character) -> None:
    Casting.objects.filter(character=character).update(player="")
