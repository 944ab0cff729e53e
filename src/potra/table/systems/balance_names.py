"""The names that each game's own balances go by, which no counter may take."""

from potra.formats import labels
from potra.names import fold

_HIT_POINTS = ("hit points", "hp", "puntos de vida", "puntos de golpe", "pv", "pvs", "vida")
_LUCK_SWEETS = ("luck sweets", "luck sweet", "gominolas de la suerte", "gominolas de suerte", "gominola de la suerte")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


_NAMES = {
    "fanhunter": frozenset(map(_letters, labels.POOL)),
    "gominolas": frozenset(map(_letters, (*labels.BAG, "gominola", "sweet", *_HIT_POINTS, *_LUCK_SWEETS))),
}


def names_a_balance(system: str, name: str) -> bool:
    """Whether it is a balance's name in English or Spanish, whatever its case, accents, spacing and punctuation."""
    return _letters(name) in _NAMES[system]
