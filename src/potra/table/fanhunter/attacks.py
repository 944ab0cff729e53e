"""One attack, as one entry: its throw, the dodge that it met, its damage and the pupas that it left (F25 to F31)."""

from dataclasses import asdict, dataclass, replace
from typing import Any, TypedDict

from potra import fanhunter
from potra.fanhunter import Adjustments, AttackPlan, Sheet, WeaponKind
from potra.fanhunter.weapons import parse_damage
from potra.limits import MAX_NUMBER
from potra.table.core import ledger, notices
from potra.table.core.entry_kind import EntryContext, EntryKind, Named, only_if
from potra.table.core.recorder import RULES_VERSION, Audience, Recorder
from potra.table.core.replay import Replay
from potra.table.fanhunter.fight_state import Choice, Dodge, Fight
from potra.table.fanhunter.pupas import Pupas, move_pupas, pupas_kind, pupas_of
from potra.table.fanhunter.real_dice import Dice, ThrowSource
from potra.table.models import Character, Entry, Game, Scene
from potra.table.models.record import POTRA
from potra.table.systems.registry import FANHUNTER
from potra.table.systems.shared_kinds import FreeRollResult, free_roll_result


class DodgeFacts(TypedDict):
    """A dodge that an attack met. An `earlier` one was thrown, and paid for, at another attack of the round."""

    dice: list[list[int]]
    luck_spent: int
    earlier: bool


class AttackFacts(TypedDict):
    """All that is needed to referee an attack again. The entry's character is the attacker, and `cast` the target.

    `plan` is the library's `AttackPlan`, and `counter` the ledger's kind for the target's pupas.
    """

    cast: list[str]
    weapon: str
    range: str | None
    extra: bool
    overruled: bool
    plan: dict[str, Any]
    hide_difficulty: bool
    dice: list[list[int]]
    total: int | None
    luck_spent: int
    dodge: DodgeFacts | None
    defence: int | None
    hit: bool
    damage_roll: FreeRollResult | None
    damage_throws: list[int]
    damage: int
    counter: str
    pupas_before: int
    pupas_left: int
    full_pupas: int | None
    puts_out: bool
    by_master: bool
    by_deadline: bool
    # Whether any of its throws was of real dice, and which: `attack`, `dodge` or `damage`.
    real_dice: bool
    real_throws: list[str]
    rules: int


class AttackView(TypedDict):
    """What a viewer sees of an attack.

    `damage_thrown` is before armour, and `damage` after it: nobody gets both unless they may see both sheets.
    `wounds_you` says that the target is the viewer's own character, and lost pupas.
    """

    attacker: Named
    target: Named
    weapon: str
    range: str | None
    extra: bool
    overruled: bool
    hit: bool
    dodged: bool
    puts_out: bool
    wounds_you: bool
    may_overrule: bool
    by_master: bool
    by_deadline: bool
    real_dice: bool
    real_throws: list[str]
    dice: list[list[int]] | None
    total: int | None
    level: int | None
    luck_spent: int | None
    difficulty: int | None
    defence: int | None
    dodge_dice: list[list[int]] | None
    dodge_luck: int | None
    damage_roll: FreeRollResult | None
    damage_bonus: int | None
    damage_thrown: int | None
    armour: int | None
    damage: int | None
    pupas_left: int | None
    full_pupas: int | None


@dataclass(frozen=True)
class Blow:
    """An attack that is about to be thrown. It is `part_of` a declared round, and may be F30's `extra` one."""

    attacker: Character
    target: Character
    choice: Choice
    dodge: Dodge | None = None
    extra: bool = False
    part_of: Entry | None = None
    # For real dice: where its faces come from, and the entry that announced it.
    dice: Dice | None = None
    follows: Entry | None = None

    @property
    def audience(self) -> Audience:
        """Who may see it."""
        secret = self.choice.recipients
        return None if secret is None else frozenset([*secret, self.attacker.id, self.target.id])


def plan_for(game: Game, attacker: Sheet, target: Sheet, choice: Choice, *, extra: bool = False) -> AttackPlan:
    """Return an attack's numbers: the sheets', but for any that the master has overruled."""
    plan = fanhunter.plan_attack(
        attacker, target, choice.weapon, distance=choice.range, extra=extra, exploding=game.exploding_damage
    )
    stated = {name: value for name, value in asdict(choice.overruled).items() if value is not None}
    if "damage" in stated:
        stated["bonus"] = 0
    if extra:
        stated.pop("level", None)
    return replace(plan, **stated)


def hides_difficulty(attacker: Sheet, choice: Choice) -> bool:
    """Return whether the difficulty is only for those who see the target's sheet. In melee it tells their Reflejos."""
    return attacker.weapon(choice.weapon).kind is not WeaponKind.RANGED or choice.overruled.difficulty is not None


def throw_attack(recorder: Recorder, scene: Scene, fight: Fight | None, blow: Blow) -> Entry:
    """Throw an attack, record it, and move its potra and pupas. The caller has checked who spends what."""
    attacker, target, choice = blow.attacker, blow.target, blow.choice
    sheet_of = fight.sheet if fight else FANHUNTER.sheet_of
    sheet = sheet_of(attacker)
    plan = plan_for(recorder.game, sheet, sheet_of(target), choice, extra=blow.extra)
    pupas = fight.pupas[target.id] if fight and target.id in fight.pupas else pupas_of([target])[target.id]
    earlier = _earlier_dodge(blow.dodge)
    luck, dodge_luck = 0 if blow.extra else choice.luck, _dodge_luck(target, blow.dodge) if blow.dodge else None
    attack, dodge, damage = sources = _sources(blow.dice or Dice(recorder), blow, plan, luck, dodge_luck or 0)
    result = fanhunter.attack(
        plan,
        luck=luck,
        dodge=dodge_luck,
        defence=earlier["defence"] if earlier else None,
        pupas=pupas.left,
        faces=attack,
        dodge_faces=dodge,
        damage_faces=damage,
    )
    left = max(result.pupas_left, -MAX_NUMBER)
    weapon = sheet.weapon(choice.weapon)
    real: list[str] = [each.throw["purpose"] for each in sources if each.real]
    if result.defence is not None and earlier and "dodge" in earlier["real_throws"]:
        real.append("dodge")
    facts: AttackFacts = {
        "cast": [target.id],
        "weapon": weapon.name,
        "range": choice.range if weapon.kind is WeaponKind.RANGED else None,
        "extra": blow.extra,
        "overruled": any(each is not None for each in asdict(choice.overruled).values()),
        "plan": asdict(plan),
        "hide_difficulty": hides_difficulty(sheet, choice),
        "dice": [list(die) for die in result.check.dice],
        "total": result.total,
        "luck_spent": result.luck_spent,
        "dodge": _dodge_met(result, earlier),
        "defence": result.defence,
        "hit": result.hit,
        "damage_roll": free_roll_result(result.damage_roll) if result.damage_roll else None,
        "damage_throws": list(result.damage_roll.throws) if result.damage_roll else [],
        "damage": result.damage,
        "counter": pupas_kind(target) if result.damage else "",
        "pupas_before": pupas.left,
        "pupas_left": left,
        "full_pupas": pupas.full,
        "puts_out": _puts_out(fight, target, replace(pupas, left=left)),
        "real_dice": bool(real),
        "real_throws": real,
        "by_master": choice.hand.get("by_master", False) or attack.by_master,
        "by_deadline": choice.hand.get("by_deadline", False),
        "rules": RULES_VERSION,
    }
    entry = recorder.append(
        ATTACK,
        facts,
        scene=scene,
        character=attacker,
        audience=blow.audience,
        part_of=blow.part_of,
        follows=blow.follows,
    )
    ledger.move(recorder, entry, attacker, POTRA, -result.luck_spent)
    if blow.dodge and result.dodge and result.dodge.dice:
        blow.dodge.thrown_in = entry.id
        ledger.move(recorder, entry, target, POTRA, -result.dodge.luck_spent)
    if result.damage:
        move_pupas(recorder, entry, target, facts["counter"], left - pupas.left)
        notices.tell(target, entry)
    return entry


def _dodge_luck(target: Character, dodge: Dodge) -> int:
    """Return the potra that goes into a dodge. Turn by turn none is held, so some may have been spent since."""
    return min(dodge.luck, ledger.available(target, POTRA)) if dodge.luck else 0


def _sources(dice: Dice, blow: Blow, plan: AttackPlan, luck: int, dodge_luck: int) -> list[ThrowSource]:
    """Return where the faces of an attack, its dodge and its damage come from."""
    number, sides, _points = parse_damage(plan.damage)
    exploding = plan.exploding and sides == 6
    return [
        dice.source(blow.attacker, "attack", plan.level + luck, target=blow.target),
        dice.source(blow.target, "dodge", plan.defence_level + dodge_luck),
        dice.source(blow.attacker, "damage", number, sides=sides, exploding=exploding, target=blow.target),
    ]


def _earlier_dodge(dodge: Dodge | None) -> AttackFacts | None:
    """Return the attack at which a dodge was thrown, unless that has been annulled."""
    if dodge is None or dodge.thrown_in is None:
        return None
    entry = Entry.objects.filter(pk=dodge.thrown_in, kind=ATTACK.name, annulment=None).first()
    return ATTACK.facts(entry) if entry else None


def _dodge_met(result: fanhunter.Attack, earlier: AttackFacts | None) -> DodgeFacts | None:
    if result.defence is None:
        return None
    if earlier and earlier["dodge"]:
        return {**earlier["dodge"], "earlier": True}
    assert result.dodge is not None
    return {"dice": [list(die) for die in result.dodge.dice], "luck_spent": result.dodge.luck_spent, "earlier": False}


def _puts_out(fight: Fight | None, target: Character, after: Pupas) -> bool:
    """Tell the fight of the target's pupas, and return whether that has left them out of it."""
    if fight is None or target.id not in fight.fighters:
        return False
    fight.pupas[target.id] = after
    fight.drop_lapsed_rulings()
    return fight.is_out(target.id)


def _plan_of(facts: AttackFacts) -> AttackPlan:
    stored: dict[str, Any] = facts["plan"] | {"adjustments": Adjustments(**facts["plan"]["adjustments"])}
    return AttackPlan(**stored)


def _view_attack(context: EntryContext[AttackFacts]) -> AttackView:
    facts, viewer, plan = context.facts, context.viewer, context.facts["plan"]
    attacker, target = (context.characters[each or ""] for each in (context.entry.character_id, facts["cast"][0]))
    of_attacker, of_target = viewer.can_see_sheet(attacker.id), viewer.can_see_sheet(target.id)
    # Dice are thrown in the open, but for a hidden character's: their number would tell its level.
    attack_dice, dodge_dice = of_attacker or not attacker.hidden, of_target or not target.hidden
    dodge, roll = facts["dodge"], facts["damage_roll"]
    bonus = parse_damage(plan["damage"]).points + plan["bonus"]
    return {
        "attacker": context.named(attacker.id),
        "target": context.named(target.id),
        "weapon": facts["weapon"],
        "range": facts["range"],
        "extra": facts["extra"],
        "overruled": facts["overruled"],
        "hit": facts["hit"],
        "dodged": dodge is not None and not facts["hit"],
        "puts_out": facts["puts_out"],
        "wounds_you": target.id in viewer.plays and facts["damage"] > 0,
        "may_overrule": viewer.is_master and not context.annulled,
        "by_master": facts["by_master"],
        "by_deadline": facts["by_deadline"],
        "real_dice": facts["real_dice"],
        "real_throws": facts["real_throws"],
        "dice": only_if(attack_dice, facts["dice"]),
        "total": only_if(attack_dice, facts["total"]),
        "level": only_if(of_attacker, plan["level"]),
        "luck_spent": only_if(of_attacker, facts["luck_spent"]),
        "difficulty": only_if(of_target or not facts["hide_difficulty"], plan["difficulty"]),
        "defence": only_if(dodge_dice, facts["defence"]),
        "dodge_dice": only_if(dodge_dice, dodge["dice"]) if dodge else None,
        "dodge_luck": only_if(of_target, dodge["luck_spent"]) if dodge else None,
        "damage_roll": only_if(attack_dice, roll),
        "damage_bonus": only_if(of_attacker, bonus),
        "damage_thrown": only_if(of_attacker and facts["hit"], max((roll["total"] if roll else 0) + bonus, 0)),
        "armour": only_if(of_target, plan["armour"]),
        "damage": only_if(of_target or not facts["hit"], facts["damage"]),
        "pupas_left": only_if(of_target, facts["pupas_left"]),
        "full_pupas": only_if(of_target, facts["full_pupas"]),
    }


def _replay_attack(replay: Replay[AttackFacts]) -> None:
    facts, (target,), dodge = replay.facts, replay.facts["cast"], replay.facts["dodge"]
    thrown_now = dodge if dodge and not dodge["earlier"] else None
    again = fanhunter.attack(
        _plan_of(facts),
        luck=facts["luck_spent"],
        dodge=thrown_now["luck_spent"] if thrown_now else None,
        defence=fanhunter.throw(len(dodge["dice"]), dodge["dice"]).total if dodge and dodge["earlier"] else None,
        pupas=facts["pupas_before"],
        faces=facts["dice"],
        dodge_faces=thrown_now["dice"] if thrown_now else (),
        damage_faces=facts["damage_throws"],
    )
    left = max(again.pupas_left, -MAX_NUMBER)
    replay.agree(facts, total=again.total, luck_spent=again.luck_spent, defence=again.defence, hit=again.hit)
    replay.agree(facts, damage_roll=again.damage_roll and free_roll_result(again.damage_roll))
    replay.agree(facts, damage=again.damage, pupas_left=left)
    replay.spends(replay.character, POTRA, again.luck_spent)
    replay.spends(target, POTRA, again.dodge.luck_spent if again.dodge else 0)
    if again.damage:
        replay.spends(target, facts["counter"], facts["pupas_before"] - left, left)


ATTACK = EntryKind("attack", AttackFacts, _view_attack, annullable=True, replay=_replay_attack)
