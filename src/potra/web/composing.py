"""The forms for writing in a scene: a post, its edit and a free roll."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.table import imaging, pictures, posts
from potra.table.access import Viewer
from potra.table.kinds import Seen
from potra.table.models import Scene
from potra.table.sight import see_all
from potra.web.forms import Form, Line, SceneForm, Text, caller, named, reason_field
from potra.web.visits import Visit
from potra.wording import explain


class SpokenForm(SceneForm):
    """Something said or done as one of the viewer's characters, or by the master as narrator."""

    route: str
    involves_others = False

    character = forms.ChoiceField(label=_("As"), required=False)

    def __init__(
        self, viewer: Viewer, scene: Scene, request: Visit | None = None, *, action: str = "", **options: Any
    ) -> None:
        super().__init__(action or reverse(self.route, args=[scene.id]), request, viewer, scene, **options)
        self.voices = named(each for each in self.present if viewer.runs(each))
        self.voices[:0] = [("", str(_("Narrator")))] if viewer.is_master else []
        self.offer("character", self.voices)


class Ids(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        return list(value or ())


class WordsForm(Form):
    """A post's story, notes and pictures."""

    text = Text(_("Your post"), required=False, example=_("What happens next?"))
    notes = Text(_("Game notes"), rows=2, required=False)
    pictures = Ids(required=False)

    picture_problems: Sequence[str] = ()

    def is_multipart(self) -> bool:
        return True

    @property
    def kept(self) -> list[str]:
        return [each for each in self["pictures"].value() or () if each.isalnum()]

    def take_uploads(self, request: Visit, viewer: Viewer) -> None:
        """Store the files at once and go on with their ids, since a form drawn again cannot keep a file."""
        if not (files := request.FILES.getlist("uploads")):
            return
        pictures.must_take_part(viewer)
        ids, problems, sender = self.kept, [], caller(request)
        for place, file in enumerate(files[: pictures.MOST_IN_A_POST + 1]):
            try:
                pictures.must_fit(len(ids) + 1)
                encoded = imaging.encode(file.read(imaging.MAX_BYTES + 1))
                once = replace(sender, key=sender.key and f"{sender.key}/{place}")
                ids.append(pictures.upload(once, viewer.game.id, encoded).value.id)
            except PotraError as error:
                problems.append(f"{file.name}: {explain(error)}")
        self.amend("pictures", ids)
        self.picture_problems = problems

    def is_valid(self) -> bool:
        return super().is_valid() and not self.picture_problems


class PostForm(SpokenForm, WordsForm):
    route = "post"
    body = "scenes/post_form.html"
    names_readers = True

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    missed: Sequence[Seen] = ()

    def reply_to(self, entry: Seen) -> None:
        """Start with the recipients of `entry`."""
        if entry["recipients"] is not None:
            theirs = {each["id"] for each in entry["recipients"]}
            self.initial["recipients"] = [each.id for each in self.others if each.id in theirs] or [self.MASTERS]
            if own := [character for character, _name in self.voices if character in theirs & self.viewer.plays]:
                self.initial["character"] = own[0]

    def follow(self, entries: Sequence[Seen]) -> None:
        """Start after those entries. Writing straight after someone's secret post is replying to it."""
        last = next((each for each in reversed(entries) if each["kind"] == "post"), None)
        # Only posts overtake a writer, so a roll need not change the form.
        self.initial["seen"] = (last or entries[-1])["id"] if entries else posts.START
        if last and (last["author"] or {}).get("id") != self.viewer.seat.id:
            self.reply_to(last)

    def offered(self) -> object:
        """All that makes one blank form differ from another in the same scene."""
        readers = None if self.readers is None else named(self.readers)
        return self.initial, self.voices, named(self.others), readers

    def show_missed(self, overtaken: posts.Overtaken) -> None:
        self.missed = see_all(overtaken.missed, self.viewer)
        self.amend("seen", [self.missed[-1]["id"]])


class EditForm(WordsForm):
    body = "scenes/edit_form.html"


class FreeRollForm(SpokenForm):
    route = "free_roll"
    body = "scenes/free_roll_form.html"
    names_readers = True

    expression = Line(
        _("Dice"),
        example="2d6 + 3",
        attrs={"autocapitalize": "none"},
        help_text=_("Such as 1d20, 4d6kh3, d%, (1d4+1) x 100, or 3dFH for Fanhunter dice."),
    )
    reason = reason_field(_("Damage, scatter, money…"))

    def __init__(self, viewer: Viewer, scene: Scene, request: Visit | None = None) -> None:
        super().__init__(viewer, scene, request)
        if viewer.is_master:
            self.offer("recipients", [(self.MASTERS, _("Nobody: an unseen roll")), *named(self.others)])
