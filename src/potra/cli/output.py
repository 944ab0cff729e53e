"""Printing: as JSON, as text for people or as forum markup, on whatever console there is."""

import os
import sys
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TextIO

from potra.errors import BadInput, PotraError
from potra.formats.reports import Report, Span, Style, as_text, printable, spans
from potra.wording import explain
from potra.wording.catalogue import gettext as _

FORMATS = ("text", "bbcode", "markdown")

_COLOURS = {
    Style.STRONG: "bold",
    Style.GOOD: "bold green",
    Style.BAD: "bold red",
    Style.LUCK: "magenta",
    Style.DISCARDED: "dim strike",
    Style.ASIDE: "yellow",
}
# Full-width brackets stand in for escaped markup, so they must not fall back to real ones.
_SUBSTITUTES = dict(zip("“”«»‘’—–−×÷·［］＜＞¿¡\u200b", [*'""""\'\'---x/-()()', "", "", " "], strict=True)) | {
    "±": "+/-"
}


@dataclass(frozen=True, slots=True)
class Output:
    """How the result was asked for: `json`, or one of `FORMATS`."""

    format: str = "text"

    def show(self, data: Mapping[str, Any], report: Report, *, real_dice: bool = False) -> None:
        """Print `data` for programs, or else `report` for people. A forum's readers are told of `real_dice`."""
        if self.format == "json":
            _write_json(data)
        elif self.format != "text":
            from potra.formats.forum import as_bbcode, as_markdown

            report = [*report, Span(_("real dice"), Style.ASIDE)] if real_dice else report
            write(as_bbcode(report) if self.format == "bbcode" else as_markdown(report))
        elif _wants_colour():
            _write_in_colour(report)
        else:
            write(as_text(report))


def _wants_colour() -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and sys.stdout is not None and sys.stdout.isatty()


def show_error(error: PotraError, *, as_json: bool) -> None:
    """Print an error: as JSON on standard output, or in words on standard error."""
    message = printable(explain(error))
    if as_json and error.reason != "cannot_write":
        _write_json({"error": {"code": error.code, "message": message}})
    else:
        write(f"potra: {message}", error=True)


def write(text: str, *, error: bool = False) -> None:
    """Print `text` and a line break at once, whatever the console's encoding, even if nobody reads any more."""
    stream = sys.stderr if error else sys.stdout
    if stream is None:
        return
    try:
        stream.write(_encodable(text, stream) + "\n")
        stream.flush()
    except OSError as failure:
        # Python flushes again on its way out, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        closed = isinstance(failure, BrokenPipeError) or sys.platform == "win32"
        if not closed and not error:
            message = _("The result could not be written: {why}.").format(why=failure.strerror)
            raise BadInput("cannot_write", message=message) from failure


def _write_json(data: Mapping[str, Any]) -> None:
    import json

    write(json.dumps(data))


def _write_in_colour(report: Report) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    for line in report:
        parts = [(_encodable(span.text, sys.stdout), _COLOURS.get(span.style, "")) for span in spans(line)]
        console.print(Text.assemble(*parts))


def _encodable(text: str, stream: TextIO) -> str:
    """Return `text` with the nearest substitute for each character that the stream cannot encode."""
    encoding = stream.encoding or "utf-8"
    lacking = (each for each in set(text) if not each.encode(encoding, "ignore").decode(encoding))
    return text.translate({ord(each): _SUBSTITUTES.get(each, _unaccented(each)) for each in lacking})


def _unaccented(character: str) -> str:
    plain = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return plain if plain.isalnum() or plain == "..." else "?"
