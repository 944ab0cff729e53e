"""A player rolls without being asked, and the master gives the difficulty afterwards."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from potra import fanhunter
from potra.fanhunter.attempts import UNADJUSTED, roll
from potra.table.core import ledger
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind
from potra.table.core.errors import bad_input
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.replay import Replay
from potra.table.core.text import clean_line, clean_prose
from potra.table.core.turns import must_be, must_be_pending
from potra.table.fanhunter import attempts, throws
from potra.table.fanhunter.checks import RollFacts, outcome_texts, replay_outcome, view_roll
from potra.table.models import Entry, Scene, Turn
from potra.table.models.record import POTRA
from potra.table.play import posts


class VolunteeredFacts(throws.ThrowFacts):
    """A throw that has no difficulty yet."""

    rules: int


class VolunteeredView(throws.ThrowView):
    """What a viewer sees of a volunteered roll. `post` is the id of the post that went with it."""

    post: str | None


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
    """Roll unasked. With words or pictures a post goes first, to the same readers: both are written, or neither."""
    thrower = posts.speaker_in(recorder.viewer, scene, character)
    if thrower is None:
        raise bad_input(_("Choose who rolls."))
    terms = attempts.roll_terms(recorder.viewer, thrower, trait, UNADJUSTED)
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
    facts: VolunteeredFacts = {**throws.throw_facts(terms.trait, result, terms.balance), "rules": RULES_VERSION}
    entry = recorder.append(
        VOLUNTEERED_ROLL, facts, scene=scene, character=thrower, audience=audience, text=reason, follows=post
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
    """Give a volunteered roll its difficulty, and so its outcome. The dice stay as they fell."""
    must_be(volunteered, VOLUNTEERED_ROLL.name)
    must_be_pending(volunteered)
    thrown = VOLUNTEERED_ROLL.facts(volunteered)
    result = fanhunter.check(thrown["level"], difficulty, luck=thrown["luck_spent"], faces=thrown["dice"])
    facts: RollFacts = {
        **thrown,  # type: ignore[typeddict-item]  # mypy wants even the optional key to be given
        "difficulty": result.difficulty,
        "hide_difficulty": hide_difficulty,
        "cast": [],
        "outcome": result.outcome.value,
    }
    reason, words = volunteered.content.text, outcome_texts(outcome_text=outcome_text)
    return recorder.answer(volunteered, JUDGEMENT, facts, character=volunteered.character, text=reason, more=words)


def _cannot_decline(recorder: Recorder, volunteered: Entry, turn: Turn) -> None:
    raise bad_input(_("The dice are already thrown: judge the roll, or cancel it to give its potra back."))


def _view_volunteered(context: EntryContext[VolunteeredFacts]) -> VolunteeredView:
    return {**throws.view_throw(context.facts, context.sees_sheet), "post": context.entry.follows_id}


def _replay_volunteered(replay: Replay[VolunteeredFacts]) -> None:
    throws.replay_throw(replay, replay.facts, replay.character)


def _replay_judgement(replay: Replay[RollFacts]) -> None:
    thrown = VOLUNTEERED_ROLL.facts(replay.entry.answers)
    replay.agree(
        replay.facts, level=thrown["level"], dice=thrown["dice"], total=thrown["total"], luck_spent=thrown["luck_spent"]
    )
    replay_outcome(replay)


VOLUNTEERED_ROLL = EntryKind(
    "volunteered_roll",
    VolunteeredFacts,
    _view_volunteered,
    request=True,
    annullable=True,
    on_decline=_cannot_decline,
    replay=_replay_volunteered,
)
JUDGEMENT = EntryKind("judgement", RollFacts, view_roll, annullable=True, replay=_replay_judgement)
