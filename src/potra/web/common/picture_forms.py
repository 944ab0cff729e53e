"""Forms that take pictures along with their words."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.table.core.conflicts import Clash
from potra.table.core.viewer import Viewer
from potra.table.play import image_encoding, pictures
from potra.web.common.auth import Visit
from potra.web.common.edit_forms import EditingForm, Versions
from potra.web.common.forms import Form, caller
from potra.wording import explain


class Ids(forms.Field):
    """A hidden list of ids."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        return list(value or ())


class PicturesForm(Form):
    """A form with a few pictures, which `picture_field` in scenes/macros.html draws."""

    pictures = Ids(required=False)

    picture_problems: Sequence[str] = ()

    def is_multipart(self) -> bool:
        return True

    @property
    def kept(self) -> list[str]:
        """The ids of the pictures that the form holds."""
        return [each for each in self["pictures"].value() or () if each.isalnum()][: pictures.MOST_IN_A_POST + 1]

    def take_uploads(self, request: Visit, viewer: Viewer) -> None:
        """Store the files at once and go on with their ids, since a form drawn again cannot keep a file."""
        if not (files := request.FILES.getlist("uploads")):
            return
        pictures.must_take_part(viewer)
        ids, problems, sender = self.kept, [], caller(request)
        for file in files[: pictures.MOST_IN_A_POST + 1]:
            try:
                pictures.must_fit(len(ids) + 1)
                encoded = image_encoding.encode(file.read(image_encoding.MAX_BYTES + 1))
                once = replace(sender, key=sender.key and f"{sender.key}/{sha256(encoded.data).hexdigest()}")
                ids.append(pictures.upload(once, viewer.game.id, encoded).value.id)
            except PotraError as error:
                problems.append(f"{file.name}: {explain(error)}")
        self.replace_data("pictures", list(dict.fromkeys(ids)))
        self.picture_problems = problems

    def is_valid(self) -> bool:
        return super().is_valid() and not self.picture_problems


class PicturesEditingForm(EditingForm, PicturesForm):
    """Edits something that has pictures."""

    def versions(self, clash: Clash) -> Versions:
        if clash.part != "pictures":
            return super().versions(clash)
        # Both people's pictures are offered, to keep or to drop. Those that the other has removed are gone.
        removed = set(self.cleaned_data["opened"].get("pictures") or ()) - set(clash.theirs)
        self.replace_data(
            "pictures", [each for each in dict.fromkeys([*clash.theirs, *clash.mine]) if each not in removed]
        )
        return Versions(str(_("Pictures")), str(len(clash.theirs)), str(len(clash.mine)))
