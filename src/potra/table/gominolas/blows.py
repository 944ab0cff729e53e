"""An attack and its defence in a fight: both sealed, then revealed together (G10 to G13, G23, G24)."""

from collections.abc import Sequence
from typing import TypedDict, cast

from django.utils.translation import gettext as _

from potra import gominolas
from potra.gominolas import Attempt, Kind
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, Named, keys_only_if, only_if
from potra.table.core.errors import Forbidden
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.replay import Replay
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, knockouts, sealed_choices, vitals
from potra.table.gominolas.action_totals import Effort, PreparedEffort
from potra.table.gominolas.fight_state import FightState, InFight, entries_of, state_of
from potra.table.gominolas.sealed_choices import WithCast
from potra.table.gominolas.terms import Terms, replay_damage, replay_total
from potra.table.models import Character, Entry, Turn
from potra.table.systems.shared_kinds import DECLINING


class StrikeFacts(InFight, WithCast):
    """An attack that waits for its defence. `attackers` is the master's count of the gang, if they gave one."""

    target: str
    attackers: int | None


class Hit(TypedDict):
    """The part of a blow that only the two sides and the masters see. A miss has no category."""

    category: int | None
    damage: int


class BlowFacts(StrikeFacts, Hit):
    """An attack and its defence, revealed, and how they left the target."""

    attack: Terms
    defence: Terms
    hit_points: int
    condition: str
    rules: int


class BlowDetails(TypedDict):
    """A strike or its blow in view. It also has the keys of `InFight` and `Hit`."""

    target: Named
    outcome: str
    attack: dict[str, object]
    defence: dict[str, object]
    hit_points: int | None
    condition: str | None


def prepare_attack(
    viewer: Viewer, state: FightState, attacker: str, target: str, effort: Effort, attackers: int | None = None
) -> PreparedEffort:
    """Work an attack out, with the fight's bonuses. It writes nothing, so a form can preview it."""
    prepared = action_totals.prepare(viewer, state.character(attacker), Kind.ATTACK, effort)
    added = state.fight.bonuses(attacker, target, attackers=attackers)
    return prepared.plus(gang=added.gang, surprise=added.surprise)


@command(Entry)
def strike(
    recorder: Recorder,
    fight: Entry,
    character: str,
    target: str,
    effort: Effort,
    *,
    attackers: int | None = None,
    target_modifiers: Sequence[str | int] = (),
    turn: int | None = None,
) -> Entry:
    """Seal an attack, and ask for the defence. An unconscious target defends at once, with `target_modifiers`.

    A master who attacks for one of several who are tied has thereby said who goes first.
    """
    state = state_of(fight)
    state.must_be_at(turn)
    attacker, defender = state.character(character), state.character(target)
    recorder.viewer.must_see_sheet(attacker.id)
    if (attackers is not None or target_modifiers) and not recorder.viewer.is_master:
        raise Forbidden(_("Only the master can count the attackers, or give the target's modifiers."))
    state.must_be_idle()
    if recorder.viewer.is_master and len(state.fight.up) > 1 and attacker.id in state.fight.up:
        state.add_step(recorder, attacker, step="first")
        state = state_of(fight)
    state.fight.attack(attacker.id, defender.id, Attempt())
    terms = _attack(recorder, state, attacker, defender.id, effort, attackers)
    facts: StrikeFacts = {**state.position, "target": defender.id, "cast": [defender.id], "attackers": attackers}
    request = state.add(recorder, STRIKE, facts, attacker)
    recorder.ask(request, [attacker, defender])
    sealed_choices.seal(recorder, request, attacker, terms)
    if not state.fight.fighter(defender.id).health.can_act:
        sealed_choices.seal(
            recorder, request, defender, action_totals.bare_defence(recorder, defender, target_modifiers)
        )
    return _resolve(recorder, request)


@command(Entry)
def choose(recorder: Recorder, request: Entry, effort: Effort, *, character: str | None = None) -> Entry:
    """Seal the defence. Or seal the attack again, if a recount left the bag too short for the first."""
    must_be(request, STRIKE.name)
    facts = STRIKE.facts(request)
    if character is None and recorder.viewer.is_master:
        character = facts["target"]
    chooser = sealed_choices.chooser(recorder, request, STRIKE, character)
    if chooser.id == request.character_id:
        state = state_of(Entry.objects.get(pk=facts["fight"]))
        terms = _attack(recorder, state, chooser, facts["target"], effort, facts["attackers"])
    else:
        terms = action_totals.prepare_and_apply(recorder, chooser, Kind.DEFEND, effort).fix(effort)
    sealed_choices.seal(recorder, request, chooser, terms)
    return _resolve(recorder, request)


def _decline(recorder: Recorder, request: Entry, turn: Turn) -> None:
    """Defend without eating for a target who declines, or withdraw the attack for an attacker who does."""
    assert turn.character is not None
    if turn.character_id == request.character_id or not action_totals.can_defend(turn.character):
        recorder.answer(request, DECLINING, character=turn.character)
    else:
        sealed_choices.seal(recorder, request, turn.character, action_totals.bare_defence(recorder, turn.character))
        _resolve(recorder, request)


def last_attack(viewer: Viewer, state: FightState, attacker: str) -> Terms | None:
    """Return the terms of the attacker's latest blow in this fight, if any."""
    viewer.must_see_sheet(attacker)
    blow = entries_of(state.entry, viewer.entries()).filter(kind=BLOW.name, character=attacker).last()
    return BLOW.facts(blow)["attack"] if blow else None


def _attack(
    recorder: Recorder, state: FightState, attacker: Character, target: str, effort: Effort, attackers: int | None
) -> Terms:
    prepared = prepare_attack(recorder.viewer, state, attacker.id, target, effort, attackers)
    return action_totals.apply_recount_and_ruling(recorder, prepared).fix(effort)


def _resolve(recorder: Recorder, request: Entry) -> Entry:
    choices: dict[str, Terms] = sealed_choices.revealed(request)
    if choices:
        asked = STRIKE.facts(request)
        attack, defence = choices[str(request.character_id)], choices[asked["target"]]
        blow = gominolas.damage(attack["total"], defence["total"], multiplier=attack["multiplier"])
        defender = Character.objects.get(pk=asked["target"])
        after = vitals.of(defender).health.hurt(blow.damage)
        facts: BlowFacts = {
            **asked,
            "attack": attack,
            "defence": defence,
            "category": blow.category,
            "damage": blow.damage,
            "hit_points": after.points,
            "condition": after.condition.value,
            "rules": RULES_VERSION,
        }
        entry = recorder.answer(request, BLOW, facts, character=request.character)
        sealed_choices.pay(recorder, entry, choices)
        vitals.hurt(recorder, entry, defender, blow.damage)
        knockouts.stop_waiting_for(recorder, defender)
    return request


def _on_deadline(recorder: Recorder, request: Entry) -> None:
    # The attacker comes first, and with no attack there is nothing to defend.
    for turn in sealed_choices.unchosen(request)[:1]:
        _decline(recorder, request, turn)


def _view(context: EntryContext[StrikeFacts] | EntryContext[BlowFacts]) -> BlowDetails:
    blow, target = sealed_choices.result_of(context, BLOW), context.facts["target"]
    sees_target = context.viewer.can_see_sheet(target)
    involved = sees_target or context.sees_sheet
    attack, defence = (blow["attack"], blow["defence"]) if blow else (None, None)
    details: BlowDetails = {
        "target": context.named(target),
        "outcome": "pending" if not blow else "failure" if blow["category"] is None else "success",
        "attack": sealed_choices.view_choice(context, str(context.entry.character_id), attack, involved),
        "defence": sealed_choices.view_choice(context, target, defence, involved),
        "hit_points": only_if(sees_target, blow.get("hit_points")) if blow else None,
        "condition": vitals.visible_condition(blow.get("condition"), sees_target) if blow else None,
    }
    return cast(BlowDetails, {**keys_only_if(InFight, context.facts), **details, **keys_only_if(Hit, blow, involved)})


def _replay(replay: Replay[BlowFacts]) -> None:
    facts, target = replay.facts, STRIKE.facts(replay.entry.answers)["target"]
    replay_total(replay, facts["attack"], replay.character)
    replay_damage(replay, facts["attack"], replay_total(replay, facts["defence"], target), target)


STRIKE = EntryKind(
    "strike",
    StrikeFacts,
    _view,
    request=True,
    on_decline=_decline,
    on_deadline=_on_deadline,
    check_pending=sealed_choices.check_pending,
)
BLOW = EntryKind("blow", BlowFacts, _view, annullable=True, replay=_replay)
