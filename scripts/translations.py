"""Check that every message has exactly one Spanish translation, and that none is left over.

uv run scripts/translations.py                      check
uv run scripts/translations.py --add PART PATH...   append to PART.po, empty, what those sources lack
uv run scripts/translations.py --prune PART...      drop from those parts what is no longer used
"""

import argparse
import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment

SOURCE = Path(__file__).resolve().parent.parent / "src" / "potra"
PARTS = SOURCE / "locale" / "es"

SINGLE = {"_", "gettext", "gettext_lazy", "gettext_noop"}
PLURAL = {"ngettext", "ngettext_lazy"}
IN_CONTEXT = {"pgettext", "pgettext_lazy"}
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w+\}")

Key = tuple[str | None, str | tuple[str, ...]]


def keyed(function: str, texts: list[str]) -> Iterator[Key]:
    if function in SINGLE and texts:
        yield None, texts[0]
    elif function in PLURAL and len(texts) > 1:
        yield None, tuple(texts[:2])
    elif function in IN_CONTEXT and len(texts) > 1:
        yield texts[0], texts[1]


def messages_in(path: Path) -> Iterator[Key]:
    text = path.read_text("utf-8")
    if path.suffix == ".py":
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                texts = [a.value for a in node.args if isinstance(a, ast.Constant) and isinstance(a.value, str)]
                yield from keyed(node.func.id, texts)
    else:
        env = Environment(extensions=["jinja2.ext.i18n"])
        for _line, function, texts in env.extract_translations(text):
            yield from keyed(function, [each for each in ([texts] if isinstance(texts, str) else texts) if each])


def used() -> dict[Key, list[Path]]:
    found: dict[Key, list[Path]] = {}
    for path in sorted([*SOURCE.rglob("*.py"), *SOURCE.rglob("*.html")]):
        for key in messages_in(path):
            found.setdefault(key, []).append(path)
    return found


def load(part: Path) -> Catalog:
    if not part.exists():
        return Catalog()
    with part.open("rb") as source:
        return read_po(source, locale="es")


def save(part: Path, catalogue: Catalog) -> None:
    with part.open("wb") as target:
        target.write(b'msgid ""\nmsgstr ""\n"Language: es\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n')
        target.write(b'"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n')
        for message in catalogue:
            message.flags.clear()
        write_po(target, catalogue, width=0, omit_header=True, no_location=True)


def translated() -> Iterator[tuple[Path, Message]]:
    for part in sorted(PARTS.glob("*.po")):
        yield from ((part, message) for message in load(part) if message.id)


def faults() -> Iterator[str]:
    wanted = used()
    homes: dict[Key, Path] = {}
    for part, message in translated():
        key = (message.context, message.id)
        originals, spanish = (message.id, message.string) if message.pluralizable else ([message.id], [message.string])
        if key in homes:
            yield f"{part.name}: also in {homes[key].name}: {message.id!r}"
        elif key not in wanted:
            yield f"{part.name}: no longer used: {message.id!r}"
        elif not all(spanish):
            yield f"{part.name}: not translated: {message.id!r}"
        elif set(PLACEHOLDER.findall("".join(originals))) != set(PLACEHOLDER.findall("".join(spanish))):
            yield f"{part.name}: the placeholders differ: {message.id!r}"
        homes[key] = part
    for key in wanted.keys() - homes.keys():
        yield f"{wanted[key][0].relative_to(SOURCE)}: missing: {key[1]!r}"


def add(name: str, sources: list[Path]) -> None:
    known = {(message.context, message.id) for _, message in translated()}
    catalogue = load(PARTS / f"{name}.po")
    for (context, text), paths in used().items():
        if (context, text) not in known and any(path.is_relative_to(s.resolve()) for path in paths for s in sources):
            catalogue.add(text, context=context)
    save(PARTS / f"{name}.po", catalogue)


def prune(name: str) -> None:
    wanted = used()
    catalogue = load(PARTS / f"{name}.po")
    for message in list(catalogue):
        if message.id and (message.context, message.id) not in wanted:
            catalogue.delete(message.id, message.context)
    save(PARTS / f"{name}.po", catalogue)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--add", nargs="+")
    parser.add_argument("--prune", nargs="+", default=[])
    options = parser.parse_args()
    for name in options.prune:
        prune(name)
    if options.add:
        add(options.add[0], [Path(each) for each in options.add[1:]] or [SOURCE])
    if options.add or options.prune:
        return 0
    found = sorted(faults())
    print("\n".join(found) or "Every message is translated.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
