"""An attack and its defence in a fight: both sealed, then revealed together (G10 to G13, G23, G24)."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from potra import gominolas
from potra.gominolas import Attempt, Kind
from potra.table.core.command import command
from potra.table.core.errors import Forbidden
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, knockouts, sealed_choices, vitals
from potra.table.gominolas.action_totals import Effort, Prospect
from potra.table.gominolas.fight_state import Standing, record_of, standing_of
from potra.table.models import Character, Entry, Turn


def attack_prospect(
    viewer: Viewer, standing: Standing, attacker: str, target: str, effort: Effort, attackers: int | None = None
) -> Prospect:
    terms = action_totals.prospect(viewer, standing.character(attacker), Kind.ATTACK, effort)
    added = standing.fight.bonuses(attacker, target, attackers=attackers)
    return terms.plus(gang=added.gang, surprise=added.surprise)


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
    standing = standing_of(fight)
    standing.must_be_at(turn)
    attacker, defender = standing.character(character), standing.character(target)
    recorder.viewer.must_see_sheet(attacker.id)
    if (attackers is not None or target_modifiers) and not recorder.viewer.is_master:
        raise Forbidden(_("Only the master can count the attackers, or give the target's modifiers."))
    standing.must_be_idle()
    if recorder.viewer.is_master and len(standing.fight.up) > 1 and attacker.id in standing.fight.up:
        standing.add(recorder, "fight_step", attacker, step="first")
        standing = standing_of(fight)
    standing.fight.attack(attacker.id, defender.id, Attempt())
    terms = _attack(recorder, standing, attacker, defender.id, effort, attackers)
    request = standing.add(recorder, "strike", attacker, target=defender.id, cast=[defender.id], attackers=attackers)
    recorder.ask(request, [attacker, defender])
    sealed_choices.seal(recorder, request, attacker, terms)
    if not standing.fight.fighter(defender.id).health.can_act:
        sealed_choices.seal(
            recorder, request, defender, action_totals.bare_defence(recorder, defender, target_modifiers)
        )
    return _resolve(recorder, request)


@command(Entry)
def choose(recorder: Recorder, request: Entry, effort: Effort, *, character: str | None = None) -> Entry:
    """The defence. Or the attack once more, if a recount left the bag too short for the first."""
    if character is None and recorder.viewer.is_master:
        character = request.facts.get("target")
    chooser = sealed_choices.chooser(recorder, request, "strike", character)
    if chooser.id == request.character_id:
        standing = standing_of(Entry.objects.get(pk=request.facts["fight"]))
        terms = _attack(recorder, standing, chooser, request.facts["target"], effort, request.facts["attackers"])
    else:
        defence = action_totals.begin(recorder, chooser, Kind.DEFEND, effort)
        terms = defence.recorded(defence.fix(effort))
    sealed_choices.seal(recorder, request, chooser, terms)
    return _resolve(recorder, request)


def go_without(recorder: Recorder, request: Entry, turn: Turn) -> None:
    """A target who declines defends without eating. An attacker who declines withdraws the attack."""
    assert turn.character is not None
    if turn.character_id == request.character_id or not action_totals.can_defend(turn.character):
        recorder.answer(request, "declining", character=turn.character)
    else:
        sealed_choices.seal(recorder, request, turn.character, action_totals.bare_defence(recorder, turn.character))
        _resolve(recorder, request)


def last_attack(viewer: Viewer, standing: Standing, attacker: str) -> sealed_choices.Terms | None:
    """The terms of the attacker's latest blow in this fight."""
    viewer.must_see_sheet(attacker)
    blow = record_of(standing.entry, viewer.entries()).filter(kind="blow", character=attacker).last()
    return blow.facts["attack"] if blow else None


def _attack(
    recorder: Recorder, standing: Standing, attacker: Character, target: str, effort: Effort, attackers: int | None
) -> sealed_choices.Terms:
    terms = action_totals.commit(
        recorder, attack_prospect(recorder.viewer, standing, attacker.id, target, effort, attackers)
    )
    return terms.recorded(terms.fix(effort))


def _resolve(recorder: Recorder, request: Entry) -> Entry:
    if choices := sealed_choices.revealed(request):
        attack, defence = choices[str(request.character_id)], choices[request.facts["target"]]
        blow = gominolas.damage(attack["total"], defence["total"], multiplier=attack["multiplier"])
        defender = Character.objects.get(pk=request.facts["target"])
        after = vitals.of(defender).health.hurt(blow.damage)
        facts = {
            **request.facts,
            "attack": attack,
            "defence": defence,
            "category": blow.category,
            "damage": blow.damage,
            "hit_points": after.points,
            "condition": after.condition.value,
            "rules": RULES_VERSION,
        }
        entry = recorder.answer(request, "blow", facts, character=request.character)
        sealed_choices.pay(recorder, entry, choices)
        vitals.hurt(recorder, entry, defender, blow.damage)
        knockouts.stop_waiting_for(recorder, defender)
    return request


GOING_ON = {"strike": go_without}
