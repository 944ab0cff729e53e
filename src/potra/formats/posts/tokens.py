"""Cutting a post into text and markup.

No pattern may run past the place where another of its kind could start: that is what keeps the scan linear.
No group is repeated possessively, which Python 3.11 got wrong in its first releases (Debian 12 has one).
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from potra.formats.posts.layout import Box, lay_out
from potra.limits import MAX_NAME


class Kind(Enum):
    """What a token is: text, the start of a line or paragraph, or markup."""

    TEXT = auto()
    LINE = auto()
    PARAGRAPH = auto()
    MARK = auto()  # `*`, `_`, `**`, `__` or `||`: text, unless it finds its pair
    OPEN = auto()
    CLOSE = auto()


class Style(Enum):
    """The formatting that a token opens or closes."""

    BOLD = auto()
    ITALIC = auto()
    LINK = auto()
    SPOILER = auto()
    LONG_SPOILER = auto()
    QUOTE = auto()
    QUOTED_LINE = auto()


@dataclass(slots=True)
class Token:
    """A piece of a post. `typed` is its source text, which is shown if it turns out not to be markup."""

    kind: Kind
    typed: str = ""
    style: Style | None = None
    detail: str = ""  # a link's address, a quote's author or a spoiler's title
    depth: int = 0  # how many `>` start the line
    boxes: tuple[Box, ...] = ()  # the heading, list item or cell that a paragraph is
    before: str = ""  # the characters on each side of a mark
    after: str = ""
    run: int = 0  # how many marks were typed together


_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
# But not a face, as >:( or >_<, nor a sum, as >=5, nor >>, which is how the » that goes on with a speech is typed.
_QUOTED = re.compile(r"(?: {0,3}>(?![:;=>0-9]|[._/w-]{1,9}[<>]) ?)*")
_BLANK_LINES = re.compile(r"\n\s*\n")
_SEPARATOR = re.compile(r"(?:\s*+[*_]){3,}\s*")

_START = r"(?:https?://|mailto:|www\.)"
_BRACKETED = r"\([^\s()<>\[\]\"]*+\)"
_LINKS = rf"""
    \[ (?P<label> (?: [^\[\]] | \[/?[bi]\] | \[[0-9]{{1,4}}\] )+ ) \]
        \( (?P<address> {_START} (?: [^\s()<>"] | {_BRACKETED} )+ ) (?: \ "[^"\[]*+" )? \)
  | \[url (?: =\ ?["']? (?P<url> {_START} [^\s\[\]<>"]+? ) ["']?\ ? )? \]
        (?(url) | (?=\ *+ {_START} [^\s\[\]<>"]++ \ *+ \[/url\]) )
        (?P<url_label> (?: (?!\[/?url) . )* ) \[/url\]
  | (?<![^\W_]) (?P<bare> {_START} (?=\w)
        (?: [^\s()<>\[\]"*|\\«»“”—…] | {_BRACKETED} )* (?: [\w/=\#%+~-] | {_BRACKETED} ) )
"""
_EMPHASIS = r"""
    (?<![^\s¯‾(]) (?P<face> \\{1,3} _{1,3} \( [^()\s]{1,12} \) \\? _{1,3} / )
  | (?<!\w) (?: (?P<eye> [-^;.*=@+¬°º$] ) _{1,9} (?P=eye) | [<>] _{1,9} [<>] | \*[.-]\* ) (?!\w)
  | \\ (?P<escaped> [-*_|\[\]\\>\#+.`~] )
  | (?P<run> \*+ | _+ | \|\| )
  | \[ (?P<tag> /?[bi] ) \]
"""
_TITLE = rf"""
    \ ?"[^"]{{0,{MAX_NAME}}}+" (?=\]) | (?: [^\[\]] | \[ (?!/?(?:spoiler|quote)) [^\[\]]{{0,40}}+ \] ){{0,{MAX_NAME}}}
"""
_BLOCKS = rf"""
    \[spoiler\] (?P<short> (?= (?: (?!\[/?(?:spoiler|quote)) . )* \[/spoiler\] ) )
  | \[ (?P<block> quote | spoiler )
        (?: (?: \ ?[=:] | \ (?:author|name|title)= ) (?P<title> {_TITLE} ) )? \]
  | \[/ (?P<end> quote | spoiler ) \]
"""
_FLAGS = re.VERBOSE | re.IGNORECASE
# The first part only saves time: most characters start nothing.
_IN_LINE = re.compile(rf"(?= [^\w\s,] | [_º] | ht | ww | mai ) (?: {_EMPHASIS} | {_BLOCKS} | {_LINKS} )", _FLAGS)
_IN_LINK = re.compile(_EMPHASIS, _FLAGS)
_SAFE = re.compile(_START, re.IGNORECASE | re.ASCII)  # without ASCII, the long ſ would pass for an s

_TAGS = {"b": Style.BOLD, "i": Style.ITALIC, "quote": Style.QUOTE, "spoiler": Style.LONG_SPOILER}


def printable(text: str) -> str:
    """Return `text` without control characters."""
    return _UNPRINTABLE.sub("", text)


def tokenise(text: str, *, page: bool = False) -> list[Token]:
    """Split a post, or a page, into tokens. Its marks are not yet paired."""
    depths, lines = [], []
    for raw in _BLANK_LINES.sub("\n\n", "\n".join(text.splitlines())).split("\n"):
        line = printable(raw).rstrip()
        quoted = _QUOTED.match(line)
        prefix = quoted[0] if quoted else ""
        depths.append(prefix.count(">"))
        lines.append(line.removeprefix(prefix))
    tokens, boxed = [], False
    for depth, parts in zip(depths, lay_out(lines, page=page), strict=True):
        for words, boxes in parts:
            goes_on = words and not (boxes or boxed)
            tokens.append(Token(Kind.LINE if goes_on else Kind.PARAGRAPH, depth=depth, boxes=boxes))
            boxed = bool(boxes)
            if _SEPARATOR.fullmatch(words):
                tokens.append(Token(Kind.TEXT, words))
            else:
                tokens.extend(_pieces(words, _IN_LINE))
    return tokens


def _pieces(line: str, pattern: re.Pattern[str]) -> Iterator[Token]:
    done = 0
    in_short_spoiler = False
    for found in pattern.finditer(line):
        if found.start() > done:
            yield Token(Kind.TEXT, line[done : found.start()])
        done = found.end()
        typed = found[0]
        if found["run"]:
            yield from _marks(typed, line[found.start() - 1 : found.start()], line[done : done + 1])
            continue
        match {name: value for name, value in found.groupdict().items() if value is not None}:
            case {"face": face}:
                yield Token(Kind.TEXT, re.sub(r"\\+_", "_", face).replace("_", "\\_", 1))
            case {"escaped": character}:
                yield Token(Kind.TEXT, character)
            case {"tag": tag} if style := _TAGS.get(tag.lstrip("/").lower()):
                yield Token(Kind.CLOSE if "/" in tag else Kind.OPEN, typed, style)
            case {"short": _}:
                in_short_spoiler = True
                yield Token(Kind.OPEN, typed, Style.SPOILER)
            case {"end": _} if in_short_spoiler:
                in_short_spoiler = False
                yield Token(Kind.CLOSE, typed, Style.SPOILER)
            case {"block": tag} if style := _TAGS.get(tag.lower()):
                yield Token(Kind.OPEN, typed, style, (found["title"] or "").strip(" \"'"))
            case {"end": tag} if style := _TAGS.get(tag.lower()):
                yield Token(Kind.CLOSE, typed, style)
            case {"address": address, "label": label} | {"url": address, "url_label": label} if _SAFE.match(address):
                yield from _link(address, label)
            case {"bare": address} | {"url_label": address} if _SAFE.match(address.strip()):
                yield from _link(address.strip(), "")
            case _:
                yield Token(Kind.TEXT, typed)
    if done < len(line):
        yield Token(Kind.TEXT, line[done:])


def _marks(run: str, before: str, after: str) -> Iterator[Token]:
    """Yield the marks in a run: three are italics and bold at once, and four end one bold and start the next."""
    if len(run) > 4:
        yield Token(Kind.TEXT, run)
        return
    for mark in (run[:-2], run[-2:]):
        if mark:
            yield Token(Kind.MARK, mark, before=before, after=after, run=len(run))


def _link(address: str, label: str) -> Iterator[Token]:
    yield Token(Kind.OPEN, style=Style.LINK, detail=f"https://{address}" if address[0] in "wW" else address)
    if label.strip() and not _SAFE.match(label):
        yield from _pieces(label, _IN_LINK)
    else:
        yield Token(Kind.TEXT, label.strip() or address)
    yield Token(Kind.CLOSE, style=Style.LINK)
