"""Contests: every side seals its potra, and the dice are thrown when the last is in (F22)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _

from potra import fanhunter
from potra.fanhunter import Adjustments
from potra.fanhunter.attempts import UNADJUSTED
from potra.fanhunter.contests import check_side_count
from potra.limits import check_whole
from potra.table.core import deadlines, ledger
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, Named, only_if
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input
from potra.table.core.recorder import RULES_VERSION, Audience, Recorder, audience_of
from potra.table.core.replay import Replay, require
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be, open_turns, turn_to_take
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import attempts, throws
from potra.table.fanhunter.attempts import SealedChoice, sealed_choice
from potra.table.fanhunter.real_dice import Dice, must_be_allowed, throwing
from potra.table.models import Character, Entry, Scene, Turn
from potra.table.models.record import POTRA
from potra.table.systems.registry import FANHUNTER
from potra.table.systems.shared_kinds import DECLINING


class SideFacts(throws.TraitFacts):
    """What one side is asked to roll."""

    character: str


class ThrownSideFacts(throws.ThrowFacts):
    """What one side threw."""

    character: str


class ContestFacts(TypedDict):
    """A contest. `cast` is the sides' characters, and `deadline_in` is kept for the round after a tie.

    With `real_dice` every side is asked for its faces. Otherwise only those are that said so when they sealed.
    """

    round: int
    sides: list[SideFacts]
    cast: list[str]
    deadline_in: int | None
    real_dice: NotRequired[bool]


class ResultFacts(TypedDict):
    """A contest once thrown. `winner`, `leaders` and `totals` follow `sides`, which leaves out any that withdrew."""

    round: int
    sides: list[ThrownSideFacts]
    cast: list[str]
    deadline_in: int | None
    real_dice: NotRequired[bool]
    outcome: str
    winner: int | None
    leaders: list[int]
    totals: list[int | None]
    rules: int


class SideView(throws.TraitView):
    """What a viewer sees of a side before the throw."""

    character: Named
    sealed: bool
    withdrew: bool | None
    luck: int | None


class ThrownSideView(throws.ThrowView):
    """What a viewer sees of a side's throw."""

    character: Named


class ResultView(TypedDict):
    """What a viewer sees of a contest once thrown. `next_round` is the id of the contest that followed a tie."""

    round: int | None
    outcome: str | None
    winner: int | None
    leaders: list[int] | None
    totals: list[int | None] | None
    sides: list[ThrownSideView]
    next_round: str | None
    may_go_again: bool
    real_dice: bool


class ContestView(TypedDict):
    """What a viewer sees of a contest."""

    round: int
    sides: list[SideView]
    result: ResultView | None
    real_dice: bool


@dataclass(frozen=True)
class Entrant:
    """A side as the master names it. With `luck`, for a character that nobody plays, it is sealed at once."""

    character: str
    trait: str
    adjustments: Adjustments = UNADJUSTED
    luck: int | None = None


@command(Scene, masters=True, system="fanhunter")
def call_contest(
    recorder: Recorder,
    scene: Scene,
    entrants: Sequence[Entrant],
    *,
    reason: str = "",
    recipients: Sequence[str] | None = None,
    deadline_in: int | None = None,
    real_dice: bool = False,
) -> Entry:
    """Open a contest between those sides. It is thrown at once if none has a choice to make."""
    if real_dice:
        must_be_allowed(recorder.game)
    check_side_count(len(entrants))
    characters = recorder.viewer.cast(each.character for each in entrants)
    if len(set(characters)) < len(characters):
        raise bad_input(_("A character can take only one side in a contest."))
    sides: list[SideFacts] = []
    for entrant, character in zip(entrants, characters, strict=True):
        terms = attempts.roll_terms(recorder.viewer, character, entrant.trait, entrant.adjustments)
        fanhunter.Side(terms.level, adjustments=terms.adjustments).cost()  # too many dice are refused now
        sides.append({"character": character.id, **throws.trait_facts(terms.trait, entrant.adjustments)})
    audience = recorder.address(scene, recipients, characters)
    facts = ContestFacts(round=1, sides=sides, cast=[], deadline_in=deadline_in, real_dice=real_dice)
    contest, turns = _open(recorder, scene, facts, characters, audience, clean_line(reason))
    for entrant, turn in zip(entrants, turns, strict=True):
        if entrant.luck is not None:
            _seal(recorder, contest, turn, entrant.luck)
    _throw_if_ready(recorder, contest)
    return contest


@command(Entry)
def seal_luck(
    recorder: Recorder,
    contest: Entry,
    luck: int | None = None,
    *,
    character: str | None = None,
    real_dice: bool = False,
) -> Entry:
    """Seal a side's potra. A master may enter a missing choice: see `attempts.roll_terms`.

    With `real_dice` the side is asked for its faces, once all have sealed.
    """
    must_be(contest, CONTEST.name)
    if real_dice:
        must_be_allowed(recorder.game)
    _seal(recorder, contest, turn_to_take(recorder.viewer, open_turns(contest), character), luck, real_dice)
    _throw_if_ready(recorder, contest)
    return contest


@command(Entry)
def another_round(recorder: Recorder, entry: Entry) -> Entry:
    """Open a new contest between those who tied, with as long to choose as the last one had."""
    must_be(entry, CONTEST.name, CONTEST_ROLL.name)
    contest = entry.answers or entry
    thrown = Entry.objects.filter(answers=contest, kind=CONTEST_ROLL.name).first()
    result = CONTEST_ROLL.facts(thrown) if thrown else None
    if result is None or result["outcome"] != "tie" or Entry.objects.filter(annuls=contest).exists():
        raise bad_input(_("Only a tie leads to another round."))
    tied = [result["sides"][index] for index in result["leaders"]]
    if not _may_go_again(recorder.viewer, result):
        raise Forbidden(_("Only those who tied, or the master, can call another round."))
    if Entry.objects.filter(follows=contest).exists():
        raise AlreadyResolved(_("The next round has already been called."))
    assert contest.scene is not None
    found = Character.objects.in_bulk([side["character"] for side in tied])
    characters = [found[side["character"]] for side in tied]
    recorder.address(contest.scene, None, characters)
    sides: list[SideFacts] = [
        {"character": side["character"], "trait": side["trait"], "adjustments": side["adjustments"]} for side in tied
    ]
    last = CONTEST.facts(contest)
    facts: ContestFacts = {**last, "round": last["round"] + 1, "sides": sides}
    reason = contest.content.text
    again, _turns = _open(recorder, contest.scene, facts, characters, audience_of(contest), reason, contest)
    _throw_if_ready(recorder, again)
    return again


def _withdraw(recorder: Recorder, contest: Entry, turn: Turn) -> None:
    """Drop a side that declines. The contest goes on while two are left."""
    ledger.seal(recorder, turn, SealedChoice(withdrew=True))
    if sum(not _withdrew(each) for each in open_turns(contest)) < 2:
        recorder.answer(contest, DECLINING, character=turn.character)
    else:
        _throw_if_ready(recorder, contest)


def _seal_the_missing(recorder: Recorder, contest: Entry) -> None:
    """Seal what the standing orders allow for the sides that have not chosen, and throw."""
    for turn in open_turns(contest):
        if turn.sealed is None:
            _seal(recorder, contest, turn, None)
    _throw_if_ready(recorder, contest)


def _open(
    recorder: Recorder,
    scene: Scene,
    facts: ContestFacts,
    characters: Sequence[Character],
    audience: Audience,
    reason: str,
    follows: Entry | None = None,
) -> tuple[Entry, list[Turn]]:
    facts["cast"] = [each.id for each in characters]
    contest = recorder.append(CONTEST, facts, scene=scene, audience=audience, text=reason, follows=follows)
    deadlines.start(recorder, contest, facts["deadline_in"])
    return contest, recorder.ask(contest, characters)


def _seal(recorder: Recorder, contest: Entry, turn: Turn, luck: int | None, real_dice: bool = False) -> None:
    character = turn.character
    assert character is not None
    side = next(each for each in CONTEST.facts(contest)["sides"] if each["character"] == character.id)
    choice = attempts.choose(recorder, character, side, luck)
    ledger.seal(recorder, turn, choice | {"real_dice": real_dice}, POTRA, choice["luck"])


def _throw_if_ready(recorder: Recorder, contest: Entry) -> None:
    """Throw the dice, if every side has chosen."""
    asked = {side["character"]: side for side in CONTEST.facts(contest)["sides"]}
    turns = [turn for turn in open_turns(contest) if not _withdrew(turn)]
    chosen = []
    for turn in turns:
        assert turn.character is not None
        side = asked[turn.character.id]
        # A non-player character with no potra has no choice to wait for.
        if turn.sealed is None and turn.character.npc and not ledger.available(turn.character, POTRA):
            level = FANHUNTER.sheet_of(turn.character).level(side["trait"])
            ledger.seal(recorder, turn, SealedChoice(luck=0, level=level, hand={}))
        if (choice := sealed_choice(turn)) is not None:
            chosen.append((turn.character, side, choice))
    if len(chosen) == len(turns):
        everyone = list(asked) if CONTEST.facts(contest).get("real_dice") else []
        with throwing(recorder, contest, also_real=everyone) as dice:
            _throw(recorder, contest, chosen, dice)


def _throw(
    recorder: Recorder, contest: Entry, chosen: list[tuple[Character, SideFacts, SealedChoice]], dice: Dice
) -> None:
    """Throw every side's dice, record the result and charge the potra."""
    entered = [
        fanhunter.Side(choice["level"], choice["luck"], None, throws.adjustments_of(side))
        for _who, side, choice in chosen
    ]
    sources = [
        dice.source(who, "roll", each.adjustments.dice(each.level) + each.luck, exploding=not each.adjustments.plain)
        for (who, _side, _choice), each in zip(chosen, entered, strict=True)
    ]
    dice.ask_together(sources)
    result = fanhunter.contest(entered, faces=[each for each in sources if each.throw["dice"]])
    sides: list[ThrownSideFacts] = []
    for (character, side, choice), roll, source in zip(chosen, result.rolls, sources, strict=True):
        balance = ledger.balance(character, POTRA)
        thrown = throws.throw_facts(side["trait"], roll, balance, real_dice=source.real, **choice["hand"])
        thrown["by_master"] |= source.by_master
        sides.append({"character": character.id, **thrown})
    facts: ResultFacts = {
        **CONTEST.facts(contest),
        "sides": sides,
        "outcome": result.outcome.value,
        "winner": result.winner,
        "leaders": list(result.leaders),
        "totals": list(result.totals),
        "real_dice": any(each.real for each in sources),
        "rules": RULES_VERSION,
    }
    entry = recorder.answer(contest, CONTEST_ROLL, facts, text=contest.content.text)
    for (character, _side, _choice), roll in zip(chosen, result.rolls, strict=True):
        ledger.move(recorder, entry, character, POTRA, -roll.luck_spent)


def _withdrew(turn: Turn) -> bool:
    choice = sealed_choice(turn)
    return bool(choice and choice.get("withdrew"))


def _may_go_again(viewer: Viewer, result: ResultFacts) -> bool:
    """Return whether the viewer may call the next round: after a tie, a master or any of those who tied (F20)."""
    tied = result["leaders"] if result["outcome"] == "tie" else ()
    return any(viewer.can_see_sheet(result["sides"][index]["character"]) for index in tied)


def _view_contest(context: EntryContext[ContestFacts]) -> ContestView:
    choices = {turn.character_id: sealed_choice(turn) for turn in context.turns}
    sides = [_view_side(side, choices.get(side["character"]), context) for side in context.facts["sides"]]
    thrown = context.answer and context.answer.kind == CONTEST_ROLL.name
    result = _view_result(CONTEST_ROLL.facts(context.answer), context) if thrown else None
    real_dice = result["real_dice"] if result else bool(context.facts.get("real_dice"))
    return {"round": context.facts["round"], "sides": sides, "result": result, "real_dice": real_dice}


def _view_side(side: SideFacts, choice: SealedChoice | None, context: EntryContext[ContestFacts]) -> SideView:
    # Not even a master sees a player's sealed potra: they may be running a rival (F22).
    own = context.viewer.controls(context.characters[side["character"]])
    return {
        "character": context.named(side["character"]),
        **throws.view_trait(side, context.viewer.can_see_sheet(side["character"])),
        "sealed": choice is not None,
        "withdrew": choice.get("withdrew") if choice else None,
        "luck": only_if(own, choice.get("luck")) if choice else None,
    }


def _view_contest_roll(context: EntryContext[ResultFacts]) -> ResultView:
    return _view_result(context.facts, context)


def _view_result(facts: ResultFacts, context: EntryContext[Any]) -> ResultView:
    viewer = context.viewer
    return {
        "round": facts.get("round"),
        "outcome": facts.get("outcome"),
        "winner": facts.get("winner"),
        "leaders": facts.get("leaders"),
        "totals": facts.get("totals"),
        "sides": [
            {
                "character": context.named(side["character"]),
                **throws.view_throw(side, viewer.can_see_sheet(side["character"])),
            }
            for side in facts["sides"]
        ],
        "next_round": context.sequel.id if context.sequel else None,
        "may_go_again": context.sequel is None and not context.annulled and _may_go_again(viewer, facts),
        "real_dice": bool(facts.get("real_dice")),
    }


def _check_pending(replay: Replay[ContestFacts], turns: Sequence[Turn]) -> None:
    asked = {side["character"]: throws.require_rollable(side) for side in replay.facts["sides"]}
    require(list(asked) == replay.facts["cast"], "cast")
    check_whole(replay.facts["round"], "round", least=1)
    for turn in turns:
        adjustments, choice = asked[turn.character_id or ""], sealed_choice(turn)
        if choice is not None and not choice.get("withdrew"):
            attempts.require_legal(choice, adjustments)


def _replay_result(replay: Replay[ResultFacts]) -> None:
    contest, stored = CONTEST.facts(replay.entry.answers), replay.facts["sides"]
    asked = {side["character"]: side for side in contest["sides"]}
    replay.agree(contest, cast=list(asked))
    replay.agree(replay.facts, cast=list(asked))
    for side in stored:
        called = asked[side["character"]]
        replay.agree(side, trait=called["trait"], adjustments=called["adjustments"])
        throws.replay_throw(replay, side, side["character"])
    sides = [fanhunter.Side(side["level"], side["luck_spent"], None, throws.adjustments_of(side)) for side in stored]
    again = fanhunter.contest(sides, faces=[side["dice"] for side in stored if side["dice"]])
    replay.agree(replay.facts, outcome=again.outcome, winner=again.winner, leaders=again.leaders, totals=again.totals)


CONTEST = EntryKind(
    "contest",
    ContestFacts,
    _view_contest,
    request=True,
    has_character=False,
    on_decline=_withdraw,
    on_deadline=_seal_the_missing,
    on_faces=_throw_if_ready,
    check_pending=_check_pending,
)
CONTEST_ROLL = EntryKind("contest_roll", ResultFacts, _view_contest_roll, annullable=True, replay=_replay_result)
