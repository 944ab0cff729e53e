"""A fight's entries, and its state replayed from them. Nothing else is stored, so an annulled blow drops out."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict, Unpack

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.errors import Refusal
from potra.gominolas import Fight, Fighter
from potra.table.core.entry_kind import EntryContext, EntryKind, Facts, keys_only_if
from potra.table.core.errors import AlreadyResolved
from potra.table.core.recorder import Recorder, audience_of
from potra.table.core.turns import must_be
from potra.table.gominolas import vitals
from potra.table.models import Character, Entry, Game, Turn
from potra.table.systems.registry import GOMINOLAS

if TYPE_CHECKING:
    from potra.table.gominolas.bids import BidsFacts
    from potra.table.gominolas.blows import BlowFacts


class FightFacts(TypedDict):
    """How a fight began. The first of its cast starts it, against the second."""

    cast: list[str]
    duel: bool
    surprise: list[str]


class InFight(TypedDict):
    """The fight that an entry belongs to, and in which of its turns."""

    fight: str
    turn: int


class StepTaken(TypedDict):
    """A step that costs no sweets. Aiming has a `target`, and joining may be by `surprise`."""

    step: Literal["aim", "first", "pass", "leave", "join", "next_turn", "end"]
    target: NotRequired[str]
    cast: NotRequired[list[str]]
    surprise: NotRequired[bool]


class StepFacts(StepTaken, InFight):
    """A step, as it is stored."""


def _view_fight(context: EntryContext[FightFacts]) -> dict[str, object]:
    facts = context.facts
    fighters = [context.named(key) for key in facts["cast"]]
    return {"fighters": fighters, "duel": facts["duel"], "surprise": bool(facts["surprise"])}


def _view_step(context: EntryContext[StepFacts]) -> dict[str, object]:
    facts, target = context.facts, context.facts.get("target")
    return {**keys_only_if(InFight, facts), "step": facts["step"], "target": target and context.named(target)}


FIGHT = EntryKind("fight", FightFacts, _view_fight)
FIGHT_STEP = EntryKind("fight_step", StepFacts, _view_step)
HISTORY_KINDS = (FIGHT_STEP.name, "blow", "bids")


@dataclass(frozen=True)
class FightState:
    """A fight at present. `entry` began it, and `pending` is the one attack or bid that it may be waiting for."""

    entry: Entry
    fight: Fight
    characters: dict[str, Character]
    pending: Entry | None
    ended: bool

    def character(self, key: str) -> Character:
        """Return a fighter's character, or refuse if they are not in the fight."""
        return self.characters[self.fight.fighter(key).key]

    def must_be_at(self, turn: int | None) -> None:
        """Refuse if the fight is over, or past the `turn` that the caller saw, so two consoles do not both act."""
        if self.ended:
            raise AlreadyResolved(_("This fight is over."))
        if turn is not None and turn != self.fight.turn:
            raise AlreadyResolved(_("The fight has moved on to another turn. Nothing was spent."))

    def must_be_idle(self) -> None:
        """Refuse while the fight waits for an attack or a bid."""
        if self.pending:
            raise Refusal("fight_waiting")

    @property
    def position(self) -> InFight:
        """The facts that place a new entry in this fight."""
        return {"fight": self.entry.id, "turn": self.fight.turn}

    def add(
        self, recorder: Recorder, kind: EntryKind[Facts, Any], facts: Facts, character: Character | None = None
    ) -> Entry:
        """Append an entry for all who have been in the fight."""
        ends = self.entry if facts.get("step") == "end" else None
        return recorder.append(kind, facts, character=character, audience=audience_of(self.entry), follows=ends)

    def add_step(self, recorder: Recorder, character: Character | None = None, **step: Unpack[StepTaken]) -> Entry:
        """Append a step of the present turn."""
        facts: StepFacts = {**step, **self.position}
        return self.add(recorder, FIGHT_STEP, facts, character)


def open_fights(game: Game) -> QuerySet[Entry]:
    """Return the entries that began the fights that have not ended, oldest first."""
    return Entry.objects.filter(game=game, kind=FIGHT.name, sequel=None).select_related("content").order_by("number")


def fight_of(character: Character) -> FightState | None:
    """Return the open fight that the character is in, if any."""
    for entry in open_fights(character.game).filter(recipients__character=character):
        state = state_of(entry)
        if any(each.key == character.id for each in state.fight.fighters):
            return state
    return None


def fight_id_of(entry: Entry) -> str | None:
    """Return the id of the fight that an entry of any kind belongs to, or None."""
    facts: InFight = entry.facts
    return facts.get("fight")


def entries_of(fight: Entry, entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Return those of `entries` that belong to the fight, oldest first."""
    return entries.filter(game=fight.game_id, number__gt=fight.number, facts__fight=fight.id).order_by("number")


def state_of(entry: Entry) -> FightState:
    """Replay the fight that this entry began, and return its state."""
    must_be(entry, FIGHT.name)
    facts = FIGHT.facts(entry)
    steps = list(entries_of(entry, Entry.objects.filter(kind__in=HISTORY_KINDS, answers__annulment=None)))
    characters = Character.objects.in_bulk({*facts["cast"], *filter(None, (each.character_id for each in steps))})
    first, second, *others = (_unhurt(characters[key], key in facts["surprise"]) for key in facts["cast"])
    fight = (Fight.duel if facts["duel"] else Fight.start)(first, second, others)
    for step in steps:
        fight = _after(fight, step, characters)
    # Stored games may hold a fighter who was retired with no step for leaving.
    fight = replace(fight, fighters=tuple(each for each in fight.fighters if not characters[each.key].retired))
    for key, now in vitals.of_all(characters[each.key] for each in fight.fighters).items():
        fight = fight.with_health(key, now.health)
    waiting = Turn.objects.filter(game=entry.game_id, request__facts__fight=entry.id).select_related("request").first()
    ended = any(step.follows_id for step in steps)
    return FightState(entry, fight, characters, waiting.request if waiting else None, ended)


def _unhurt(character: Character, surprise: bool) -> Fighter:
    """Return a fighter to replay with. Each step was allowed when it was taken, whatever wounds have come since."""
    return Fighter.of(character.id, GOMINOLAS.sheet_of(character), surprise=surprise)


def _after(fight: Fight, entry: Entry, characters: dict[str, Character]) -> Fight:
    key = str(entry.character_id)
    if entry.kind == "blow":
        blow: BlowFacts = entry.facts
        fight = fight.pass_turn(key)
        struck = (replace(each, target=blow["target"]) if each.key == key else each for each in fight.fighters)
        return replace(fight, fighters=tuple(struck))
    if entry.kind == "bids":
        bids: BidsFacts = entry.facts
        return fight.bid({each: choice["eat"] for each, choice in bids["choices"].items()})
    facts = FIGHT_STEP.facts(entry)
    match facts["step"]:
        case "join":
            return fight.join(_unhurt(characters[key], facts["surprise"]))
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
