"""Trying an obstacle with no master: its hidden difficulty, and each character's retries (G17, G26, G27)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NotRequired, TypedDict, cast

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra import gominolas
from potra.errors import Refusal
from potra.limits import MAX_NUMBER
from potra.table.core import ledger
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, EntryView, Named, keys_only_if, no_details, only_if
from potra.table.core.errors import Forbidden
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.replay import Replay
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, luck, vitals
from potra.table.gominolas.terms import OwnTerms, Terms, replay_total
from potra.table.models import Character, Entry
from potra.table.models.organising import Obstacle
from potra.table.models.record import LUCK_SWEETS, SWEETS
from potra.table.reads.entries import view_entries

MOST_TRIES_SHOWN = 30


class RevealFacts(TypedDict):
    """An obstacle's id, and whether this entry tells its character the difficulty."""

    obstacle: str
    reveals: bool


class _OwnResult(TypedDict):
    obstacle: str
    lucky: bool
    rise: int
    reveals: bool


class TryFacts(_OwnResult):
    """What a try came to. `known` is whether the character knew the difficulty after it."""

    difficulty: int
    outcome: str
    category: int | None
    known: bool
    rules: int


class EffortTryFacts(TryFacts, Terms):
    """A try with a total."""


class LuckyTryFacts(TryFacts):
    """A try with a luck sweet."""

    by_master: bool


class _Step(TypedDict):
    """The facts of a try or a reveal that count towards a character's progress."""

    reveals: bool
    rise: NotRequired[int]
    outcome: NotRequired[str]


class ProgressView(TypedDict):
    """How far one character has got with an obstacle. `difficulty` is that of its next try, if the viewer knows it."""

    character: Named
    difficulty: int | None
    revealed: bool
    failures: int
    overcome: bool


class OwnProgressView(ProgressView):
    """The progress of a character that is about to try."""

    luck_usable: bool


def _view_try(context: EntryContext[TryFacts]) -> dict[str, object]:
    facts, own = context.facts, context.sees_sheet
    knows_difficulty = context.viewer.is_master or (own and facts["known"])
    return {
        "outcome": facts.get("outcome"),
        **keys_only_if(_OwnResult, facts, own),
        "total": only_if(own, cast(EffortTryFacts, facts).get("total")),
        **keys_only_if(OwnTerms, facts, own),
        "difficulty": only_if(knows_difficulty, facts.get("difficulty")),
        # With the total, the category would give the difficulty away.
        "category": only_if(knows_difficulty, facts.get("category")),
    }


def _replay_try(replay: Replay[TryFacts]) -> None:
    facts = replay.facts
    if facts["lucky"]:
        lucky = gominolas.Lucky(0)
        if replay.character:
            replay.spends(replay.character, LUCK_SWEETS, 1)
        replay.agree(facts, outcome=lucky.outcome, category=lucky.category)
        return
    before = gominolas.Obstacle(facts["difficulty"])
    total = replay_total(replay, cast(EffortTryFacts, facts), replay.character)
    verdict = before.verdict(total)
    replay.agree(facts, outcome=verdict.outcome, category=verdict.category)
    after = before.after(total)
    replay.agree(facts, rise=after.difficulty - before.difficulty, reveals=after.revealed)


OBSTACLE_TRY = EntryKind("obstacle_try", TryFacts, _view_try, annullable=True, replay=_replay_try)
OBSTACLE_REVEAL = EntryKind("obstacle_reveal", RevealFacts, no_details, bookkeeping=True)


@command(Obstacle, masters=True)
def reveal(recorder: Recorder, obstacle: Obstacle, character: str | None = None) -> Obstacle:
    """Reveal the difficulty to one character, or with none to everyone who opens the obstacle."""
    if character is None:
        obstacle.revealed = True
        obstacle.save(update_fields=["revealed"])
        recorder.notify()
    else:
        learner = recorder.viewer.get(Character, character)
        recorder.note(OBSTACLE_REVEAL, learner, RevealFacts(obstacle=obstacle.id, reveals=True), text=obstacle.name)
    return obstacle


@command(Obstacle)
def try_obstacle(recorder: Recorder, obstacle: Obstacle, character: str, effort: action_totals.Effort) -> Entry:
    """Eat the effort's sweets, and judge its total against the character's difficulty at once."""
    actor, before = _begin_try(recorder, obstacle, character)
    terms = action_totals.prepare_and_apply(recorder, actor, gominolas.Kind.ACT, effort)
    action = terms.eat(effort.eat)
    facts: EffortTryFacts = {**terms.recorded(action), **_result(obstacle, before, action.total)}
    entry = recorder.note(OBSTACLE_TRY, actor, facts, text=obstacle.name)
    ledger.move(recorder, entry, actor, SWEETS, -action.eaten)
    return entry


@command(Obstacle)
def try_with_luck(recorder: Recorder, obstacle: Obstacle, character: str) -> Entry:
    """Overcome the obstacle with a luck sweet, which is refused after a failure."""
    actor, before = _begin_try(recorder, obstacle, character)
    lucky = luck.luck_of(recorder.viewer, actor, retry=before.retry).eat()
    facts: LuckyTryFacts = {"by_master": not recorder.viewer.controls(actor), **_result(obstacle, before, lucky)}
    entry = recorder.note(OBSTACLE_TRY, actor, facts, text=obstacle.name)
    vitals.eat_luck(recorder, entry, actor)
    return entry


def _begin_try(recorder: Recorder, obstacle: Obstacle, character: str) -> tuple[Character, gominolas.Obstacle]:
    """Return the character and its progress with the obstacle, or refuse if it may not try."""
    actor = recorder.viewer.get(Character, character)
    recorder.viewer.must_see_sheet(actor.id)
    action_totals.must_be_in_play(actor)
    if obstacle.withdrawn:
        raise Forbidden(_("The master has withdrawn this obstacle."))
    before = _progress_of(obstacle, actor)
    if before.overcome:
        raise Refusal("already_overcome")
    return actor, before


def _result(obstacle: Obstacle, before: gominolas.Obstacle, total: int | gominolas.Lucky) -> TryFacts:
    # As if it were hidden, to learn whether this try reveals it by itself: an earlier one that did may yet be annulled.
    after = replace(before, revealed=False).after(total)
    verdict = total if isinstance(total, gominolas.Lucky) else before.verdict(total)
    return {
        "obstacle": obstacle.id,
        "lucky": isinstance(total, gominolas.Lucky),
        "difficulty": before.difficulty,
        "outcome": verdict.outcome.value,
        "category": verdict.category,
        "rise": after.difficulty - before.difficulty,
        "reveals": after.revealed,
        "known": before.revealed or after.revealed,
        "rules": RULES_VERSION,
    }


def entries_about(obstacle: Obstacle) -> QuerySet[Entry]:
    """Return every try at the obstacle, and every reveal of it to one character."""
    kinds = (OBSTACLE_TRY.name, OBSTACLE_REVEAL.name)
    return Entry.objects.filter(game=obstacle.game_id, kind__in=kinds, facts__obstacle=obstacle.id)


def _progress(obstacle: Obstacle, record: Iterable[_Step]) -> gominolas.Obstacle:
    """Add up a character's stored results. No total is judged again, so annulling a try undoes only its rise."""
    past = list(record)
    return gominolas.Obstacle(
        min(obstacle.difficulty + sum(each.get("rise", 0) for each in past), MAX_NUMBER),
        revealed=obstacle.revealed or any(each["reveals"] for each in past),
        failures=sum(each.get("outcome") == "failure" for each in past),
        overcome=any(each.get("outcome") == "success" for each in past),
    )


def _progress_of(obstacle: Obstacle, character: Character) -> gominolas.Obstacle:
    own = entries_about(obstacle).filter(character=character, annulment=None)
    return _progress(obstacle, own.values_list("facts", flat=True))


def view_progress(viewer: Viewer, obstacle: Obstacle, character: Character) -> OwnProgressView:
    """Return one character's progress with the obstacle, and whether it could use a luck sweet on it."""
    viewer.must_see_sheet(character.id)
    progress = _progress_of(obstacle, character)
    lucky = not progress.overcome and luck.luck_of(viewer, character, retry=progress.retry).usable
    return {**_view(viewer, character, progress), "luck_usable": lucky}


def view_all_progress(viewer: Viewer, obstacle: Obstacle) -> list[ProgressView]:
    """Return the progress of each character known to the viewer that has tried it or been told its difficulty."""
    record = defaultdict(list)
    entries = entries_about(obstacle).filter(annulment=None).order_by("number")
    for who, facts in entries.values_list("character_id", "facts"):
        if viewer.can_see_sheet(who):
            record[who].append(facts)
    return [_view(viewer, each, _progress(obstacle, record[each.id])) for each in viewer.cast(record)]


def _view(viewer: Viewer, character: Character, progress: gominolas.Obstacle) -> ProgressView:
    return {
        "character": {"id": character.id, "name": character.name},
        "difficulty": progress.difficulty if viewer.is_master else progress.known_difficulty,
        "revealed": progress.revealed,
        "failures": progress.failures,
        "overcome": progress.overcome,
    }


def tries(viewer: Viewer, obstacle: Obstacle, character: Character | None = None) -> list[EntryView]:
    """Return the latest tries that the viewer may see, newest first."""
    found = viewer.entries().filter(kind=OBSTACLE_TRY.name, facts__obstacle=obstacle.id)
    found = found.filter(character=character) if character else found
    return view_entries(list(found.order_by("-number")[:MOST_TRIES_SHOWN]), viewer)
