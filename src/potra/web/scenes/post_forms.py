"""The forms for writing in a scene: a post, its edit and a free roll."""

from collections.abc import Sequence

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.table.core.entry_kind import EntryView
from potra.table.core.recorder import Audience, audience_of
from potra.table.core.viewer import Viewer
from potra.table.models import Entry, Scene
from potra.table.play import posts
from potra.table.reads.entries import view_entries
from potra.web.common.auth import Visit
from potra.web.common.forms import Form, Line, SceneForm, Text, character_choices, reason_field
from potra.web.common.picture_forms import PicturesEditingForm, PicturesForm


class InCharacterForm(SceneForm):
    """Something said or done as one of the viewer's characters, or by the master as narrator."""

    involves_others = False

    character = forms.ChoiceField(label=_("As"), required=False)

    def __init__(self, viewer: Viewer, scene: Scene, request: Visit | None, *, action: str) -> None:
        super().__init__(action, request, viewer, scene)
        self.voices = character_choices(each for each in self.present if viewer.controls(each))
        self.voices[:0] = [("", str(_("Narrator")))] if viewer.is_master else []
        self.offer("character", self.voices)

    def start_with(self, audience: Audience) -> None:
        """Start with those recipients marked, and as the viewer's own character among them."""
        super().start_with(audience)
        if own := [each.id for each in self.present if each.id in self.viewer.plays & (audience or set())]:
            self.initial["character"] = own[0]


class PostContentForm(PicturesForm):
    """A post's story, notes and pictures."""

    text = Text(_("Your post"), required=False, example=_("What happens next?"))
    notes = Text(_("Game notes"), rows=2, required=False)


class PostForm(InCharacterForm, PostContentForm):
    """A new post or a reply. `seen` is the last post that its writer had read."""

    body = "scenes/post_form.html"
    names_readers = True
    rolls = False

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    missed: Sequence[EntryView] = ()

    def __init__(
        self, viewer: Viewer, scene: Scene, request: Visit | None = None, *, replying: Entry | None = None
    ) -> None:
        """With or without a roll it has one id, so that each form can take the other's place."""
        self.without_roll = reverse("reply", args=[replying.id]) if replying else reverse("post", args=[scene.id])
        self.with_roll = reverse("volunteer_roll", args=[scene.id]) + (f"?reply={replying.id}" if replying else "")
        super().__init__(viewer, scene, request, action=self.with_roll if self.rolls else self.without_roll)
        self.id = Form(self.without_roll).id
        if replying:
            self.start_with(audience_of(replying))

    def start_after(self, entries: Sequence[EntryView]) -> None:
        """Note those entries as read by the writer."""
        last = next((each for each in reversed(entries) if each["kind"] == "post"), None)
        # Only posts overtake a writer, so a roll need not change the form.
        self.initial["seen"] = (last or entries[-1])["id"] if entries else posts.START

    def fingerprint(self) -> object:
        """Return all that makes one blank form differ from another in the same scene."""
        readers = None if self.readers is None else character_choices(self.readers)
        return self.initial, self.voices, character_choices(self.others), readers

    def refuse(self, error: PotraError) -> None:
        """Show the error, and any posts that arrived while this one was being written."""
        super().refuse(error)
        if isinstance(error, posts.Overtaken):
            self.missed = view_entries(error.missed, self.viewer)
            self.replace_data("seen", [self.missed[-1]["id"]])


class EditForm(PicturesEditingForm, PostContentForm):
    """Edits a post."""

    body = "scenes/edit_form.html"


class FreeRollForm(InCharacterForm):
    """A roll of any dice, in dice notation."""

    body = "scenes/free_roll_form.html"
    names_readers = True
    keeps_audience_of = ("free_roll",)

    expression = Line(
        _("Dice"),
        example="2d6 + 3",
        attrs={"autocapitalize": "none"},
        help_text=_("Such as 1d20, 4d6kh3, d%, (1d4+1) x 100, or 3dFH for Fanhunter dice."),
    )
    reason = reason_field(_("Damage, scatter, money…"))

    def __init__(self, viewer: Viewer, scene: Scene, request: Visit | None = None) -> None:
        super().__init__(viewer, scene, request, action=reverse("free_roll", args=[scene.id]))
        if viewer.is_master:
            self.offer("recipients", [(self.MASTERS, _("Nobody: an unseen roll")), *character_choices(self.others)])
