"""What both games' commands do with a sheet."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from potra.cli.commands import misuse
from potra.errors import Notice
from potra.formats.reports import Report, Span, Style, warning_lines
from potra.wording import explain
from potra.wording.catalogue import gettext as _
from potra.wording.phrases import excerpt

_BEAR_ON_ANY_ROLL = {"other_game", "missing_pool", "missing_bag"}
_MAY_HIDE_A_TRAIT = {"line_not_understood", "taken_as_modifier"}


class Sheet(Protocol):
    def trait(self, name: str) -> object: ...
    def hint(self, name: str) -> str | None: ...


def remarks_on(sheet: Sheet, warnings: Iterable[Notice], names: Iterable[str]) -> list[Notice]:
    """What to tell someone who uses the traits `names`: those the sheet lacks, and the warnings that bear on it."""
    lacking = [name for name in names if not sheet.trait(name)]
    for name in lacking:
        if not any(map(str.isalpha, name)):
            message = _("With a sheet, give the name of a trait, not “{name}”.")
            raise misuse(message.format(name=excerpt(name)))
    wanted = _BEAR_ON_ANY_ROLL | _MAY_HIDE_A_TRAIT if lacking else _BEAR_ON_ANY_ROLL
    return [
        *(Notice("trait_not_on_sheet", {"name": name, "hint": sheet.hint(name)}) for name in lacking),
        *(warning for warning in warnings if warning.reason in wanted),
    ]


def remarks_as_json(remarks: list[Notice]) -> dict[str, Any]:
    return {
        "hints": {each.facts["name"]: each.facts["hint"] for each in remarks if each.facts.get("hint")},
        "warnings": [explain(each) for each in remarks],
    }


def sheet_report(write: Callable[[], str], warnings: Iterable[Notice]) -> Report:
    """A sheet with its headings in bold. It is written only if the report is drawn, which JSON does not need."""
    for line in write().splitlines():
        yield Span(line, Style.STRONG) if line.endswith(":") else line
    yield from warning_lines(warnings)
