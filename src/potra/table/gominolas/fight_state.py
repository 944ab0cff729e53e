"""How a fight stands. Nothing is stored but its entries, so an annulled blow simply drops out."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.errors import Refusal
from potra.gominolas import Fight, Fighter
from potra.table.core.errors import AlreadyResolved
from potra.table.core.recorder import Recorder, audience_of
from potra.table.core.turns import must_be
from potra.table.gominolas import vitals
from potra.table.models import Character, Entry, Game, Turn
from potra.table.systems.registry import GOMINOLAS


@dataclass(frozen=True)
class Standing:
    """`entry` began the fight. `pending` is the one attack or bid that it may be waiting for."""

    entry: Entry
    fight: Fight
    characters: dict[str, Character]
    pending: Entry | None
    ended: bool

    def character(self, key: str) -> Character:
        return self.characters[self.fight.fighter(key).key]

    def must_be_at(self, turn: int | None) -> None:
        """`turn` is the one that the caller was looking at, so that two consoles do not both act on it."""
        if self.ended:
            raise AlreadyResolved(_("This fight is over."))
        if turn is not None and turn != self.fight.turn:
            raise AlreadyResolved(_("The fight has moved on to another turn. Nothing was spent."))

    def must_be_idle(self) -> None:
        if self.pending:
            raise Refusal("fight_waiting")

    def add(self, recorder: Recorder, kind: str, character: Character | None = None, **facts: Any) -> Entry:
        """Put something on the fight's record, for all who have been in it."""
        facts |= {"fight": self.entry.id, "turn": self.fight.turn}
        ends = self.entry if facts.get("step") == "end" else None
        return recorder.append(kind, facts, character=character, audience=audience_of(self.entry), follows=ends)


def open_fights(game: Game) -> QuerySet[Entry]:
    return Entry.objects.filter(game=game, kind="fight", sequel=None).select_related("content").order_by("number")


def fight_of(character: Character) -> Standing | None:
    """The open fight that the character is in."""
    for entry in open_fights(character.game).filter(recipients__character=character):
        standing = standing_of(entry)
        if any(each.key == character.id for each in standing.fight.fighters):
            return standing
    return None


def record_of(fight: Entry, entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.filter(game=fight.game_id, number__gt=fight.number, facts__fight=fight.id).order_by("number")


def standing_of(entry: Entry) -> Standing:
    must_be(entry, "fight")
    steps = list(
        record_of(entry, Entry.objects.filter(kind__in=("fight_step", "blow", "bids"), answers__annulment=None))
    )
    characters = Character.objects.in_bulk({*entry.facts["cast"], *filter(None, (each.character_id for each in steps))})

    # Replayed with everyone unhurt: each step was allowed when it was taken, whatever has happened since.
    def fighter(key: str, surprise: bool) -> Fighter:
        return Fighter.of(key, GOMINOLAS.sheet_of(characters[key]), surprise=surprise)

    first, second, *others = (fighter(key, key in entry.facts["surprise"]) for key in entry.facts["cast"])
    fight = (Fight.duel if entry.facts["duel"] else Fight.start)(first, second, others)
    for step in steps:
        if step.facts.get("step") == "join":
            fight = fight.join(fighter(str(step.character_id), step.facts["surprise"]))
        else:
            fight = _after(fight, step)
    # Stored games may hold a fighter who was retired with no step for leaving.
    fight = replace(fight, fighters=tuple(each for each in fight.fighters if not characters[each.key].retired))
    for key, now in vitals.of_all(characters[each.key] for each in fight.fighters).items():
        fight = fight.with_health(key, now.health)
    waiting = Turn.objects.filter(game=entry.game_id, request__facts__fight=entry.id).select_related("request").first()
    ended = any(step.follows_id for step in steps)
    return Standing(entry, fight, characters, waiting.request if waiting else None, ended)


def _after(fight: Fight, step: Entry) -> Fight:
    key, facts = str(step.character_id), step.facts
    match facts.get("step", step.kind):
        case "blow":
            fight = fight.pass_turn(key)
            struck = (replace(each, target=facts["target"]) if each.key == key else each for each in fight.fighters)
            return replace(fight, fighters=tuple(struck))
        case "bids":
            return fight.bid({each: terms["eat"] for each, terms in facts["choices"].items()})
        case "aim":
            return fight.aim(key, facts["target"])
        case "first":
            return fight.settle(key)
        case "pass":
            return fight.pass_turn(key)
        case "leave":
            return fight.leave(key)
        case "next_turn":
            return fight.next_turn()
    return fight
