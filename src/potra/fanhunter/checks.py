"""Checks against a difficulty (F5 to F11)."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType

from potra.dice import SYSTEM
from potra.errors import BadInput, TooLarge
from potra.fanhunter.attempts import UNADJUSTED, Adjustments, Roll, roll
from potra.fanhunter.throws import Faces
from potra.limits import MAX_DIFFICULTY, check_whole
from potra.names import closest, fold

DIFFICULTIES: Mapping[str, int] = MappingProxyType(
    {"Chupao": 4, "Fácil": 8, "Normal": 12, "Chungo": 18, "Muy chungo": 26, "Estúpido": 36}
)

_BY_FOLD = {fold(name): value for name, value in DIFFICULTIES.items()}


class Outcome(StrEnum):
    """The result of a check."""

    SUCCESS = "success"
    FAILURE = "failure"
    AUTOMATIC_FAILURE = "automatic_failure"


@dataclass(frozen=True, slots=True)
class Check(Roll):
    """A roll and the difficulty that it had to reach."""

    difficulty: int

    @property
    def outcome(self) -> Outcome:
        """Return whether the check succeeded, failed or failed automatically."""
        total = self.total
        if total is None or self.fails_automatically:
            return Outcome.AUTOMATIC_FAILURE
        return Outcome.SUCCESS if total >= self.difficulty else Outcome.FAILURE


def check(
    level: int,
    difficulty: int | str,
    *,
    luck: int = 0,
    pool: int | None = None,
    adjustments: Adjustments = UNADJUSTED,
    faces: Faces = SYSTEM,
) -> Check:
    """Referee a check. A trait that the character lacks is level 0. With no `pool`, any `luck` is taken on trust."""
    target = difficulty_number(difficulty, adjustments)
    rolled = roll(level, luck, pool, adjustments, faces)
    return Check(level, adjustments, rolled.throw, rolled.luck_spent, rolled.luck_left, target)


def difficulty_named(name: str) -> int:
    """Return the number for one of the six names, whatever its case, accents and spacing, or for digits."""
    folded = fold(name.replace("_", " "))
    if folded in _BY_FOLD:
        return _BY_FOLD[folded]
    digits = name.strip()
    if digits.isascii() and digits.isdigit():
        if len(digits.lstrip("0")) > 9:
            raise TooLarge("difficulty_too_large", limit=MAX_DIFFICULTY)
        return int(digits.lstrip("0") or 0)
    raise BadInput("unknown_difficulty", name=name[:40], hint=closest(name[:40], DIFFICULTIES))


def difficulty_number(difficulty: int | str, adjustments: Adjustments = UNADJUSTED) -> int:
    """Return the difficulty as a number, within the limits."""
    number = difficulty_named(difficulty) if isinstance(difficulty, str) else difficulty
    if isinstance(number, int) and number * adjustments.divide_total > MAX_DIFFICULTY:
        raise TooLarge("difficulty_too_large", limit=MAX_DIFFICULTY)
    return check_whole(number, "difficulty", least=1)
