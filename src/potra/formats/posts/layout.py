"""Finding the lines that are headings, and in a page those that are lists and tables.

A line that is in doubt stays as it was typed, which still reads well: dialogue must never become a list.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

MAX_LIST_DEPTH = 4

# "# 1 de la lista" is a number, as "#1" and "#hashtag" are not headings either.
_HEADING = re.compile(r" {0,3}(?!# \d{1,9} [a-záéíóú])(#{1,6})[ \t]+(?=[^\s#])")
_FORUM_HEADING = re.compile(r"\s*+\[h([1-6])\]\s*+(.+)\[/h\1\]", re.IGNORECASE)
_ITEM = re.compile(r"(?P<indent>\s*+)(?:(?:(?P<bullet>[-*+•])|(?P<number>[0-9]{1,3})[.)])\s++|\[\*\]\s*+)(?=\S)")
_FORUM_LIST = re.compile(r"\s*+\[/?list(?:=\w)?\]", re.IGNORECASE)
# A sentence, a question, or the narrator's aside: "- Hola -dijo".
_SPEECH = re.compile(r"[¿¡]|[.?!…][*_»”\"]{0,4}$|\s[-–—]\w|[.?!…,][-–—]")
_RULE = re.compile(r"[\s|:+]*+-[-\s|:+]*+")
_BAR = re.compile(r"(?<![|\\])\|(?!\|)")  # two together are a spoiler's


@dataclass(frozen=True, eq=False)
class Box:
    """An element that holds words in place of a paragraph. Parts that share a box share the element."""

    tag: str


class Part(NamedTuple):
    """A line, or one cell of it, with the boxes that it is in from the outside in."""

    text: str
    boxes: tuple[Box, ...] = ()


def lay_out(lines: Sequence[str], *, page: bool) -> list[list[Part]]:
    """Return the parts of each line. One that only gives shape, such as the rule under a table's head, has none."""
    found = dict(_headings(lines))
    if page:
        found |= _tables(["" if place in found else line for place, line in enumerate(lines)])
        found |= _lists(["¶" if place in found else line for place, line in enumerate(lines)])
    return [found[place] if place in found else [Part(line)] for place, line in enumerate(lines)]


def _headings(lines: Sequence[str]) -> Iterator[tuple[int, list[Part]]]:
    """Yield the headings. Whatever marks were used, the largest is `h2`, under the page's own title."""
    found = {}
    for place, line in enumerate(lines):
        if marked := _HEADING.match(line):
            words = line[marked.end() :]
            found[place] = len(marked[1]), words.rstrip("#").rstrip() if words.rstrip("#").endswith(" ") else words
        elif tagged := _FORUM_HEADING.fullmatch(line):
            found[place] = int(tagged[1]), tagged[2].rstrip()
    sizes = sorted({size for size, _words in found.values()})
    for place, (size, words) in found.items():
        yield place, [Part(words, (Box(f"h{min(sizes.index(size) + 2, 4)}"),))]


def _tables(lines: Sequence[str]) -> Iterator[tuple[int, list[Part]]]:
    """Yield the rows of tables: lines parted by bars, or by tabs as they are pasted from a spreadsheet."""
    for separator, run in groupby(range(len(lines)), lambda place: _separator(lines[place])):
        places = list(run)
        ruled = {place for place in places if separator == "|" and _RULE.fullmatch(lines[place])}
        barred = all(lines[place].lstrip().startswith("|") for place in places)
        if separator and len(places) > max(len(ruled), 1) and (separator == "\t" or barred or ruled):
            table, cell = (Box("table"), Box("tbody")), "th"
            for place in places:
                row = (*table, Box("tr"))
                cells = [] if place in ruled else _cells(lines[place], separator)
                # An empty corner heads nothing.
                yield place, [Part(each, (*row, Box(cell if each else "td"))) for each in cells]
                cell = "td" if cells else cell


def _separator(line: str) -> str:
    if _BAR.search(line):
        return "|"
    # A tab that only indents, or that follows a bullet or a dash, parts nothing.
    item = _ITEM.match(line)
    return "\t" if "\t" in line[item.end() if item else 0 :].lstrip().lstrip("—–").lstrip() else ""


def _cells(line: str, separator: str) -> list[str]:
    if separator == "\t":
        return [each.strip() for each in line.split("\t")]
    cells = _BAR.split(line.strip())
    return [each.strip() for each in cells[not cells[0] : None if cells[-1] else -1]]


def _lists(lines: Sequence[str]) -> Iterator[tuple[int, list[Part]]]:
    """Yield the items of lists. A list goes on over a blank line only if it is numbered."""
    run: dict[int, re.Match[str]] = {}
    for place, line in enumerate([*lines, "¶"]):
        item = _ITEM.match(line)
        # "* suspira *" is an action, and "* * *" a break.
        if item and not (item["bullet"] in ("*", "-") and line.endswith(f" {item['bullet']}")):
            run[place] = item
            continue
        following = None if line or place + 1 >= len(lines) else _ITEM.match(lines[place + 1])
        if not (following and int(following["number"] or 0) > 1):
            yield from _items(run) if _is_list(list(run.values())) else ()
            run = {}
        if _FORUM_LIST.fullmatch(line):
            yield place, []


def _is_list(items: list[re.Match[str]]) -> bool:
    outer = [each for each in items if len(each["indent"]) <= len(items[0]["indent"])]
    hyphens = [each.string[each.end() :] for each in outer if each["bullet"] == "-"]
    numbers = [int(each["number"]) for each in outer if each["number"]]
    counted = numbers in (list(range(1, len(numbers) + 1)), [1] * len(numbers))
    alone = len(items) == 1 and bool(hyphens or numbers)
    return counted and not alone and not any(map(_SPEECH.search, hyphens))


def _items(run: dict[int, re.Match[str]]) -> Iterator[tuple[int, list[Part]]]:
    levels: list[tuple[int, Box, Box]] = []  # each open list's indent, its box and that of its last item
    for place, item in run.items():
        indent, tag = len(item["indent"].expandtabs(4)), "ol" if item["number"] else "ul"
        while len(levels) > 1 and indent < levels[-1][0]:
            levels.pop()
        box = Box(tag)
        if levels and (indent < levels[-1][0] + 2 or len(levels) == MAX_LIST_DEPTH):
            indent, same, _item = levels.pop()
            box = same if same.tag == tag else box
        levels.append((indent, box, Box("li")))
        yield place, [Part(item.string[item.end() :], tuple(each for level in levels for each in level[1:]))]
