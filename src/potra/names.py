"""Matching and sorting names as Spanish speakers type them."""

import unicodedata
from collections.abc import Iterable


def fold(name: str) -> str:
    """What is left of a name without case, accents or spaces. Equal folds are the same name."""
    if name.isascii():
        return "".join(name.lower().split())
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) not in ("Mn", "Cf"))


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` most likely meant, if any is near: a slip of the finger, or its beginning."""
    from difflib import get_close_matches  # only a miss pays for the import

    wanted = fold(name)
    folded = {fold(each): each for each in known}
    near = get_close_matches(wanted, folded, n=1, cutoff=0.72)
    near = near or [each for each in folded if len(wanted) >= 3 and each.startswith(wanted)]
    return folded[near[0]] if near else None


def alphabetical(name: str) -> str:
    """A sort key for Spanish: accents and case do not count, and ñ comes after n."""
    words = unicodedata.normalize("NFC", name).casefold().replace("ñ", "n\U0010ffff").split()
    return " ".join(map(fold, words)).lstrip("¿¡«\"'“(")
