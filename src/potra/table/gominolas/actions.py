"""Actions and their verdicts: the total is fixed and paid for, and only then does the difficulty come (G3)."""

from collections.abc import Sequence
from typing import Any, TypedDict, cast

from django.utils.translation import gettext as _

from potra import gominolas
from potra.errors import Refusal
from potra.gominolas import Kind
from potra.limits import check_whole
from potra.table.core import ledger
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, Named, keys_only_if, only_if
from potra.table.core.errors import Forbidden, bad_input
from potra.table.core.recorder import RULES_VERSION, Audience, Recorder
from potra.table.core.replay import Replay, require
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be, open_turns
from potra.table.gominolas import knockouts, sealed_choices, vitals
from potra.table.gominolas.action_totals import (
    Effort,
    bare_defence,
    can_defend,
    must_be_alive,
    must_be_in_play,
    prepare_and_apply,
)
from potra.table.gominolas.fight_state import fight_of
from potra.table.gominolas.rulings import RULING
from potra.table.gominolas.terms import OwnTerms, Terms, replay_damage, replay_total
from potra.table.models import Character, Entry, Scene, Turn
from potra.table.models.record import SWEETS


class ActionFacts(Terms):
    """A fixed total, and the character that it is aimed at, if any."""

    target: str | None
    cast: list[str]
    rules: int


class Judgement(TypedDict):
    """The part of a verdict that only the two sides and the masters see."""

    difficulty: int
    category: int | None
    damage: int | None


class VerdictFacts(Judgement):
    """An action's result, with a copy of the action."""

    action: ActionFacts
    outcome: str
    defence: Terms | None
    cast: list[str]
    rules: int


class ActionDetails(TypedDict):
    """An action or its verdict in view. It also has the keys of `OwnTerms` and `Judgement`."""

    move: str
    target: Named | None
    outcome: str
    total: int | None
    defended: bool
    defence: dict[str, object] | None


@command(Scene, system="gominolas")
def act(
    recorder: Recorder,
    scene: Scene,
    character: str,
    effort: Effort,
    *,
    attack: bool = False,
    target: str | None = None,
    reason: str = "",
    recipients: Sequence[str] | None = None,
) -> Entry:
    """Fix a total and eat its sweets. It then waits for the `target`, or with none for the masters."""
    characters = _characters_in(recorder, recorder.viewer.get(Character, character), target)
    return _act(recorder, characters, effort, attack, reason, scene, recorder.address(scene, recipients, characters))


@command(Character, system="gominolas")
def act_live(
    recorder: Recorder,
    actor: Character,
    effort: Effort,
    *,
    attack: bool = False,
    target: str | None = None,
    reason: str = "",
) -> Entry:
    """Act from the console or a card: in no scene, and seen only by those in it and the masters."""
    characters = _characters_in(recorder, actor, target)
    return _act(recorder, characters, effort, attack, reason, None, frozenset(each.id for each in characters))


def _characters_in(recorder: Recorder, actor: Character, target: str | None) -> list[Character]:
    recorder.viewer.must_see_sheet(actor.id)
    if target == actor.id:
        raise bad_input(_("A character cannot aim an action at themselves."))
    return [actor, recorder.viewer.get(Character, target)] if target else [actor]


def _act(
    recorder: Recorder,
    characters: list[Character],
    effort: Effort,
    attack: bool,
    reason: str,
    scene: Scene | None,
    audience: Audience,
) -> Entry:
    actor, aimed_at = characters[0], characters[1] if len(characters) > 1 else None
    must_be_in_play(*characters)
    if attack and fight_of(actor):
        raise Refusal("attack_outside_fight")
    if aimed_at:
        must_be_alive(aimed_at)
    unconscious = aimed_at is not None and not vitals.of(aimed_at).health.can_act
    prepared = prepare_and_apply(
        recorder, actor, Kind.ATTACK if attack else Kind.ACT, effort, ordinary=not (attack or aimed_at)
    )
    facts: ActionFacts = {
        **prepared.fix(effort),
        "target": aimed_at.id if aimed_at else None,
        "cast": [each.id for each in characters[1:]],
        "rules": RULES_VERSION,
    }
    ruling = prepared.ruling
    text = clean_line(reason) or (ruling.content.text if ruling and scene is None else "")
    entry = recorder.append(ACTION, facts, scene=scene, character=actor, audience=audience, text=text)
    ledger.move(recorder, entry, actor, SWEETS, -facts["eat"])
    if aimed_at and attack and unconscious:
        _defend_bare(recorder, entry, aimed_at)
    elif ruling and (difficulty := RULING.facts(ruling)["difficulty"]) is not None:
        _settle(recorder, entry, difficulty)
    else:
        # Whoever plays both characters would be judging their own action.
        same_player = aimed_at is not None and actor.seat_id is not None and aimed_at.seat_id == actor.seat_id
        recorder.ask(entry, [None if same_player or unconscious else aimed_at])
    return entry


@command(Entry)
def give_verdict(recorder: Recorder, action: Entry, difficulty: int) -> Entry:
    """Answer a pending action with its difficulty."""
    if _must_answer(recorder, action)["move"] == Kind.ATTACK and not recorder.viewer.is_master:
        raise Forbidden(_("An attack is answered with a defence. Only the master can give it a bare difficulty."))
    return _settle(recorder, action, check_whole(difficulty, "difficulty"))


@command(Entry)
def defend(recorder: Recorder, attack: Entry, effort: Effort) -> Entry:
    """Answer an attack with a defence, without having seen its total. The defence's total is the difficulty."""
    facts = _must_answer(recorder, attack)
    if facts["move"] != Kind.ATTACK or not facts["target"]:
        raise bad_input(_("Only an attack aimed at a character can be defended. Give this a difficulty."))
    defender = recorder.viewer.get(Character, facts["target"])
    defence = prepare_and_apply(recorder, defender, Kind.DEFEND, effort).fix(effort)
    verdict = _settle(recorder, attack, defence["total"], defence)
    ledger.move(recorder, verdict, defender, SWEETS, -defence["eat"])
    return verdict


def _defend_bare(recorder: Recorder, attack: Entry, defender: Character) -> None:
    defence = bare_defence(recorder, defender)
    _settle(recorder, attack, defence["total"], defence)


def _leave_to_master(recorder: Recorder, action: Entry, turn: Turn) -> None:
    """Pass the target's turn to the masters. Declining does not undo the action, whose sweets are eaten (G9)."""
    turn.character = None
    turn.save()
    recorder.notify_entry(action)


def _must_answer(recorder: Recorder, action: Entry) -> ActionFacts:
    """Return a pending action's facts, if the caller is a master or plays its target but not its actor (G3)."""
    must_be(action, ACTION.name)
    facts, viewer = ACTION.facts(action), recorder.viewer
    if not (viewer.is_master or (facts["target"] in viewer.plays and action.character_id not in viewer.plays)):
        raise Forbidden(_("The difficulty comes from the master, or from the character that the action is aimed at."))
    if open_turns(action)[0].character_id is None:
        viewer.must_be_master()
    return facts


def _settle(recorder: Recorder, action: Entry, difficulty: int, defence: Terms | None = None) -> Entry:
    fixed = ACTION.facts(action)
    verdict = gominolas.Verdict(fixed["total"], difficulty)
    blow = gominolas.damage(fixed["total"], difficulty, multiplier=fixed["multiplier"])
    facts: VerdictFacts = {
        "action": fixed,
        "difficulty": difficulty,
        "outcome": verdict.outcome.value,
        "category": verdict.category,
        "damage": blow.damage if fixed["move"] == Kind.ATTACK else None,
        "defence": defence,
        "cast": fixed["cast"],
        "rules": RULES_VERSION,
    }
    entry = recorder.answer(action, VERDICT, facts, character=action.character, text=action.content.text)
    if fixed["move"] == Kind.ATTACK and fixed["target"]:
        target = Character.objects.get(pk=fixed["target"])
        vitals.hurt(recorder, entry, target, blow.damage)
        knockouts.stop_waiting_for(recorder, target)
    return entry


def _on_deadline(recorder: Recorder, action: Entry) -> None:
    for turn in sealed_choices.unchosen(action):
        if turn.character and ACTION.facts(action)["move"] == Kind.ATTACK and can_defend(turn.character):
            _defend_bare(recorder, action, turn.character)
        else:
            _leave_to_master(recorder, action, turn)


def _view(context: EntryContext[Any], action: ActionFacts) -> ActionDetails:
    """Show the actor all the terms, the target the total only after answering, and bystanders only the outcome."""
    verdict = sealed_choices.result_of(context, VERDICT)
    acts, answers = context.sees_sheet, context.viewer.can_see_sheet(action["target"])
    defence = verdict.get("defence") if verdict else None
    details: ActionDetails = {
        "move": action["move"],
        "target": context.named(action["target"]) if action["target"] else None,
        "outcome": verdict["outcome"] if verdict else "pending",
        "total": only_if(acts or (answers and verdict is not None), action["total"]),
        "defended": defence is not None,
        "defence": {**keys_only_if(OwnTerms, defence), "total": defence["total"]} if defence and answers else None,
    }
    restricted = keys_only_if(OwnTerms, action, acts) | keys_only_if(Judgement, verdict, acts or answers)
    return cast(ActionDetails, {**details, **restricted})


def _check_pending(replay: Replay[ActionFacts], turns: Sequence[Turn]) -> None:
    require(all(turn.character_id in (None, replay.facts["target"]) for turn in turns), "target")
    require(all(turn.sealed is None for turn in turns), "turns")


def _replay_verdict(replay: Replay[VerdictFacts]) -> None:
    facts, action = replay.facts, ACTION.facts(replay.entry.answers)
    replay.agree(facts, action=action)
    if facts["defence"]:
        replay.agree(facts, difficulty=replay_total(replay, facts["defence"], action["target"]))
    verdict = gominolas.Verdict(action["total"], facts["difficulty"])
    replay.agree(facts, outcome=verdict.outcome, category=verdict.category)
    if action["move"] == Kind.ATTACK:
        replay_damage(replay, action, facts["difficulty"], action["target"])


ACTION: EntryKind[ActionFacts, ActionDetails] = EntryKind(
    "action",
    ActionFacts,
    lambda context: _view(context, context.facts),
    request=True,
    annullable=True,
    on_decline=_leave_to_master,
    on_deadline=_on_deadline,
    replay=lambda replay: replay_total(replay, replay.facts, replay.character),
    check_pending=_check_pending,
)
VERDICT: EntryKind[VerdictFacts, ActionDetails] = EntryKind(
    "verdict",
    VerdictFacts,
    lambda context: _view(context, context.facts["action"]),
    annullable=True,
    replay=_replay_verdict,
)
