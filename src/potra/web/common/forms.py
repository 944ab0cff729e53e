"""Forms, and the one way that a page serves one.

A form knows its address and its body's template. Any form works as a plain POST. With JavaScript it is sent by htmx,
and a refusal swaps in the same form, as typed, with its message.
"""

import secrets
from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.formats.numbers import read_whole
from potra.table.core.command import Caller
from potra.table.core.errors import KeyReused, status_of
from potra.table.core.recorder import Audience
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Scene
from potra.table.play.scenes import cast_of
from potra.table.reads.recent_entries import RecentEntries, recent_entries
from potra.table.reads.secret_conversations import current_audience
from potra.web.common import receipts
from potra.web.common.auth import Visit, account_of, read_only
from potra.web.common.errors import redirect_after_form
from potra.wording import explain

Values = dict[str, Any]


class Form(forms.Form):
    """The base of every form. `body` is the template of its fields, and `button` the label that sends it."""

    body = "forms/plain.html"
    button: Any = _("Save")

    def __init__(self, action: str, request: Visit | None = None, **options: Any) -> None:
        """With a `request` that is a POST, the form holds what was sent."""
        self.action = action
        self.id = "form" + action.partition("?")[0].rstrip("/").replace("/", "-")
        sent = request is not None and request.method == "POST"
        if request and sent:
            options |= {"data": request.POST, "files": request.FILES}
        super().__init__(auto_id=f"{self.id}-%s", use_required_attribute=False, **options)
        self.previewing = "preview" in self.data
        self._request = request if sent else None

    @cached_property
    def already_sent(self) -> bool:
        """Whether the key that this form came with has done its write."""
        return self._request is not None and receipts.is_repeat(self._request)

    @property
    def key(self) -> str:
        """The idempotency key. A form drawn again keeps its own until it is spent, in case an answer was lost."""
        return ("" if self.already_sent else self.data.get("key")) or secrets.token_urlsafe(12)

    def offer(self, name: str, choices: Iterable[Any]) -> None:
        """Set a field's choices."""
        field: Any = self.fields[name]
        field.choices = list(choices)
        field.error_messages["invalid_choice"] = _("That is no longer one of the choices. Choose again.")

    def replace_data(self, name: str, values: list[str]) -> None:
        """Replace the values that were sent for a field."""
        data: Any = self.data
        self.data = data = data.copy()
        data.setlist(name, values)

    def refuse(self, error: PotraError) -> None:
        """Show a command's error on the form."""
        self.add_error(None, explain(error))
        if isinstance(error, KeyReused):
            self.already_sent = True

    @cached_property
    def values(self) -> Values:
        """The values so far, for a preview: the initial ones, or those sent, with None for any that is invalid."""
        if not self.is_bound:
            return {name: self[name].initial for name in self.fields}
        self.is_valid()
        return {name: self.cleaned_data.get(name) for name in self.fields}


class Stepper(forms.TextInput):
    """A number with − and + beside it. It is text, so that what was typed comes back even if it is no number."""


class Number(forms.CharField):
    """A whole number, or `blank` when left empty."""

    def __init__(self, label: Any, *, least: int | None = None, blank: int | None = None, **options: Any) -> None:
        # The numeric keypad of an iPhone has no minus sign.
        bounds = {} if least is None else {"inputmode": "numeric", "data-least": least}
        options.setdefault("widget", Stepper({"autocomplete": "off", **bounds}))
        super().__init__(label=label, **{"required": False, **options})
        self.least, self.blank = least, blank

    def to_python(self, value: Any) -> Any:
        typed = super().to_python(value)
        try:
            return read_whole(typed, str(self.label), self.least) if typed else self.blank
        except PotraError as error:
            raise ValidationError(explain(error)) from None


class Line(forms.CharField):
    """A line of text. The table checks its length, so that the limit is stated once."""

    def __init__(self, label: Any, *, example: Any = "", attrs: Values | None = None, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "placeholder": example, **(attrs or {})})
        super().__init__(label=label, widget=widget, **options)


class Text(forms.CharField):
    """Several lines of text, kept as typed."""

    def __init__(self, label: Any, *, rows: int = 4, example: Any = "", **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "placeholder": example})
        super().__init__(label=label, widget=widget, strip=False, **options)


class Chips(forms.ChoiceField):
    """One choice, drawn as a row of buttons."""

    widget = forms.RadioSelect


class ManyChips(forms.MultipleChoiceField):
    """Any number of choices, drawn as a row of buttons."""

    widget = forms.CheckboxSelectMultiple


def reason_field(example: Any = "") -> Line:
    """Return an optional field for a reason."""
    return Line(_("Reason"), example=example, required=False)


def character_choices(characters: Iterable[Character]) -> list[tuple[str, str]]:
    """Return characters as a field's choices."""
    return [(each.id, each.name) for each in characters]


class SceneForm(Form):
    """A form that adds something to a scene, for everyone in it or for some."""

    MASTERS = "masters"
    # The body names the readers itself, beside its button. Otherwise the frame does, just below.
    names_readers = False
    # The characters that it is about read it too, whoever is marked.
    involves_others = True
    # Besides posts, the writer's own entries whose audience it keeps.
    keeps_audience_of: tuple[str, ...] = ()

    recipients = ManyChips(
        label=_("Recipients"), required=False, help_text=_("With none marked, everyone in the scene sees it.")
    )

    def __init__(self, action: str, request: Visit | None, viewer: Viewer, scene: Scene, **options: Any) -> None:
        super().__init__(action, request, **options)
        self.viewer, self.scene = viewer, scene
        self.present = viewer.present(scene)
        self.others = [each for each in self.present if not each.npc and each.id not in viewer.plays]
        self.offer("recipients", [(self.MASTERS, _("Only the master")), *character_choices(self.others)])
        # Drawn again with nobody marked, a secret would be one press away from everyone.
        marked = request.POST.getlist("recipients") if request and self.is_bound else []
        here = [each for each in marked if each in (self.MASTERS, *(other.id for other in self.others))]
        self._lost_a_reader = len(here) < len(marked)
        if self._lost_a_reader:
            self.replace_data("recipients", here or [self.MASTERS])
        if not self.is_bound:
            self.start_with(current_audience(viewer, scene, self.recent, self.keeps_audience_of))

    @cached_property
    def recent(self) -> RecentEntries:
        """The scene's recent entries, as the viewer sees them."""
        return recent_entries(self.viewer, self.scene)

    def start_with(self, audience: Audience) -> None:
        """Start with those recipients marked."""
        self.initial.pop("recipients", None)
        if audience is not None:
            self.initial["recipients"] = [each.id for each in self.others if each.id in audience] or [self.MASTERS]

    @cached_property
    def readers(self) -> list[Character] | None:
        """The characters in the scene, or None if it is for the whole game."""
        return cast_of(self.viewer, self.scene)

    def clean_recipients(self) -> list[str] | None:
        """Return the characters marked, or None for everyone. Refuse if one has left the scene."""
        if self._lost_a_reader:
            raise ValidationError(
                _(
                    "Someone you marked is no longer in the scene. "
                    "It is still secret: check who will read it, and send it again."
                )
            )
        chosen = self.cleaned_data["recipients"]
        return [each for each in chosen if each != self.MASTERS] if chosen else None


def caller(request: Visit) -> Caller:
    """Return who is writing, with the form's key."""
    receipts.is_repeat(request)  # asked now, before the write spends the key
    return Caller(account_of(request), request.POST.get("key"))


def serve(
    request: Visit, form: Form, act: Callable[[Values], str], template: str = "forms/page.html", **context: Any
) -> HttpResponse:
    """Show the form. If it was sent and is valid, `act` on its values and go to the address that gives."""
    if (viewer := context.get("viewer")) and viewer.viewing_as:
        raise read_only()
    status = 200
    if form.is_bound and not form.previewing:
        status = 422
        if form.is_valid():
            try:
                return redirect_after_form(request, act(form.cleaned_data))
            except PotraError as error:
                form.refuse(error)
                status = status_of(error)
    return render(request, template, {"form": form, **context}, status=status)
