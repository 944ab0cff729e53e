"""Forms that change something which another person may be changing too."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.table.conflicts import Clash, EditConflict
from potra.web.forms import Form, Values


class Versions(NamedTuple):
    """A clash as the page shows it."""

    label: str
    theirs: str
    mine: str


class Opened(forms.JSONField):
    """What a form held when it was opened. It cleans to None if it was not sent."""

    widget = forms.HiddenInput

    def validate(self, value: Any) -> None:
        if value is not None and not isinstance(value, dict):
            raise ValidationError(_("This page is out of date. Reload it."))


class EditingForm(Form):
    """Carries what it was opened with, for `conflicts.merge`, and shows both versions of whatever clashes.

    Give it `initial={"opened": {part: value}}`. The frame draws `opened` and the clashes.
    """

    opened = Opened(required=False)

    clashes: Sequence[Versions] = ()

    def refuse(self, error: PotraError) -> None:
        """After a clash has been shown, saving again keeps what the form then holds."""
        super().refuse(error)
        if isinstance(error, EditConflict):
            self.clashes = [self.versions(each) for each in error.clashes]
            seen: Values = (self.cleaned_data.get("opened") or {}) | {each.part: each.theirs for each in error.clashes}
            self.amend("opened", [json.dumps({part: value for part, value in seen.items() if value is not None})])

    def versions(self, clash: Clash) -> Versions:
        """Word one clash. A form whose parts are not its own text fields overrides this."""
        return Versions(str(self.fields[clash.part].label), str(clash.theirs or ""), str(clash.mine or ""))
