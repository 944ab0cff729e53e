"""From a file as people save it to clean text."""

import codecs
import re
import unicodedata

from potra.errors import BadInput, TooLarge

_DOCUMENTS = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"PK\x03\x04": "Word, Excel, OpenDocument, ZIP (.docx, .xlsx, .odt)",
    b"\xd0\xcf\x11\xe0": "Word, Excel (.doc, .xls)",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
}
# UTF-32 first, as its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_PILE_OF_SIGNS = re.compile(r"([^\w\s\x00-\x7f]{100})[^\w\s\x00-\x7f]+")
_TWICE_ENCODED = re.compile("[ÃÂ][\xa1-\xbf‘“‰š]|â€[^\x00-\x7f]")


def decode(source: str | bytes, limit: int) -> str:
    """Composed text with `\\n` line ends, ordinary spaces and no control characters. `limit` is in bytes.

    Bytes may be UTF-8, UTF-16 or UTF-32, or else Windows-1252. Never Latin-1, which would spoil —, … and € unseen.
    """
    raw = source if isinstance(source, bytes) else source[: limit + 1].encode("utf-8", "replace")
    for signature, name in _DOCUMENTS.items():
        if raw.startswith(signature):
            raise BadInput("document_not_text", format=name)
    if len(raw) > limit:
        raise TooLarge("file_too_large", limit=limit)
    if isinstance(source, str):
        return tidy(source)
    text = _COLOUR_CODE.sub("", _characters(source)).rstrip("\x00\x1a")
    if len(_CONTROL.findall(text)) > max(2, len(text) // 20):
        raise BadInput("not_text")
    return tidy(text)


def tidy(text: str) -> str:
    """`text` without the differences that nobody can see."""
    text = _SPACE.sub(" ", _LINE_END.sub("\n", _COLOUR_CODE.sub("", text)))
    text = _TWICE_ENCODED.sub(_once_encoded, _INVISIBLE.sub("", _CONTROL.sub("", text)))
    # Normalising takes quadratic time over a pile of accents.
    return unicodedata.normalize("NFC", _PILE_OF_SIGNS.sub(r"\1", text))


def _characters(raw: bytes) -> str:
    try:
        if wide := _wide_encoding(raw):
            return raw.decode(wide)
        # Line by line, because a file that two editors have touched can hold both encodings.
        return "".join(map(_narrow, raw.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    except UnicodeDecodeError as error:
        raise BadInput("not_text") from error


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return encoding
    # With no mark, Latin letters in UTF-16 give themselves away: every other byte is zero.
    even, odd = raw[0::2].count(0), raw[1::2].count(0)
    if max(even, odd) > len(raw) // 4 and min(even, odd) <= len(raw) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252")


def _once_encoded(found: re.Match[str]) -> str:
    """Mend `Ã±`, which is what some program made of a UTF-8 `ñ`."""
    try:
        return found[0].encode("cp1252").decode("utf-8").translate(_UNSEEN)
    except UnicodeError:
        return found[0]


_UNSEEN = dict.fromkeys([0xAD, *range(0x80, 0xA0), *range(0x2000, 0x2010), *range(0x2028, 0x2030)], " ")
