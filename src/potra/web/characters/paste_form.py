"""The form that takes a sheet pasted as text."""

from dataclasses import replace
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.table.systems.registry import System
from potra.web.common.auth import Visit
from potra.web.common.forms import Line, Text, Values
from potra.web.common.registry import SYSTEM_PAGES
from potra.web.common.sheet_forms import CharacterForm
from potra.wording import explain


class PasteForm(CharacterForm):
    """A sheet as text, with a preview of how it is read."""

    body = "characters/paste_form.html"

    text = Text(_("The sheet"), rows=10, help_text=_("Paste it just as it is on your forum or in your notes."))
    name = Line(_("Name"), required=False, help_text=_("Only if the sheet does not say it."))

    def __init__(self, request: Visit, system: System[Any], old: Any = None, **options: Any) -> None:
        super().__init__(request, system, old, **options)
        self.fields["text"].initial = system.write(old) if old and not self.is_bound else ""
        self.fields["text"].widget.attrs["placeholder"] = SYSTEM_PAGES[system.key].sheet_example

    def _read(self) -> tuple[Any, list[str]]:
        reading = self.system.read(self.values["text"].replace("\r\n", "\n"))
        name = self.values["name"] or (self.old.name if self.old and not reading.sheet.name else "")
        general = reading.sheet.warnings() if self.budget_of else ()
        warnings = [
            explain(each)
            for each in reading.warnings
            if each not in general and not (name and each.reason in ("missing_name", "name_from_title"))
        ]
        return replace(reading.sheet, name=name or reading.sheet.name), warnings

    def sheet(self) -> Any:
        return self._read()[0]

    @cached_property
    def preview(self) -> Values:
        """The sheet as it would be saved, with its warnings, or else the problem."""
        if not (self.values["text"] or "").strip():
            return {}
        try:
            sheet, warnings = self._read()
        except PotraError as error:
            return {"problem": explain(error)}
        warnings += self.budget_warnings(sheet)
        if not self.opening:
            sheet = self.system.with_balances(sheet, self.system.balance_of(self.old), self.old.counters)
        return {"sheet": sheet, "warnings": warnings, "balance": self.system.balance_of(sheet)}
