"""Reading CSV, TSV and pasted cells."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import islice

from potra.errors import BadInput, TooLarge
from potra.formats.decoding import decode
from potra.formats.roster.grid import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TOP_ROWS, Row, check_size
from potra.formats.roster.headers import header_score

_SEPARATORS = "\t;,|"
_HINT = re.compile(r'"?sep=([^\w\n"])"?[;,\t]*\n', re.I)
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta)\b", re.I)
_ACCENT_IN_WORD = re.compile(r"(?<=[a-z])[éóúñ](?![A-Z])|(?<=[a-z])í(?![A-Z]|[^\n;]{0,80}!)|[ÁÉÍÓÚÑ](?=[a-zñ])")


def decode_cells(source: bytes | str) -> str:
    """Decode a file or pasted cells, or raise `BadInput` if they are not plain text."""
    try:
        text = decode(source if isinstance(source, str) else _from_old_code_page(source), 3 * MAX_BYTES)
    except BadInput as error:
        raise BadInput("not_a_roster_file", format=error.facts.get("format")) from error
    if _MARKUP.match(text):
        raise BadInput("not_a_roster_file", format="HTML, XML")
    return text


def _from_old_code_page(raw: bytes) -> bytes | str:
    """Decode Excel's `CSV (MS-DOS)` and `CSV (Macintosh)`, and return any other file as it is.

    Windows-1252 would read their ñ as ¤ and –.
    """
    start = raw[:100_000]
    if start.startswith(BOM_UTF8) or b"\0" in start or "\ufffd" not in start.decode("utf-8", "replace")[:-1]:
        return raw
    code_page = "mac_roman" if b"\r" in start and b"\n" not in start else "cp850"
    usual, old = (_ACCENT_IN_WORD.findall(start.decode(each, "replace")) for each in ("cp1252", code_page))
    return raw.decode(code_page) if len(old) > 2 * len(usual) else raw


def read_delimited(text: str, source: bytes | str = "") -> tuple[list[Row], str]:
    """Return the rows that are not empty, and the separator that finds the best headers, or else the most cells.

    `source` is what `text` was decoded from. If it shows that a program wrote the file, no quote is taken for a stray.
    """
    if hint := _HINT.match(text):
        text, separator = text[hint.end() :], hint[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _separator_score(text[:200_000], each))
    trust_quotes = isinstance(source, bytes) and _is_strict_csv(source, separator)
    rows = list(islice(_rows(text, separator, trust_quotes), MAX_ROWS + TOP_ROWS + 1))
    check_size(len(rows) - TOP_ROWS)
    return rows, separator


def _is_strict_csv(raw: bytes, separator: str) -> bool:
    """Return whether it is saved as Potra and Excel do it: a BOM, rows of one width ending in CRLF, and LF in cells."""
    if not raw.startswith(BOM_UTF8) or not raw.endswith(b"\r\n") or raw.count(b"\r\n") > MAX_ROWS + TOP_ROWS:
        return False
    rows = re.sub(rb'"[^"\r]*+"', b"", raw).split(b"\r\n")[:-1]
    width = rows[0].count(separator.encode())
    return all(b'"' not in row and b"\n" not in row and row.count(separator.encode()) == width for row in rows)


def _separator_score(text: str, separator: str) -> tuple[int, int]:
    """Return a sort key for how well `separator` splits the top rows."""
    try:
        rows = list(islice(_rows(text, separator), TOP_ROWS))
    except TooLarge:
        return 0, len(text)
    score, width = max(((header_score(row.cells), len(row.cells)) for row in rows), default=(0, 0))
    return (score, width) if score else (0, sum(len(row.cells) for row in rows) if rows else len(text))


def _rows(text: str, separator: str, trust_quotes: bool = False) -> Iterator[Row]:
    """Yield the rows that are not empty.

    The `csv` module would let the stray quote of a pasted `"El Zurdo` swallow every row below it.
    """
    mark = re.escape(separator)
    # Empty rows, and the rule under the headers of a table in Markdown.
    nothing = re.compile(rf'(?:[{mark} \t\n]++|""|:?---++:?)*+')
    at = number = width = 0
    while (start := nothing.match(text, at)) and start.end() < len(text):
        number += text.count("\n", at, start.end()) + 1
        at = max(at, text.rfind("\n", at, start.end()) + 1)
        end = text.find("\n", at)
        line = text[at : end if end >= 0 else len(text)]
        if '"' not in line:
            cells = line.split(separator, MAX_COLUMNS)
            at += len(line) + 1
        else:
            cells, following = _quoted_cells(text, at, separator, 0 if trust_quotes else width, within_lines=False)
            if len(cells) < width:
                cells, following = _quoted_cells(text, at, separator, width, within_lines=True)
            at = following
        if len(cells) > MAX_COLUMNS and cells.pop().strip(f'{separator}" '):
            check_size(columns=MAX_COLUMNS + 1)
        width = max(width, len(cells))
        yield Row(number, tuple(cell.strip() for cell in cells))


def _quoted_cells(text: str, start: int, separator: str, width: int, *, within_lines: bool) -> tuple[list[str], int]:
    """Return the cells of the row at `start`, and where the next begins. `width` is that of the rows above.

    Stray quotes are looked for across lines, and on request `within_lines`. With a `width` of 0 none is found.
    """
    mark = re.escape(separator)
    quoted = re.compile(rf' *+"((?:[^"]++|"")*+)" *+(?={mark}|\n|\Z)')
    unquoted, rest = re.compile(rf"[^{mark}\n]*+"), re.compile(r"[^\n]*+")
    cells, at = list[str](), start
    while True:
        found = quoted.match(text, at) if len(cells) < MAX_COLUMNS else None
        if found and not ((within_lines or "\n" in found[1]) and _joins_stray_quotes(found, separator, width)):
            cells.append(found[1].replace('""', '"'))
        else:
            found = (unquoted if len(cells) < MAX_COLUMNS else rest).match(text, at)
            assert found
            cells.append(found[0])
        at = found.end() + 1
        if text[at - 1 : at] != separator:
            return cells, at


def _joins_stray_quotes(field: re.Match[str], separator: str, width: int) -> bool:
    """Return whether what looks like a quoted cell runs between two unrelated quotes, such as ditto marks or inches.

    That is so if both stand alone in their cells, or if the lines that it touches are whole rows as they are.
    """
    inside, text = field[1], field.string
    if separator not in inside or (separator != "\t" and "\n" not in inside and inside[0] != separator):
        return False
    # In prose a comma has a space and a word after it, and between cells it seldom has.
    if separator in ",;" and 2 * len(re.findall(rf"{separator}(?: [^\d{separator}]|\n\n)", inside)) > inside.count(
        separator
    ):
        return False
    start, end = text.rfind("\n", 0, field.start()) + 1, text.find("\n", field.end())
    lines = filter(None, text[start : end if end >= 0 else len(text)].split("\n"))
    counts = [line.count(separator) + 1 for line in lines]
    if inside[0] in (separator, "\n") and inside[-1] == separator:
        return all(width / 2 <= count <= width for count in (counts[0], counts[-1]))
    # Prose is full of commas, but not of the other separators. Those rows may lack their last, empty cells.
    least = width if separator == "," or "\n" not in inside else width * 3 / 4
    return (width > 2 or separator == "\t") and all(least <= count <= width for count in counts)
