"""What the templates of other features need to show material."""

from collections.abc import Callable
from typing import Any

from potra.table.reads import material

FILTERS: dict[str, Callable[..., Any]] = {}
GLOBALS = {"material_beside": material.beside}
