"""The master opens, orders, closes and limits scenes."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.names import alphabetical
from potra.table.core.conflicts import Clash
from potra.table.core.viewer import Viewer
from potra.table.models import Game, Scene
from potra.table.play import scenes
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm, Versions
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Chips, Form, Line, ManyChips, Values, caller, character_choices, serve


class NewSceneForm(Form):
    """A scene's title, and who is in it."""

    body = "scenes/scene_form.html"
    button = _("Open the scene")

    title = Line(_("Title"))
    reach = Chips(
        label=_("Who is in it"),
        choices=[("all", _("Everyone")), ("some", _("Only some characters"))],
        initial="all",
        required=False,
    )
    cast = ManyChips(
        label=_("Characters"),
        required=False,
        help_text=_(
            "The others will not know that it exists. Mark nobody to prepare it in secret. "
            "Whoever you add later can read its past."
        ),
    )

    def __init__(self, request: Visit, viewer: Viewer, **options: Any) -> None:
        super().__init__(request.path, request, **options)
        self.viewer = viewer
        players = viewer.characters().filter(Q(retired=False) | Q(pk__in=self.initial.get("cast", ())), npc=False)
        self.offer("cast", character_choices(sorted(players, key=lambda each: alphabetical(each.name))))

    def chosen(self) -> list[str] | None:
        """Return the ids of the characters in the scene, or None for everyone."""
        return self.cleaned_data["cast"] if self.cleaned_data["reach"] == "some" else None


class SceneSettingsForm(NewSceneForm, EditingForm):
    """Changes a scene's title and cast, and closes it."""

    button = _("Save")

    closed = forms.BooleanField(
        label=_("The scene is closed"),
        required=False,
        help_text=_("It can still be read, and what is pending can be settled, but nothing new starts in it."),
    )

    def versions(self, clash: Clash) -> Versions:
        if clash.part != "cast":
            return super().versions(clash)
        return Versions(str(self.fields["reach"].label), self._who(clash.theirs), self._who(clash.mine))

    def _who(self, cast: list[str] | None) -> str:
        return str(_("Everyone")) if cast is None else ", ".join(each.name for each in self.viewer.cast(cast))


def new_scene(request: Visit, id: str) -> HttpResponse:
    """Open a scene."""
    viewer, _game = find(request, Game, id, masters=True)
    form = NewSceneForm(request, viewer)

    def act(values: Values) -> str:
        return reverse(
            "scene", args=[scenes.create_scene(caller(request), id, values["title"], form.chosen()).value.id]
        )

    return serve(request, form, act, viewer=viewer, title=_("New scene"))


def settings(request: Visit, id: str) -> HttpResponse:
    """Change a scene's settings."""
    viewer, scene = find(request, Scene, id, masters=True)
    now = scenes.settings_of(scene)
    initial = {**now, "reach": "some" if scene.limited else "all", "cast": now["cast"] or [], "opened": now}
    form = SceneSettingsForm(request, viewer, initial=initial)

    def act(values: Values) -> str:
        cast = form.chosen()
        typed = {each: values[each] for each in ("title", "closed", "opened")}
        scenes.change_scene(caller(request), id, limited=cast is not None, cast=cast, **typed)
        return reverse("scene", args=[id])

    return serve(request, form, act, viewer=viewer, scene=scene, title=_("Scene settings"))


def order(request: Visit, id: str) -> HttpResponse:
    """List the scenes, with buttons to move each."""
    viewer, _game = find(request, Game, id, masters=True)
    listed = list(viewer.scenes())
    ids = [*(each.id for each in listed), ""]
    rows = [
        {
            "scene": scene,
            "up": ids[place - 1] if place else None,
            "down": ids[place + 2] if scene != listed[-1] else None,
        }
        for place, scene in enumerate(listed)
    ]
    return render(request, "scenes/order.html", {"viewer": viewer, "rows": rows, "title": _("Arrange the scenes")})


@require_POST
def move(request: Visit, id: str) -> HttpResponse:
    """Move a scene before another, or to the end."""
    done = scenes.move_scene(caller(request), id, request.POST.get("before") or None)
    return redirect_after_form(request, reverse("order_scenes", args=[done.value.game_id]))


urlpatterns = [
    path("games/<id>/scenes/new", new_scene, name="new_scene"),
    path("games/<id>/scenes", order, name="order_scenes"),
    path("scenes/<id>/settings", settings, name="scene_settings"),
    path("scenes/<id>/move", move, name="move_scene"),
]
