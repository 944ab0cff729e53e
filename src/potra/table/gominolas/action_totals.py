"""Working out a total from what a player picks on their sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from django.utils.translation import gettext as _

from potra.errors import Refusal
from potra.gominolas import Action, Allowance, Attempt, Condition, Kind, Modifier, Sheet, Weapon, characteristic_named
from potra.limits import check_whole
from potra.names import fold
from potra.table.core import ledger
from potra.table.core.errors import Forbidden, bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.core.viewer import Viewer
from potra.table.gominolas import items, rulings, stakes, vitals
from potra.table.gominolas.terms import StoredModifier, Terms
from potra.table.models import Character, Entry
from potra.table.models.record import SWEETS
from potra.table.systems.registry import GOMINOLAS

MAX_MODIFIERS = 50

Gear = TypeVar("Gear", Modifier, Weapon)


class BagChanged(Refusal):
    """Refuses a typed count of a bag that has changed meanwhile. `adjusted` is the count with that change added."""

    def __init__(self, shown: int, bag: int, left: int) -> None:
        self.left, self.adjusted = left, max(0, left + bag - shown)
        message = _(
            "This bag went from %(shown)d to %(bag)d while the form was open. If you counted %(left)d before that, "
            "%(adjusted)d are left. Check the count, and send it again."
        ) % {"shown": shown, "bag": bag, "left": left, "adjusted": self.adjusted}
        super().__init__("bag_changed", bag=bag, left=left, message=message)


@dataclass(frozen=True)
class Effort:
    """What a player picks. A modifier is a bare number, or a name from the sheet or of an item that they hold.

    Only a master sets `obligatory`. `left` answers "how many are left?", and `shown` is the count that the question was
    filled in with. `total` is the one that the tapped button showed.
    """

    characteristic: str | None = None
    skill: str | None = None
    modifiers: tuple[str | int, ...] = ()
    weapon: str | None = None
    eat: int = 0
    obligatory: int | None = None
    left: int | None = None
    shown: int | None = None
    # Left out of the repr, which is hashed to recognise a repeated call.
    total: int | None = field(default=None, repr=False)


@dataclass(frozen=True)
class PreparedEffort:
    """An effort checked against the sheet and the bag, before eating. `bag` is what is `left`, less its holds."""

    character: Character
    attempt: Attempt
    bag: int
    left: int
    characteristic: str | None = None
    skill: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    weapon: Weapon | None = None
    hint: str | None = None
    by_master: bool = False
    # Modifiers that nobody picks, by their cause: wounds, ganging up and so on.
    added: tuple[tuple[str, int], ...] = ()
    ruling: Entry | None = None

    def plus(self, **causes: int) -> "PreparedEffort":
        """Return a copy with more modifiers, each named by its cause. Those of 0 are left out."""
        added = tuple((cause, value) for cause, value in causes.items() if value)
        return replace(self, attempt=self.attempt.plus(*causes.values()), added=self.added + added)

    @property
    def allowance(self) -> Allowance:
        """How many sweets must and may be eaten."""
        return self.attempt.allowance(self.bag)

    def eat(self, sweets: int) -> Action:
        """Return the action that eating that many sweets gives. Nothing is charged."""
        return self.attempt.eat(sweets, bag=self.bag)

    def fix(self, effort: Effort) -> Terms:
        """Return the terms for the effort's sweets, or refuse if the total is not the one that its button showed."""
        action = self.eat(effort.eat)
        if effort.total not in (None, action.total):
            message = _(
                "Eating %(eat)d now gives a total of %(total)d, not the %(shown)d shown. Nothing was eaten: tap again."
            )
            facts = {"eat": effort.eat, "total": action.total, "shown": effort.total}
            raise Refusal("total_changed", message=message % facts)
        return self.recorded(action)

    def recorded(self, action: Action) -> Terms:
        """Return an action's terms, as they are stored."""
        attempt = self.attempt
        return {
            "move": attempt.kind.value,
            "characteristic": self.characteristic,
            "characteristic_level": attempt.characteristic,
            "characteristic_counts": action.characteristic_counts,
            "skill": self.skill,
            "skill_level": attempt.skill,
            "modifiers": [
                *(StoredModifier(name=each.name, value=each.value, cause=None) for each in self.modifiers),
                *(StoredModifier(name="", value=value, cause=cause) for cause, value in self.added),
            ],
            "unconscious": attempt.unconscious,
            "weapon": self.weapon.name if self.weapon else None,
            "multiplier": self.weapon.multiplier if self.weapon else 1,
            "marks": attempt.marks,
            "cost_set": attempt.obligatory,
            "bag": self.bag,
            "eat": action.eaten,
            "obligatory": action.obligatory,
            "bonus": action.bonus,
            "total": check_whole(action.total, "total"),
            "bag_left": self.left - action.eaten,
            "by_master": self.by_master,
            "hint": self.hint,
        }


def prepare_and_apply(
    recorder: Recorder, character: Character, kind: Kind, effort: Effort, *, ordinary: bool = False
) -> PreparedEffort:
    """Prepare an effort and commit to it. A later refusal undoes its recount with the rest of the write."""
    return apply_recount_and_ruling(recorder, prepare(recorder.viewer, character, kind, effort, ordinary=ordinary))


def apply_recount_and_ruling(recorder: Recorder, prepared: PreparedEffort) -> PreparedEffort:
    """Store any new count of the bag, use up the master's ruling, and return the effort less the bag's holds."""
    if prepared.attempt.kind is not Kind.DEFEND:
        must_be_in_play(prepared.character)
    if check_whole(prepared.left, "bag", least=0) != ledger.balance(prepared.character, SWEETS):
        vitals.recount(recorder, prepared.character, SWEETS, prepared.left)
    if prepared.ruling:
        recorder.answer(prepared.ruling, rulings.RULING_USED, character=prepared.character)
    return for_viewer(recorder.viewer, prepared)


def for_viewer(viewer: Viewer, prepared: PreparedEffort) -> PreparedEffort:
    """Return the effort with only the sweets that the character's sealed choices leave this viewer to spend."""
    spare = stakes.spare(viewer, prepared.character, SWEETS, prepared.left)
    return replace(prepared, bag=spare, by_master=not viewer.controls(prepared.character))


def must_be_in_play(*characters: Character) -> None:
    """Refuse if any of the characters is retired."""
    for character in characters:
        if character.retired:
            raise bad_input(_("%(name)s is retired. Bring it back first.") % {"name": character.name})


def must_be_alive(character: Character, code: str = "target_dead") -> None:
    """Refuse a target who is dead."""
    if not can_defend(character):
        message = _("%(name)s is dead. Choose someone else.") % {"name": character.name}
        raise Refusal(code, message=message)


def bag_count(stored: int, effort: Effort) -> int:
    """Return what the bag holds. A count left as it was shown is ignored, so an old form undoes no newer spending.

    A typed count is refused if the bag has changed since it was shown: only whoever counted knows which came first.
    """
    if effort.left is None or effort.left == effort.shown:
        return stored
    if check_whole(effort.left, "bag", least=0) != stored and effort.shown not in (None, stored):
        raise BagChanged(effort.shown or 0, stored, effort.left)
    return effort.left


def prepare(
    viewer: Viewer, character: Character, kind: Kind, effort: Effort, *, ordinary: bool = False
) -> PreparedEffort:
    """Work an effort out, with the character's wounds and any ruling. It writes nothing, so a form can preview it.

    An `ordinary` action is one whose difficulty would come from the master, who may have announced it.
    """
    viewer.must_see_sheet(character.id)
    if effort.obligatory is not None and not viewer.is_master:
        raise Forbidden(_("Only the master can waive or add obligatory sweets."))
    ruling = rulings.pending_for(character, ordinary=ordinary)
    # A defence with no traits costs nothing, whatever was ruled: some defence is always legal (G13).
    free = kind is Kind.DEFEND and not (effort.characteristic or effort.skill)
    if ruling and effort.obligatory is None and not free:
        effort = replace(effort, obligatory=rulings.RULING.facts(ruling)["obligatory"])
    prepared = for_viewer(viewer, replace(_from_sheet(viewer, character, kind, effort), ruling=ruling))
    return prepared.plus(ruling=rulings.RULING.facts(ruling)["modifier"]) if ruling else prepared


def bare_defence(recorder: Recorder, character: Character, modifiers: Sequence[str | int] = ()) -> Terms:
    """Return the terms of a defence that nobody chose: the usual one, less any trait that would cost a sweet (G13)."""
    sheet = GOMINOLAS.sheet_of(character)
    characteristic, skill = (None if name in sheet.marked else name for name in usual_traits(sheet, Kind.DEFEND))
    prepared = _from_sheet(recorder.viewer, character, Kind.DEFEND, Effort(characteristic, skill, tuple(modifiers)))
    return {**prepared.recorded(prepared.eat(0)), "by_deadline": recorder.automatic}


def can_defend(character: Character) -> bool:
    """Return whether the character can defend, as even the unconscious do."""
    return vitals.of(character).health.condition is not Condition.DEAD


def usual_traits(sheet: Sheet, kind: Kind) -> tuple[str, str | None]:
    """Return DES, and the skill for dodging or for brawling if the sheet has it (G21)."""
    names = ("Esquivar", "Esquiva", "Dodge") if kind is Kind.DEFEND else ("Pelea", "Pelear", "Brawl", "Brawling")
    return "DES", next((trait.name for name in names if (trait := sheet.trait(name))), None)


def _from_sheet(viewer: Viewer, character: Character, kind: Kind, effort: Effort) -> PreparedEffort:
    if len(effort.modifiers) > MAX_MODIFIERS:
        raise too_large(_("An action takes at most %(limit)d modifiers.") % {"limit": MAX_MODIFIERS})
    sheet = items.sheet_with_items(viewer, character)
    modifiers = [
        Modifier("", each) if isinstance(each, int) else _pick(sheet.modifiers, each) for each in effort.modifiers
    ]
    named = [each.name for each in modifiers if each.name]
    if len(set(named)) < len(named):
        raise bad_input(_("Each modifier on the sheet counts only once."))
    weapon = _pick(sheet.weapons, effort.weapon) if effort.weapon else None
    if weapon and kind is not Kind.ATTACK:
        raise bad_input(_("A weapon counts only in an attack."))
    if kind is Kind.ATTACK and not weapon and sheet.unarmed.name:
        weapon = sheet.unarmed
    if weapon:
        modifiers.append(Modifier(weapon.name, weapon.modifier))

    def spelt(typed: str | None) -> str | None:
        if not typed or not fold(typed):
            return None
        trait = sheet.trait(typed)
        return trait.name if trait else characteristic_named(typed) or clean_name(typed)

    characteristic, skill = spelt(effort.characteristic), spelt(effort.skill)
    attempt = sheet.attempt(
        kind, characteristic, skill, modifiers=[each.value for each in modifiers], obligatory=effort.obligatory
    )
    hint = next(filter(None, (sheet.hint(name) for name in (characteristic, skill) if name)), None)
    now = vitals.of(character)
    attempt = now.health.apply(attempt)
    if attempt.unconscious:
        characteristic = skill = None
    wounds = (("wounds", now.health.penalty),) if now.health.penalty else ()
    left = bag_count(now.bag, effort)
    return PreparedEffort(
        character, attempt, left, left, characteristic, skill, tuple(modifiers), weapon, hint, added=wounds
    )


def _pick(gear: Sequence[Gear], name: str) -> Gear:
    for each in gear:
        if fold(each.name) == fold(clean_name(name)):
            return each
    raise bad_input(
        _("“%(name)s” is not on the sheet, which has: %(names)s.")
        % {"name": clean_name(name), "names": ", ".join(each.name for each in gear) or "—"}
    )
