"""Check that every message has a Spanish translation with the same placeholders, and that none is left over.

With --update, first add the new messages to the catalogue, empty, and drop those that are no longer used.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir, extract_python
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).resolve().parent.parent / "src" / "potra"
CATALOGUE = SOURCE / "locale" / "es" / "LC_MESSAGES" / "django.po"
OPTIONS = {"**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}}
KEYWORDS = DEFAULT_KEYWORDS | {"gettext_noop": None}
KEYWORDS |= {f"{name}_lazy": KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")}
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w+\}")


def from_python(file: IO[bytes], *arguments: Any, **options: Any) -> Iterator[Any]:
    """Extract as Babel does, and from the expressions in f-strings too, which it cannot see on Python 3.11."""
    source = file.read()
    inner = [
        f"\n({ast.unparse(each.value)})" for each in ast.walk(ast.parse(source)) if type(each) is ast.FormattedValue
    ]
    return extract_python(io.BytesIO(source + "".join(inner).encode()), *arguments, **options)


def extracted() -> Catalog:
    """Return the messages of the Python code and the templates."""
    found, methods = Catalog(), [("**.py", from_python), ("**.html", "jinja2")]
    for _path, _line, message, _comments, context in extract_from_dir(SOURCE, methods, OPTIONS, KEYWORDS):
        found.add(message, context=context)
    return found


def faults(used: Catalog, spanish: Catalog) -> Iterator[str]:
    """Yield a line for each message that is missing, unused, empty or mismatched."""
    wanted = {(each.context, each.id) for each in used if each.id}
    known = {(each.context, each.id): each for each in spanish if each.id}
    yield from (f"missing: {text!r}" for _context, text in wanted - known.keys())
    yield from (f"no longer used: {text!r}" for _context, text in known.keys() - wanted)
    yield from (f"{fault}: {each.id!r}" for each in known.values() if (fault := _fault(each)))


def _fault(message: Message) -> str | None:
    english, spanish = (message.id, message.string) if message.pluralizable else ([message.id], [message.string])
    if message.fuzzy or not all(spanish):
        return "not translated"
    same = set(PLACEHOLDER.findall("".join(english))) == set(PLACEHOLDER.findall("".join(spanish)))
    return None if same else "the placeholders differ"


def main() -> int:
    """Print the faults, and return 1 if there are any."""
    used = extracted()
    with CATALOGUE.open("rb") as file:
        spanish = read_po(file)
    if sys.argv[1:] == ["--update"]:
        spanish.update(used, no_fuzzy_matching=True, update_creation_date=False)
        with CATALOGUE.open("wb") as file:
            write_po(file, spanish, width=0, sort_output=True, ignore_obsolete=True)
    found = sorted(faults(used, spanish))
    print("\n".join(found) or "Every message is translated.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
