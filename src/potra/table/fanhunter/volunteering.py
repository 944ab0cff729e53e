"""A player rolls without being asked, and the master gives the difficulty afterwards."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from potra import fanhunter
from potra.fanhunter.attempts import UNADJUSTED, roll
from potra.table.core import ledger
from potra.table.core.command import command
from potra.table.core.errors import bad_input
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.text import clean_line, clean_prose
from potra.table.core.turns import must_be, must_be_pending
from potra.table.fanhunter import attempts
from potra.table.fanhunter.checks import outcome_texts
from potra.table.models import Entry, Scene, Turn
from potra.table.models.record import POTRA
from potra.table.play import posts


@command(Scene, system="fanhunter")
def volunteer_roll(
    recorder: Recorder,
    scene: Scene,
    trait: str,
    *,
    luck: int = 0,
    reason: str = "",
    text: str = "",
    notes: str = "",
    pictures: Sequence[str] = (),
    seen: str | None = None,
    character: str | None = None,
    recipients: Sequence[str] | None = None,
) -> Entry:
    """With words or pictures a post goes first, to the same readers. Both are written, or neither."""
    thrower = posts.speaker_in(recorder.viewer, scene, character)
    if thrower is None:
        raise bad_input(_("Choose who rolls."))
    terms = attempts.prospect(recorder.viewer, thrower, trait, UNADJUSTED)
    if not terms.dice:
        message = _("%(name)s has no dice in %(trait)s, so there is no roll to volunteer.")
        hint = _("Did you mean “%(hint)s”?") % {"hint": terms.hint} if terms.hint else ""
        raise bad_input(f"{message % {'name': thrower.name, 'trait': terms.trait}} {hint}".strip())
    audience, reason = recorder.address(scene, recipients, [thrower]), clean_line(reason)
    if seen and (missed := posts.posted_since(recorder.viewer, scene, seen)):
        raise posts.Overtaken(missed)
    post = None
    if clean_prose(text) or clean_prose(notes) or pictures:
        post = posts.append_post(
            recorder, scene, text, notes=notes, speaker=thrower, audience=audience, pictures=pictures
        )
    result = roll(terms.level, luck, terms.pool, UNADJUSTED, recorder.dice)
    facts = {"trait": terms.trait, **attempts.recorded(result, terms.balance), "rules": RULES_VERSION}
    entry = recorder.append(
        "volunteered_roll", facts, scene=scene, character=thrower, audience=audience, text=reason, follows=post
    )
    recorder.ask(entry, [None])
    ledger.move(recorder, entry, thrower, POTRA, -result.luck_spent)
    return entry


@command(Entry, masters=True)
def judge(
    recorder: Recorder,
    volunteered: Entry,
    difficulty: int | str,
    *,
    hide_difficulty: bool = False,
    outcome_text: str = "",
) -> Entry:
    """The dice stay as they fell."""
    must_be(volunteered, "volunteered_roll")
    must_be_pending(volunteered)
    thrown = volunteered.facts
    result = fanhunter.check(thrown["level"], difficulty, luck=thrown["luck_spent"], faces=thrown["dice"])
    facts = {
        **thrown,
        "difficulty": result.difficulty,
        "hide_difficulty": hide_difficulty,
        "cast": [],
        "outcome": result.outcome.value,
    }
    reason, words = volunteered.content.text, outcome_texts(outcome_text=outcome_text)
    return recorder.answer(volunteered, "judgement", facts, character=volunteered.character, text=reason, more=words)


def _cannot_decline(recorder: Recorder, volunteered: Entry, turn: Turn) -> None:
    raise bad_input(_("The dice are already thrown: judge the roll, or cancel it to give its potra back."))


GOING_ON = {"volunteered_roll": _cannot_decline}
