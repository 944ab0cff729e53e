"""A roster's story columns: which they are, who reads each, and the headers that say so in an export."""

import re
from collections.abc import Iterable
from itertools import count

from potra.formats.roster.escaping import unescape_cell
from potra.formats.story import Readers
from potra.limits import MAX_NAME
from potra.names import fold
from potra.wording.catalogue import pgettext

# An export says who reads any column that its header alone would not place: `Miedos [historia: jugador]`.
_TAGGED = re.compile(r"(.+?) ?[\[(](?:historia|story) ?: ?(\w+)[\])]", re.I)
_TAGS = {
    **dict.fromkeys(("todos", "publica", "publico", "everyone", "public"), Readers.PUBLIC),
    **dict.fromkeys(("jugador", "jugadora", "player"), Readers.PLAYER),
    **dict.fromkeys(("master", "masters", "masteres"), Readers.MASTERS),
}


def split_tag(header: str) -> tuple[str, Readers | None]:
    """Return a header without the tag that says who reads it, and those readers if it has one."""
    text = " ".join(unescape_cell(header[: 3 * MAX_NAME]).split())
    found = _TAGGED.fullmatch(text)
    readers = _TAGS.get(fold(found[2])) if found else None
    return (found[1] if found and readers else text)[:MAX_NAME].rstrip(), readers


def with_tag(header: str, readers: Readers) -> str:
    """Return a header with the tag that says who reads it, in the current language."""
    return {
        Readers.PUBLIC: pgettext("in a roster", "{header} [story: everyone]"),
        Readers.PLAYER: pgettext("in a roster", "{header} [story: player]"),
        Readers.MASTERS: pgettext("in a roster", "{header} [story: masters]"),
    }[readers].format(header=header)


def distinct(headers: Iterable[str]) -> list[str]:
    """Return the headers with any repeated one numbered, as `Secreto 2`, so that no text takes another's place."""
    typed = list(headers)
    reserved, found = set(map(fold, typed)), dict[str, str]()
    for header in typed:
        if fold(header) in found:
            numbered = (f"{header[: MAX_NAME - 4]} {number}" for number in count(2))
            header = next(each for each in numbered if fold(each) not in reserved)
            reserved.add(fold(header))
        found[fold(header)] = header
    return list(found.values())
