"""Forms that change something which another person may be changing too."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.table.core.conflicts import Clash, EditConflict
from potra.web.common.forms import Form


class Versions(NamedTuple):
    """Both sides of an edit conflict, as the page shows them."""

    label: str
    theirs: str
    mine: str


class Opened(forms.Field):
    """A hidden field with what the form held when it was opened. It cleans to None if it was not sent."""

    widget = forms.HiddenInput

    def to_python(self, value: Any) -> Any:
        with suppress(ValueError, RecursionError):
            if isinstance(opened := json.loads(value or "null"), dict | None):
                return opened
        raise ValidationError(_("This page is out of date. Reload it."))

    def prepare_value(self, value: Any) -> Any:
        return value if value is None or isinstance(value, str) else json.dumps(value)


class EditingForm(Form):
    """Carries what it was opened with, for `conflicts.merge`, and shows both versions of whatever clashes.

    Give it `initial={"opened": {part: value}}`. The frame draws `opened` and the clashes.
    """

    opened = Opened(required=False)

    clashes: Sequence[Versions] = ()

    def refuse(self, error: PotraError) -> None:
        """Show the error. After a clash has been shown, saving again keeps what the form then holds."""
        super().refuse(error)
        if isinstance(error, EditConflict):
            self.clashes = [self.versions(each) for each in error.clashes]
            theirs = {each.part: each.theirs for each in error.clashes}
            opened = (self.cleaned_data.get("opened") or {}) | theirs
            self.replace_data(
                "opened", [json.dumps({part: value for part, value in opened.items() if value is not None})]
            )

    def versions(self, clash: Clash) -> Versions:
        """Word one clash. A form whose parts are not its own text fields overrides this."""
        theirs, mine = ("" if each is None else str(each) for each in (clash.theirs, clash.mine))
        return Versions(str(self.fields[clash.part].label), theirs, mine)
