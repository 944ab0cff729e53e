"""Exact odds, as fractions. However many sixes a die may show, none is cut off."""

import re
from bisect import bisect_left
from decimal import Decimal
from fractions import Fraction
from itertools import islice

from potra.errors import BadInput, TooLarge
from potra.fanhunter.attacks import AttackPlan
from potra.fanhunter.attempts import UNADJUSTED, Adjustments, luck_cost, spendable
from potra.fanhunter.checks import DIFFICULTIES, difficulty_number
from potra.fanhunter.odds_counting import (
    chance_of_matching_below,
    chances_of_beating,
    chances_of_reaching,
    mean_shortfall,
)
from potra.fanhunter.throws import check_dice_count
from potra.fanhunter.weapons import parse_damage
from potra.limits import MAX_DICE, MAX_DIFFICULTY, check_whole

__all__ = [
    "as_text",
    "at_least",
    "by_luck",
    "cheapest",
    "check",
    "contest",
    "hit",
    "mean_damage",
    "parse_target",
    "table",
]

MAX_LUCK = 100
"""Where `by_luck` stops."""

_NEVER, _ALWAYS = Fraction(0), Fraction(1)
_TARGET = r"([0-9]{0,20}[.,]?[0-9]{1,20})\s*(%?)|([0-9]{1,20})\s*/\s*([0-9]{1,20})"


def at_least(dice: int, difficulty: int | str) -> Fraction:
    """Return the chance that `dice` dice reach `difficulty`, a number from 1 or one of the six names.

    No dice never do.
    """
    return check(check_whole(dice, "dice", least=0), difficulty)


def check(level: int, difficulty: int | str, *, luck: int = 0, adjustments: Adjustments = UNADJUSTED) -> Fraction:
    """Return the chance that `potra.fanhunter.check` succeeds, given the same arguments."""
    total = _total_needed(difficulty, adjustments)
    dice = luck_cost(level, luck, None, adjustments) + adjustments.dice(level)
    return next(chances_of_reaching(dice, [total], plain=adjustments.plain))[0] if dice else _NEVER


def by_luck(
    level: int, difficulty: int | str, pool: int, *, adjustments: Adjustments = UNADJUSTED
) -> tuple[Fraction, ...]:
    """Return the chance with each amount of potra from 0 to `pool`.

    It stops at 100 potra, or sooner if the throw would pass 1,000 dice.
    """
    total = _total_needed(difficulty, adjustments)
    most = spendable(level, pool, adjustments)
    if not (dice := adjustments.dice(level)):
        return (_NEVER,) * (min(pool, MAX_LUCK) + 1)
    return tuple(
        row[0] for row in islice(chances_of_reaching(dice, [total], plain=adjustments.plain), min(most, MAX_LUCK) + 1)
    )


def cheapest(
    level: int,
    difficulty: int | str,
    pool: int | None,
    target: Fraction | float | str,
    *,
    adjustments: Adjustments = UNADJUSTED,
) -> int | None:
    """Return the least potra that gives a chance of `target` or more, or None if all that can be spent falls short.

    `target` is from 0 to 1, or text such as `90%`. With no `pool`, only the limit on dice bounds the potra.
    """
    wanted = parse_target(target) if isinstance(target, str) else _as_chance(target)
    spends = range(spendable(level, MAX_DICE if pool is None else pool, adjustments) + 1)
    # Another die never lowers a total, so the chances are in order.
    least = bisect_left(spends, wanted, key=lambda luck: check(level, difficulty, luck=luck, adjustments=adjustments))
    return least if least in spends else None


def table(max_dice: int) -> tuple[tuple[Fraction, ...], ...]:
    """Return a row for each of 1 to `max_dice` dice, with its chances against the six difficulties, easiest first."""
    check_dice_count(check_whole(max_dice, "dice", least=0))
    return tuple(islice(chances_of_reaching(1, list(DIFFICULTIES.values())), max_dice))


def contest(dice: int, rival_dice: int) -> tuple[Fraction, Fraction, Fraction]:
    """Return the chances to win, tie and lose. No dice lose to any, and none against none is a tie (F23)."""
    for each in (dice, rival_dice):
        check_dice_count(check_whole(each, "dice", least=0))
    if dice and rival_dice:
        win, tie = chances_of_beating(dice, rival_dice)
    else:
        win, tie = Fraction(dice > rival_dice), Fraction(dice == rival_dice)
    return win, tie, _ALWAYS - win - tie


def hit(plan: AttackPlan, *, luck: int = 0, dodge: int | None = None, defence: int | None = None) -> Fraction:
    """Return the chance that `potra.fanhunter.attack` hits, given the same arguments.

    Against a dodge that is yet to be thrown, the attack's total cannot be divided.
    """
    adjustments = plan.adjustments
    dice = luck_cost(plan.level, luck, None, adjustments) + adjustments.dice(plan.level)
    rival = 0 if dodge is None else luck_cost(plan.defence_level, dodge, None, UNADJUSTED) + plan.defence_level
    if defence is not None or not (dice and rival):
        return check(plan.level, max(plan.difficulty, defence or 0), luck=luck, adjustments=adjustments)
    if adjustments.divide_total > 1:
        raise BadInput("divided_against_dodge")
    if adjustments.plain:
        # Plain dice have a highest total, so the sum is finite.
        matching = chance_of_matching_below(dice, rival, 6 * dice + 1, plain=True)
    else:
        matching = sum(chances_of_beating(dice, rival), _NEVER)
    return matching - chance_of_matching_below(dice, rival, plan.difficulty, plain=adjustments.plain)


def mean_damage(plan: AttackPlan) -> Fraction:
    """Return the mean damage of a hit, after armour. Times the chance to `hit`, it is that of an attack."""
    dice, sides, points = parse_damage(plan.damage)
    exploding = plan.exploding and sides == 6
    absorbed = plan.armour - plan.bonus - points
    mean = dice * (Fraction(4) if exploding else Fraction(sides + 1, 2)) - absorbed
    if absorbed <= 0:
        return mean
    if exploding and absorbed > MAX_DIFFICULTY:
        raise TooLarge("number_too_large", what="armour", limit=MAX_DIFFICULTY)
    # Damage is never below 0, so what would have been is given back.
    return mean + mean_shortfall(dice, sides, absorbed, exploding=exploding)


def as_text(chance: Fraction) -> str:
    """Return a chance as JSON carries it: `25/54`, `0` or `1`. Unlike `str`, it works past Python's limit on digits."""
    above, below = (f"{Decimal(number):f}" for number in chance.as_integer_ratio())
    return above if below == "1" else f"{above}/{below}"


def parse_target(text: str) -> Fraction:
    """Read `90%`, `99,5 %`, `0.9` or `9/10`. A bare number above 1 is a percentage."""
    found = re.fullmatch(_TARGET, text.strip())
    chance = None
    if found and found[1]:
        number = Fraction(found[1].replace(",", "."))
        chance = number / 100 if found[2] or number > 1 else number
    elif found and int(found[4]):
        chance = Fraction(int(found[3]), int(found[4]))
    if chance is None or chance > 1:
        raise BadInput("not_a_chance", value=text[:40])
    return chance


def _as_chance(target: Fraction | float) -> Fraction:
    if not 0 <= target <= 1:
        raise BadInput("not_a_chance", value=str(target)[:40])
    # The float 0.9 is a shade over nine tenths, and whoever wrote it meant nine tenths.
    return Fraction(str(target)) if isinstance(target, float) else Fraction(target)


def _total_needed(difficulty: int | str, adjustments: Adjustments) -> int:
    """Return the undivided total that reaches the difficulty once it is divided and rounded down (F9)."""
    return difficulty_number(difficulty, adjustments) * adjustments.divide_total
