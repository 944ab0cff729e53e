"""Check the layout of the templates: at most 120 columns, indented by twos, each block closed where it was opened.

No formatter is run on them: djLint misindents the `{%-` tags that keep spaces out from between inline elements.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "potra"
WIDTH = 120
BLOCK = re.compile(r"\{%-? (end)?(?:block|call|for|if|macro)\b")


def faults(path: Path) -> Iterator[str]:
    """Yield a line for each fault in one template."""
    opened: list[int] = []  # the indentation of each open block
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        indent = len(line) - len(line.lstrip(" "))
        closes_first = (tag := BLOCK.match(line, indent)) and tag[1]
        checks = {
            f"longer than {WIDTH} columns": len(line) > WIDTH,
            "a tab, or a space at the end": "\t" in line or line != line.rstrip(),
            "not indented by twos": indent % 2,
            "indented less than its block": line and opened and indent < opened[-1],
            "not closed under its opening": closes_first and opened and indent != opened[-1],
        }
        yield from (f"{path.relative_to(PACKAGE)}:{number}: {fault}" for fault, found in checks.items() if found)
        for ends in BLOCK.findall(line):
            opened = opened[:-1] if ends else [*opened, indent]


if __name__ == "__main__":
    found = [fault for path in sorted(PACKAGE.rglob("*.html")) for fault in faults(path)]
    print("\n".join(found) or "The templates are laid out well.")
    sys.exit(bool(found))
