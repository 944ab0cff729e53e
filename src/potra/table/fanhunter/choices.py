"""Checking a fighter's choice, making one for whoever is away, and carrying one out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, TypedDict

from django.utils.translation import gettext as _

from potra import fanhunter
from potra.errors import PotraError
from potra.fanhunter import house
from potra.fanhunter.attempts import UNADJUSTED, luck_cost
from potra.table.core.entry_kind import EntryContext, EntryKind, Named
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import announced_attacks, attacks, attempts
from potra.table.fanhunter.fight_state import Choice, Fight, Overruled
from potra.table.fanhunter.standing_orders import order_of
from potra.table.models import Character, Entry, Scene
from potra.table.systems.registry import FANHUNTER

What = Literal["dodges", "lapses", "out_first", "out", "goes_on"]


class NoteFacts(TypedDict):
    """Something with no dice that happens to the fighters in `cast`.

    They dodge, have nobody left to attack, are out before their turn (F32), are put out, or go on fighting.
    """

    what: What
    cast: list[str]


class NoteView(TypedDict):
    """What a viewer sees of `NoteFacts`."""

    what: What
    fighters: list[Named]


def fighter(viewer: Viewer, fight: Fight, character_id: str) -> Character:
    """Return a fighter who is not out, or refuse. The order names even a hidden one, so anyone may aim at it."""
    if character_id not in fight.fighters:
        raise bad_input(_("%(name)s is not in this fight.") % {"name": viewer.cast([character_id])[0].name})
    if fight.is_out(character_id):
        raise bad_input(_("%(name)s is out of the fight.") % {"name": fight.fighters[character_id].name})
    return fight.fighters[character_id]


def members(fight: Fight, group_id: str) -> list[Character]:
    """Return those of a group who are not out, in acting order, or refuse if there are none."""
    group = next((each.group for each in fight.fighters.values() if each.group_id == group_id), None)
    if group is None:
        raise NotFound(_("That group is not in this fight."))
    if found := [each for each in fight.standing() if each.group_id == group_id]:
        return found
    raise bad_input(_("%(name)s is out of the fight.") % {"name": group.name})


def luck_terms(viewer: Viewer, character: Character, level: int, held: int = 0) -> attempts.RollTerms:
    """Return what the viewer may spend on a throw of that level, counting what is `held` by a choice to be replaced."""
    terms = attempts.roll_terms(viewer, character, house.MELEE_TRAIT, UNADJUSTED)
    return replace(terms, level=level, pool=terms.pool + held)


def checked(
    recorder: Recorder, character: Character, choice: Choice, target: Character | None, luck: int | None
) -> Choice:
    """Return the choice with the potra that it will cost and who made it, or refuse it."""
    sheet, level = FANHUNTER.sheet_of(character), 0
    if choice.overruled != Overruled():
        recorder.viewer.must_be_master()
    if choice.action == "attack":
        if target is None:
            raise bad_input(_("Choose whom to attack."))
        if target == character:
            raise bad_input(_("%(name)s cannot be their own target.") % {"name": character.name})
        level = attacks.plan_for(recorder.game, sheet, FANHUNTER.sheet_of(target), choice).level
        choice = replace(choice, target=target.id, weapon=sheet.weapon(choice.weapon).name)
    elif choice.action == "dodge":
        level = sheet.defence if choice.overruled.defence_level is None else choice.overruled.defence_level
    terms = luck_terms(recorder.viewer, character, level)
    cost = luck_cost(level, attempts.luck_to_spend(recorder, character, terms, luck), terms.pool, UNADJUSTED)
    hand = {name: True for name, is_so in attempts.rolled_by_flags(recorder, character).items() if is_so}
    return replace(choice, luck=cost, hand=hand)


def for_the_absent(recorder: Recorder, fight: Fight, character: Character) -> Choice:
    """Return what a fighter does when nobody chooses: a player's standing order, or else the same as last round."""
    last = fight.state.last_choices.get(character.id, Choice("dodge"))
    wanted = order_of(recorder.viewer, character).in_fight if character.seat_id else last.action
    enemies = (each for each in fight.standing() if each.npc != character.npc)
    target = fight.target_for(character, last.target) or next(enemies, None)
    if wanted == "attack" and target:
        usable = [each.name for each in fight.sheet(character).weapons if each.kind]
        weapon = last.weapon if last.target else next(iter(usable), None)
        again = Choice("attack", weapon=weapon, range=last.range, recipients=last.recipients)
        try:
            return checked(recorder, character, again, target, None)
        except PotraError:
            pass  # the weapon has gone from the sheet, which must not stall the round
    try:
        return checked(recorder, character, Choice("dodge"), None, None)
    except PotraError:
        return Choice("nothing")


def remember(fight: Fight, character: Character, choice: Choice) -> None:
    """Keep a choice to offer it again. A round spent on something else does not forget the target or the weapon."""
    last = fight.state.last_choices.get(character.id)
    if choice.action != "nothing":
        aim = last if last and choice.action != "attack" else choice
        kept = Choice(choice.action, aim.target, aim.weapon, aim.range, choice.luck, recipients=choice.recipients)
        fight.state.last_choices[character.id] = replace(kept, real_dice=choice.real_dice)


def attack(
    recorder: Recorder,
    fight: Fight,
    attacker: Character,
    choice: Choice,
    *,
    extra: bool = False,
    part_of: Entry | None = None,
) -> Entry | None:
    """Throw a fighter's attack, and line up any extra one (F30). Return None if it lapses unpaid (F32)."""
    target = fight.target_for(attacker, choice.target)
    if target is None or not _can_be_thrown(recorder, fight, attacker, target, choice, extra):
        return None
    if not extra and fanhunter.extra_attack_level(fight.sheet(attacker), choice.weapon):
        fight.state.extra_attacks[attacker.id] = choice
    blow = attacks.Blow(attacker, target, choice, fight.state.dodges.get(target.id), extra, part_of, fight.dice)
    return announced_attacks.throw_or_announce(recorder, fight.scene, fight, blow)


def throw_extra_attacks(recorder: Recorder, fight: Fight, part_of: Entry | None = None) -> None:
    """Throw the attacks that Maestría and Precisión give once everyone has acted (F30). They take no potra."""
    for each in fight.fighters.values():
        if (choice := fight.state.extra_attacks.get(each.id)) and not fight.is_out(each.id):
            attack(recorder, fight, each, choice, extra=True, part_of=part_of)


def _can_be_thrown(
    recorder: Recorder, fight: Fight, attacker: Character, target: Character, choice: Choice, extra: bool
) -> bool:
    """Return whether the rules still allow an attack. A sheet may have changed since it was chosen."""
    try:
        plan = attacks.plan_for(recorder.game, fight.sheet(attacker), fight.sheet(target), choice, extra=extra)
        luck_cost(plan.level, 0 if extra else choice.luck, None, UNADJUSTED)
        if dodge := fight.state.dodges.get(target.id):
            luck_cost(plan.defence_level, dodge.luck, None, UNADJUSTED)
    except PotraError:
        return False
    return True


def note(
    recorder: Recorder,
    scene: Scene,
    what: What,
    fighters: Sequence[Character],
    recipients: Iterable[str] | None = None,
    part_of: Entry | None = None,
) -> Entry:
    """Record something with no dice that happens to those fighters."""
    cast = [each.id for each in fighters]
    audience = None if recipients is None else frozenset([*recipients, *cast])
    return recorder.append(NOTE, NoteFacts(what=what, cast=cast), scene=scene, audience=audience, part_of=part_of)


def _view_note(context: EntryContext[NoteFacts]) -> NoteView:
    return {"what": context.facts["what"], "fighters": list(map(context.named, context.facts["cast"]))}


NOTE = EntryKind("fight_note", NoteFacts, _view_note)
