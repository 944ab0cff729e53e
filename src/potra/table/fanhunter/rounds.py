"""Starting and ending a fight, its order, and whose turn it is. It stops nobody from rolling a check."""

from collections.abc import Sequence
from typing import TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from potra.fanhunter import house
from potra.limits import MAX_SIDES_IN_CONTEST
from potra.table.core import deadlines
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, Named
from potra.table.core.errors import AlreadyResolved, bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.fanhunter import choices, declared_rounds
from potra.table.fanhunter.fight_state import Fight, fight_or_refuse
from potra.table.models import Character, Scene
from potra.table.models.rounds import Tracker
from potra.table.models.waiting import Deadline
from potra.table.systems.registry import FANHUNTER


class RoundFacts(TypedDict):
    """The start of a round, or the end of the fight. `cast` is the order."""

    round: int
    over: bool
    cast: list[str]


class RoundView(TypedDict):
    """What everyone in the scene sees of a round's entry."""

    round: int | None
    over: bool | None
    order: list[Named]


@command(Scene, masters=True, system="fanhunter")
def start_rounds(
    recorder: Recorder,
    scene: Scene,
    characters: Sequence[str],
    *,
    by_reflejos: bool = True,
    declared: bool = False,
    deadline_in: int | None = None,
) -> Scene:
    """Start a fight between those characters, in order of Reflejos or as given.

    It goes turn by turn, unless it is `declared`: everyone then chooses at once, with `deadline_in` seconds a round.
    """
    if Tracker.objects.filter(scene=scene).exists():
        raise AlreadyResolved(_("There is already a fight in this scene. End it, or change who is in it."))
    order = _acting_order(recorder, scene, characters, by_reflejos)
    fight = Fight(Tracker(scene=scene, game=recorder.game, order=order))
    _record_round(recorder, fight)
    _give_turn(recorder, fight, (fight.standing() or [fight.fighters[order[0]]])[0].id)
    _set_pace(recorder, fight, declared, deadline_in)
    return scene


@command(Scene, masters=True, system="fanhunter")
def set_pace(recorder: Recorder, scene: Scene, declared: bool, *, deadline_in: int | None = None) -> Scene:
    """Have the rounds `declared` at once from this one on, each with that deadline, or else go turn by turn."""
    recorder.address(scene, None, [])
    _set_pace(recorder, fight_or_refuse(scene), declared, deadline_in)
    return scene


@command(Scene, system="fanhunter")
def next_turn(recorder: Recorder, scene: Scene, *, character: str | None = None, round: int | None = None) -> Scene:
    """End the turn. `character` and `round` name it, so that two people ending it do not skip the next."""
    fight = fight_or_refuse(scene)
    tracker = fight.tracker
    if fight.request:
        raise AlreadyResolved(_("This round is declared at once, so there is no turn to pass on."))
    if character not in (None, tracker.acting_id) or round not in (None, tracker.round):
        raise AlreadyResolved(_("That turn is already over."))
    recorder.viewer.must_see_sheet(tracker.acting_id)
    recorder.address(scene, None, [])
    pass_turn(recorder, fight)
    return scene


@command(Scene, masters=True, system="fanhunter")
def resolve_now(recorder: Recorder, scene: Scene, *, round: int | None = None) -> Scene:
    """Resolve a declared round without waiting: whoever has not chosen follows their standing order."""
    fight = fight_or_refuse(scene)
    must_be_round(fight, round)
    if fight.request is None:
        raise bad_input(_("This fight goes turn by turn, so there is no round waiting to resolve."))
    declared_rounds.go_ahead(recorder, fight.request)
    return scene


@command(Scene, masters=True, system="fanhunter")
def arrange(
    recorder: Recorder, scene: Scene, characters: Sequence[str], *, by_reflejos: bool = False, acting: str | None = None
) -> Scene:
    """Replace the order, which is also how fighters join and leave. `acting` hands someone the turn."""
    fight = fight_or_refuse(scene)
    order = _acting_order(recorder, scene, characters, by_reflejos)
    if acting is not None and acting not in order:
        raise bad_input(_("The turn can go only to someone who is in the fight."))
    _reorder(recorder, fight, order, acting)
    return scene


@command(Scene, masters=True, system="fanhunter")
def join(recorder: Recorder, scene: Scene, characters: Sequence[str]) -> Scene:
    """Add those characters to the fight, each before the first fighter with less Reflejos (F24)."""
    fight = fight_or_refuse(scene)
    joining = [each for each in recorder.viewer.cast(dict.fromkeys(characters)) if each.id not in fight.fighters]
    if not joining:
        raise bad_input(_("Choose someone who is not in the fight yet."))
    _must_fit(len(fight.fighters) + len(joining))
    recorder.address(scene, None, joining)
    order = list(fight.fighters.values())
    speed = {each: fight.sheet(each).level("Reflejos") for each in (*order, *joining)}
    for each in joining:
        order.insert(next((at for at, other in enumerate(order) if speed[other] < speed[each]), len(order)), each)
    _reorder(recorder, fight, [each.id for each in order])
    return scene


@command(Scene, masters=True, system="fanhunter")
def end_rounds(recorder: Recorder, scene: Scene) -> Scene:
    """End the scene's fight. Choices that are sealed come to nothing, and cost nothing."""
    _end(recorder, fight_or_refuse(scene))
    return scene


def withdraw(recorder: Recorder, character: Character) -> None:
    """Take a character out of every fight's order, passing its turn on. A fight left with one fighter ends."""
    for tracker in Tracker.objects.filter(game=recorder.game):
        if character.id in tracker.order:
            fight, order = Fight(tracker), [each for each in tracker.order if each != character.id]
            if len(order) < 2:
                fight.set_order(order)
                _end(recorder, fight)
            else:
                _reorder(recorder, fight, order)


def follow_pupas(recorder: Recorder) -> None:
    """Bring every fight of the game up to date with who is out, after pupas have changed by any means."""
    for tracker in Tracker.objects.filter(game=recorder.game):
        settle(recorder, Fight(tracker))


def settle(recorder: Recorder, fight: Fight) -> None:
    """Save a fight, and see that it waits for nobody who is out."""
    if fight.request:
        declared_rounds.resolve_if_ready(recorder, fight)
    elif fight.is_out(fight.tracker.acting_id) and fight.standing():
        pass_turn(recorder, fight)
    fight.save()


def must_be_round(fight: Fight, round: int | None) -> None:
    """Raise AlreadyResolved if a round is named, and it is not the present one."""
    if round not in (None, fight.tracker.round):
        message = _("That was for round %(meant)d, and the fight is in round %(round)d. Nothing has changed.")
        raise AlreadyResolved(message % {"meant": round, "round": fight.tracker.round})


def pass_turn(recorder: Recorder, fight: Fight, order: list[str] | None = None) -> None:
    """Give the turn to the next in `order` who can still act, or else start a new round."""
    tracker, order = fight.tracker, order or fight.tracker.order
    able = {each.id for each in fight.standing()}.difference(fight.state.acted)
    to_come = [each for each in order[order.index(tracker.acting_id) + 1 :] if each in able]
    if not to_come:
        with recorder.signed_by(None):
            choices.throw_extra_attacks(recorder, fight)
        fight.forget_round()
        tracker.round += 1
        tracker.since = timezone.now()
        _record_round(recorder, fight)
    _give_turn(recorder, fight, (to_come or [each.id for each in fight.standing()] or tracker.order)[0])


def _set_pace(recorder: Recorder, fight: Fight, declared: bool, deadline_in: int | None) -> None:
    if deadline_in is not None and not declared:
        raise bad_input(_("Only rounds that are declared at once take a deadline."))
    fight.state.deadline_in, fight.state.unattended = deadline_in, 0
    if not declared:
        declared_rounds.call_off(recorder, fight)
    elif fight.request:
        Deadline.objects.filter(request=fight.request).delete()
        deadlines.start(recorder, fight.request, deadline_in)
    else:
        declared_rounds.open_round(recorder, fight)
    recorder.notify(fight.scene)
    settle(recorder, fight)


def _reorder(recorder: Recorder, fight: Fight, order: list[str], acting: str | None = None) -> None:
    before = fight.tracker.order
    fight.set_order(order)
    if fight.request:
        _give_turn(recorder, fight, order[0])
    elif acting is None and fight.tracker.acting_id not in order:
        pass_turn(recorder, fight, before)
    else:
        _give_turn(recorder, fight, acting or fight.tracker.acting_id)
    settle(recorder, fight)


def _end(recorder: Recorder, fight: Fight) -> None:
    facts = RoundFacts(round=fight.tracker.round, over=True, cast=fight.tracker.order)
    if fight.request:
        recorder.answer(fight.request, ROUND, facts)
    else:
        recorder.append(ROUND, facts, scene=fight.scene)
    fight.tracker.delete()


def _must_fit(count: int) -> None:
    if count > MAX_SIDES_IN_CONTEST:
        raise too_large(_("A fight can have %(limit)d characters at most.") % {"limit": MAX_SIDES_IN_CONTEST})


def _acting_order(recorder: Recorder, scene: Scene, ids: Sequence[str], by_reflejos: bool) -> list[str]:
    distinct = list(dict.fromkeys(ids))
    if len(distinct) < 2:
        raise bad_input(_("A fight needs at least two characters."))
    _must_fit(len(distinct))
    fighters = recorder.viewer.cast(distinct)
    recorder.address(scene, None, fighters)
    if not by_reflejos:
        return distinct
    return [distinct[index] for index in house.acting_order([FANHUNTER.sheet_of(each) for each in fighters])]


def _give_turn(recorder: Recorder, fight: Fight, character_id: str) -> None:
    if character_id != fight.tracker.acting_id:
        fight.tracker.acting_id, fight.tracker.since = character_id, timezone.now()
    fight.save()
    recorder.notify(fight.scene)


def _record_round(recorder: Recorder, fight: Fight) -> None:
    facts = RoundFacts(round=fight.tracker.round, over=False, cast=fight.tracker.order)
    recorder.append(ROUND, facts, scene=fight.scene)


def _view_round(context: EntryContext[RoundFacts]) -> RoundView:
    facts = context.facts
    return {"round": facts.get("round"), "over": facts.get("over"), "order": list(map(context.named, facts["cast"]))}


ROUND = EntryKind("round", RoundFacts, _view_round)
