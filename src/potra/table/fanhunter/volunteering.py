"""A player rolls without being asked, and the master gives the difficulty afterwards."""

from collections.abc import Sequence
from typing import NotRequired

from django.utils.translation import gettext as _

from potra import fanhunter
from potra.fanhunter.attempts import UNADJUSTED, roll
from potra.table.core import ledger
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind
from potra.table.core.errors import bad_input
from potra.table.core.recorder import RULES_VERSION, Recorder, audience_of
from potra.table.core.replay import Replay, require
from potra.table.core.text import clean_line, clean_prose
from potra.table.core.turns import must_be, must_be_pending
from potra.table.fanhunter import attempts, throws
from potra.table.fanhunter.checks import RollFacts, outcome_texts, replay_outcome, view_roll
from potra.table.fanhunter.real_dice import Faces, checked_faces, must_be_allowed, settled_by_sequel, throwing
from potra.table.models import Entry, Scene, Turn
from potra.table.models.record import POTRA
from potra.table.play import posts


class VolunteeredFacts(throws.ThrowFacts):
    """A throw that has no difficulty yet."""

    rules: int
    # An older roll lacks it, and always follows its post.
    post: NotRequired[str | None]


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
    faces: Faces | None = None,
    real_dice: bool = False,
) -> Entry:
    """Roll unasked. With words or pictures a post goes first, to the same readers: both are written, or neither.

    It takes the `faces` of real dice. With `real_dice` and no faces it is only announced, with its potra fixed.
    """
    source = recorder.dice if faces is None else checked_faces(recorder.game, faces)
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
    if real_dice and faces is None:
        must_be_allowed(recorder.game)
        asked = throws.trait_facts(terms.trait, UNADJUSTED)
        choice = attempts.choose(recorder, thrower, asked, luck)
        announced = recorder.append(
            ANNOUNCED_ROLL, asked, scene=scene, character=thrower, audience=audience, text=reason, follows=post
        )
        ledger.seal(recorder, recorder.ask(announced, [thrower])[0], choice, POTRA, choice["luck"])
        _roll_once_thrown(recorder, announced)
        return announced
    result = roll(terms.level, luck, terms.pool, UNADJUSTED, source)
    thrown = throws.throw_facts(terms.trait, result, terms.balance, real_dice=faces is not None)
    facts: VolunteeredFacts = {**thrown, "rules": RULES_VERSION, "post": post.id if post else None}
    entry = recorder.append(
        VOLUNTEERED_ROLL, facts, scene=scene, character=thrower, audience=audience, text=reason, follows=post
    )
    _charge_and_ask(recorder, entry)
    return entry


def _roll_once_thrown(recorder: Recorder, announced: Entry) -> None:
    """Make the roll that was announced, or have it wait for the faces."""
    thrower, choice = announced.character, attempts.sealed_choice(announced.turns.get())
    assert thrower is not None and choice is not None
    with throwing(recorder, announced, also_real=[thrower.id]) as dice:
        source = dice.source(thrower, "roll", choice["level"] + choice["luck"])
        result = roll(choice["level"], choice["luck"], None, UNADJUSTED, source)
        trait, balance = ANNOUNCED_ROLL.facts(announced)["trait"], ledger.balance(thrower, POTRA)
        thrown = throws.throw_facts(trait, result, balance, real_dice=source.real, by_master=source.by_master)
        facts: VolunteeredFacts = {**thrown, "rules": RULES_VERSION, "post": announced.follows_id}
        announced.turns.all().delete()
        recorder.notify_entry(announced)
        entry = recorder.append(
            VOLUNTEERED_ROLL,
            facts,
            scene=announced.scene,
            character=thrower,
            audience=audience_of(announced),
            text=announced.content.text,
            follows=announced,
        )
        _charge_and_ask(recorder, entry)


def _charge_and_ask(recorder: Recorder, volunteered: Entry) -> None:
    assert volunteered.character is not None
    recorder.ask(volunteered, [None])
    ledger.move(recorder, volunteered, volunteered.character, POTRA, -VOLUNTEERED_ROLL.facts(volunteered)["luck_spent"])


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
    post = context.facts.get("post", context.entry.follows_id)
    return {**throws.view_throw(context.facts, context.sees_sheet), "post": post}


def _view_announced(context: EntryContext[throws.TraitFacts]) -> dict[str, object]:
    trait = throws.view_trait(context.facts, context.sees_sheet)
    return {**trait, "post": context.entry.follows_id, **settled_by_sequel(context)}


def _replay_volunteered(replay: Replay[VolunteeredFacts]) -> None:
    throws.replay_throw(replay, replay.facts, replay.character)


def _replay_judgement(replay: Replay[RollFacts]) -> None:
    thrown = VOLUNTEERED_ROLL.facts(replay.entry.answers)
    replay.agree(
        replay.facts, level=thrown["level"], dice=thrown["dice"], total=thrown["total"], luck_spent=thrown["luck_spent"]
    )
    require(replay.facts.get("real_dice") == thrown.get("real_dice"), "real_dice")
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
ANNOUNCED_ROLL = EntryKind(
    "announced_roll",
    throws.TraitFacts,
    _view_announced,
    request=True,
    on_faces=_roll_once_thrown,
    check_pending=attempts.require_own_turn,
)
JUDGEMENT = EntryKind("judgement", RollFacts, view_roll, annullable=True, replay=_replay_judgement)
