"""Obstacles: the master makes them, and a player opens one by its code and tries it."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.gominolas import Kind
from potra.names import alphabetical
from potra.table.core.errors import NotFound
from potra.table.gominolas import obstacle_tries, obstacles, rosters, vitals
from potra.table.models import Character, Game
from potra.table.models.organising import Obstacle
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Number, Text, Values, caller, serve
from potra.web.gominolas.forms import EffortForm
from potra.web.gominolas.organising import organiser
from potra.web.gominolas.redirects import to_card
from potra.wording import explain


class ObstacleForm(Form):
    """The fields shared by adding and editing an obstacle."""

    name = Line(_("Name"), example=_("The cellar door"))
    difficulty = Number(_("Difficulty"), required=True, help_text=_("Players do not see it."))
    description = Text(_("What players read"), rows=2, required=False)


class NewObstacleForm(ObstacleForm):
    """Adds an obstacle."""

    button = _("Add the obstacle")


class EditObstacleForm(ObstacleForm, EditingForm):
    """Edits or withdraws an obstacle."""

    withdrawn = forms.BooleanField(label=_("Withdrawn: nobody can try it, and it is not printed"), required=False)


class TryForm(EffortForm):
    """A character's effort against an obstacle."""

    body = "gominolas/obstacles/try_form.html"
    kind = Kind.ACT


def obstacle_list(request: Visit, id: str) -> HttpResponse:
    """List the game's obstacles for a master, with the form to add one."""
    viewer = organiser(request, id)

    def act(values: Values) -> str:
        made = obstacles.add_obstacle(caller(request), id, **values).value
        messages.success(request, gettext("Added, with the code %(code)s.") % {"code": obstacles.code_of(made)})
        return request.path

    found = [obstacles.view_obstacle(viewer, each) for each in obstacles.all_of(viewer)]
    form = NewObstacleForm(request.path, request)
    return serve(request, form, act, "gominolas/obstacles/list.html", viewer=viewer, title=_("Obstacles"), found=found)


def open_obstacle(request: Visit, id: str) -> HttpResponse:
    """Ask for the code on an obstacle's card, and go to that obstacle."""
    viewer, _game = find(request, Game, id)
    viewer.must_use_system("gominolas")
    code, actor = request.GET.get("code", ""), request.GET.get("character")
    context: Values = {"viewer": viewer, "title": _("Try an obstacle"), "code": code}
    character = context["character"] = viewer.get(Character, actor) if actor else None
    context["back"] = to_card(viewer, character)
    if code:
        try:
            found = obstacles.from_code(viewer, code)
        except NotFound as error:
            context["problem"] = explain(error)
        else:
            if character:
                return redirect_after_form(request, reverse("try_obstacle", args=[found.id, character.id]))
            return redirect_after_form(request, reverse("obstacle", args=[found.id]))
    return render(request, "gominolas/obstacles/open.html", context, status=404 if code else 200)


def obstacle_page(request: Visit, id: str) -> HttpResponse:
    """Show an obstacle and its tries, or go on to trying it if it is clear which character would."""
    viewer, found = find(request, Obstacle, id)
    actors = [each for each in rosters.active_characters(viewer).only("name") if viewer.can_see_sheet(each.id)]
    if chosen := request.GET.get("character") or (len(actors) == 1 and not viewer.is_master and actors[0].id):
        return redirect_after_form(request, reverse("try_obstacle", args=[id, viewer.get(Character, chosen).id]))
    context = {
        "viewer": viewer,
        "title": found.name,
        "back": reverse("obstacles", args=[found.game_id]) if viewer.is_master else None,
        "obstacle": obstacles.view_obstacle(viewer, found),
        "actors": sorted(actors, key=lambda each: alphabetical(each.name)),
        "standings": obstacle_tries.view_all_progress(viewer, found),
        "tries": obstacle_tries.tries(viewer, found),
    }
    return render(request, "gominolas/obstacles/obstacle.html", context)


def edit(request: Visit, id: str) -> HttpResponse:
    """Edit or withdraw an obstacle."""
    viewer, found = find(request, Obstacle, id, masters=True)
    back = reverse("obstacle", args=[id])

    def act(values: Values) -> str:
        obstacles.edit_obstacle(caller(request), id, **values)
        return back

    now = obstacles.editable(found)
    form = EditObstacleForm(request.path, request, initial={**now, "opened": now})
    return serve(request, form, act, viewer=viewer, title=found.name, back=back)


@require_POST
def reveal(request: Visit, id: str) -> HttpResponse:
    """Reveal an obstacle's difficulty to one character, or to everyone."""
    obstacle_tries.reveal(caller(request), id, request.POST.get("character"))
    return redirect_after_form(request, reverse("obstacle", args=[id]))


def try_obstacle(request: Visit, id: str, character: str) -> HttpResponse:
    """Show a character's progress with an obstacle, and make a try."""
    viewer, found = find(request, Obstacle, id)
    actor = viewer.get(Character, character)
    form = TryForm(request.path, request)
    form.fit(viewer, actor)
    tries = obstacle_tries.tries(viewer, found, actor)
    for last in tries[:1]:
        form.start_from(obstacle_tries.OBSTACLE_TRY.details(last))

    def act(values: Values) -> str:
        obstacle_tries.try_obstacle(caller(request), id, character, form.effort)
        return f"{request.path}#main"

    context = {
        "viewer": viewer,
        "title": found.name,
        "back": reverse("obstacle", args=[id]) if viewer.is_master else to_card(viewer, actor),
        "onward": to_card(viewer, actor),
        "obstacle": obstacles.view_obstacle(viewer, found),
        "standing": obstacle_tries.view_progress(viewer, found, actor),
        "luck": vitals.of(actor).luck,
        "tries": tries,
    }
    return serve(request, form, act, "gominolas/obstacles/try.html", **context)


@require_POST
def try_with_luck(request: Visit, id: str, character: str) -> HttpResponse:
    """Overcome an obstacle with a luck sweet."""
    obstacle_tries.try_with_luck(caller(request), id, character)
    return redirect_after_form(request, reverse("try_obstacle", args=[id, character]) + "#main")


urlpatterns = [
    path("games/<id>/obstacles", obstacle_list, name="obstacles"),
    path("games/<id>/obstacle", open_obstacle, name="open_obstacle"),
    path("obstacles/<id>", obstacle_page, name="obstacle"),
    path("obstacles/<id>/edit", edit, name="edit_obstacle"),
    path("obstacles/<id>/reveal", reveal, name="reveal_obstacle"),
    path("obstacles/<id>/try/<character>", try_obstacle, name="try_obstacle"),
    path("obstacles/<id>/luck/<character>", try_with_luck, name="obstacle_luck"),
]
