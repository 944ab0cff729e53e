"""The secret bid of sweets for initiative (G22, G27)."""

from potra.errors import Refusal
from potra.gominolas import Fighter
from potra.table.access import Viewer
from potra.table.gominolas import efforts, sealed, vitals
from potra.table.gominolas.action_kinds import SYSTEM
from potra.table.gominolas.efforts import Effort, Prospect
from potra.table.gominolas.standing import standing_of
from potra.table.models import Character, Entry, Turn
from potra.table.pen import RULES_VERSION, Pen
from potra.table.turns import must_be, open_turns
from potra.table.writing import command


@command(Entry)
def call(pen: Pen, fight: Entry, *, turn: int | None = None) -> Entry:
    """By any fighter who can act, or a master, as a turn starts."""
    standing = standing_of(fight)
    standing.must_be_at(turn)
    able = [each.key for each in standing.fight.fighters if each.health.can_act]
    if pen.viewer.plays.isdisjoint(able):
        pen.viewer.must_be_master()
    standing.must_be_idle()
    if not standing.fight.may_bid or standing.fight.decided:
        raise Refusal("no_bid_now")
    request = standing.add(pen, "bidding", cast=able)
    pen.ask(request, [standing.characters[key] for key in able])
    return request


def bid_prospect(viewer: Viewer, character: Character, effort: Effort) -> Prospect:
    viewer.must_know(character.id)
    now = vitals.of(character)
    attempt = Fighter.of(character.id, SYSTEM.sheet_of(character), hit_points=now.health.points).bidding()
    left = efforts.counted(now.bag, effort)
    return efforts.as_seen_by(viewer, Prospect(character, attempt, left, "DES", None, (), None, None, False, left))


@command(Entry)
def choose(pen: Pen, request: Entry, effort: Effort, *, character: str | None = None) -> Entry:
    """Only the effort's sweets count."""
    bidder = sealed.chooser(pen, request, "bidding", character)
    terms = efforts.commit(pen, bid_prospect(pen.viewer, bidder, effort))
    sealed.seal(pen, request, bidder, terms.recorded(terms.fix(effort)))
    return _resolve(pen, request)


@command(Entry, masters=True)
def close(pen: Pen, request: Entry) -> Entry:
    """Reveal the bids now: whoever has not chosen bids nothing."""
    must_be(request, "bidding")
    for turn in open_turns(request):
        if turn.sealed is None:
            bid_nothing(pen, request, turn)
    return request


def bid_nothing(pen: Pen, request: Entry, turn: Turn) -> None:
    assert turn.character is not None
    sealed.seal(pen, request, turn.character, {"eat": 0})
    _resolve(pen, request)


def _resolve(pen: Pen, request: Entry) -> Entry:
    if choices := sealed.revealed(request):
        entry = pen.answer(request, "bids", {**request.facts, "choices": choices, "rules": RULES_VERSION})
        sealed.pay(pen, entry, choices)
    return request


GOING_ON = {"bidding": bid_nothing}
