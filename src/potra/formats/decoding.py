"""Decoding a file, however it was saved, into clean text."""

import re
import unicodedata

from potra.errors import BadInput, TooLarge
from potra.names import without_piled_accents

_DOCUMENTS = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"PK\x03\x04": "Word, Excel, OpenDocument, ZIP (.docx, .xlsx, .odt)",
    b"\xd0\xcf\x11\xe0": "Word, Excel (.doc, .xls)",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
}
# With more to choose from, short Windows files are taken for DOS or Mac ones. With ASCII, UTF-8 is preferred.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_MOST_MESS = 3  # the default of 0.2 refuses short files with a few signs in them, such as “¡” inside a word
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_BINARY = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_MAY_BE_GARBLED = re.compile("[ÃÂ]|[âðÄÅ][^\x00-\x7f]")  # how Latin letters, signs and emoji begin when they are


def decode(source: str | bytes, limit: int) -> str:
    """Return composed text with `\\n` line ends, ordinary spaces and no control characters. `limit` is in bytes.

    Bytes may be UTF-8, UTF-16 or UTF-32, or else Windows-1252. Never Latin-1, which would spoil —, … and € unseen.
    """
    raw = source if isinstance(source, bytes) else source[: limit + 1].encode("utf-8", "replace")
    for signature, name in _DOCUMENTS.items():
        if raw.startswith(signature):
            raise BadInput("document_not_text", format=name)
    if len(raw) > limit:
        raise TooLarge("file_too_large", limit=limit)
    if isinstance(source, str):
        return clean_text(source)
    from charset_normalizer import from_bytes  # pasted text does not pay for the import

    match = from_bytes(source, cp_isolation=_ENCODINGS, threshold=_MOST_MESS, preemptive_behaviour=False).best()
    text = _COLOUR_CODE.sub("", str(match or "")).rstrip("\x00\x1a")
    if (
        match is None
        or (text and not any(map(str.isascii, text)))
        or len(_BINARY.findall(text)) > max(2, len(text) // 20)
    ):
        raise BadInput("not_text")
    return clean_text(text)


def clean_text(text: str) -> str:
    """Return `text` without invisible differences, and with garbled text such as `Ã±` mended into `ñ`."""
    if _MAY_BE_GARBLED.search(text):
        from ftfy import fix_encoding  # it takes longer to load than a sheet takes to read

        # First, since half of a garbled í or Á is invisible.
        text = fix_encoding(text)
    text = _SPACE.sub(" ", _LINE_END.sub("\n", _COLOUR_CODE.sub("", text)))
    return unicodedata.normalize("NFC", without_piled_accents(_INVISIBLE.sub("", _CONTROL.sub("", text))))
