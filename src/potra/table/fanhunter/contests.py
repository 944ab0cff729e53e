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
from potra.table.core.recorder import RULES_VERSION, Audience, Pen, audience_of
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be, open_turns, turn_to_take
from potra.table.fanhunter import attempts
from potra.table.fanhunter.kinds import SYSTEM, may_go_again
from potra.table.models import Character, Entry, Scene, Turn
from potra.table.models.record import POTRA


@dataclass(frozen=True)
class Entrant:
    """A side as the master names it. With `luck`, for a character that nobody plays, it is sealed at once."""

    character: str
    trait: str
    adjustments: Adjustments = UNADJUSTED
    luck: int | None = None


@command(Scene, masters=True, system="fanhunter")
def call_contest(
    pen: Pen,
    scene: Scene,
    entrants: Sequence[Entrant],
    *,
    reason: str = "",
    recipients: Sequence[str] | None = None,
    deadline_in: int | None = None,
) -> Entry:
    enough_sides(len(entrants))
    characters = pen.viewer.cast(each.character for each in entrants)
    if len(set(characters)) < len(characters):
        raise bad_input(_("A character can take only one side in a contest."))
    sides: list[dict[str, object]] = []
    for entrant, character in zip(entrants, characters, strict=True):
        terms = attempts.prospect(pen.viewer, character, entrant.trait, entrant.adjustments)
        fanhunter.Side(terms.level, adjustments=terms.adjustments).cost()  # too many dice are refused now
        sides.append({"character": character.id, "trait": terms.trait, "adjustments": asdict(entrant.adjustments)})
    audience = pen.address(scene, recipients, characters)
    contest, turns = _open(pen, scene, sides, characters, audience, clean_line(reason), deadline_in)
    for entrant, turn in zip(entrants, turns, strict=True):
        if entrant.luck is not None:
            _seal(pen, contest, turn, entrant.luck)
    _go_on(pen, contest)
    return contest


@command(Entry)
def seal_luck(pen: Pen, contest: Entry, luck: int | None = None, *, character: str | None = None) -> Entry:
    """A master may enter a missing choice, with no more potra than the player's standing order allows."""
    must_be(contest, "contest")
    _seal(pen, contest, turn_to_take(pen.viewer, open_turns(contest), character), luck)
    _go_on(pen, contest)
    return contest


@command(Entry)
def another_round(pen: Pen, entry: Entry) -> Entry:
    """A new contest between those who tied, with as long to choose as the last one had."""
    must_be(entry, "contest", "contest_roll")
    contest = entry.answers or entry
    result = Entry.objects.filter(answers=contest, kind="contest_roll").first()
    if result is None or result.facts["outcome"] != "tie" or Entry.objects.filter(annuls=contest).exists():
        raise bad_input(_("Only a tie leads to another round."))
    tied = [result.facts["sides"][index] for index in result.facts["leaders"]]
    if not may_go_again(pen.viewer, result.facts):
        raise Forbidden(_("Only those who tied, or the master, can call another round."))
    if Entry.objects.filter(follows=contest).exists():
        raise AlreadyResolved(_("The next round has already been called."))
    assert contest.scene is not None
    found = Character.objects.in_bulk([side["character"] for side in tied])
    characters = [found[side["character"]] for side in tied]
    pen.address(contest.scene, None, characters)
    sides = [{key: side[key] for key in ("character", "trait", "adjustments")} for side in tied]
    reason, deadline_in = contest.content.text, contest.facts["deadline_in"]
    again, _turns = _open(pen, contest.scene, sides, characters, audience_of(contest), reason, deadline_in, contest)
    _go_on(pen, again)
    return again


def withdraw(pen: Pen, contest: Entry, turn: Turn) -> None:
    """A side that declines drops out. The contest goes on while two are left."""
    ledger.seal(pen, turn, {"withdrew": True})
    if sum(not _withdrew(each) for each in open_turns(contest)) < 2:
        pen.answer(contest, "declining", character=turn.character)
    else:
        _go_on(pen, contest)


def _go_ahead(pen: Pen, contest: Entry) -> None:
    for turn in open_turns(contest):
        if turn.sealed is None:
            _seal(pen, contest, turn, None)
    _go_on(pen, contest)


def _open(
    pen: Pen,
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
    contest = pen.append("contest", facts, scene=scene, audience=audience, text=reason, follows=follows)
    deadlines.start(pen, contest, deadline_in)
    return contest, pen.ask(contest, characters)


def _seal(pen: Pen, contest: Entry, turn: Turn, luck: int | None) -> None:
    character = turn.character
    assert character is not None
    side = next(each for each in contest.facts["sides"] if each["character"] == character.id)
    terms = attempts.prospect(pen.viewer, character, side["trait"], Adjustments(**side["adjustments"]))
    cost = fanhunter.Side(
        terms.level, attempts.luck_for(pen, character, terms, luck), terms.pool, terms.adjustments
    ).cost()
    # The level is sealed with the potra, so that a later change of the sheet cannot make the choice illegal.
    choice = {"luck": cost, "level": terms.level, "hand": attempts.hand(pen, character)}
    ledger.seal(pen, turn, dict(choice), POTRA, cost)


def _go_on(pen: Pen, contest: Entry) -> None:
    """Throw, if every side has chosen."""
    asked = {side["character"]: side for side in contest.facts["sides"]}
    turns = [turn for turn in open_turns(contest) if not _withdrew(turn)]
    for turn in turns:
        assert turn.character is not None
        # A non-player character with no potra has no choice to wait for.
        if turn.sealed is None and turn.character.npc and not ledger.available(turn.character, POTRA):
            level = SYSTEM.sheet_of(turn.character).level(asked[turn.character.id]["trait"])
            ledger.seal(pen, turn, {"luck": 0, "level": level, "hand": {}})
    chosen = [(turn.character, turn.sealed) for turn in turns if turn.character and turn.sealed is not None]
    if len(chosen) < len(turns):
        return
    result = fanhunter.contest(
        [
            fanhunter.Side(choice["level"], choice["luck"], None, Adjustments(**asked[character.id]["adjustments"]))
            for character, choice in chosen
        ],
        faces=pen.dice,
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
    entry = pen.answer(contest, "contest_roll", facts, text=contest.content.text)
    for (character, _choice), roll in rolled:
        ledger.move(pen, entry, character, POTRA, -roll.luck_spent)


def _withdrew(turn: Turn) -> bool:
    return bool(turn.sealed and turn.sealed.get("withdrew"))


GOING_ON = {"contest": withdraw}
WHEN_DUE = {"contest": _go_ahead}
