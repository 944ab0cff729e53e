"""The secret bid of sweets for initiative (G22, G27)."""

from potra.errors import Refusal
from potra.gominolas import Fighter
from potra.table.core.command import command
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.turns import must_be, open_turns
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, sealed_choices, vitals
from potra.table.gominolas.action_totals import Effort, Prospect
from potra.table.gominolas.fight_state import standing_of
from potra.table.models import Character, Entry, Turn
from potra.table.systems.registry import GOMINOLAS


@command(Entry)
def call(recorder: Recorder, fight: Entry, *, turn: int | None = None) -> Entry:
    """By any fighter who can act, or a master, as a turn starts."""
    standing = standing_of(fight)
    standing.must_be_at(turn)
    able = [each.key for each in standing.fight.fighters if each.health.can_act]
    if recorder.viewer.plays.isdisjoint(able):
        recorder.viewer.must_be_master()
    standing.must_be_idle()
    if not standing.fight.may_bid or standing.fight.decided:
        raise Refusal("no_bid_now")
    request = standing.add(recorder, "bidding", cast=able)
    recorder.ask(request, [standing.characters[key] for key in able])
    return request


def bid_prospect(viewer: Viewer, character: Character, effort: Effort) -> Prospect:
    viewer.must_see_sheet(character.id)
    now = vitals.of(character)
    attempt = Fighter.of(character.id, GOMINOLAS.sheet_of(character), hit_points=now.health.points).bidding()
    left = action_totals.counted(now.bag, effort)
    return action_totals.as_seen_by(
        viewer, Prospect(character, attempt, left, "DES", None, (), None, None, False, left)
    )


@command(Entry)
def choose(recorder: Recorder, request: Entry, effort: Effort, *, character: str | None = None) -> Entry:
    """Only the effort's sweets count."""
    bidder = sealed_choices.chooser(recorder, request, "bidding", character)
    terms = action_totals.commit(recorder, bid_prospect(recorder.viewer, bidder, effort))
    sealed_choices.seal(recorder, request, bidder, terms.recorded(terms.fix(effort)))
    return _resolve(recorder, request)


@command(Entry, masters=True)
def close(recorder: Recorder, request: Entry) -> Entry:
    """Reveal the bids now: whoever has not chosen bids nothing."""
    must_be(request, "bidding")
    for turn in open_turns(request):
        if turn.sealed is None:
            bid_nothing(recorder, request, turn)
    return request


def bid_nothing(recorder: Recorder, request: Entry, turn: Turn) -> None:
    assert turn.character is not None
    sealed_choices.seal(recorder, request, turn.character, {"eat": 0})
    _resolve(recorder, request)


def _resolve(recorder: Recorder, request: Entry) -> Entry:
    if choices := sealed_choices.revealed(request):
        entry = recorder.answer(request, "bids", {**request.facts, "choices": choices, "rules": RULES_VERSION})
        sealed_choices.pay(recorder, entry, choices)
    return request


GOING_ON = {"bidding": bid_nothing}
