"""How dice are thrown and counted. Fanhunter's checks and `NdFH` both take F1 to F3 from here."""

from potra.dice.source import Source

Throws = tuple[int, ...]
"""Every throw of one die, in order: `(6, 6, 3)`."""


def throw_dice(count: int, sides: int, source: Source, *, explode: bool) -> tuple[Throws, ...]:
    """Throw `count` dice. With `explode`, one that shows its highest face goes again at once, with no limit (F1)."""
    face = source.face
    dice: list[Throws] = []
    for _ in range(count):
        first = face(sides)
        if explode and first == sides:
            throws = [first]
            while throws[-1] == sides:
                throws.append(face(sides))
            dice.append(tuple(throws))
        else:
            dice.append((first,))
    return tuple(dice)


def fanhunter_value(throws: Throws) -> int:
    """Return what a Fanhunter die adds. A 1 adds nothing, but the sixes before it stay (F2, F3)."""
    return sum(throws) - (throws[-1] == 1)
