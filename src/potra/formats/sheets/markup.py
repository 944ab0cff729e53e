"""Stripping a forum's markup from a sheet: bold, colours, bullets and tables."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from potra.formats.decoding import clean_text

_TAG_NAMES = (
    "b|i|u|s|em|strong|del|strike|color|colour|size|font|span|div|p|br|hr|h[1-6]|center|centre|left|right|justify|"
    "align|indent|quote|code|pre|spoiler|hide|url|img|list|ul|ol|li|table|tbody|thead|tr|td|th|highlight|sub|sup|"
    "glow|shadow|tt|small|big"
)
_TAG = re.compile(
    rf"[\[<](/?)({_TAG_NAMES}|\*(?=\]))(?:=([^\[\]<>]{{0,300}})| [^\[\]<>=]{{0,30}}=[^\[\]<>]{{0,300}}| ?/)?[\]>]", re.I
)
_BREAKING_TAGS = {"*", "li", "br", "p", "div", "tr", "hr", "table", "list", "spoiler", *(f"h{n}" for n in range(1, 7))}
_ENTITY = re.compile(r"&#?\w{2,8};")
_ESCAPED = re.compile(r"\\([-*_.+#()\[\]])")
_LINK = re.compile(r"!?\[([^\[\]]{1,200})\]\(https?://[^()\s]{1,500}\)")
_END_OF_BOLD = re.compile(r"(\[/[bB]\]|</b>|(?<=\w)\*\*) (?![a-zà-ÿ])")
_STRUCK_NUMBER = re.compile(r"~~[\d/ ]{1,12}~~(?: ?(?:[-=]?>|→))?(?= ?[-+]?\d)")
_UNDERSCORES = re.compile(r"(?<!\w)(__?)([^_\s][^_]{0,200})\1(?!\w)")
_STARS = re.compile(r"\*+")
_BULLET = re.compile(
    r"""(?: \*+\s | [-+](?!\d) | \#+ | [^\w\s\x00-\x7f¿¡«“‘€−] | [>|=~] | [.:]{2,} | \d{1,2}[º°]\s | o\t | [a-z]\)\s
          | \d{1,3} (?: [.º°]?[-)] | \.(?:\d{1,2}\.)? | \s[-–] ) (?=\s{0,9}[^\d\s])
          | \s )++""",
    re.X,
)
_ORNAMENTS = " \t|=#~═─━★☆"
_RULE = re.compile(r"[\W_]*+")
_LITERAL = re.compile(r"`((?:[^`]|``)*+)`(?:: `((?:[^`]|``)*+)`)?")


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a sheet without its markup. `number` counts from 1 in the source, and tabs separate a table's cells.

    `literal` is the note, or the label and the value, of a line that has them between backticks.
    """

    number: int
    text: str
    after_blank: bool = False
    literal: tuple[str, ...] = ()


def in_backticks(*texts: str) -> str:
    """Return a note, or a label and its value, between backticks, so that it is read exactly as it is."""
    return ": ".join("`" + text.replace("`", "``") + "`" for text in texts)


def plain_lines(text: str) -> Iterator[Line]:
    """Yield the lines of `text` that are not empty once their markup is gone."""
    blank = False
    for number, source in _rows(text):
        if not source.strip():
            blank = True
        elif found := _LITERAL.fullmatch(source.strip()):
            literal = tuple(each.replace("``", "`") for each in found.groups() if each is not None)
            yield Line(number, _undecorated(": ".join(literal)), blank, literal)
            blank = False
        else:
            for piece in _untagged(source).split("\n"):
                if plain := _undecorated(piece):
                    yield Line(number, plain, blank)
                    blank = False


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines, with each cell that has a line to itself joined to the cell before it."""
    start, row = 0, list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        if row and line.lstrip()[:3].lower() in ("[td", "[th", "<td", "<th"):
            row.append(line.lstrip())
            continue
        if row:
            yield start, "".join(row)
        start, row = number, [line]
    yield start, "".join(row)


def _untagged(line: str) -> str:
    line = _LINK.sub(r"\1", _END_OF_BOLD.sub("\\1\t", line, count=1))
    line = _TAG.sub(_tag_replacement, line)
    line = _ENTITY.sub(lambda found: clean_text(html.unescape(found[0])), line)
    line = _STRUCK_NUMBER.sub("", _ESCAPED.sub(r"\1", line))
    return _UNDERSCORES.sub(r"\2", line).replace("`", "")


def _tag_replacement(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if name == "spoiler" and tag[3]:
        return "\n" + tag[3].strip("\"'") + "\n"
    if name in _BREAKING_TAGS:
        return "\n"
    if name in ("td", "th"):
        return "\t"
    return "~~" if name in ("s", "del", "strike") else ""


def _undecorated(line: str) -> str:
    if _RULE.fullmatch(line):
        return ""
    if line.strip().startswith("~~") and line.count("~~") == 2 and line.strip("~ ")[:1].isalnum():
        return line.strip()  # crossed out, which is not to be read as if it were not
    line = _without_bullet(_without_emphasis(_without_bullet(line)))
    return line.replace("|", "\t").rstrip(_ORNAMENTS).removesuffix("::.").rstrip()


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def _without_emphasis(line: str) -> str:
    """Drop the stars that open and close Markdown's bold and italics, and keep those that are fatigue marks."""
    opened = 0

    def what_stays(run: re.Match[str]) -> str:
        nonlocal opened
        count = len(run[0])
        before, after = line[run.start() - 1 : run.start()], line[run.end() : run.end() + 1]
        if count == 1 and (opened == 2 or before.isdigit() or after.isdigit()):
            opened &= 2  # `*Pelea 2*` is a bullet and a mark
            return "*"
        if opened:
            count, opened = max(count - opened, 0), max(opened - count, 0)
            opened += count // 2 * 2 % 4
            return "*" * (count % 2)
        if count == 1 and (before.strip() or not after.isalpha()):
            return "*"
        if count % 2 and before.isalnum():
            return "*"
        opened = min(count, 3)
        return ""

    return _STARS.sub(what_stays, line)
