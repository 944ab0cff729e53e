"""The master asks for a check, and the character's player rolls it."""

from collections.abc import Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from potra import fanhunter
from potra.fanhunter import Adjustments, Outcome, Team
from potra.fanhunter.attempts import UNADJUSTED
from potra.fanhunter.checks import settle_difficulty
from potra.limits import whole
from potra.table.core import deadlines, ledger
from potra.table.core.command import CommandResult, command
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import bad_input, too_large
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.text import clean_line, clean_prose
from potra.table.core.turns import must_be, must_be_pending
from potra.table.fanhunter import attempts
from potra.table.models import Character, Entry, Scene
from potra.table.models.record import POTRA
from potra.table.reads.entries import view_entries

MOST_ASKED = 100


@command(Scene, masters=True, system="fanhunter")
def ask_check(
    recorder: Recorder,
    scene: Scene,
    character: str | Sequence[str],
    trait: str,
    difficulty: int | str,
    *,
    hide_difficulty: bool = False,
    adjustments: Adjustments = UNADJUSTED,
    helpers: Sequence[str] = (),
    reason: str = "",
    recipients: Sequence[str] | None = None,
    success_text: str = "",
    failure_text: str = "",
    deadline_in: int | None = None,
    unseen: bool = False,
) -> Entry:
    """Several characters each get a check of their own, so nobody waits for another. The first is returned.

    With `helpers` it is work *en peña*: `character` throws, and what they add is the dice modifier (F18).
    An `unseen` check is rolled at once, with no potra, for the masters alone.
    """
    throwers = _throwers(recorder, [character] if isinstance(character, str) else character, helpers)
    if unseen and (recipients or deadline_in is not None):
        raise bad_input(_("An unseen check is rolled at once and for you alone: it takes no recipients or deadline."))
    words = outcome_texts(success_text=success_text, failure_text=failure_text)
    asked = []
    for thrower in throwers:
        team = Team(thrower.id, tuple(helpers))
        terms = attempts.prospect(recorder.viewer, thrower, trait, adjustments)
        fanhunter.Side(terms.level, adjustments=adjustments).cost()  # too many dice are refused now, not at the roll
        facts = {
            "trait": terms.trait,
            "difficulty": settle_difficulty(difficulty, adjustments),
            "hide_difficulty": hide_difficulty,
            "adjustments": asdict(adjustments),
            "cast": list(team.helpers),
            "fails_automatically": not terms.dice,
            "hint": terms.hint,
            "one_of_several": len(throwers) > 1,
        }
        addressed = recorder.address(scene, recipients, [thrower, *recorder.viewer.cast(team.helpers)])
        audience = frozenset() if unseen else addressed
        check = recorder.append(
            "check", facts, scene=scene, character=thrower, audience=audience, text=clean_line(reason), more=words
        )
        recorder.ask(check, [thrower])
        deadlines.start(recorder, check, deadline_in)
        if unseen:
            _roll(recorder, check, 0)
        asked.append(check)
    return asked[0]


def asked_by(done: CommandResult[Entry]) -> list[EntryView]:
    """Every check that one `ask_check` made, as it stood then."""
    made = done.viewer.entries().filter(kind="check", number__range=(done.value.number, done.upto))
    return view_entries(list(made.order_by("number")), done.viewer, upto=done.upto)


@command(Entry)
def roll_check(recorder: Recorder, check: Entry, luck: int | None = None) -> Entry:
    """The level is the sheet's at this moment. A master may roll for a player, within their standing order."""
    must_be(check, "check")
    assert check.character is not None
    whole(luck or 0, "luck", least=0)
    if not recorder.viewer.is_master and recorder.viewer.plays.intersection(check.facts["cast"]):
        attempts.own_luck(recorder.viewer, check.character, luck or 0)
    recorder.viewer.must_see_sheet(check.character.id)
    must_be_pending(check)
    return _roll(recorder, check, luck)


def outcome_texts(**typed: str) -> dict[str, str]:
    """Those of the texts that say something."""
    return {name: text for name, each in typed.items() if (text := clean_prose(each))}


def _throwers(recorder: Recorder, ids: Sequence[str], helpers: Sequence[str]) -> list[Character]:
    distinct = list(dict.fromkeys(ids))
    if not distinct:
        raise bad_input(_("Choose who rolls."))
    if len(distinct) > MOST_ASKED:
        raise too_large(_("One request can go to %(limit)d characters at most.") % {"limit": MOST_ASKED})
    if helpers and len(distinct) > 1:
        raise bad_input(_("En peña only one character rolls: choose one, or take the helpers off."))
    return recorder.viewer.cast(distinct)


def _roll(recorder: Recorder, check: Entry, luck: int | None = None) -> Entry:
    asked, thrower = check.facts, check.character
    assert thrower is not None
    terms = attempts.prospect(recorder.viewer, thrower, asked["trait"], Adjustments(**asked["adjustments"]))
    result = fanhunter.check(
        terms.level,
        asked["difficulty"],
        luck=attempts.luck_for(recorder, thrower, terms, luck),
        pool=terms.pool,
        adjustments=terms.adjustments,
        faces=recorder.dice,
    )
    facts = {
        **{key: asked[key] for key in ("trait", "difficulty", "hide_difficulty", "cast", "one_of_several")},
        **attempts.recorded(result, terms.balance, **attempts.rolled_by_flags(recorder, thrower)),
        "outcome": result.outcome.value,
        "rules": RULES_VERSION,
    }
    applies = "success_text" if result.outcome is Outcome.SUCCESS else "failure_text"
    words = outcome_texts(outcome_text=check.content.more.get(applies, ""))
    roll = recorder.answer(check, "roll", facts, character=thrower, text=check.content.text, more=words)
    ledger.move(recorder, roll, thrower, POTRA, -result.luck_spent)
    return roll


WHEN_DUE = {"check": _roll}
