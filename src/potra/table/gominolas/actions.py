"""Actions at the table: the total is fixed and paid for, and only then does the difficulty come (G3)."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from potra import gominolas
from potra.errors import Refusal
from potra.gominolas import Kind
from potra.limits import whole
from potra.table.core import ledger
from potra.table.core.command import command
from potra.table.core.errors import Forbidden, bad_input
from potra.table.core.recorder import RULES_VERSION, Audience, Recorder
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be, open_turns
from potra.table.core.viewer import Viewer
from potra.table.gominolas import knockouts, vitals
from potra.table.gominolas.action_totals import Effort, bare_defence, begin, must_be_alive, must_be_in_play
from potra.table.gominolas.fight_state import fight_of
from potra.table.models import Character, Entry, Scene, Turn
from potra.table.models.record import SWEETS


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
    cast = _cast(recorder, recorder.viewer.get(Character, character), target)
    return _act(recorder, cast, effort, attack, reason, scene, recorder.address(scene, recipients, cast))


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
    """As `act`, from the console or a card: in no scene, and seen only by those in it and the masters."""
    cast = _cast(recorder, actor, target)
    return _act(recorder, cast, effort, attack, reason, None, frozenset(each.id for each in cast))


def _cast(recorder: Recorder, actor: Character, target: str | None) -> list[Character]:
    recorder.viewer.must_see_sheet(actor.id)
    if target == actor.id:
        raise bad_input(_("A character cannot aim an action at themselves."))
    return [actor, recorder.viewer.get(Character, target)] if target else [actor]


def _act(
    recorder: Recorder,
    cast: list[Character],
    effort: Effort,
    attack: bool,
    reason: str,
    scene: Scene | None,
    audience: Audience,
) -> Entry:
    actor, aimed_at = cast[0], cast[1] if len(cast) > 1 else None
    must_be_in_play(*cast)
    if attack and fight_of(actor):
        raise Refusal("attack_outside_fight")
    if aimed_at:
        must_be_alive(aimed_at)
    unconscious = aimed_at is not None and not vitals.of(aimed_at).health.can_act
    terms = begin(recorder, actor, Kind.ATTACK if attack else Kind.ACT, effort, ordinary=not (attack or aimed_at))
    action = terms.fix(effort)
    facts = {**terms.recorded(action), "target": aimed_at and aimed_at.id, "cast": [each.id for each in cast[1:]]}
    facts["rules"] = RULES_VERSION
    text = clean_line(reason) or (terms.ruling.content.text if terms.ruling and scene is None else "")
    entry = recorder.append("action", facts, scene=scene, character=actor, audience=audience, text=text)
    ledger.move(recorder, entry, actor, SWEETS, -action.eaten)
    if aimed_at and attack and unconscious:
        defend_bare(recorder, entry, aimed_at)
    elif terms.ruling and terms.ruling.facts["difficulty"] is not None:
        _settle(recorder, entry, terms.ruling.facts["difficulty"])
    else:
        # Whoever plays both characters would be judging their own action.
        same_player = aimed_at is not None and actor.seat_id is not None and aimed_at.seat_id == actor.seat_id
        recorder.ask(entry, [None if same_player or unconscious else aimed_at])
    return entry


def may_answer(viewer: Viewer, actor_id: str | None, target_id: str | None) -> bool:
    """The master or the character that it is aimed at: never the one acting (G3)."""
    return viewer.is_master or (target_id in viewer.plays and actor_id not in viewer.plays)


@command(Entry)
def give_verdict(recorder: Recorder, action: Entry, difficulty: int) -> Entry:
    _must_answer(recorder, action)
    if action.facts["move"] == Kind.ATTACK and not recorder.viewer.is_master:
        raise Forbidden(_("An attack is answered with a defence. Only the master can give it a bare difficulty."))
    return _settle(recorder, action, whole(difficulty, "difficulty"))


@command(Entry)
def defend(recorder: Recorder, attack: Entry, effort: Effort) -> Entry:
    """The target answers an attack, without having seen its total. The defence's total is the difficulty."""
    _must_answer(recorder, attack)
    if attack.facts["move"] != Kind.ATTACK or not attack.facts["target"]:
        raise bad_input(_("Only an attack aimed at a character can be defended. Give this a difficulty."))
    defender = recorder.viewer.get(Character, attack.facts["target"])
    terms = begin(recorder, defender, Kind.DEFEND, effort)
    defence = terms.fix(effort)
    verdict = _settle(recorder, attack, defence.total, terms.recorded(defence))
    ledger.move(recorder, verdict, defender, SWEETS, -defence.eaten)
    return verdict


def defend_bare(recorder: Recorder, attack: Entry, defender: Character) -> None:
    defence = bare_defence(recorder, defender)
    _settle(recorder, attack, defence["total"], defence)


def leave_to_master(recorder: Recorder, action: Entry, turn: Turn) -> None:
    """A target who declines does not undo the action: its sweets are eaten (G9), and the master judges it."""
    turn.character = None
    turn.save()
    recorder.notify_entry(action)


def _must_answer(recorder: Recorder, action: Entry) -> None:
    must_be(action, "action")
    if not may_answer(recorder.viewer, action.character_id, action.facts["target"]):
        raise Forbidden(_("The difficulty comes from the master, or from the character that the action is aimed at."))
    if open_turns(action)[0].character_id is None:
        recorder.viewer.must_be_master()


def _settle(recorder: Recorder, action: Entry, difficulty: int, defence: dict[str, Any] | None = None) -> Entry:
    fixed = action.facts
    verdict = gominolas.Verdict(fixed["total"], difficulty)
    blow = gominolas.damage(fixed["total"], difficulty, multiplier=fixed["multiplier"])
    facts = {
        "action": fixed,
        "difficulty": difficulty,
        "outcome": verdict.outcome.value,
        "category": verdict.category,
        "damage": blow.damage if fixed["move"] == Kind.ATTACK else None,
        "defence": defence,
        "cast": fixed["cast"],
        "rules": RULES_VERSION,
    }
    entry = recorder.answer(action, "verdict", facts, character=action.character, text=action.content.text)
    if fixed["move"] == Kind.ATTACK and fixed["target"]:
        target = Character.objects.get(pk=fixed["target"])
        vitals.hurt(recorder, entry, target, blow.damage)
        knockouts.stop_waiting_for(recorder, target)
    return entry


GOING_ON = {"action": leave_to_master}
