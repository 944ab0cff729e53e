"""Throwing dice: sixes go again and ones count nothing (F1 to F4)."""

from collections.abc import Sequence
from dataclasses import dataclass

from potra.dice import SYSTEM, Source
from potra.dice.throwing import fanhunter_value, throw_dice
from potra.errors import BadFaces, TooLarge
from potra.limits import MAX_DICE, check_whole

Die = tuple[int, ...]
"""Every throw of one die, in order: `(6, 6, 3)`."""

Faces = Source | Sequence[int | Sequence[int]] | str
"""Something to throw with, or what was thrown on a real table, die by die: `[[6, 3], 5, 2]` or `"6+3,5,2"`."""

_FACES = {str(face): face for face in range(1, 7)}


@dataclass(frozen=True, slots=True)
class Throw:
    """Dice as they fell. With `plain` dice every face counts once (F4)."""

    dice: tuple[Die, ...]
    plain: bool = False

    @property
    def values(self) -> tuple[int, ...]:
        """Return what each die adds. A 1 adds nothing, but the sixes before it stay (F2, F3)."""
        if self.plain:
            return tuple(die[0] for die in self.dice)
        return tuple(map(fanhunter_value, self.dice))

    @property
    def total(self) -> int:
        """Return the sum of what the dice add."""
        return sum(self.values)


def throw(count: int, faces: Faces = SYSTEM, *, plain: bool = False) -> Throw:
    """Throw `count` dice. Faces from a real table must be exactly that throw, or it is `BadFaces`."""
    check_dice_count(check_whole(count, "dice", least=0))
    if isinstance(faces, Sequence):
        return Throw(_checked_dice(count, parse_faces(faces) if isinstance(faces, str) else faces, plain), plain)
    if not hasattr(faces, "face"):
        raise BadFaces("not_a_d6_face", face=str(faces)[:20])
    return Throw(throw_dice(count, 6, faces, explode=not plain), plain)


def check_dice_count(count: int) -> int:
    """Return `count`, or raise `TooLarge` if one throw cannot have so many dice."""
    if count > MAX_DICE:
        raise TooLarge("too_many_dice", dice=count, limit=MAX_DICE)
    return count


def parse_faces(text: str) -> tuple[Die, ...]:
    """Parse faces such as `6+6+3,1,4`: commas separate the dice, and `+` joins the throws of one die."""
    if not text.strip():
        return ()
    check_dice_count(text.count(",") + 1)
    return tuple(tuple(_face(each.strip()) for each in die.split("+")) for die in text.split(","))


def _face(text: str) -> int:
    if text not in _FACES:
        raise BadFaces("not_a_d6_face", face=text[:20])
    return _FACES[text]


def _checked_dice(count: int, faces: Sequence[int | Sequence[int]], plain: bool) -> tuple[Die, ...]:
    """Return the dice from a real table, or raise `BadFaces` if they cannot be this throw."""
    dice = tuple(tuple(die) if isinstance(die, Sequence) else (die,) for die in faces)
    for position, die in enumerate(dice, 1):
        for face in die or ("",):
            if type(face) is not int or not 1 <= face <= 6:
                raise BadFaces("not_a_d6_face", face=str(face)[:20])
        if plain and len(die) > 1:
            raise BadFaces("plain_thrown_again", die=position)
        if any(face != 6 for face in die[:-1]):
            raise BadFaces("thrown_again_without_six", die=position)
        if die[-1] == 6 and not plain:
            raise BadFaces("six_not_thrown_again", die=position)
    if len(dice) != count:
        raise BadFaces("wrong_dice_count", given=len(dice), needed=count)
    return dice
