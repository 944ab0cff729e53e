"""Obstacles that a player tries with no master: a hidden difficulty, and the retry rule (G17, G26, G27)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra import gominolas
from potra.errors import Refusal
from potra.limits import MAX_NUMBER, whole
from potra.table.core import authorship, ledger, tokens
from potra.table.core.command import command
from potra.table.core.conflicts import merge
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import Forbidden, NotFound, bad_input, too_large
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.text import clean_name, clean_prose
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, luck, vitals
from potra.table.models import Character, Entry, Game
from potra.table.models.organising import Obstacle
from potra.table.models.record import SWEETS
from potra.table.reads.entries import view_entries

MOST_OBSTACLES = 500
MAX_DESCRIPTION = 2_000
MOST_TRIES_SHOWN = 30
# It opens nothing but an obstacle, and only to someone already seated at its game.
CODE_LENGTH = 4


def code_of(obstacle: Obstacle) -> str:
    return tokens.code_for("obstacle", obstacle.id, CODE_LENGTH)


def from_code(viewer: Viewer, code: str) -> Obstacle:
    viewer.must_play("gominolas")
    wanted = tokens.code_finder("obstacle", code)
    for each in viewer.game.obstacles.order_by("created"):
        if tokens.code_finder("obstacle", code_of(each)) == wanted:
            return each
    raise NotFound(_("No obstacle in this game has that code. It is the four letters and digits on its card."))


def all_of(viewer: Viewer) -> list[Obstacle]:
    viewer.must_be_master()
    viewer.must_play("gominolas")
    return list(viewer.game.obstacles.order_by("withdrawn", "created"))


@command(Game, masters=True, system="gominolas")
def add_obstacle(recorder: Recorder, game: Game, name: str, difficulty: int, description: str = "") -> Obstacle:
    taken = [code_of(each) for each in game.obstacles.all()]
    if len(taken) >= MOST_OBSTACLES:
        raise too_large(_("A game can have up to %(limit)d obstacles.") % {"limit": MOST_OBSTACLES})
    obstacle = Obstacle(game=game)
    while code_of(obstacle) in taken:
        obstacle = Obstacle(game=game)
    _store(recorder, obstacle, _checked({"name": name, "difficulty": difficulty, "description": description}))
    authorship.record_new(recorder.viewer.seat, [obstacle])
    return obstacle


@command(Obstacle, masters=True)
def edit_obstacle(
    recorder: Recorder,
    obstacle: Obstacle,
    *,
    name: str | None = None,
    difficulty: int | None = None,
    description: str | None = None,
    withdrawn: bool | None = None,
    opened: Mapping[str, Any] | None = None,
) -> Obstacle:
    """Change what is not None and differs from what a form `opened` with. Its code and its earned rises stay."""
    current = editable(obstacle)
    typed = {"name": name, "difficulty": difficulty, "description": description, "withdrawn": withdrawn}
    mine = _checked(current | {part: value for part, value in typed.items() if value is not None})
    values = merge(opened or current, mine, current)
    authorship.record(recorder.viewer.seat, obstacle, description=values["description"])
    _store(recorder, obstacle, values)
    return obstacle


def editable(obstacle: Obstacle) -> dict[str, Any]:
    return {part: getattr(obstacle, part) for part in ("name", "difficulty", "description", "withdrawn")}


def _checked(typed: dict[str, Any]) -> dict[str, Any]:
    return typed | {
        "name": clean_name(typed["name"]),
        "description": clean_prose(typed["description"], MAX_DESCRIPTION),
        "difficulty": whole(typed["difficulty"], "difficulty"),
    }


def _store(recorder: Recorder, obstacle: Obstacle, values: Mapping[str, Any]) -> None:
    for part, value in values.items():
        setattr(obstacle, part, value)
    obstacle.save()
    recorder.notify(audience=frozenset(_record(obstacle).values_list("character_id", flat=True)))


@command(Obstacle, masters=True)
def reveal(recorder: Recorder, obstacle: Obstacle, character: str | None = None) -> Obstacle:
    """To one character, or to whoever opens it."""
    if character is None:
        obstacle.revealed = True
        obstacle.save(update_fields=["revealed"])
        recorder.notify()
    else:
        told = recorder.viewer.get(Character, character)
        recorder.note("obstacle_reveal", told, {"obstacle": obstacle.id, "reveals": True}, text=obstacle.name)
    return obstacle


@command(Obstacle)
def try_obstacle(recorder: Recorder, obstacle: Obstacle, character: str, effort: action_totals.Effort) -> Entry:
    actor, before = _approach(recorder, obstacle, character)
    terms = action_totals.begin(recorder, actor, gominolas.Kind.ACT, effort)
    action = terms.eat(effort.eat)
    entry = _tried(recorder, obstacle, actor, before, action.total, terms.recorded(action))
    ledger.move(recorder, entry, actor, SWEETS, -action.eaten)
    return entry


@command(Obstacle)
def try_with_luck(recorder: Recorder, obstacle: Obstacle, character: str) -> Entry:
    actor, before = _approach(recorder, obstacle, character)
    lucky = luck.luck_of(recorder.viewer, actor, retry=before.retry).eat()
    entry = _tried(recorder, obstacle, actor, before, lucky, {"by_master": not recorder.viewer.controls(actor)})
    vitals.eat_luck(recorder, entry, actor)
    return entry


def _approach(recorder: Recorder, obstacle: Obstacle, character: str) -> tuple[Character, gominolas.Obstacle]:
    actor = recorder.viewer.get(Character, character)
    recorder.viewer.must_see_sheet(actor.id)
    if actor.retired:
        raise bad_input(_("%(name)s is retired. Bring it back first.") % {"name": actor.name})
    if obstacle.withdrawn:
        raise Forbidden(_("The master has withdrawn this obstacle."))
    before = _standing_of(obstacle, actor)
    if before.overcome:
        raise Refusal("already_overcome")
    return actor, before


def _tried(
    recorder: Recorder,
    obstacle: Obstacle,
    actor: Character,
    before: gominolas.Obstacle,
    total: int | gominolas.Lucky,
    terms: Mapping[str, Any],
) -> Entry:
    # From hidden, to learn whether this try reveals it by itself: an earlier one that did may yet be annulled.
    after = replace(before, revealed=False).after(total)
    verdict = total if isinstance(total, gominolas.Lucky) else before.verdict(total)
    facts = {
        **terms,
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
    return recorder.note("obstacle_try", actor, facts, text=obstacle.name)


def _record(obstacle: Obstacle) -> QuerySet[Entry]:
    kinds = ("obstacle_try", "obstacle_reveal")
    return Entry.objects.filter(game=obstacle.game_id, kind__in=kinds, facts__obstacle=obstacle.id)


def _standing(obstacle: Obstacle, record: Iterable[Mapping[str, Any]]) -> gominolas.Obstacle:
    """From what each try came to, not from its total: annulling one undoes its rise, and rejudges no other."""
    past = list(record)
    return gominolas.Obstacle(
        min(obstacle.difficulty + sum(each.get("rise", 0) for each in past), MAX_NUMBER),
        revealed=obstacle.revealed or any(each["reveals"] for each in past),
        failures=sum(each.get("outcome") == "failure" for each in past),
        overcome=any(each.get("outcome") == "success" for each in past),
    )


def _standing_of(obstacle: Obstacle, character: Character) -> gominolas.Obstacle:
    own = _record(obstacle).filter(character=character, annulment=None)
    return _standing(obstacle, own.values_list("facts", flat=True))


def describe(viewer: Viewer, obstacle: Obstacle) -> EntryView:
    return {
        "id": obstacle.id,
        "name": obstacle.name,
        "description": obstacle.description,
        "code": code_of(obstacle),
        "revealed": obstacle.revealed,
        "withdrawn": obstacle.withdrawn,
        "difficulty": obstacle.difficulty if viewer.is_master or obstacle.revealed else None,
    }


def standing(viewer: Viewer, obstacle: Obstacle, character: Character) -> EntryView:
    viewer.must_see_sheet(character.id)
    stands = _standing_of(obstacle, character)
    lucky = not stands.overcome and luck.luck_of(viewer, character, retry=stands.retry).usable
    return {**_shown(viewer, character, stands), "luck_usable": lucky}


def standings(viewer: Viewer, obstacle: Obstacle) -> list[EntryView]:
    """For each character known to the viewer that has tried it, or been told its difficulty."""
    record = defaultdict(list)
    for who, facts in _record(obstacle).filter(annulment=None).order_by("number").values_list("character_id", "facts"):
        if viewer.can_see_sheet(who):
            record[who].append(facts)
    return [_shown(viewer, each, _standing(obstacle, record[each.id])) for each in viewer.cast(record)]


def _shown(viewer: Viewer, character: Character, stands: gominolas.Obstacle) -> EntryView:
    return {
        "character": {"id": character.id, "name": character.name},
        "difficulty": stands.difficulty if viewer.is_master else stands.known_difficulty,
        "revealed": stands.revealed,
        "failures": stands.failures,
        "overcome": stands.overcome,
    }


def tries(viewer: Viewer, obstacle: Obstacle, character: Character | None = None) -> list[EntryView]:
    """The latest that the viewer may see, newest first."""
    found = viewer.entries().filter(kind="obstacle_try", facts__obstacle=obstacle.id)
    found = found.filter(character=character) if character else found
    return view_entries(list(found.order_by("-number")[:MOST_TRIES_SHOWN]), viewer)
