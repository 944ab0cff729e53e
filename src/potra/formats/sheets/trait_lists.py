"""Parsing names with levels, however people separate them: `Sigilo (2), Conducir 4x4: 3  Pelea* 1`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

_NUMBER = r"(?:[0-9]{1,3}(?:\.[0-9]{3}){1,4}(?![0-9])|[0-9]++)"
_UNIT = r"\ ?(?:d6|d|dados?|dice|die|puntos?|pts?|points?|gominolas?|sweets?)\b(?![-\ :=.\t(]{0,40}+[0-9]|\ de\ )"
_ARROW = r"""
    \ ? (?: [-=–—]{0,3}>{1,3} | [\u2192-\u21ff\u2794-\u27bf\u27f5-\u27ff\u2b00-\u2b0d\u2b95↑»►▶]\ufe0f? ) \ ?
  | ,?\ (?: a | to | ahora | now | (?:sube|subid[oa]|pasa|baja)\ a | (?:raised|up)\ to ) [ ]
"""
_VALUE = rf"""
    (?P<earlier> (?: [12]?[0-9]\*? (?:{_ARROW}) (?=[0-9]) ){{1,9}} )?
    (?: (?: (?P<bonus>[-+−][0-9]++|[0-9]++(?=\ ?/)) \ ?[/,]?\ ? )? [x×](?(bonus)\ ?)(?P<multiplier>[0-9]++)
      | (?:(?:nivel|nvl?|lvl|level)\.?\ ?)? (?P<number>(?:[-−+]|(?<=\ )\+\ )?{_NUMBER})
        (?: (?:\ ?/\ ?|\ (?:de|of|sobre)\ ) (?P<out_of>{_NUMBER}) )? (?:{_UNIT})?
    ) (?![\w%€]|[.,:/-][0-9])
"""
_BRACKETED_VALUE = re.compile(rf". \ ? {_VALUE} \ ?(?P<star>\*)?\ ? .", re.X | re.I)
_TOKEN = re.compile(
    rf"""(?P<value>{_VALUE})
       | (?P<group> \([^()]{{0,300}}+\) | \[[^\[\]]{{0,300}}+\] | \{{[^{{}}]{{0,300}}+\}} )
       | (?P<word> [^\W_] (?: [^\s,;|:=*()\[\]{{}}…·•._–—→+] | [.*_](?=[^\W\d_]) | (?<=[0-9])[.,:](?=[0-9]) )*+ )
       | (?P<link> [:=\t…→>_–—-]++ | [.·]{{2,}}+ | (?:\.\ ){{2,}}+\.? )
       | (?P<comma> [,;|·•] )
       | (?P<star> \* )
       | (?P<sign> \S )""",
    re.X | re.I,
)
_GLUED = re.compile(r"(?<![\w-])([^\W\d_]{3,15})-?([0-9]{1,2})\b")
_CONJUNCTIONS = {"y", "e", "and"}
_LOOK_AHEAD = 10  # tokens
_PREFIX_LENGTH = 64  # characters


@dataclass(frozen=True, slots=True)
class ListItem:
    """A name and its numbers, as typed. `text` is all of it, and `remark` whatever was said after the level.

    `linked` is whether something like a colon or brackets ties the level to the name. `runs_on` is whether words
    follow it with no break, as they do in a sentence. `raised` is whether earlier levels lead to it, as in `2 -> 3`.
    """

    name: str
    number: str
    text: str
    out_of: str | None = None
    multiplier: str | None = None
    marked: bool = False
    linked: bool = False
    remark: str = ""
    runs_on: bool = False
    raised: bool = False

    @property
    def signed(self) -> bool:
        """Return whether the number was typed with a plus or a minus."""
        return self.number[0] in "+-−"


class ParsedList(NamedTuple):
    """The items in one line, and the pieces of it that are none."""

    items: list[ListItem]
    unread: list[str]


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    value: re.Match[str] | None


def parse_list(text: str, is_label: Callable[[str], object] = lambda name: False) -> ParsedList:
    """Parse one line into items and unread pieces. A name that `is_label` ends at its first number."""
    parsed = ParsedList([], [])
    for piece in _Parser(text, is_label).pieces():
        if isinstance(piece, ListItem):
            parsed.items.append(piece)
        else:
            parsed.unread.append(piece)
    return parsed


def first_item(text: str, is_label: Callable[[str], object] = lambda name: False) -> ListItem | None:
    """Return the item that `text` opens with, or None."""
    piece = next(_Parser(text[:_PREFIX_LENGTH], is_label).pieces(), None)
    return piece if isinstance(piece, ListItem) else None


def starts_with_level(text: str) -> bool:
    """Return whether `text` opens with a number that counts nothing else, unlike `2 latas`."""
    item = first_item("A: " + text[:_PREFIX_LENGTH]) if text else None
    return item is not None and item.name == "A" and not item.runs_on


def _token(found: re.Match[str]) -> _Token:
    kind, text = found.lastgroup or "", found[0]
    value = found if kind == "value" else _BRACKETED_VALUE.fullmatch(text) if kind == "group" else None
    return _Token("value" if value else "star" if text == "(*)" else kind, text, found.start(), found.end(), value)


class _Parser:
    def __init__(self, text: str, is_label: Callable[[str], object]) -> None:
        text = _GLUED.sub(lambda found: f"{found[1]} {found[2]}" if is_label(found[1]) else found[0], text)
        self.text = text
        self.is_label = is_label
        self.tokens = [_token(found) for found in _TOKEN.finditer(text)]
        self.tokens.append(_Token("end", "", len(text), len(text), None))

    def pieces(self) -> Iterator[ListItem | str]:
        at = 0
        while (first := self.tokens[at]).kind != "end":
            joins = first.text in _CONJUNCTIONS and at > 0
            if joins or first.kind in ("comma", "link", "star") or first.text in (".", "/", "&", "+"):
                at += 1
                continue
            stop = self._end_of_name(at)
            if self.tokens[stop].kind == "value":
                item, at = self._item(at, stop)
                yield item
            else:
                yield self.text[first.start : self.tokens[stop].start].strip()
                at = stop

    def _end_of_name(self, first: int) -> int:
        """Return the index of the level's token, or of where the piece ends without one."""
        at = first + 1
        while (token := self.tokens[at]).kind != "end":
            if token.kind == "value" and self._is_level(first, at):
                break
            if token.kind == "comma" and not self._comma_in_name(first, at):
                break
            at += 1
        return at

    def _comma_in_name(self, first: int, at: int) -> bool:
        """Return whether the comma is part of a name, as in `Saltar, trepar y nadar 2`."""
        start, following = self.tokens[first].text, self.tokens[at + 1].text
        goes_on = self.tokens[at].text == "," and start.istitle() and following.islower()
        return goes_on and not self.is_label(following) and not self.is_label(start)

    def _is_level(self, first: int, at: int) -> bool:
        """Return whether the number is a level. It is part of the name in `Fórmula 1: 3` and `Área 51 y ovnis 2`."""
        token = self.tokens[at]
        ahead = self.tokens[at + 1 : at + _LOOK_AHEAD]
        if self.tokens[at - 1].kind == "link" and self.tokens[at - 1].text not in ("-", "–"):
            return True
        if at - first < _LOOK_AHEAD and self.is_label(self._name(first, at)):
            return True
        following = next((each for each in ahead if each.kind not in ("link", "group", "star")), ahead[-1])
        if following.kind == "value":
            # In `Sigilo 2 (3)` the level is the first; in `Cine de los 80 (2)` it is not.
            return not following.text[0].isalnum() and following.text[0] in "([" and len(token.text) == 1
        long = token.text.isdigit() and len(token.text) > 1
        in_phrase = following is ahead[0] and following.text.islower() and self.tokens[first].text[0].isupper()
        return not (long and in_phrase and any(each.kind == "value" for each in ahead))

    def _name(self, first: int, stop: int) -> str:
        last = next(each for each in reversed(self.tokens[first:stop]) if each.kind not in ("link", "star"))
        name = self.text[self.tokens[first].start : last.end]
        if any(each.kind == "star" for each in self.tokens[first:stop]):
            name = name.replace("(*)", "").replace("*", "")
        return " ".join(name.split())

    def _item(self, first: int, at: int) -> tuple[ListItem, int]:
        level = self.tokens[at]
        value = level.value.groupdict() if level.value else {}
        stop = at + 1
        remarks = []
        while (token := self.tokens[stop]).kind in ("star", "group") or (token.value and token.text[0] in "(["):
            if token.kind != "star":
                remarks.append(token.text[1:-1])
            stop += 1
        after, remark_end = self.tokens[stop], self._end_of_remark(first, stop)
        if remark_end > stop:
            remarks.append(self.text[after.start : self.tokens[remark_end].start].strip(" \t:.=–—-"))
        item = ListItem(
            name=self._name(first, at),
            number=(value["number"] or value["bonus"] or "+0").replace(".", "").replace(" ", ""),
            text=self.text[self.tokens[first].start : self.tokens[remark_end - 1].end],
            out_of=value["out_of"] and value["out_of"].replace(".", ""),
            multiplier=value["multiplier"],
            marked=bool(value.get("star")) or any(each.kind == "star" for each in self.tokens[first:stop]),
            linked=self.tokens[at - 1].kind == "link" or level.text[0] in "([{",
            remark=", ".join(filter(None, remarks)),
            runs_on=remark_end > stop and after.kind != "link" and after.text != ".",
            raised=bool(value.get("earlier")),
        )
        return item, remark_end

    def _end_of_remark(self, first: int, at: int) -> int:
        """Return the index after the words that follow a level, unless they are the next item."""
        token = self.tokens[at]
        if token.kind in ("end", "comma"):
            return at
        apart = token.kind == "link" or token.text == "."
        if token.text != ":" and self._item_starts(at + apart, self.tokens[first].text if apart else ""):
            return at
        while (token := self.tokens[at]).kind != "end" and token.text != ";" and (apart or token.kind != "comma"):
            at += 1
        return at

    def _item_starts(self, at: int, previous: str) -> bool:
        """Return whether a name and a level come next.

        After a capitalised `previous`, small letters are its description.
        """
        ahead = self.tokens[at : at + _LOOK_AHEAD]
        if ahead[0].kind in ("end", "comma", "link") or self.is_label(ahead[0].text):
            return ahead[0].kind != "word" or any(each.kind == "value" for each in ahead)
        if previous[:1].isupper() and ahead[0].text.islower():
            return False
        for offset, token in enumerate(ahead):
            if token.kind == "comma":
                break
            if token.kind == "value" and offset:
                return not (previous[:1].isupper() and self.tokens[at + offset + 1].text.islower())
        return False
