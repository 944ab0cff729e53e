"""Splitting a sheet into parts that two people can change without clashing, and joining them again."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from potra.table.core.conflicts import merge
from potra.table.core.errors import bad_input
from potra.table.systems import sheet_changes
from potra.table.systems.registry import System

Parts = dict[str, Any]
"""JSON values by key: `name`, `notes`, `full_pool`, and for each item of a list a key such as `traits/0/sigilo`."""

ROLE = "role"
"""The part, beside the sheet's own, that says who plays it: `player`, `npc` or `hidden`."""


def parts_of(system: System[Any], sheet: Any) -> Parts:
    """Take a sheet apart. Its balances are left out: they are the ledger's."""
    parts: Parts = {"name": sheet.name}
    for part, value in system.to_store(sheet).items():
        if part == "facts":
            value = [{"name": label, "text": text} for label, text in value]
        if isinstance(value, list) and part != "notes":
            parts |= {f"{part}/{count}/{name}": item for (name, count), item in sheet_changes.by_name(value).items()}
        elif value not in (None, []):
            parts[part] = value
    return parts


def sheet_from(system: System[Any], parts: Mapping[str, Any], balances_from: Any = None) -> Any:
    """Put a sheet together, with the balances of another. The parts may have come back from a form."""
    stored: dict[str, Any] = {}
    try:
        for key, value in parts.items():
            part, is_item, _rest = key.partition("/")
            if is_item:
                stored.setdefault(part, []).append((value["name"], value["text"]) if part == "facts" else value)
            elif part != ROLE:
                stored[part] = copy(value)
        if balances_from:
            stored |= {each: getattr(balances_from, each) for each in (system.balance_field, "counters")}
        return system.stored.validate_python(stored)
    except (AttributeError, LookupError, TypeError, ValidationError):
        raise bad_input(_("This page is out of date. Reload it.")) from None


def merged(opened: Parts, mine: Parts, current: Parts) -> Parts:
    """Merge as `conflicts.merge` does, with the items in the editor's order and then those that others added."""
    result = merge(opened, mine, current)
    return {key: result[key] for key in mine | result if key in result}


def role_of(npc: bool, hidden: bool) -> str:
    """Return the `ROLE` part for a character's `npc` and `hidden`."""
    return "hidden" if hidden else "npc" if npc else "player"


def flags_of_role(role: str) -> dict[str, bool]:
    """Return a character's `npc` and `hidden` for its `ROLE` part."""
    return {"npc": role != "player", "hidden": role == "hidden"}
