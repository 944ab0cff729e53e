"""Escaping a cell's text: an apostrophe before what a spreadsheet, or our reader, would take for something else."""

import re

_TOTALS = (
    r"(?:(?:sub|gran |grand )?total(?:es|s)?|sumas?|sum|medias?|promedio|average)"
    r"(?: (?:de |of |a )?(?:general|total|gominolas|sweets|pequis|bolsas|bags|comprar|personajes|characters))?[ :=.\d]*"
    # `Total piratas`, but not someone called `Total Kaos`.
    r"|(?:(?:sub)?total(?:es|s)?|promedios?|average|recuento):? (?-i:[a-zá-ú(].*|[A-ZÁ-Ú ]+)"
)
_ERROR = r"\#(?:[¡¿]?[A-ZÁÉÍÓÚ/0_]{3,15}[!?]|N/[AD]|\#{2,})|Err:5\d\d"
_DITTO = r"[\"“”„〃»«]{1,2}|[ií]dem\.?|[ií]d\.|ditto"
DITTO = re.compile(_DITTO, re.I)
TOTALS = re.compile(_TOTALS, re.I)
ERROR = re.compile(_ERROR)

# After a separator too: a spreadsheet that expects another one cuts the text there, whatever the quotes.
_OPENING = r"(?:^|(?<=[,;\t\n]))"
_SIGN = r"""[ "']{0,200}+[-=+@＝＋－＠]"""
_RESERVED = rf"'{{0,200}}+(?:(?i:{_TOTALS}|{_DITTO})|{_ERROR})\Z"
_NEEDS_ESCAPE = re.compile(rf"{_OPENING}(?={_SIGN})|^(?={_RESERVED})")
_NEEDS_ESCAPE_IN_WORKBOOK = re.compile(rf"{_OPENING}(?='{_SIGN})|^(?={_RESERVED})")
_ESCAPE = re.compile(rf"{_OPENING}'(?={_SIGN})|^'(?={_RESERVED})")
_LITERAL = re.compile(r"`((?:[^`]|``)*+)`:?\s*(.*)")


def escape_cell(text: str, *, typed: bool = False) -> str:
    """Return `text` escaped for a cell. A `typed` cell is known to hold text, so no sign makes it a formula."""
    return (_NEEDS_ESCAPE_IN_WORKBOOK if typed else _NEEDS_ESCAPE).sub("'", text)


def unescape_cell(text: str) -> str:
    """Return `text` without the apostrophes that `escape_cell` adds."""
    return _ESCAPE.sub("", text) if "'" in text else text


def split_backticks(text: str) -> tuple[str, str] | None:
    """Return the exact name between the backticks that `text` begins with, and what follows it, or None."""
    found = _LITERAL.fullmatch(text)
    return (found[1].replace("``", "`"), found[2]) if found else None
