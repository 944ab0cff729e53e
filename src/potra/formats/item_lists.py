"""Reading the items that a story lists, such as `Ganzúas +1; Revólver +2/x3: le quedan dos balas`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from potra.formats.story import Readers, Story, Topic, about
from potra.names import fold

LONGEST_NAME = 60  # anything longer is prose, and goes in the description
_LONGEST_LIST = 2_000  # that is split at its commas

_BULLET = re.compile(r"^(?:[-–—•*·]|[0-9]{1,2}[.)]) +")
_NUMBERS = re.compile(
    r"""(?<![\w+/])(?:
        (?P<modifier>[-+−][0-9]{1,3})(?:\ ?[/,]?\ ?[x×]\ ?(?P<multiplier>[1-9][0-9]{0,2}))?
        | (?P<plain>[0-9]{1,3})\ ?/\ ?[x×]\ ?(?P<times>[1-9][0-9]{0,2})
    )(?![\w%]|[.,\ ][0-9])""",
    re.X | re.I,
)
_BEFORE_DESCRIPTION = re.compile(r": | [-–—] | ?\(|(?<=\w{4})[.!?] |, ")
# What follows a comma and starts like this says more of the same thing.
_GOES_ON = re.compile(
    r"(?:que|pero|con|sin|para|por|porque|aunque|de|del|en|ya|muy|aún|todavía|cuy[oa]s?|donde|regalo|recuerdo"
    r"|which|that|but|with|without|for|from|in|still|very|whose|though|\w+[ai]d[oa]s? (?:por|a las?)|\w+ed (?:by|at))\b"
    r"|[-+−]?[0-9]+ ?(?:/|$)|[x×][0-9]",
    re.I,
)
_LEADING_AND = re.compile(r"^(?:y|e|and) ")
# The end of “Pañuelo, anillo y mapa”. Past one word, the “y” may be part of a name, as in “foto de Ana y Luis”.
_LAST_TWO = re.compile(r"((?:(?:un|una|el|la|a|an|the) )?\w+(?: [-+−][0-9/x×]+)?) (?:y|e|and) (.+)", re.I)
_NOTHING = {"nada", "ninguno", "ninguna", "no", "sinobjetos", "none", "nothing", "n/a"}


@dataclass(frozen=True, slots=True)
class ListedItem:
    """An item as a list gives it. With a `multiplier` it is a weapon."""

    name: str
    description: str = ""
    modifier: int = 0
    multiplier: int | None = None


def items_in(story: Story) -> list[ListedItem]:
    """Return the items that a character starts with. A list that only the masters read gives none."""
    lists = (each.text for each in about(story, Topic.ITEMS) if each.readers is not Readers.MASTERS)
    return [item for text in lists for item in read_items(text)]


def read_items(text: str) -> Iterator[ListedItem]:
    """Yield an item for each line of a list, or for each part of a line between semicolons or commas.

    `+1` makes a modifier, and `+2/x3` a weapon. What follows a colon or a dash, or is in brackets, describes it.
    """
    lines = [line for each in text.splitlines() if (line := _BULLET.sub("", " ".join(each.split())))]
    # A line such as “You carry:” only introduces the rest.
    lines = [each for each in lines if not each.endswith(":")]
    for line in lines:
        for part in _between_semicolons(line):
            for piece in _between_commas(part) if len(lines) == 1 and len(part) <= _LONGEST_LIST else [part]:
                if any(map(str.isalnum, piece)) and fold(piece).rstrip(".") not in _NOTHING:
                    yield _item(piece)


def _split(text: str, separator: str) -> list[str]:
    """Split a text at a separator, except inside brackets or quotes."""
    pieces, depth = [""], 0
    for token in re.split(f"([()«»“”]|{separator})", text):
        depth = max(depth + (token in ("(", "«", "“")) - (token in (")", "»", "”")), 0)
        if token == separator and not depth:
            pieces.append("")
        else:
            pieces[-1] += token
    return [each.strip() for each in pieces if each.strip()]


def _between_semicolons(line: str) -> list[str]:
    """Split a line, but leave a semicolon in a description that goes on in small letters and names nothing."""
    found: list[str] = []
    for piece in _split(line, ";"):
        if found and ": " in found[-1] and piece[0].islower() and ": " not in piece and not _NUMBERS.search(piece):
            found[-1] += f"; {piece}"
        else:
            found.append(piece)
    return found


def _between_commas(part: str) -> list[str]:
    """Split a short list, and leave prose and descriptions whole."""
    found: list[str] = []
    for piece in _split(part, ", "):
        if found and (_GOES_ON.match(piece) or re.search(": | [-–—] ", found[-1])):
            found[-1] += f", {piece}"
        else:
            found.append(_LEADING_AND.sub("", piece))
    if len(found) > 1 and (last_two := _LAST_TWO.fullmatch(found[-1])):
        found[-1:] = last_two.groups()
    prose = any(len(_BEFORE_DESCRIPTION.split(each, 1)[0]) > LONGEST_NAME for each in found)
    return [part] if prose else found


def _item(piece: str) -> ListedItem:
    modifier, multiplier, words = 0, None, piece
    if found := _NUMBERS.search(piece):
        modifier = int((found["modifier"] or found["plain"]).replace("−", "-"))
        multiplier = int(times) if (times := found["multiplier"] or found["times"]) else None
        before, after = piece[: found.start()].rstrip(), piece[found.end() :].lstrip()
        if before.endswith(("(", "[")) and after.startswith((")", "]")):
            words = before[:-1].rstrip() + after[1:]
        elif not before or not after or after[0] in ":(-–—.,":
            words = f"{before.rstrip(' :,')} {after}".replace(" :", ":").replace(" .", ".").strip()
        elif not _BEFORE_DESCRIPTION.search(before + " "):
            # In “Ganzúas +1 a abrir puertas” the number is part of what describes it.
            words = f"{before}: {piece[found.start() :]}"
    name, description = _name_and_description(words)
    if not any(map(str.isalnum, name)):
        name, description = piece, ""
    if len(name) > LONGEST_NAME:
        name, description = name[:LONGEST_NAME].rsplit(" ", 1)[0] + "…", words
    return ListedItem(name[0].upper() + name[1:], description, modifier, multiplier)


def _name_and_description(words: str) -> tuple[str, str]:
    found = _BEFORE_DESCRIPTION.search(words)
    if not found:
        return words.rstrip(". "), ""
    rest = words[found.end() :].strip()
    if found[0].endswith("("):
        rest = rest.replace(")", "", 1)
    return words[: found.start()].strip(), rest
