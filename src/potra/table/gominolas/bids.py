"""The secret bid of sweets for initiative (G22, G27)."""

from typing import cast

from potra.errors import Refusal
from potra.gominolas import Fighter
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, keys_only_if
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.replay import Replay
from potra.table.core.turns import must_be, must_be_pending
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, sealed_choices, vitals
from potra.table.gominolas.action_totals import Effort, PreparedEffort
from potra.table.gominolas.fight_state import InFight, state_of
from potra.table.gominolas.sealed_choices import NoBid, WithCast
from potra.table.gominolas.terms import Terms, replay_total
from potra.table.models import Character, Entry, Turn
from potra.table.systems.registry import GOMINOLAS


class BiddingFacts(InFight, WithCast):
    """A call for bids. Its cast is the fighters who can act."""


class BidsFacts(BiddingFacts):
    """The revealed bids, by character."""

    choices: dict[str, Terms | NoBid]
    rules: int


@command(Entry)
def call(recorder: Recorder, fight: Entry, *, turn: int | None = None) -> Entry:
    """Ask every fighter who can act for a sealed bid, as a turn starts. Any of them may call it, or a master."""
    state = state_of(fight)
    state.must_be_at(turn)
    able = [each.key for each in state.fight.fighters if each.health.can_act]
    if recorder.viewer.plays.isdisjoint(able):
        recorder.viewer.must_be_master()
    state.must_be_idle()
    if not state.fight.may_bid or state.fight.decided:
        raise Refusal("no_bid_now")
    request = state.add(recorder, BIDDING, BiddingFacts(**state.position, cast=able))
    recorder.ask(request, [state.characters[key] for key in able])
    return request


def prepare_bid(viewer: Viewer, character: Character, effort: Effort) -> PreparedEffort:
    """Work a bid out from the character's DES and bag. It writes nothing, so a form can preview it."""
    viewer.must_see_sheet(character.id)
    now = vitals.of(character)
    attempt = Fighter.of(character.id, GOMINOLAS.sheet_of(character), hit_points=now.health.points).bidding()
    left = action_totals.bag_count(now.bag, effort)
    return action_totals.for_viewer(viewer, PreparedEffort(character, attempt, left, left, "DES"))


@command(Entry)
def choose(recorder: Recorder, request: Entry, effort: Effort, *, character: str | None = None) -> Entry:
    """Seal a bid. Only the effort's sweets count."""
    bidder = sealed_choices.chooser(recorder, request, BIDDING, character)
    prepared = action_totals.apply_recount_and_ruling(recorder, prepare_bid(recorder.viewer, bidder, effort))
    sealed_choices.seal(recorder, request, bidder, prepared.fix(effort))
    return _resolve(recorder, request)


@command(Entry, masters=True)
def close(recorder: Recorder, request: Entry) -> Entry:
    """Reveal the bids now: whoever has not chosen bids nothing."""
    must_be(request, BIDDING.name)
    must_be_pending(request)
    _close(recorder, request)
    return request


def _close(recorder: Recorder, request: Entry) -> None:
    for turn in sealed_choices.unchosen(request):
        _bid_nothing(recorder, request, turn)


def _bid_nothing(recorder: Recorder, request: Entry, turn: Turn) -> None:
    assert turn.character is not None
    sealed_choices.seal(recorder, request, turn.character, NoBid(eat=0))
    _resolve(recorder, request)


def _resolve(recorder: Recorder, request: Entry) -> Entry:
    choices: dict[str, Terms | NoBid] = sealed_choices.revealed(request)
    if choices:
        facts: BidsFacts = {**BIDDING.facts(request), "choices": choices, "rules": RULES_VERSION}
        sealed_choices.pay(recorder, recorder.answer(request, BIDS, facts), choices)
    return request


def _view(context: EntryContext[BiddingFacts] | EntryContext[BidsFacts]) -> dict[str, object]:
    result = sealed_choices.result_of(context, BIDS)
    eaten = {key: choice["eat"] for key, choice in result["choices"].items()} if result else {}
    bids = [{"character": context.named(key), "eat": eaten.get(key)} for key in context.facts["cast"]]
    return {**keys_only_if(InFight, context.facts), "bids": bids}


def _replay(replay: Replay[BidsFacts]) -> None:
    for key, choice in replay.facts["choices"].items():
        if choice["eat"]:
            replay_total(replay, cast(Terms, choice), key)


BIDDING = EntryKind(
    "bidding",
    BiddingFacts,
    _view,
    request=True,
    has_character=False,
    on_decline=_bid_nothing,
    on_deadline=_close,
    check_pending=sealed_choices.check_pending,
)
BIDS = EntryKind("bids", BidsFacts, _view, annullable=True, replay=_replay)
