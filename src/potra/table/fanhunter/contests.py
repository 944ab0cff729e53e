"""Contests: every side seals its potra, and the dice are thrown when the last is in (F22)."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

from potra import fanhunter
from potra.fanhunter import Adjustments
from potra.fanhunter.attempts import UNADJUSTED
from potra.fanhunter.contests import enough_sides
from potra.table.core import deadlines, ledger
from potra.table.core.command import command
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input
from potra.table.core.recorder import RULES_VERSION, Audience, Recorder, audience_of
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be, open_turns, turn_to_take
from potra.table.fanhunter import attempts
from potra.table.fanhunter.kinds import may_go_again
from potra.table.models import Character, Entry, Scene, Turn
from potra.table.models.record import POTRA
from potra.table.systems.registry import FANHUNTER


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
) -> Entry:
    enough_sides(len(entrants))
    characters = recorder.viewer.cast(each.character for each in entrants)
    if len(set(characters)) < len(characters):
        raise bad_input(_("A character can take only one side in a contest."))
    sides: list[dict[str, object]] = []
    for entrant, character in zip(entrants, characters, strict=True):
        terms = attempts.prospect(recorder.viewer, character, entrant.trait, entrant.adjustments)
        fanhunter.Side(terms.level, adjustments=terms.adjustments).cost()  # too many dice are refused now
        sides.append({"character": character.id, "trait": terms.trait, "adjustments": asdict(entrant.adjustments)})
    audience = recorder.address(scene, recipients, characters)
    contest, turns = _open(recorder, scene, sides, characters, audience, clean_line(reason), deadline_in)
    for entrant, turn in zip(entrants, turns, strict=True):
        if entrant.luck is not None:
            _seal(recorder, contest, turn, entrant.luck)
    _go_on(recorder, contest)
    return contest


@command(Entry)
def seal_luck(recorder: Recorder, contest: Entry, luck: int | None = None, *, character: str | None = None) -> Entry:
    """A master may enter a missing choice, with no more potra than the player's standing order allows."""
    must_be(contest, "contest")
    _seal(recorder, contest, turn_to_take(recorder.viewer, open_turns(contest), character), luck)
    _go_on(recorder, contest)
    return contest


@command(Entry)
def another_round(recorder: Recorder, entry: Entry) -> Entry:
    """A new contest between those who tied, with as long to choose as the last one had."""
    must_be(entry, "contest", "contest_roll")
    contest = entry.answers or entry
    result = Entry.objects.filter(answers=contest, kind="contest_roll").first()
    if result is None or result.facts["outcome"] != "tie" or Entry.objects.filter(annuls=contest).exists():
        raise bad_input(_("Only a tie leads to another round."))
    tied = [result.facts["sides"][index] for index in result.facts["leaders"]]
    if not may_go_again(recorder.viewer, result.facts):
        raise Forbidden(_("Only those who tied, or the master, can call another round."))
    if Entry.objects.filter(follows=contest).exists():
        raise AlreadyResolved(_("The next round has already been called."))
    assert contest.scene is not None
    found = Character.objects.in_bulk([side["character"] for side in tied])
    characters = [found[side["character"]] for side in tied]
    recorder.address(contest.scene, None, characters)
    sides = [{key: side[key] for key in ("character", "trait", "adjustments")} for side in tied]
    reason, deadline_in = contest.content.text, contest.facts["deadline_in"]
    again, _turns = _open(
        recorder, contest.scene, sides, characters, audience_of(contest), reason, deadline_in, contest
    )
    _go_on(recorder, again)
    return again


def withdraw(recorder: Recorder, contest: Entry, turn: Turn) -> None:
    """A side that declines drops out. The contest goes on while two are left."""
    ledger.seal(recorder, turn, {"withdrew": True})
    if sum(not _withdrew(each) for each in open_turns(contest)) < 2:
        recorder.answer(contest, "declining", character=turn.character)
    else:
        _go_on(recorder, contest)


def _go_ahead(recorder: Recorder, contest: Entry) -> None:
    for turn in open_turns(contest):
        if turn.sealed is None:
            _seal(recorder, contest, turn, None)
    _go_on(recorder, contest)


def _open(
    recorder: Recorder,
    scene: Scene,
    sides: Sequence[dict[str, object]],
    characters: Sequence[Character],
    audience: Audience,
    reason: str,
    deadline_in: int | None,
    follows: Entry | None = None,
) -> tuple[Entry, list[Turn]]:
    facts = {
        "round": follows.facts["round"] + 1 if follows else 1,
        "sides": sides,
        "cast": [each.id for each in characters],
        "deadline_in": deadline_in,
    }
    contest = recorder.append("contest", facts, scene=scene, audience=audience, text=reason, follows=follows)
    deadlines.start(recorder, contest, deadline_in)
    return contest, recorder.ask(contest, characters)


def _seal(recorder: Recorder, contest: Entry, turn: Turn, luck: int | None) -> None:
    character = turn.character
    assert character is not None
    side = next(each for each in contest.facts["sides"] if each["character"] == character.id)
    terms = attempts.prospect(recorder.viewer, character, side["trait"], Adjustments(**side["adjustments"]))
    cost = fanhunter.Side(
        terms.level, attempts.luck_for(recorder, character, terms, luck), terms.pool, terms.adjustments
    ).cost()
    # The level is sealed with the potra, so that a later change of the sheet cannot make the choice illegal.
    choice = {"luck": cost, "level": terms.level, "hand": attempts.rolled_by_flags(recorder, character)}
    ledger.seal(recorder, turn, dict(choice), POTRA, cost)


def _go_on(recorder: Recorder, contest: Entry) -> None:
    """Throw, if every side has chosen."""
    asked = {side["character"]: side for side in contest.facts["sides"]}
    turns = [turn for turn in open_turns(contest) if not _withdrew(turn)]
    for turn in turns:
        assert turn.character is not None
        # A non-player character with no potra has no choice to wait for.
        if turn.sealed is None and turn.character.npc and not ledger.available(turn.character, POTRA):
            level = FANHUNTER.sheet_of(turn.character).level(asked[turn.character.id]["trait"])
            ledger.seal(recorder, turn, {"luck": 0, "level": level, "hand": {}})
    chosen = [(turn.character, turn.sealed) for turn in turns if turn.character and turn.sealed is not None]
    if len(chosen) < len(turns):
        return
    result = fanhunter.contest(
        [
            fanhunter.Side(choice["level"], choice["luck"], None, Adjustments(**asked[character.id]["adjustments"]))
            for character, choice in chosen
        ],
        faces=recorder.dice,
    )
    rolled = list(zip(chosen, result.rolls, strict=True))
    facts = {
        **contest.facts,
        "sides": [
            {**asked[character.id], **attempts.recorded(roll, ledger.balance(character, POTRA), **choice["hand"])}
            for (character, choice), roll in rolled
        ],
        "outcome": result.outcome.value,
        "winner": result.winner,
        "leaders": list(result.leaders),
        "totals": list(result.totals),
        "rules": RULES_VERSION,
    }
    entry = recorder.answer(contest, "contest_roll", facts, text=contest.content.text)
    for (character, _choice), roll in rolled:
        ledger.move(recorder, entry, character, POTRA, -roll.luck_spent)


def _withdrew(turn: Turn) -> bool:
    return bool(turn.sealed and turn.sealed.get("withdrew"))


GOING_ON = {"contest": withdraw}
WHEN_DUE = {"contest": _go_ahead}
