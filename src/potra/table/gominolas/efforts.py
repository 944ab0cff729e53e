"""From what a player picks on their sheet to a total, and how that is put on record."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from potra.gominolas import Action, Allowance, Attempt, Kind, Modifier, Weapon, characteristic_named
from potra.limits import whole
from potra.names import fold
from potra.table import ledger, texts
from potra.table.access import Viewer
from potra.table.gominolas.kinds import SYSTEM
from potra.table.models import Character
from potra.table.models.record import SWEETS
from potra.table.problems import Forbidden, bad_input, too_large

MAX_MODIFIERS = 50

Gear = TypeVar("Gear", Modifier, Weapon)


@dataclass(frozen=True)
class Effort:
    """What a player picks. A modifier is a name from the sheet or a bare number. Only a master sets `obligatory`."""

    characteristic: str | None = None
    skill: str | None = None
    modifiers: tuple[str | int, ...] = ()
    weapon: str | None = None
    eat: int = 0
    obligatory: int | None = None


@dataclass(frozen=True)
class Prospect:
    """An effort set against a character's sheet and bag as they stand."""

    character: Character
    attempt: Attempt
    bag: int
    characteristic: str | None
    skill: str | None
    modifiers: tuple[Modifier, ...]
    weapon: Weapon | None
    hint: str | None
    by_master: bool

    @property
    def allowance(self) -> Allowance:
        return self.attempt.allowance(self.bag)

    def eat(self, sweets: int) -> Action:
        return self.attempt.eat(sweets, bag=self.bag)

    def recorded(self, action: Action) -> dict[str, Any]:
        """All that is needed to referee the action again. Call it before the sweets are moved."""
        attempt = self.attempt
        return {
            "move": attempt.kind.value,
            "characteristic": self.characteristic,
            "characteristic_level": attempt.characteristic,
            "characteristic_counts": action.characteristic_counts,
            "skill": self.skill,
            "skill_level": attempt.skill,
            "modifiers": [{"name": each.name, "value": each.value} for each in self.modifiers],
            "weapon": self.weapon.name if self.weapon else None,
            "multiplier": self.weapon.multiplier if self.weapon else 1,
            "marks": attempt.marks,
            "cost_set": attempt.obligatory,
            "bag": self.bag,
            "eat": action.eaten,
            "obligatory": action.obligatory,
            "bonus": action.bonus,
            "total": whole(action.total, "total"),
            "bag_left": ledger.balance(self.character, SWEETS) - action.eaten,
            "by_master": self.by_master,
            "hint": self.hint,
        }


def prospect(viewer: Viewer, character: Character, kind: Kind, effort: Effort) -> Prospect:
    viewer.must_know(character.id)
    if effort.obligatory is not None and not viewer.is_master:
        raise Forbidden(_("Only the master can waive or add obligatory sweets."))
    if len(effort.modifiers) > MAX_MODIFIERS:
        raise too_large(_("An action takes at most %(limit)d modifiers.") % {"limit": MAX_MODIFIERS})
    sheet = SYSTEM.sheet_of(character)
    modifiers = [
        Modifier("", each) if isinstance(each, int) else _pick(sheet.modifiers, each) for each in effort.modifiers
    ]
    named = [each.name for each in modifiers if each.name]
    if len(set(named)) < len(named):
        raise bad_input(_("Each modifier on the sheet counts only once."))
    weapon = _pick(sheet.weapons, effort.weapon) if effort.weapon else None
    if weapon and kind is not Kind.ATTACK:
        raise bad_input(_("A weapon counts only in an attack."))
    if weapon:
        modifiers.append(Modifier(weapon.name, weapon.modifier))

    def spelt(typed: str | None) -> str | None:
        if not typed or not fold(typed):
            return None
        trait = sheet.trait(typed)
        return trait.name if trait else characteristic_named(typed) or texts.name(typed)

    characteristic, skill = spelt(effort.characteristic), spelt(effort.skill)
    attempt = sheet.attempt(
        kind, characteristic, skill, modifiers=[each.value for each in modifiers], obligatory=effort.obligatory
    )
    hint = next(filter(None, (sheet.hint(name) for name in (characteristic, skill) if name)), None)
    bag = ledger.available(character, SWEETS)
    by_master = not viewer.runs(character)
    return Prospect(character, attempt, bag, characteristic, skill, tuple(modifiers), weapon, hint, by_master)


def _pick(gear: Sequence[Gear], name: str) -> Gear:
    for each in gear:
        if fold(each.name) == fold(texts.name(name)):
            return each
    raise bad_input(
        _("“%(name)s” is not on the sheet, which has: %(names)s.")
        % {"name": texts.name(name), "names": ", ".join(each.name for each in gear) or "—"}
    )
