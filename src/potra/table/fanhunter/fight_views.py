"""A fight as one viewer may see it, and the odds of an attack for those who may know them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import TypedDict

from potra.fanhunter import odds
from potra.table.core.entry_kind import Named, only_if
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import attacks, choices
from potra.table.fanhunter.attempts import RollTerms
from potra.table.fanhunter.conditions import Condition, conditions_in
from potra.table.fanhunter.declared_rounds import ChoiceView, view_choice
from potra.table.fanhunter.fight_state import Choice, Fight, fight_in
from potra.table.models import Character, Scene
from potra.table.systems.registry import FANHUNTER


class Fighter(Condition):
    """A place in the order. `reflejos`, `yet_to_act` and `last_choice` are None for one who may not see the sheet.

    `sealed` is None turn by turn. `needs_ruling` asks a master whether a player's character with no pupas goes on.
    """

    character: Named
    group: Named | None
    npc: bool
    reflejos: int | None
    acting: bool
    yet_to_act: bool | None
    sealed: bool | None
    needs_ruling: bool | None
    last_choice: ChoiceView | None


class FightView(TypedDict):
    """A fight as it stands. `since` is when the turn began, and `yours` says that it waits for the viewer.

    If it is `declared`, `request` is the id of the round's entry, and `acting` is only the first in the order.
    """

    round: int
    order: list[Fighter]
    acting: Named
    since: datetime
    yours: bool
    declared: bool
    request: str | None
    deadline_in: int | None


def view_fight(viewer: Viewer, scene: Scene) -> FightView | None:
    """Return the fight in a scene that the viewer has loaded, or None."""
    fight = fight_in(scene)
    return view_of(viewer, fight) if fight else None


def view_of(viewer: Viewer, fight: Fight) -> FightView:
    """Return a fight as the viewer may see it."""
    tracker, request, known = fight.tracker, fight.request, conditions_in(viewer, fight)
    waiting = set(request.turns.filter(sealed__isnull=True).values_list("character", flat=True)) if request else None
    to_come = set(tracker.order[tracker.order.index(tracker.acting_id) + 1 :]).difference(fight.state.acted)
    order: list[Fighter] = []
    for each in fight.fighters.values():
        own, last = viewer.can_see_sheet(each.id), fight.state.last_choices.get(each.id)
        order.append(
            {
                "character": {"id": each.id, "name": each.name},
                "group": {"id": each.group.id, "name": each.group.name} if each.group else None,
                "npc": each.npc,
                "reflejos": fight.sheet(each).level("Reflejos") if own else None,
                "acting": each.id == tracker.acting_id and request is None,
                "yet_to_act": only_if(own, each.id == tracker.acting_id or each.id in to_come),
                "sealed": None if waiting is None else each.id not in waiting and not fight.is_out(each.id),
                "needs_ruling": only_if(viewer.is_master, fight.needs_ruling(each.id)),
                "last_choice": view_choice(last) if own and last else None,
                **known[each.id],
            }
        )
    acting = fight.fighters[tracker.acting_id]
    awaited = [acting] if waiting is None else [each for each in fight.fighters.values() if each.id in waiting]
    return {
        "round": tracker.round,
        "order": order,
        "acting": {"id": acting.id, "name": acting.name},
        "since": tracker.since,
        "yours": any(map(viewer.controls, awaited)),
        "declared": request is not None,
        "request": request.id if request else None,
        "deadline_in": fight.state.deadline_in if request else None,
    }


def lines(fighters: Iterable[Fighter]) -> list[list[Fighter]]:
    """Return the fighters as the tracker's lines: each group together, at the place of its first member."""
    found: dict[str, list[Fighter]] = {}
    for each in fighters:
        found.setdefault((each["group"] or each["character"])["id"], []).append(each)
    return list(found.values())


def known_in(viewer: Viewer, scene: Scene, character_ids: Sequence[str]) -> list[Character]:
    """Return characters by id, as `Viewer.cast` does, but also the hidden ones that the scene's fight names."""
    fighters = fight.fighters if (fight := fight_in(scene)) else {}
    return [fighters.get(each) or viewer.cast([each])[0] for each in character_ids]


@dataclass(frozen=True)
class AttackOdds:
    """An attack's terms. `by_luck` is its chance for each amount of potra from 0, if the target does not dodge.

    That and the `difficulty` are None unless the viewer may know it, and `mean_damage` unless they see both sheets.
    """

    terms: RollTerms
    difficulty: int | None
    by_luck: tuple[Fraction, ...] | None
    mean_damage: Fraction | None


def attack_odds(viewer: Viewer, attacker: Character, target: Character, choice: Choice, held: int = 0) -> AttackOdds:
    """Return the odds of an attack. `held` is potra that the viewer would get back by changing a sealed choice."""
    viewer.must_see_sheet(attacker.id)
    sheet, of_target = FANHUNTER.sheet_of(attacker), viewer.can_see_sheet(target.id)
    plan = attacks.plan_for(viewer.game, sheet, FANHUNTER.sheet_of(target), choice)
    terms = choices.luck_terms(viewer, attacker, plan.level, held)
    if attacks.hides_difficulty(sheet, choice) and not of_target:
        return AttackOdds(terms, None, None, None)
    chances = odds.by_luck(plan.level, plan.difficulty, min(terms.spendable, odds.MAX_LUCK))
    return AttackOdds(terms, plan.difficulty, chances, odds.mean_damage(plan) if of_target else None)
