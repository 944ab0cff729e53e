"""Reading a list of obstacles, as typed or as a spreadsheet saves it."""

import re
from collections.abc import Sequence

from potra.errors import BadInput, TooLarge, adding_facts
from potra.formats.kit.contents import KitObstacle
from potra.formats.numbers import read_whole
from potra.formats.roster.delimited import decode_cells, read_delimited
from potra.limits import MAX_SHEET_BYTES
from potra.names import fold
from potra.wording.catalogue import gettext as _
from potra.wording.phrases import excerpt

_DIFFICULTY = re.compile(r"dif+\.?|dificultad|difficulty")
_DESCRIPTION = re.compile(r"desc.*|texto?")
_NAME = re.compile(r"nombre|name|obstaculo|obstacle")
_NO_DECIMALS = re.compile(r"[.,]0+$")


def read_obstacles(source: bytes | str) -> tuple[KitObstacle, ...]:
    """Read a row for each obstacle: name, difficulty and any description, separated by `;`, `,` or tabs.

    Headers are optional.
    """
    if len(source) > MAX_SHEET_BYTES:
        raise TooLarge("file_too_large", limit=MAX_SHEET_BYTES)
    if isinstance(source, bytes) and source.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput("obstacles_in_workbook", message=_("Save the list of obstacles as CSV, and give that file."))
    text = decode_cells(source)
    rows, separator = read_delimited(text if text.lower().startswith("sep=") else f"sep={_separator(text)}\n{text}")
    head = next((index for index, row in enumerate(rows) if _column(row.cells, _DIFFICULTY) is not None), -1)
    columns = _columns(rows[head].cells) if head >= 0 else None
    found = []
    for row in rows[head + 1 :]:
        # Under headers, another column may be the masters' notes, which must stay off the card.
        cells = [row.cell(index) for index in columns] if columns else row.cells
        name, difficulty, *rest = [*(cell.strip() for cell in cells), ""]
        if not name or not difficulty:
            message = _("Line {line}: “{text}” is not an obstacle. Write one as: Name; 8; description.")
            raise BadInput("not_an_obstacle", message=message.format(line=row.number, text=excerpt(name or difficulty)))
        with adding_facts(line=row.number):
            level = read_whole(_NO_DECIMALS.sub("", difficulty), "difficulty")
            found.append(KitObstacle(name, level, f"{separator.strip()} ".join(filter(None, rest))))
    if not found:
        raise BadInput("no_obstacles", message=_("The list has no obstacles. Write each as: Name; 8; description."))
    return tuple(found)


def _separator(text: str) -> str:
    """Return the separator that most often has a number or its header after it. Descriptions are full of commas."""
    return max(";\t,", key=lambda each: len(re.findall(rf'(?im)^.*?{each}[ "]*(?:[-+]?\d|dif)', text)))


def _column(headers: Sequence[str], pattern: re.Pattern[str]) -> int | None:
    return next((index for index, header in enumerate(headers) if pattern.fullmatch(fold(header))), None)


def _columns(headers: Sequence[str]) -> list[int]:
    """Return the columns of the name, the difficulty and any description. An unheaded name is in the first left."""
    known = [index for each in (_DIFFICULTY, _DESCRIPTION) if (index := _column(headers, each)) is not None]
    name = _column(headers, _NAME)
    return [min({0, 1, 2} - set(known)) if name is None else name, *known]
