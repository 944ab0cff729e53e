"""Matching and sorting names as Spanish speakers type them."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby, islice

from potra.errors import BadInput
from potra.limits import MAX_ACCENTS

_WIDE_ACCENTS = "\uff9e\uff9f"  # Unicode calls them letters, but they decompose into accents
_RUN_OF_SIGNS = re.compile(rf"(?<![\W{_WIDE_ACCENTS}])[\W{_WIDE_ACCENTS}]{{{MAX_ACCENTS + 1},}}")


def without_piled_accents(text: str) -> str:
    """Return `text` with at most `MAX_ACCENTS` on a letter. Normalising takes quadratic time over a longer pile."""
    return text if len(text) <= MAX_ACCENTS or text.isascii() else _RUN_OF_SIGNS.sub(_limit_accents, text)


def _limit_accents(run: re.Match[str]) -> str:
    if run[0].isascii():
        return run[0]
    groups = groupby(run[0], lambda sign: unicodedata.category(sign)[0] == "M" or sign in _WIDE_ACCENTS)
    return "".join("".join(islice(signs, MAX_ACCENTS if accents else None)) for accents, signs in groups)


def fold(name: str) -> str:
    """Return `name` without case, accents or spaces. Names that fold alike are the same name."""
    if name.isascii():
        return "".join(name.lower().split())
    letters = unicodedata.normalize("NFKD", without_piled_accents(name)).casefold()
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) not in ("Mn", "Cf"))


def check_distinct_traits(names: Iterable[str]) -> None:
    """Raise `BadInput` if two of a sheet's trait `names` are the same name."""
    earlier = set()
    for name in names:
        if (folded := fold(name)) in earlier:
            raise BadInput("trait_twice", name=name)
        earlier.add(folded)


def closest(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that `name` is most likely a misspelling or the beginning of, or None."""
    from difflib import get_close_matches  # only a miss pays for the import

    wanted = fold(name)
    folded = {fold(each): each for each in known}
    near = get_close_matches(wanted, folded, n=1, cutoff=0.72)
    near = near or [each for each in folded if len(wanted) >= 3 and each.startswith(wanted)]
    return folded[near[0]] if near else None


def alphabetical(name: str) -> str:
    """Return a sort key for Spanish: accents and case do not count, and ñ comes after n."""
    words = unicodedata.normalize("NFC", without_piled_accents(name)).casefold().replace("ñ", "n\U0010ffff").split()
    return " ".join(map(fold, words)).lstrip("¿¡«\"'“(")
