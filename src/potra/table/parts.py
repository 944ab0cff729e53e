"""Finding what each module of a package contributes."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any


def contributed(package: str, name: str) -> Iterator[Any]:
    """The value of `name` in each module below `package` that assigns it."""
    root = Path(__file__).parents[2]
    for path in sorted(root.joinpath(*package.split(".")).rglob("*.py")):
        assigns = any(line.startswith((f"{name} = ", f"{name}: ")) for line in path.read_text("utf-8").splitlines())
        if assigns and path.stem not in ("systems", "urls", "routes", "undoing", "__init__"):
            yield getattr(import_module(".".join(path.relative_to(root).with_suffix("").parts)), name)
