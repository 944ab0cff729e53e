"""Reading the files that are named on the command line."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from potra.errors import BadInput, PotraError
from potra.limits import MAX_SHEET_BYTES
from potra.wording.catalogue import gettext as _

Read = TypeVar("Read")


def read_sheet(path: str, reader: Callable[[bytes], Read]) -> Read:
    """Return what `reader` makes of the file at `path`, or of standard input for `-`. Errors name the file."""
    content = read_bytes(path, MAX_SHEET_BYTES)
    try:
        return reader(content)
    except PotraError as error:
        if path != "-":
            error.facts["file"] = Path(path).name
        raise


def read_bytes(path: str, limit: int) -> bytes:
    """Return a file's bytes, up to one past `limit`: enough to refuse an endless file without reading it."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        with Path(path).expanduser().open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        if isinstance(error, FileNotFoundError):
            message = _("There is no file “{path}”.")
        elif isinstance(error, IsADirectoryError):
            message = _("“{path}” is a folder. Name a file inside it.")
        else:
            message = _("“{path}” cannot be read. Check its name, and that you may open it.")
        raise BadInput("unreadable_file", message=message.format(path=path[-300:])) from error
