"""The round tracker: who acts in what order, and whose turn it is. It advises, and stops nobody from rolling."""

from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from potra.fanhunter import house
from potra.limits import MAX_SIDES_IN_CONTEST
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, Named
from potra.table.core.errors import AlreadyResolved, bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Scene
from potra.table.models.rounds import Tracker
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


class Fighter(TypedDict):
    """A place in the order. `reflejos` is None for a viewer who may not see the sheet."""

    character: Named
    reflejos: int | None
    acting: bool


class FightView(TypedDict):
    """A fight as it stands. `since` is when the turn began, and `yours` says that it is the viewer's."""

    round: int
    order: list[Fighter]
    acting: Named
    since: datetime
    yours: bool


def view_fight(viewer: Viewer, scene: Scene) -> FightView | None:
    """Return the fight in a scene that the viewer has loaded, or None."""
    tracker = Tracker.objects.filter(scene=scene).first()
    if tracker is None:
        return None
    found = Character.objects.in_bulk(tracker.order)
    order: list[Fighter] = [
        {
            "character": {"id": each.id, "name": each.name},
            "reflejos": FANHUNTER.sheet_of(each).level("Reflejos") if viewer.can_see_sheet(each.id) else None,
            "acting": each.id == tracker.acting_id,
        }
        for each in filter(None, map(found.get, tracker.order))
    ]
    acting = found[tracker.acting_id]
    return {
        "round": tracker.round,
        "order": order,
        "acting": {"id": acting.id, "name": acting.name},
        "since": tracker.since,
        "yours": viewer.controls(acting),
    }


@command(Scene, masters=True, system="fanhunter")
def start_rounds(recorder: Recorder, scene: Scene, characters: Sequence[str], *, by_reflejos: bool = True) -> Scene:
    """Start a fight between those characters, in order of Reflejos or as given."""
    if Tracker.objects.filter(scene=scene).exists():
        raise AlreadyResolved(_("There is already a fight in this scene. End it, or change who is in it."))
    order = _acting_order(recorder, scene, characters, by_reflejos)
    tracker = Tracker(scene=scene, game=recorder.game, order=order)
    _record_round(recorder, tracker)
    _give_turn(recorder, tracker, order[0])
    return scene


@command(Scene, system="fanhunter")
def next_turn(recorder: Recorder, scene: Scene, *, character: str | None = None, round: int | None = None) -> Scene:
    """End the turn. `character` and `round` name it, so that two people ending it do not skip the next."""
    tracker = _tracker(scene)
    if character not in (None, tracker.acting_id) or round not in (None, tracker.round):
        raise AlreadyResolved(_("That turn is already over."))
    recorder.viewer.must_see_sheet(tracker.acting_id)
    recorder.address(scene, None, [])
    _pass_turn(recorder, tracker, tracker.order)
    return scene


@command(Scene, masters=True, system="fanhunter")
def arrange(
    recorder: Recorder, scene: Scene, characters: Sequence[str], *, by_reflejos: bool = False, acting: str | None = None
) -> Scene:
    """Replace the order, which is also how fighters join and leave. `acting` hands someone the turn."""
    tracker = _tracker(scene)
    before, tracker.order = tracker.order, _acting_order(recorder, scene, characters, by_reflejos)
    if acting is not None and acting not in tracker.order:
        raise bad_input(_("The turn can go only to someone who is in the fight."))
    if acting is None and tracker.acting_id not in tracker.order:
        _pass_turn(recorder, tracker, before)
    else:
        _give_turn(recorder, tracker, acting or tracker.acting_id)
    return scene


@command(Scene, masters=True, system="fanhunter")
def end_rounds(recorder: Recorder, scene: Scene) -> Scene:
    """End the scene's fight."""
    tracker = _tracker(scene)
    _record_round(recorder, tracker, over=True)
    tracker.delete()
    return scene


def withdraw(recorder: Recorder, character: Character) -> None:
    """Take a character out of every fight's order, passing its turn on. A fight left with one fighter ends."""
    for tracker in Tracker.objects.filter(game=recorder.game):
        if character.id in tracker.order:
            before, tracker.order = tracker.order, [each for each in tracker.order if each != character.id]
            if len(tracker.order) < 2:
                _record_round(recorder, tracker, over=True)
                tracker.delete()
            elif tracker.acting_id == character.id:
                _pass_turn(recorder, tracker, before)
            else:
                _give_turn(recorder, tracker, tracker.acting_id)


def _tracker(scene: Scene) -> Tracker:
    if tracker := Tracker.objects.filter(scene=scene).first():
        return tracker
    raise AlreadyResolved(_("There is no fight in this scene just now."))


def _acting_order(recorder: Recorder, scene: Scene, ids: Sequence[str], by_reflejos: bool) -> list[str]:
    distinct = list(dict.fromkeys(ids))
    if len(distinct) < 2:
        raise bad_input(_("A fight needs at least two characters."))
    if len(distinct) > MAX_SIDES_IN_CONTEST:
        raise too_large(_("A fight can have %(limit)d characters at most.") % {"limit": MAX_SIDES_IN_CONTEST})
    fighters = recorder.viewer.cast(distinct)
    recorder.address(scene, None, fighters)
    if not by_reflejos:
        return distinct
    return [distinct[index] for index in house.acting_order([FANHUNTER.sheet_of(each) for each in fighters])]


def _pass_turn(recorder: Recorder, tracker: Tracker, order: list[str]) -> None:
    """Give the turn to the next in `order` who is still in the fight, or else start a new round."""
    to_come = [each for each in order[order.index(tracker.acting_id) + 1 :] if each in tracker.order]
    if not to_come:
        tracker.round += 1
        tracker.since = timezone.now()
        _record_round(recorder, tracker)
    _give_turn(recorder, tracker, (to_come or tracker.order)[0])


def _give_turn(recorder: Recorder, tracker: Tracker, character_id: str) -> None:
    if character_id != tracker.acting_id:
        tracker.acting_id, tracker.since = character_id, timezone.now()
    tracker.save()
    recorder.notify(tracker.scene)


def _record_round(recorder: Recorder, tracker: Tracker, *, over: bool = False) -> None:
    recorder.append(ROUND, RoundFacts(round=tracker.round, over=over, cast=tracker.order), scene=tracker.scene)


def _view_round(context: EntryContext[RoundFacts]) -> RoundView:
    facts = context.facts
    return {"round": facts.get("round"), "over": facts.get("over"), "order": list(map(context.named, facts["cast"]))}


ROUND = EntryKind("round", RoundFacts, _view_round)
