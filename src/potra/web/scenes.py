"""A scene: its timeline, what is pending in it, and writing in it."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table import free_rolls, posts, timeline
from potra.table.access import Viewer
from potra.table.models import Scene
from potra.web.forms import Line, SceneForm, Text, Values, caller, named, reason_field, serve
from potra.web.places import to_entry
from potra.web.systems import ANSWERS
from potra.web.visits import Visit, find


class SpokenForm(SceneForm):
    """Something said or done as one of the viewer's characters, or by the master as narrator."""

    route: str

    character = forms.ChoiceField(label=_("As"), required=False)

    def __init__(self, viewer: Viewer, scene: Scene, request: Visit | None = None, **options: Any) -> None:
        super().__init__(reverse(self.route, args=[scene.id]), request, viewer, scene, **options)
        self.voices = named(each for each in self.present if viewer.runs(each))
        self.voices[:0] = [("", str(_("Narrator")))] if viewer.is_master else []
        self.offer("character", self.voices)


class PostForm(SpokenForm):
    route = "post"
    body = "scenes/post_form.html"

    text = Text(_("Your post"), required=False, example=_("What happens next?"))
    notes = Text(_("Game notes"), rows=2, required=False)


class FreeRollForm(SpokenForm):
    route = "free_roll"
    body = "scenes/free_roll_form.html"

    expression = Line(
        _("Dice"),
        example="2d6 + 3",
        attrs={"autocapitalize": "none"},
        help_text=_("Such as 1d20, 4d6kh3, d%, (1d4+1) x 100, or 3dFH for Fanhunter dice."),
    )
    reason = reason_field(_("Damage, scatter, money…"))


def scene(request: Visit, id: str) -> HttpResponse:
    viewer, found = find(request, Scene, id)
    cursors = {name: request.GET.get(name) for name in ("before", "after", "at")}
    page = timeline.page(viewer, found, **cursors)
    newest = not any(cursors.values())
    if cursors["after"] and page.entries and not page.after:
        return redirect("entry", page.entries[0]["id"])
    context: Values = {
        "viewer": viewer,
        "scene": found,
        "page": page,
        "entries": timeline.told(page.entries),
        "newest": newest,
    }
    if newest:
        waiting = sorted(timeline.pending(viewer, found), key=timeline.owed)
        context["pending"] = [{"e": e, "owed": timeline.owed(e), **ANSWERS[e["kind"]](viewer, e)} for e in waiting]
        context["post_form"] = PostForm(viewer, found)
    return render(request, "scenes/scene.html", context)


def post(request: Visit, id: str) -> HttpResponse:
    viewer, found = find(request, Scene, id)

    def act(values: Values) -> str:
        return to_entry(posts.post(caller(request), id, **values).value)

    return serve(request, PostForm(viewer, found, request), act, viewer=viewer, scene=found, title=_("Write a post"))


def free_roll(request: Visit, id: str) -> HttpResponse:
    viewer, found = find(request, Scene, id)

    def act(values: Values) -> str:
        return to_entry(free_rolls.free_roll(caller(request), id, **values).value)

    return serve(request, FreeRollForm(viewer, found, request), act, viewer=viewer, scene=found, title=_("Free roll"))


urlpatterns = [
    path("scenes/<id>", scene, name="scene"),
    path("scenes/<id>/post", post, name="post"),
    path("scenes/<id>/roll", free_roll, name="free_roll"),
]
