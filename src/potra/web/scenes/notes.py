"""The masters' private notes on a scene."""

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table.models import Scene
from potra.table.play import scene_notes
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.forms import Text, Values, caller
from potra.web.common.frames import serve_for_panel


class SceneNotesForm(EditingForm):
    """The notes, on their own page or in the scene's panel."""

    body = "scenes/notes_form.html"

    master_notes = Text(_("Notes for this scene"), required=False, help_text=_("Only the masters can read them."))

    def __init__(self, scene: Scene, request: Visit | None = None) -> None:
        now = {"master_notes": scene.master_notes}
        super().__init__(reverse("scene_notes", args=[scene.id]), request, initial={**now, "opened": now})


def notes(request: Visit, id: str) -> HttpResponse:
    """Write a scene's notes."""
    viewer, scene = find(request, Scene, id, masters=True)

    def act(values: Values) -> str:
        scene_notes.write_notes(caller(request), id, **values)
        return reverse("scene", args=[id])

    form = SceneNotesForm(scene, request)
    return serve_for_panel(request, form, act, viewer=viewer, scene=scene, title=_("The master's notes"))


urlpatterns = [path("scenes/<id>/notes", notes, name="scene_notes")]
