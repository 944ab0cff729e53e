"""Numbers, levels and lists as they are typed into a cell."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from potra.errors import BadInput
from potra.formats.numbers import read_whole
from potra.formats.roster.escaping import DITTO, split_backticks
from potra.formats.sheets.trait_lists import ListItem, parse_list
from potra.gominolas import characteristic_named
from potra.names import fold

LONGEST_CELL = 10_000

_NOTHING = re.compile(r"'?[-–—−_.]{1,5}|n/?[ad]|no|nada|none|ningun[oa]s?|no tiene|null|nan", re.I)
_LEVEL = re.compile(
    r"'?(\*?) ?([-+−]?) ?([0-9]{1,9})(?:[.,]0+)?(?:E\+00)? ?(\*|\(\*\)|)(?: ?(?:[-–:=] |\()[^\W\d_][^\d*]{0,40})?"
)
_AMOUNT = re.compile(
    r"'?([-+−]?(?:[0-9]+|[0-9]{1,3}(?: [0-9]{3})+|[0-9]{1,3}(?:\.[0-9]{3})+(?=,)|[0-9]{1,3}(?:,[0-9]{3})+(?=\.)))"
    r"(?:[.,](?:0{1,2}|0{4,}))?(?: ?(?:gominolas?|sweets?|pequis?|px|xp|uds?\.?))?",
    re.I,
)
_WEAPON = re.compile(
    r"['=]?\(?(?:([-+−]?[0-9]{1,9}) ?[/,]? ?)?[x×*] ?([0-9]{1,9})\)?|([-+−][0-9]{1,9}) ?/ ?([0-9])", re.I
)
_BULLET = re.compile(r"^[-–•*·] +")
_NO_DECIMALS = re.compile(r"(?<=[ :(][0-9])[.,]0+(?![0-9])")
_TIGHT_COMMA = re.compile(r"(?<=[0-9*)]),(?=[^\W\d])")


class Level(NamedTuple):
    """A number in a cell, and whether it had a fatigue mark or a sign."""

    value: int
    marked: bool
    signed: bool


def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, or has the dash or `no` that people put in place of nothing."""
    return not cell or bool(_NOTHING.fullmatch(cell))


def is_ditto(cell: str) -> bool:
    """Return whether a cell says “the same as above”."""
    return bool(DITTO.fullmatch(cell))


def read_level(cell: str) -> Level | None:
    """Read `2`, `2,0`, `2*`, `+1` or a form's `2 (bueno)`, whether in range or not. Return None for the rest."""
    return _read_level(cell) if len(cell) < 60 else None


@lru_cache(maxsize=256)
def _read_level(cell: str) -> Level | None:
    found = _LEVEL.fullmatch(cell)
    if not found:
        return None
    before, sign, digits, after = found.groups()
    return Level(int(digits) * (1 if sign in ("", "+") else -1), bool(before or after), bool(sign))


def read_amount(cell: str, what: str) -> int:
    """Read a count of sweets or pequis. `1.000` is refused, as it may be one or a thousand."""
    found = _AMOUNT.fullmatch(cell)
    if not found and re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", cell):
        raise BadInput("ambiguous_amount", value=cell)
    return read_whole(re.sub("[., ]", "", found[1]) if found else cell, what, least=0)


def read_weapon(cell: str) -> tuple[int, int] | None:
    """Return the modifier and the multiplier of `+2/x3`, or of `x3`."""
    found = _WEAPON.fullmatch(cell)
    if not found:
        return None
    return int((found[1] or found[3] or "0").replace("−", "-")), int(found[2] or found[4])


def read_list(cell: str) -> Iterator[ListItem | str]:
    """Yield each name with its numbers, and as text each piece that has none."""
    for line in cell.splitlines():
        line = line.strip()
        if is_blank(line):
            continue
        if quoted := split_backticks(line):
            yield _exact(*quoted) or line
            continue
        line = _TIGHT_COMMA.sub(", ", _NO_DECIMALS.sub("", _BULLET.sub("", line)))
        items, unread = parse_list(line, characteristic_named)
        for item in items:
            # In `Pelea 2 Sigilo` the last word is a skill that lacks its level, not a remark.
            yield item.text if item.runs_on or not fold(item.name) else item
        yield from unread


def _exact(name: str, value: str) -> ListItem | None:
    if weapon := read_weapon(value):
        return ListItem(name, f"{weapon[0]:+}", value, multiplier=str(weapon[1]))
    if level := read_level(value):
        return ListItem(name, format(level.value, "+" if level.signed else ""), value, marked=level.marked)
    return None
