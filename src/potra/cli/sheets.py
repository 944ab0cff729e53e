"""What both games' commands do with a sheet."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from potra.cli.commands import misuse
from potra.errors import Notice
from potra.formats.reports import Report, Span, Style, warning_lines
from potra.wording import explain
from potra.wording.catalogue import gettext as _
from potra.wording.phrases import excerpt

_AFFECT_ANY_ROLL = {"other_game", "missing_pool", "missing_bag"}
_MAY_HIDE_A_TRAIT = {"line_not_understood", "taken_as_modifier"}


class Sheet(Protocol):
    """A sheet of either game."""

    def trait(self, name: str) -> object:
        """Return the trait with that name, or None."""

    def hint(self, name: str) -> str | None:
        """Return the name of a trait that `name` may be a slip for."""


def remarks_on(sheet: Sheet, warnings: Iterable[Notice], names: Iterable[str]) -> list[Notice]:
    """Return the notices for a roll with the traits `names`: those the sheet lacks, and its relevant warnings."""
    lacking = [name for name in names if not sheet.trait(name)]
    for name in lacking:
        if not any(map(str.isalpha, name)):
            message = _("With a sheet, give the name of a trait, not “{name}”.")
            raise misuse(message.format(name=excerpt(name)))
    wanted = _AFFECT_ANY_ROLL | _MAY_HIDE_A_TRAIT if lacking else _AFFECT_ANY_ROLL
    return [
        *(Notice("trait_not_on_sheet", {"name": name, "hint": sheet.hint(name)}) for name in lacking),
        *(warning for warning in warnings if warning.reason in wanted),
    ]


def remarks_as_json(remarks: list[Notice]) -> dict[str, Any]:
    """Return the `hints` and `warnings` of a command's JSON."""
    return {
        "hints": {each.facts["name"]: each.facts["hint"] for each in remarks if each.facts.get("hint")},
        "warnings": [explain(each) for each in remarks],
    }


def sheet_report(write: Callable[[], str], warnings: Iterable[Notice]) -> Report:
    """Yield a sheet's lines, with headings in bold. `write` is called only then, since JSON does not need it."""
    for line in write().splitlines():
        yield Span(line, Style.STRONG) if line.endswith(":") else line
    yield from warning_lines(warnings)
