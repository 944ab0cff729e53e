"""The game systems. Shared code names neither game anywhere else."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from django.db.models import OuterRef
from pydantic import TypeAdapter

from potra import fanhunter, formats, gominolas
from potra.formats.sheets import fanhunter_upgrade, labels
from potra.names import fold
from potra.table.models import Character, Game, Movement
from potra.table.models.record import COUNTER, POTRA, SWEETS

Sheet = TypeVar("Sheet", fanhunter.Sheet, gominolas.Sheet)
SystemKey = Literal["fanhunter", "gominolas"]


@dataclass(frozen=True)
class System(Generic[Sheet]):
    """The plain data of one game system. Its behaviour is in `hooks.Hooks`."""

    key: SystemKey
    title: str
    # The ledger kind that rolls spend, and the sheet's field for it.
    resource: str
    balance_field: str
    # What the game's own balances are called, in English and Spanish. No counter may take these names.
    balance_names: Collection[str]
    # The traits that every character has, and what a quick non-player character has to spend by default.
    innate_traits: Collection[str]
    usual_balance: int
    make_sheet: Callable[..., Sheet]
    make_trait: Callable[[str, int], object]
    stored: TypeAdapter[Sheet]
    read: Callable[[str | bytes], formats.Reading[Sheet]]
    write: Callable[[Sheet], str]
    # A part that sheets stored by an earlier version lack, and what finds it in the rest of such a sheet.
    newest_part: str = "traits"
    upgrade: Callable[[Sheet], Sheet] = lambda sheet: sheet

    def sheet_of(self, character: Character) -> Sheet:
        """Return a character's stored sheet. It has no balances, and any counter on it is only where that begins."""
        counters = {"counters": _counters_as_opened(character)} if self.is_old(character.sheet) else {}
        return self.restored({**character.sheet, **counters, "name": character.name})

    def restored(self, stored: Mapping[str, Any]) -> Sheet:
        """Return the sheet that was stored as this JSON, by this version or an earlier one."""
        sheet = self.stored.validate_python(stored)
        return self.upgrade(sheet) if self.is_old(stored) else sheet

    def is_old(self, stored: Mapping[str, Any]) -> bool:
        """Return whether a stored sheet is in the shape of an earlier version."""
        return self.newest_part not in stored

    def to_store(self, sheet: Sheet) -> dict[str, Any]:
        """Return a sheet as JSON, less its name and what lives in the ledger."""
        return dict(self.stored.dump_python(sheet, mode="json", exclude={"name", self.balance_field, "counters"}))

    def balance_of(self, sheet: Sheet) -> int:
        """Return what a sheet says that its character has to spend."""
        return int(getattr(sheet, self.balance_field))

    def with_balances(self, sheet: Sheet, balance: int, counters: tuple[tuple[str, int], ...]) -> Sheet:
        """Return the sheet with that balance and those counters."""
        changes: dict[str, Any] = {self.balance_field: balance, "counters": counters}
        return replace(sheet, **changes)

    def names_a_balance(self, name: str) -> bool:
        """Return whether it is one of `balance_names`, whatever its case, accents, spacing and punctuation."""
        return _letters(name) in map(_letters, self.balance_names)


def _counters_as_opened(character: Character) -> list[tuple[str, int]]:
    """Return each counter as its first sheet gave it. One that was not there, or has risen above that, is 0."""
    opened = Movement.objects.filter(character=character.id, kind=OuterRef("kind"), entry__kind="opening")
    rows = character.balances.filter(kind__startswith=COUNTER).annotate(first=opened.values("after")[:1])
    return [
        (kind.removeprefix(COUNTER), first if first and first >= amount else 0)
        for kind, amount, first in rows.values_list("kind", "amount", "first")
    ]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


FANHUNTER = System(
    key="fanhunter",
    title="Fanhunter",
    resource=POTRA,
    balance_field="pool",
    balance_names=labels.POOL,
    innate_traits=fanhunter.ATTRIBUTES,
    usual_balance=0,
    make_sheet=fanhunter.Sheet,
    make_trait=fanhunter.Trait,
    stored=TypeAdapter(fanhunter.Sheet),
    read=formats.read_fanhunter_sheet,
    write=formats.write_fanhunter_sheet,
    newest_part="weapons",
    upgrade=fanhunter_upgrade.upgraded,
)
GOMINOLAS = System(
    key="gominolas",
    title="Sistema Gominolas",
    resource=SWEETS,
    balance_field="bag",
    balance_names=(
        *(*labels.BAG, "gominola", "sweet"),
        *("hit points", "hp", "puntos de vida", "puntos de golpe", "pv", "pvs", "vida"),
        *("luck sweets", "luck sweet", "gominolas de la suerte", "gominolas de suerte", "gominola de la suerte"),
    ),
    innate_traits=gominolas.CHARACTERISTICS,
    usual_balance=10,
    make_sheet=gominolas.Sheet,
    make_trait=gominolas.Trait,
    stored=TypeAdapter(gominolas.Sheet),
    read=formats.read_gominolas_sheet,
    write=formats.write_gominolas_sheet,
)
SYSTEMS: dict[str, System[Any]] = {each.key: each for each in (FANHUNTER, GOMINOLAS)}


def system_of(game: Game) -> System[Any]:
    """Return the system that a game is played with."""
    return SYSTEMS[game.system]
