"""The base of the short forms that a tap on a sheet's trait brings up."""

from django.urls import reverse

from potra.table.core.recorder import Audience
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Scene
from potra.web.common.forms import SceneForm


class TraitForm(SceneForm):
    """A few fields of one of the scene's longer forms. It is sent to that form's `action`, which checks it."""

    names_readers = True

    def __init__(self, action: str, viewer: Viewer, scene: Scene, character: Character) -> None:
        self.character = character
        # Its id is the sheet's, since the longer form may be on the same page.
        super().__init__(reverse("scene_sheet", args=[scene.id, character.id]), None, viewer, scene)
        self.action = action

    def start_with(self, audience: Audience) -> None:
        """Keep a secret conversation secret. A character who is not in it hears nothing of it, nor it of them."""
        outside = audience is not None and self.character in self.others and self.character.id not in audience
        super().start_with(frozenset([self.character.id]) if outside else audience)
