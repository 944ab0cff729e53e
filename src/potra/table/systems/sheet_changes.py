"""What differs between two stored sheets, as the record keeps it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from potra.names import fold
from potra.table.core.entry_kind import EntryContext, EntryKind, keys_only_if
from potra.table.systems.shared_kinds import AmountFacts

Stored = Mapping[str, Any]

WORDS = ("facts", "notes")
"""The parts that no roll reads. They are people's words, so the record says only that they changed."""


class Amendment(TypedDict):
    """One change to a `part` of a sheet, or to the item of that `name` in it."""

    part: str
    name: str | None
    # How many items of the same name come before it.
    namesakes: int
    # A stored item or value, which depends on the part. None is an item that is not there.
    before: Any
    after: Any


class SheetFacts(TypedDict):
    """A change to a sheet, made or asked for. `first` is an empty seat's first sheet.

    A request with a `trade` is a purchase: approving it also moves those balances, the price first.
    """

    changes: list[Amendment]
    notes_changed: NotRequired[bool]
    first: bool
    trade: NotRequired[list[AmountFacts]]


def between(old: Stored, new: Stored) -> list[Amendment]:
    """Return every difference that could alter a roll. The order of a list is not one."""
    return [each for part in new if part not in WORDS for each in _in_part(part, old.get(part), new[part])]


def _in_part(part: str, old: Any, new: Any) -> Iterator[Amendment]:
    if not isinstance(new, list):
        if old != new:
            yield {"part": part, "name": None, "namesakes": 0, "before": old, "after": new}
        return
    before, after = by_name(old or ()), by_name(new)
    for key, item in (before | after).items():
        if (was := before.get(key)) != (now := after.get(key)):
            yield {"part": part, "name": item["name"], "namesakes": key[1], "before": was, "after": now}


def applied(amendments: Sequence[Amendment], sheet: Stored) -> dict[str, Any]:
    """Return the sheet with only those changes made, so that whatever else has changed meanwhile stays."""
    result = dict(sheet)
    for part in {each["part"] for each in amendments}:
        own = [each for each in amendments if each["part"] == part]
        if own[0]["name"] is None:
            result[part] = own[0]["after"]
        else:
            items = by_name(sheet[part]) | {_place(each)[1:]: each["after"] for each in own}
            result[part] = [item for item in items.values() if item is not None]
    return result


def undone(amendments: Sequence[Amendment], sheet: Stored) -> dict[str, Any]:
    """Return the sheet with what those changes touch as it was before them."""
    return applied([{**each, "after": each["before"]} for each in amendments], sheet)


def overtaken(amendments: Sequence[Amendment], sheet: Stored) -> list[Amendment]:
    """Return what has changed on the sheet, since those amendments were asked for, that they would overwrite."""
    still_to_make = {_place(each) for each in between(sheet, applied(amendments, sheet))}
    return [each for each in between(undone(amendments, sheet), sheet) if _place(each) in still_to_make]


def _place(amendment: Amendment) -> tuple[str, str, int]:
    return amendment["part"], fold(amendment["name"] or ""), amendment["namesakes"]


def by_name(items: Sequence[Stored]) -> dict[tuple[str, int], Stored]:
    """Key each item by its name and the count of its namesakes above it, since two weapons may share a name."""
    counts: Counter[str] = Counter()
    found = {}
    for item in items:
        name = fold(item["name"])
        found[name, counts[name]] = item
        counts[name] += 1
    return found


def _view(context: EntryContext[SheetFacts]) -> dict[str, object]:
    return keys_only_if(SheetFacts, context.facts, context.sees_sheet)


SHEET = EntryKind("sheet", SheetFacts, _view, bookkeeping=True, paperwork="own")
SHEET_REQUEST = EntryKind("sheet_request", SheetFacts, _view, request=True, paperwork="own")
