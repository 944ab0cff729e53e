"""A fight, turn by turn (G21 to G23, G27). Each step returns the next Fight, so replaying stored steps rebuilds it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from potra.errors import BadInput, Refusal
from potra.gominolas.actions import Action, Attempt, Kind
from potra.gominolas.blows import Blow
from potra.gominolas.health import Condition, Health
from potra.gominolas.sheet import Sheet, Weapon
from potra.limits import check_whole

SURPRISE = 1


def gang_bonus(attackers: int) -> int:
    """Return what each of that many attackers on one target adds (G23)."""
    return check_whole(attackers, "counter", least=1) - 1


@dataclass(frozen=True, slots=True)
class Fighter:
    """One character in a fight.

    `key` is whatever the caller knows the character by. With `surprise`, an attack on their first go gets +1.
    The rest is about this turn: the sweets `bid`, the `target` named or struck, and whether they have `gone`.
    """

    key: str
    dexterity: int
    health: Health
    surprise: bool = False
    bid: int = 0
    target: str | None = None
    gone: bool = False

    @classmethod
    def of(cls, key: str, sheet: Sheet, *, hit_points: int | None = None, surprise: bool = False) -> "Fighter":
        """Return a fighter with the DES and health of `sheet`, unhurt unless `hit_points` is given."""
        return cls(key, sheet.level("DES"), sheet.health(hit_points), surprise)

    @property
    def initiative(self) -> int:
        """Return DES plus the sweets bid this turn."""
        return self.dexterity + self.bid

    def bidding(self) -> Attempt:
        """Return the attempt through which a bid is eaten. Its allowance is G6's, whatever the marks and wounds."""
        self.health.require_conscious()
        return Attempt(Kind.ACT, self.dexterity)


@dataclass(frozen=True, slots=True)
class Bonuses:
    """The modifiers that the fight adds to one attack, kept apart for showing the sum."""

    weapon: int = 0
    gang: int = 0
    surprise: int = 0
    wounds: int = 0


@dataclass(frozen=True, slots=True)
class Fight:
    """The state of a fight, made by `Fight.start` or `Fight.duel`.

    `opening` is who started it and against whom, on that turn only.
    """

    fighters: tuple[Fighter, ...]
    opening: tuple[str, str] | None = None
    turn: int = 1
    begun: bool = False
    bids_made: bool = False
    precedence: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "fighters", tuple(self.fighters))
        if len({each.key for each in self.fighters}) < len(self.fighters):
            raise BadInput("fighter_twice")

    @classmethod
    def start(cls, starter: Fighter, target: Fighter, others: Iterable[Fighter] = ()) -> "Fight":
        """Return a fight whose first turn is `starter`, then `target`. The `others` come in on the second."""
        starter.health.require_conscious()
        return cls((starter, target, *others), (starter.key, target.key))

    @classmethod
    def duel(cls, first: Fighter, second: Fighter, others: Iterable[Fighter] = ()) -> "Fight":
        """Return a fight that all were ready for: by initiative from the first turn."""
        return cls((first, second, *others))

    def fighter(self, key: str) -> Fighter:
        """Return the fighter with that key, or raise the refusal `not_in_fight`."""
        for each in self.fighters:
            if each.key == key:
                return each
        raise Refusal("not_in_fight")

    @property
    def order(self) -> tuple[tuple[str, ...], ...]:
        """Return who goes this turn, first to last, without those who cannot act. Several in one place are tied."""
        able = [each for each in self.fighters if each.health.can_act]
        if self.opening:
            return tuple((key,) for key in self.opening if any(each.key == key for each in able))

        def place(each: Fighter) -> tuple[int, int]:
            return -each.initiative, (*self.precedence, each.key).index(each.key)

        return tuple(tuple(each.key for each in tied) for _, tied in groupby(sorted(able, key=place), place))

    @property
    def up(self) -> tuple[str, ...]:
        """Return whose go it is. Several keys are a tie for the master to `settle`, and none is the turn's end."""
        gone = {each.key for each in self.fighters if each.gone}
        waiting = (tuple(key for key in tied if key not in gone) for tied in self.order)
        return next(filter(None, waiting), ())

    @property
    def may_bid(self) -> bool:
        """Return whether initiative can be bid for now: once, as a turn starts, and not on the opening turn."""
        return not (self.opening or self.begun or self.bids_made)

    @property
    def decided(self) -> bool:
        """Return whether fewer than two can still act. Ending the fight is always the master's call."""
        return sum(each.health.can_act for each in self.fighters) < 2

    def targets(self, attacker: str) -> tuple[str, ...]:
        """Return whom `attacker` may strike this turn. The unconscious may be struck, and the dead may not."""
        keys = [each.key for each in self.fighters if each.health.condition is not Condition.DEAD]
        if self.opening:
            keys = [key for key in keys if key in self.opening and attacker in self.opening]
        return tuple(key for key in keys if key != attacker)

    def bonuses(
        self, attacker: str, target: str, weapon: Weapon | None = None, *, attackers: int | None = None
    ) -> Bonuses:
        """Return what the weapon, the gang, surprise and wounds add to an attack.

        The gang is all who have struck `target` this turn or `aim` to, unless the master counts the `attackers`.
        """
        striking = self.fighter(attacker)
        if attackers is None:
            gang = {each.key for each in self.fighters if each.target == target and (each.gone or each.health.can_act)}
            attackers = len(gang | {attacker})
        surprise = SURPRISE if striking.surprise else 0
        return Bonuses(weapon.modifier if weapon else 0, gang_bonus(attackers), surprise, striking.health.penalty)

    def attack(
        self,
        attacker: str,
        target: str,
        attempt: Attempt,
        weapon: Weapon | None = None,
        *,
        attackers: int | None = None,
    ) -> Attempt:
        """Return `attempt` as an attack with its `bonuses`, ready for the sweets.

        Refused if it is not `attacker`'s go.
        """
        self._require_go(attacker)
        self._require_target(attacker, target)
        added = self.bonuses(attacker, target, weapon, attackers=attackers)
        return replace(attempt, kind=Kind.ATTACK).plus(added.weapon, added.gang, added.surprise, added.wounds)

    def defence(self, defender: str, attempt: Attempt) -> Attempt:
        """Return `attempt` as a defence, with the defender's wounds. There is one for every attack received."""
        return self.fighter(defender).health.apply(replace(attempt, kind=Kind.DEFEND))

    def bid(self, bids: Mapping[str, Action | int]) -> "Fight":
        """Reveal all the bids together: each eaten through `Fighter.bidding`, or the number of sweets it took."""
        if not self.may_bid:
            raise Refusal("no_bid_now")
        fight = replace(self, bids_made=True, precedence=())
        for key, bid in bids.items():
            self.fighter(key).health.require_conscious()
            sweets = bid.eaten if isinstance(bid, Action) else check_whole(bid, "eat", least=0)
            fight = fight._with(replace(self.fighter(key), bid=sweets))
        return fight

    def settle(self, *keys: str) -> "Fight":
        """For this turn, put these fighters, in this order, ahead of those they are tied with."""
        chosen = [self.fighter(key).key for key in keys]
        return replace(self, precedence=tuple(dict.fromkeys([*chosen, *self.precedence])))

    def aim(self, attacker: str, target: str) -> "Fight":
        """Name a target ahead of one's go, so that the first of a gang gets the same bonus as the last."""
        aiming = self.fighter(attacker)
        aiming.health.require_conscious()
        if aiming.gone:
            raise Refusal("not_your_turn")
        self._require_target(attacker, target)
        return self._with(replace(aiming, target=target))

    def strike(self, attacker: str, target: str, blow: Blow) -> "Fight":
        """Spend `attacker`'s go on `blow`, hit or miss."""
        self._require_go(attacker)
        self._require_target(attacker, target)
        return self._went(attacker, target).with_health(target, self.fighter(target).health.hurt(blow.damage))

    def pass_turn(self, key: str) -> "Fight":
        """Give up this turn's attack. A fighter need not wait for their go to say so."""
        if self.fighter(key).gone:
            raise Refusal("not_your_turn")
        return self._went(key, None)

    def join(self, fighter: Fighter) -> "Fight":
        """Add a fighter, who has a go this turn only if it has not begun."""
        return replace(self, fighters=(*self.fighters, replace(fighter, gone=self.begun)))

    def leave(self, key: str) -> "Fight":
        """Remove a fighter who flees or is carried off. Whether that is possible is for the master to say."""
        leaving = self.fighter(key)
        return replace(self, fighters=tuple(each for each in self.fighters if each is not leaving))

    def with_health(self, key: str, health: Health) -> "Fight":
        """Set a fighter's health, for healing and for the master's corrections."""
        return self._with(replace(self.fighter(key), health=health))

    def next_turn(self) -> "Fight":
        """Start the next turn, with no bids, targets or settled ties. Anyone who had not gone loses that go."""
        rested = (replace(each, bid=0, target=None, gone=False) for each in self.fighters)
        return Fight(tuple(rested), turn=self.turn + 1)

    def _with(self, changed: Fighter) -> "Fight":
        return replace(self, fighters=tuple(changed if each.key == changed.key else each for each in self.fighters))

    def _went(self, key: str, target: str | None) -> "Fight":
        return replace(self._with(replace(self.fighter(key), target=target, gone=True, surprise=False)), begun=True)

    def _require_go(self, key: str) -> None:
        self.fighter(key).health.require_conscious()
        if key not in self.up:
            raise Refusal("not_your_turn")
        if len(self.up) > 1:
            raise Refusal("tie_unsettled")

    def _require_target(self, attacker: str, target: str) -> None:
        if self.fighter(target).key not in self.targets(attacker):
            raise Refusal("not_a_target")
