"""An attack outside a declared round that waits for the faces of real dice, with its potra fixed."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, TypedDict

from potra.table.core import ledger
from potra.table.core.entry_kind import EntryContext, EntryKind
from potra.table.core.recorder import Recorder, audience_of
from potra.table.core.replay import Replay, require
from potra.table.fanhunter import attacks
from potra.table.fanhunter.attacks import ATTACK, Blow
from potra.table.fanhunter.fight_state import CHOICE, DODGE, Dodge, Fight, fight_in, stored
from potra.table.fanhunter.real_dice import settled_by_sequel, throwing
from potra.table.models import Character, Entry, Scene, Turn
from potra.table.models.base import new_id
from potra.table.models.record import POTRA
from potra.table.systems.hooks import hooks_of
from potra.table.systems.shared_kinds import CANCELLATION


class AnnouncedFacts(TypedDict):
    """The entry's character is the attacker, and `cast` the target. The choice is sealed in the attacker's turn.

    `dodge` is the target's as it stood then, since the round may be over by the time that the dice are thrown.
    """

    cast: list[str]
    weapon: str | None
    extra: bool
    dodge: dict[str, Any] | None


def throw_or_announce(recorder: Recorder, scene: Scene, fight: Fight | None, blow: Blow) -> Entry:
    """Throw an attack, or announce it if either side throws real dice. A declared round waits for them itself."""
    choice, dodge = blow.choice, blow.dodge
    real = choice.real_dice or (dodge and dodge.real_dice and not dodge.thrown_in)
    if blow.part_of or recorder.automatic or not (real and recorder.game.real_dice):
        return attacks.throw_attack(recorder, scene, fight, blow)
    if dodge:
        dodge.id = dodge.id or new_id()
    facts: AnnouncedFacts = {
        "cast": [blow.target.id],
        "weapon": choice.weapon,
        "extra": blow.extra,
        "dodge": asdict(dodge) if dodge else None,
    }
    announced = recorder.append(ANNOUNCED_ATTACK, facts, scene=scene, character=blow.attacker, audience=blow.audience)
    (turn,) = recorder.ask(announced, [blow.attacker])
    choice = replace(choice, luck=0) if blow.extra else choice
    ledger.seal(recorder, turn, stored(choice), POTRA, choice.luck)
    _throw(recorder, announced, fight, replace(blow, choice=choice))
    return announced


def _throw_once_entered(recorder: Recorder, announced: Entry) -> None:
    """Go on with an attack as things stand now. Its target may have been put out meanwhile (F32)."""
    facts, attacker = ANNOUNCED_ATTACK.facts(announced), announced.character
    assert attacker is not None and announced.scene is not None
    sealed = announced.turns.get(character=attacker).sealed
    if sealed is None:
        return  # a correction has taken away its potra
    fight, aimed_at = fight_in(announced.scene), Character.objects.get(pk=facts["cast"][0])
    target = fight.target_for(attacker, aimed_at.id) if fight and aimed_at.id in fight.fighters else aimed_at
    if target is None:
        recorder.answer(announced, CANCELLATION, character=attacker)
        return
    dodge = fight.state.dodges.get(target.id) if fight else None
    if target == aimed_at:
        dodge = _dodge_as_announced(announced, dodge)
    choice = CHOICE.validate_python(sealed)
    if choice.recipients is not None:  # it may have been shown to more since
        readers = audience_of(announced)
        choice = replace(choice, recipients=None if readers is None else tuple(readers))
    if _throw(recorder, announced, fight, Blow(attacker, target, choice, dodge, facts["extra"])):
        if fight:
            fight.save()
        hooks_of(recorder.game).after_balance_change(recorder)


def _go_on(recorder: Recorder, announced: Entry) -> None:
    """Go on with an attack, and with any others that wait for the dodge that it may just have set off."""
    _throw_once_entered(recorder, announced)
    target = ANNOUNCED_ATTACK.facts(announced)["cast"][0]
    dodges = Turn.objects.filter(character=target, request__kind=ANNOUNCED_ATTACK.name, throw_due__purpose="dodge")
    for turn in list(dodges.exclude(request=announced)):
        _throw_once_entered(recorder, turn.request)


def _throw(recorder: Recorder, announced: Entry, fight: Fight | None, blow: Blow) -> bool:
    """Throw an announced attack and return True, or have it wait for the next faces."""
    assert announced.scene is not None
    dodger = [blow.target.id] if blow.dodge and blow.dodge.real_dice else []
    with throwing(recorder, announced, also_real=dodger) as dice:
        announced.turns.all().delete()  # the hold goes first, so that it can be spent
        recorder.notify_entry(announced)
        attacks.throw_attack(recorder, announced.scene, fight, replace(blow, dice=dice, follows=announced))
        return True
    return False


def _dodge_as_announced(announced: Entry, standing: Dodge | None) -> Dodge | None:
    """Return the dodge that an attack was announced against, which another attack may have set off since (F27)."""
    if not (kept := ANNOUNCED_ATTACK.facts(announced)["dodge"]):
        return None
    dodge = DODGE.validate_python(kept)
    if standing and standing.id == dodge.id:
        return standing
    others = Entry.objects.filter(scene=announced.scene_id, kind=ATTACK.name, follows__facts__dodge__id=dodge.id)
    met = (each.id for each in others.filter(annulment=None) if ATTACK.facts(each)["dodge"])
    return replace(dodge, thrown_in=next(met, dodge.thrown_in))


def _view_announced(context: EntryContext[AnnouncedFacts]) -> dict[str, object]:
    facts = context.facts
    aim = {"target": context.named(facts["cast"][0]), "weapon": facts["weapon"], "extra": facts["extra"]}
    return {**aim, **settled_by_sequel(context)}


def _check_pending(replay: Replay[AnnouncedFacts], turns: Sequence[Turn]) -> None:
    require(replay.entry.scene_id and len(replay.facts["cast"]) == 1, "cast")
    if replay.facts["dodge"]:
        DODGE.validate_python(replay.facts["dodge"])
    own = next((turn for turn in turns if turn.character_id == replay.character), None)
    require(own and (own.sealed is None or CHOICE.validate_python(own.sealed).luck == own.held), "turns")


ANNOUNCED_ATTACK = EntryKind(
    "announced_attack",
    AnnouncedFacts,
    _view_announced,
    request=True,
    on_faces=_go_on,
    check_pending=_check_pending,
)
