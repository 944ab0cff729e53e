"""A fight as it stands: who is in it, who is out, and what it remembers from one choice to the next."""

from dataclasses import dataclass, field
from typing import Any, Literal

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from potra.fanhunter import Sheet
from potra.table.core.errors import AlreadyResolved
from potra.table.fanhunter.pupas import Pupas, pupas_of
from potra.table.fanhunter.real_dice import Dice
from potra.table.models import Character, Entry, Scene
from potra.table.models.rounds import Tracker
from potra.table.systems.registry import FANHUNTER

Action = Literal["attack", "dodge", "other", "nothing"]


@dataclass(frozen=True)
class Overruled:
    """The numbers of an attack that the master states outright. `damage` replaces the weapon's dice and Músculos."""

    level: int | None = None
    difficulty: int | None = None
    damage: str | None = None
    armour: int | None = None
    defence_level: int | None = None


NOTHING_OVERRULED = Overruled()


@dataclass(frozen=True)
class Choice:
    """What one fighter does with a round. `words` are for "other", and `seat` is who wrote them.

    `hand` says who chose, when it was not the character's player. With `recipients` it is a secret.
    """

    action: Action
    target: str | None = None
    weapon: str | None = None
    range: str = "within"
    luck: int = 0
    overruled: Overruled = NOTHING_OVERRULED
    recipients: tuple[str, ...] | None = None
    words: str = ""
    seat: str | None = None
    hand: dict[str, bool] = field(default_factory=dict)
    real_dice: bool = False


@dataclass
class Dodge:
    """A dodge that stands for the round. `thrown_in` is the id of the attack that set it off (F27)."""

    luck: int
    thrown_in: str | None = None
    real_dice: bool = False
    # Given once an attack is announced against it, so that all such attacks meet one throw of it.
    id: str = ""


@dataclass(frozen=True)
class Ruling:
    """The master's word on whether a fighter is out, and the pupas that they had left just then."""

    out: bool
    at: int

    def holds(self, left: int) -> bool:
        """Return whether it still holds. Healing above 0 brings a fighter back, and a new wound asks again."""
        return not self.at <= 0 < left if self.out else self.at <= left <= 0


@dataclass
class State:
    """What `Tracker.state` stores. Each dictionary is by character id."""

    rulings: dict[str, Ruling] = field(default_factory=dict)
    last_choices: dict[str, Choice] = field(default_factory=dict)
    # Seconds that each declared round waits, and how many rounds in a row have gone by with nobody choosing.
    deadline_in: int | None = None
    unattended: int = 0
    # These three last for one round.
    dodges: dict[str, Dodge] = field(default_factory=dict)
    extra_attacks: dict[str, Choice] = field(default_factory=dict)
    acted: list[str] = field(default_factory=list)


CHOICE, DODGE, _STATE = TypeAdapter(Choice), TypeAdapter(Dodge), TypeAdapter(State)


class Fight:
    """A tracker with its fighters. Its owner saves it after changing it."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker, self.state = tracker, _STATE.validate_python(tracker.state)
        self._sheets: dict[str, Sheet] = {}
        # What a declared round is thrown with, while it resolves.
        self.dice: Dice | None = None
        self.set_order(tracker.order)

    def reload(self) -> None:
        """Read it again, after writes that were undone."""
        self.tracker.refresh_from_db()
        self.state, self.request = _STATE.validate_python(self.tracker.state), self.tracker.request
        self.set_order(self.tracker.order)

    def set_order(self, order: list[str]) -> None:
        """Make those characters the fighters, in that order."""
        found = Character.objects.select_related("group").in_bulk(order)
        self.tracker.order = order
        self.fighters = {each: found[each] for each in order if each in found}
        self.pupas: dict[str, Pupas] = dict(pupas_of(list(self.fighters.values())))
        self.drop_lapsed_rulings()

    def drop_lapsed_rulings(self) -> None:
        """Forget the rulings that healing, a wound or leaving the fight has overtaken."""
        rulings = self.state.rulings.items()
        self.state.rulings = {who: it for who, it in rulings if who in self.pupas and it.holds(self.pupas[who].left)}

    @property
    def scene(self) -> Scene:
        """The scene that it is fought in."""
        return self.tracker.scene

    @cached_property
    def request(self) -> Entry | None:
        """The round that waits for everyone's choice, or None if the fight goes turn by turn."""
        request = self.tracker.request
        return request if request and request.turns.exists() else None

    def sheet(self, character: Character) -> Sheet:
        """Return a fighter's sheet, which is read only once."""
        if character.id not in self._sheets:
            self._sheets[character.id] = FANHUNTER.sheet_of(character)
        return self._sheets[character.id]

    def is_out(self, character_id: str) -> bool:
        """Return whether a fighter is out: by the master's word, or as a non-player character with no pupas left."""
        if ruling := self.state.rulings.get(character_id):
            return ruling.out
        return self.fighters[character_id].npc and self.pupas[character_id].spent

    def needs_ruling(self, character_id: str) -> bool:
        """Return whether a player's character has no pupas left, and the master has yet to say if they go on."""
        spent = self.pupas[character_id].spent and not self.fighters[character_id].npc
        return spent and character_id not in self.state.rulings

    def standing(self) -> list[Character]:
        """Return the fighters who are not out, in acting order."""
        return [each for each in self.fighters.values() if not self.is_out(each.id)]

    def target_for(self, attacker: Character, aimed_at: str | None) -> Character | None:
        """Return whom an attack falls on: its target, or else the next of their group who is not out (F32)."""
        target = self.fighters.get(aimed_at or "")
        if target is None:
            return None
        group = [each for each in self.fighters.values() if target.group_id and each.group_id == target.group_id]
        place = group.index(target) if group else 0
        in_turn = [*group[place:], *group[:place]] or [target]
        return next((each for each in in_turn if each != attacker and not self.is_out(each.id)), None)

    def forget_round(self) -> None:
        """Drop what lasts for only one round."""
        self.state.dodges, self.state.extra_attacks, self.state.acted = {}, {}, []

    def save(self) -> None:
        """Store the tracker and its state."""
        self.tracker.state = _STATE.dump_python(self.state, mode="json")
        self.tracker.save()


def fight_in(scene: Scene) -> Fight | None:
    """Return a scene's fight, or None."""
    # Every scene page asks, and most have none, so the query has no join and no order.
    tracker = next(iter(Tracker.objects.filter(scene=scene)), None)
    if tracker is None:
        return None
    tracker.scene = scene
    return Fight(tracker)


def fight_or_refuse(scene: Scene | None) -> Fight:
    """Return a scene's fight, or raise AlreadyResolved if it has none."""
    if scene and (fight := fight_in(scene)):
        return fight
    raise AlreadyResolved(_("There is no fight in this scene just now."))


def stored(choice: Choice) -> dict[str, Any]:
    """Return a choice as JSON, to seal in a turn."""
    return dict(CHOICE.dump_python(choice, mode="json"))
