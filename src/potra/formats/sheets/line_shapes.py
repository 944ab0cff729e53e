"""The shapes that a line of a sheet can have besides a list: a heading, a label with text, or half a table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from potra.formats.sheets.labels import LONGEST_LABEL, Game, Label, Section, heading_of, label_of, may_be_trait
from potra.formats.sheets.trait_lists import first_item, parse_list, starts_with_level

TEXT_LABELS = (Label.NAME, Label.FACT, Label.COUNTER)

_HEAD = re.compile(r"(.{1,60}?)(?:[:=\t…→]|\.\.|__| [-–—] |  |$)")
_LINKS = " \t:=….→_–—"
_WORD = re.compile(r"[^\W\d_]+")
_NUMBER_NEXT = re.compile(r"\W{0,12}[0-9]")
_BREAK_BEFORE = re.compile(r"(?:[,;.\t·•/)*–—-] ?|  |[0-9] )$")
_BREAK = re.compile(r"(?:[,;.] |[;\t·•]| [-–—/] |  |(?<=[0-9]) )\s*+(?=[^\W\d_])")
_COUNT_FIRST = re.compile(r"([0-9]{1,7}) (?:de )?([^.]{1,30})\.?")
_LEVELS_ONLY = re.compile(r"(?:[-+]?[0-9]{1,7}(?:/[0-9]{1,7})?\*?(?:[\s,;]++|$))++")
_COLUMNS = re.compile(
    r"(?:\s*+(?:nivel|valor|dados|puntos|puntuación|level|value|dice|score|notas|descripción))++", re.I
)


class Heading(NamedTuple):
    """A heading: the section that it opens, its words, and any text beside it."""

    section: Section
    title: str
    content: str


class Statement(NamedTuple):
    """A label, its text, and whatever else shares the line."""

    label: Label
    name: str
    value: str
    rest: str


def split_head(text: str) -> tuple[str, str]:
    """Split `text` at its first colon, tab or the like."""
    found = _HEAD.match(text)
    return (found[1].strip(), text[found.end() :].lstrip(_LINKS)) if found else ("", text)


def heading_in(text: str, game: Game) -> Heading | None:
    """Return the heading that `text` begins with, or None."""
    title, content = split_head(text.rstrip("- ."))
    if title[:1] + title[-1:] == "[]":
        title = title[1:-1].strip()
    section = heading_of(title)
    if _COLUMNS.fullmatch(content):
        content = ""
    if section is None:
        # `Habilidades de combate:` is a heading, but `Armas de fuego: 3` is a skill.
        words = title.split()
        shouts = text.endswith(":") or text.isupper() or title.istitle()
        if len(words) > 4 or label_of(title, game) or any(map(str.isdigit, title)) or starts_with_level(content):
            return None
        section = next(filter(None, (heading_of(word) for word in words[:2] if not may_be_trait(word))), None)
        if not content and shouts and len(words) > 1:
            section = section or heading_of(words[0])
        lists = section in (Section.INNATE, Section.SKILLS, Section.POWERS)
        if section in (None, Section.TOP) or not (lists or content or shouts):
            return None
    elif may_be_trait(title) and (starts_with_level(content) or first_item(title)):
        return None
    return Heading(section, title, text[text.rindex(content) :] if content else "") if section else None


def statement_in(text: str, game: Game) -> Statement | None:
    """Return the label and value in `Nombre: Chispas` or `Edad 34`, or None, as for the skill `Edad Media 2`."""
    name, value = split_head(text)
    label = label_of(name, game)
    if label not in TEXT_LABELS:
        words = text[:LONGEST_LABEL].split(" ")
        count = next((n for n in (3, 2, 1) if label_of(" ".join(words[:n]), game) in TEXT_LABELS), 0)
        name = " ".join(words[:count])
        label, value = label_of(name, game), text[len(name) :].strip()
        named = label is Label.NAME and not value[:1].islower() and ":" not in value[:30]
        counted = value.lstrip("(-+")[:1].isdigit()
        worded = label is Label.FACT and value[:1].isupper() and not any(map(str.isdigit, value[:100]))
        if not (named or counted or worded):
            return None
    if label is None:
        return None
    cut = next((found for found in _BREAK.finditer(value, 0, 300) if _list_follows(value, found, game)), None)
    end, rest = (cut.start(), value[cut.end() :]) if cut else (len(value), "")
    return Statement(label, name, " ".join(value[:end].split()), rest)


def _list_follows(value: str, gap: re.Match[str], game: Game) -> bool:
    item = first_item(value[gap.end() : gap.end() + LONGEST_LABEL], lambda name: label_of(name, game))
    if item is None:
        return False
    label = label_of(item.name, game)
    if label in TEXT_LABELS or item.runs_on:
        return label in TEXT_LABELS
    return bool(label) or (value[0].isdigit() and item.name[0].isupper())


def clauses(text: str, game: Game) -> Iterator[str]:
    """Split a line before each heading or label that has a colon: `Nombre: Chispas  Edad: 34  Equipo: cuerda`."""
    start = 0
    wordy = label_of(split_head(text)[0], game) in TEXT_LABELS
    for colon in re.finditer(":", text):
        window = max(start, colon.start() - 40)
        for word in list(_WORD.finditer(text, window, colon.start()))[-4:]:
            name = text[word.start() : colon.start()].strip()
            label = label_of(name, game)
            opens = heading_of(name) and not (may_be_trait(name) and starts_with_level(text[colon.end() :][:100]))
            if not label and not opens:
                continue
            before = text[window : word.start()]
            apart = _BREAK_BEFORE.search(before) or (wordy and before.endswith(" ") and name[0].isupper())
            if word.start() > start and apart and (opens or wordy or label is not Label.INNATE):
                yield text[start : word.start()].rstrip(" \t,;·•/–—-")
                start, wordy = word.start(), label in TEXT_LABELS
            break
    yield text[start:]


def stat_block(text: str, game: Game) -> tuple[str, str] | None:
    """Split `MATÓN DEL PUERTO Combate 3 Disparo 2` where the attributes begin. Return None for other lines."""

    def label(name: str) -> Label | None:
        return label_of(name, game)

    for word in _WORD.finditer(text, 0, 2 * LONGEST_LABEL):
        if _NUMBER_NEXT.match(text, word.end()) and label(word[0]) in (Label.INNATE, Label.BALANCE):
            items = parse_list(text[word.start() :][:LONGEST_LABEL], label).items[:2]
            if len(items) == 2 and label(items[0].name) and label(items[1].name) is Label.INNATE:
                before = text[: word.start()].rstrip(" \t,;.([–—-")
                rest = text[word.start() :]
                rest = rest.removesuffix(")") if rest.count(")") > rest.count("(") else rest
                return (before, rest) if before and not label(f"{before} {word[0]}") else None
    return None


def label_first(text: str, game: Game) -> str:
    """Return `9 gominolas` or `6 dados de potra` with the number last, and any other text as it is."""
    found = _COUNT_FIRST.fullmatch(text)
    return f"{found[2]} {found[1]}" if found and label_of(found[2], game) is Label.BALANCE else text


def side_by_side(names: str, levels: str) -> str | None:
    """Return a row of names and the row of levels below it as one list, or None if they do not match."""
    if not _LEVELS_ONLY.fullmatch(levels) or names[-1:].isdigit():
        return None
    numbers = re.findall(r"[^\s,;]+", levels)
    if len(numbers) == 1:
        return f"{names}\t{levels}"
    for gap in ("\t", "[,;]", "  ", " "):
        cells = [cell for cell in re.split(gap, names) if cell.strip()]
        if len(cells) == len(numbers):
            return "; ".join(f"{cell.strip()}\t{number}" for cell, number in zip(cells, numbers, strict=True))
    return None
