"""The master asks for a check, and the character's player rolls it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _

from potra import fanhunter
from potra.errors import Refusal
from potra.fanhunter import Adjustments, Outcome, Team
from potra.fanhunter.attempts import UNADJUSTED
from potra.fanhunter.checks import difficulty_number
from potra.limits import check_whole
from potra.table.core import authorship, deadlines, ledger
from potra.table.core.command import CommandResult, command
from potra.table.core.conflicts import version_of
from potra.table.core.entry_kind import EntryContext, EntryKind, EntryView, Named, only_if
from potra.table.core.errors import bad_input, too_large
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.replay import Replay, require
from potra.table.core.text import clean_line, clean_prose
from potra.table.core.turns import must_be, must_be_pending
from potra.table.fanhunter import attempts, real_dice, throws
from potra.table.models import Character, Entry, Scene, Turn
from potra.table.models.record import POTRA
from potra.table.reads.entries import view_entries

MOST_ASKED = 100


class DifficultyFacts(TypedDict):
    """What a check and its roll both store. `cast` is the helpers, and a judgement has no `one_of_several`."""

    difficulty: int
    hide_difficulty: bool
    cast: list[str]
    one_of_several: NotRequired[bool]


class CheckFacts(throws.TraitFacts, DifficultyFacts):
    """A check. `fails_automatically` and `hint` are as the sheet stood when it was asked for.

    Of those that were asked for together, all but the first name it in `first_asked`.
    """

    fails_automatically: bool
    hint: str | None
    first_asked: NotRequired[str | None]


class RollFacts(throws.ThrowFacts, DifficultyFacts):
    """A throw against a difficulty."""

    outcome: str
    rules: int


class DifficultyView(TypedDict):
    """What a viewer sees of `DifficultyFacts`."""

    difficulty: int | None
    hide_difficulty: bool
    helpers: list[Named]


class CheckView(throws.TraitView, DifficultyView):
    """What a viewer sees of a check. The texts are for the masters."""

    fails_automatically: bool | None
    hint: str | None
    success_text: str | None
    failure_text: str | None
    texts_version: int | None
    one_of_several: bool | None


class RollView(throws.ThrowView, DifficultyView):
    """What a viewer sees of a roll, or of the judgement on a volunteered one."""

    outcome: str
    outcome_text: str | None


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
    """Ask each of those characters for a check of their own, so that nobody waits for another. Return the first.

    With `helpers` it is work *en peña*: `character` throws, and what they add is the dice modifier (F18). An `unseen`
    check is rolled at once, with no potra, for the masters alone.
    """
    throwers = _throwers(recorder, [character] if isinstance(character, str) else character, helpers)
    if unseen and (recipients or deadline_in is not None):
        raise bad_input(_("An unseen check is rolled at once and for you alone: it takes no recipients or deadline."))
    words = outcome_texts(success_text=success_text, failure_text=failure_text)
    asked: list[Entry] = []
    for thrower in throwers:
        team = Team(thrower.id, tuple(helpers))
        terms = attempts.roll_terms(recorder.viewer, thrower, trait, adjustments)
        fanhunter.Side(terms.level, adjustments=adjustments).cost()  # too many dice are refused now, not at the roll
        facts: CheckFacts = {
            **throws.trait_facts(terms.trait, adjustments),
            "difficulty": difficulty_number(difficulty, adjustments),
            "hide_difficulty": hide_difficulty,
            "cast": list(team.helpers),
            "fails_automatically": not terms.dice,
            "hint": terms.hint,
            "one_of_several": len(throwers) > 1,
            "first_asked": asked[0].id if asked else None,
        }
        addressed = recorder.address(scene, recipients, [thrower, *recorder.viewer.cast(team.helpers)])
        audience = frozenset() if unseen else addressed
        check = recorder.append(
            CHECK, facts, scene=scene, character=thrower, audience=audience, text=clean_line(reason), more=words
        )
        recorder.ask(check, [thrower])
        deadlines.start(recorder, check, deadline_in)
        if unseen:
            _roll(recorder, check, 0)
        asked.append(check)
    return asked[0]


def checks_asked(done: CommandResult[Entry]) -> list[EntryView]:
    """Return every check that one `ask_check` made, as it stood then."""
    made = done.viewer.entries().filter(kind=CHECK.name, number__range=(done.value.number, done.upto))
    return view_entries(list(made.order_by("number")), done.viewer, upto=done.upto)


@command(Entry)
def roll_check(
    recorder: Recorder, check: Entry, luck: int | None = None, *, faces: real_dice.Faces | None = None
) -> Entry:
    """Roll a check, or take the `faces` of real dice. A master may roll for a player: see `attempts.roll_terms`."""
    _must_be_theirs_to_roll(recorder, check, luck)
    return _roll(recorder, check, luck, None if faces is None else real_dice.checked_faces(recorder.game, faces))


@command(Entry)
def fix_luck(recorder: Recorder, check: Entry, luck: int | None = None) -> Entry:
    """Fix and hold a check's potra, so that it waits for the faces of that many real dice (F12)."""
    _must_be_theirs_to_roll(recorder, check, luck)
    real_dice.must_be_allowed(recorder.game)
    choice = _choice(recorder, check, luck)
    ledger.seal(recorder, check.turns.get(), choice | {"real_dice": True}, POTRA, choice["luck"])
    _roll_once_thrown(recorder, check)
    return check


def _must_be_theirs_to_roll(recorder: Recorder, check: Entry, luck: int | None) -> None:
    must_be(check, CHECK.name)
    assert check.character is not None
    check_whole(luck or 0, "luck", least=0)
    if not recorder.viewer.is_master and recorder.viewer.plays.intersection(CHECK.facts(check)["cast"]):
        attempts.own_luck_or_refuse(recorder.viewer, check.character, luck or 0)
    recorder.viewer.must_see_sheet(check.character.id)
    must_be_pending(check)


def outcome_texts(**typed: str) -> dict[str, str]:
    """Return the texts cleaned, leaving out the empty ones."""
    return {name: text for name, each in typed.items() if (text := clean_prose(each))}


def texts_of(check: Entry) -> dict[str, Any]:
    """Return a check's texts for success and failure. Either may be empty."""
    return {part: check.content.more.get(part, "") for part in ("success_text", "failure_text")}


def _throwers(recorder: Recorder, ids: Sequence[str], helpers: Sequence[str]) -> list[Character]:
    distinct = list(dict.fromkeys(ids))
    if not distinct:
        raise bad_input(_("Choose who rolls."))
    if len(distinct) > MOST_ASKED:
        raise too_large(_("One request can go to %(limit)d characters at most.") % {"limit": MOST_ASKED})
    if helpers and len(distinct) > 1:
        raise bad_input(_("En peña only one character rolls: choose one, or take the helpers off."))
    return recorder.viewer.cast(distinct)


def _choice(recorder: Recorder, check: Entry, luck: int | None) -> attempts.SealedChoice:
    """Return the level and potra of a check: those that were fixed for real dice, or else as things stand."""
    if fixed := attempts.sealed_choice(check.turns.get()):
        if luck not in (None, fixed["luck"]):
            message = _("The potra for this roll is already fixed at %(luck)d.") % {"luck": fixed["luck"]}
            raise Refusal("luck_fixed", message=message)
        return fixed
    assert check.character is not None
    return attempts.choose(recorder, check.character, CHECK.facts(check), luck)


def _roll_once_thrown(recorder: Recorder, check: Entry) -> None:
    """Roll a check whose potra is fixed, or have it wait for the faces."""
    assert check.character is not None
    choice, adjustments = _choice(recorder, check, None), throws.adjustments_of(CHECK.facts(check))
    count = adjustments.dice(choice["level"]) + choice["luck"]
    with real_dice.throwing(recorder, check) as dice:
        _roll(recorder, check, None, dice.source(check.character, "roll", count, exploding=not adjustments.plain))


def _roll(
    recorder: Recorder,
    check: Entry,
    luck: int | None = None,
    faces: real_dice.Faces | real_dice.ThrowSource | None = None,
) -> Entry:
    """Throw a check's dice unless their `faces` are given, record the roll and charge its potra."""
    asked, thrower, choice = CHECK.facts(check), check.character, _choice(recorder, check, luck)
    assert thrower is not None
    result = fanhunter.check(
        choice["level"],
        asked["difficulty"],
        luck=choice["luck"],
        adjustments=throws.adjustments_of(asked),
        faces=recorder.dice if faces is None else faces,
    )
    real = faces.real if isinstance(faces, real_dice.ThrowSource) else faces is not None
    hand = attempts.rolled_by_flags(recorder, thrower)
    hand["by_master"] |= bool(choice["hand"].get("by_master"))
    facts: RollFacts = {
        **throws.throw_facts(asked["trait"], result, ledger.balance(thrower, POTRA), real_dice=real, **hand),
        "difficulty": asked["difficulty"],
        "hide_difficulty": asked["hide_difficulty"],
        "cast": asked["cast"],
        "one_of_several": asked["one_of_several"],
        "outcome": result.outcome.value,
        "rules": RULES_VERSION,
    }
    applies = "success_text" if result.outcome is Outcome.SUCCESS else "failure_text"
    words = outcome_texts(outcome_text=check.content.more.get(applies, ""))
    roll = recorder.answer(check, ROLL, facts, character=thrower, text=check.content.text, more=words)
    if check.passages.exists():  # several masters wrote them, and the words that come out stay each one's
        repeated = {"text": "text", "outcome_text": applies}
        authorship.save(
            replace(authorship.text_of(check, its), subject=roll, part=part) for part, its in repeated.items()
        )
    ledger.move(recorder, roll, thrower, POTRA, -result.luck_spent)
    return roll


def _view_difficulty(facts: DifficultyFacts, context: EntryContext[Any]) -> DifficultyView:
    return {
        "difficulty": only_if(context.viewer.is_master or not facts["hide_difficulty"], facts.get("difficulty")),
        "hide_difficulty": facts["hide_difficulty"],
        "helpers": [context.named(each) for each in facts["cast"]],
    }


def _view_check(context: EntryContext[CheckFacts]) -> CheckView:
    facts, texts = context.facts, context.entry.content.more
    return {
        **throws.view_trait(facts, context.sees_sheet),
        **_view_difficulty(facts, context),
        "fails_automatically": only_if(context.sees_sheet, facts.get("fails_automatically")),
        "hint": only_if(context.sees_sheet, facts.get("hint")),
        "success_text": only_if(context.viewer.is_master, texts.get("success_text")),
        "failure_text": only_if(context.viewer.is_master, texts.get("failure_text")),
        "texts_version": version_of(texts_of(context.entry)) if context.viewer.is_master else None,
        "one_of_several": only_if(context.viewer.is_master, facts.get("one_of_several")),
    }


def view_roll(context: EntryContext[RollFacts]) -> RollView:
    """Show a throw, its difficulty unless that is hidden, and its outcome."""
    facts = context.facts
    # Where several were asked, one's text would tell the others what their own roll has not earned.
    sees_text = context.sees_sheet or not facts.get("one_of_several")
    return {
        **throws.view_throw(facts, context.sees_sheet),
        **_view_difficulty(facts, context),
        "outcome": facts["outcome"],
        "outcome_text": only_if(sees_text, context.entry.content.more.get("outcome_text")),
    }


def _check_pending(replay: Replay[CheckFacts], turns: Sequence[Turn]) -> None:
    attempts.require_own_turn(replay, turns)
    check_whole(replay.facts["difficulty"], "difficulty", least=1)
    require({"hide_difficulty", "cast", "one_of_several"} <= replay.facts.keys(), "facts")


def _replay_roll(replay: Replay[RollFacts]) -> None:
    asked = CHECK.facts(replay.entry.answers)
    replay.agree(replay.facts, trait=asked["trait"], difficulty=asked["difficulty"], adjustments=asked["adjustments"])
    throws.replay_throw(replay, replay.facts, replay.character)
    replay_outcome(replay)


def replay_outcome(replay: Replay[RollFacts]) -> None:
    """Compare the stored faces with the difficulty again."""
    facts, adjustments = replay.facts, throws.adjustments_of(replay.facts)
    again = fanhunter.check(
        facts["level"], facts["difficulty"], luck=facts["luck_spent"], adjustments=adjustments, faces=facts["dice"]
    )
    replay.agree(facts, outcome=again.outcome)


CHECK = EntryKind(
    "check",
    CheckFacts,
    _view_check,
    request=True,
    on_deadline=_roll,
    on_faces=_roll_once_thrown,
    check_pending=_check_pending,
)
ROLL = EntryKind("roll", RollFacts, view_roll, annullable=True, replay=_replay_roll)
