"""Acting, attacking and defending, and the verdict."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.gominolas import Kind
from potra.table.access import Viewer
from potra.table.gominolas import actions
from potra.table.kinds import Seen
from potra.table.models import Character, Entry, Scene
from potra.table.problems import NotFound
from potra.table.sight import see
from potra.table.turns import must_be
from potra.web.forms import Chips, SceneForm, Values, caller, named, reason_field, serve
from potra.web.gominolas.forms import DefenceForm, EffortForm, VerdictForm
from potra.web.places import to_entry
from potra.web.problems import go
from potra.web.visits import Visit, find


class ActionForm(EffortForm, SceneForm):
    body = "gominolas/action_form.html"

    move = Chips(label=_("What kind"), choices=[("act", _("An action")), ("attack", _("An attack"))], initial="act")
    weapon = Chips(label=_("Weapon"), required=False, initial="")
    target = forms.ChoiceField(label=_("Aimed at"), required=False)
    reason = reason_field(_("What are you trying?"))

    def __init__(self, request: Visit, viewer: Viewer, scene: Scene, actor: Character) -> None:
        super().__init__(request.path, request, viewer, scene)
        self.fit(viewer, actor)
        arms = [(each.name, f"{each.name} {each.modifier:+}/×{each.multiplier}") for each in self.sheet.weapons]
        self.offer("weapon", [("", _("Unarmed")), *arms])
        others = named(each for each in self.present if each != actor)
        self.offer("target", [("", _("Nobody: the master gives the difficulty")), *others])

    @property
    def kind(self) -> Kind:
        return Kind(self.values["move"] or Kind.ACT)


def choose_actor(request: Visit, id: str) -> HttpResponse:
    viewer, scene = find(request, Scene, id)
    viewer.must_play("gominolas")
    actors = [each for each in viewer.present(scene) if viewer.knows(each.id)]
    if len(actors) == 1:
        return go(request, reverse("act", args=[id, actors[0].id]))
    return render(request, "gominolas/actors.html", {"viewer": viewer, "scene": scene, "actors": actors})


def act(request: Visit, id: str, character: str) -> HttpResponse:
    viewer, scene = find(request, Scene, id)
    viewer.must_play("gominolas")
    actor = viewer.get(Character, character)
    form = ActionForm(request, viewer, scene, actor)

    def fix_total(values: Values) -> str:
        terms = {name: values[name] for name in ("target", "reason", "recipients")}
        done = actions.act(caller(request), id, character, form.effort, attack=form.kind is Kind.ATTACK, **terms)
        return to_entry(done.value)

    return serve(request, form, fix_total, viewer=viewer, scene=scene, title=actor.name)


def _defence_form(viewer: Viewer, attack: Seen, request: Visit | None = None) -> DefenceForm:
    if attack["move"] != Kind.ATTACK or attack["target"] is None:
        raise NotFound
    viewer.must_know(attack["target"]["id"])
    defender = viewer.get(Character, attack["target"]["id"])
    return DefenceForm(reverse("defend", args=[attack["id"]]), request, viewer, defender)


def answers(viewer: Viewer, action: Seen) -> dict[str, Any]:
    (awaited,) = action["awaiting"]
    defending = action["move"] == Kind.ATTACK and awaited["character"] is not None
    found: dict[str, Any] = {"defending": defending}
    if awaited["yours"] and defending:
        found["defence"] = _defence_form(viewer, action)
    if viewer.is_master or (awaited["yours"] and not defending):
        found["verdict"] = VerdictForm(reverse("verdict", args=[action["id"]]))
    return found


def _action(request: Visit, id: str) -> tuple[Viewer, Values]:
    viewer, entry = find(request, Entry, id)
    must_be(entry, "action")
    return viewer, {"viewer": viewer, "scene": entry.scene, "about": see(entry, viewer)}


def verdict(request: Visit, id: str) -> HttpResponse:
    _viewer, context = _action(request, id)

    def judge(values: Values) -> str:
        return to_entry(actions.give_verdict(caller(request), id, values["difficulty"]).value)

    return serve(request, VerdictForm(request.path, request), judge, title=_("Give the difficulty"), **context)


def defend(request: Visit, id: str) -> HttpResponse:
    viewer, context = _action(request, id)
    form = _defence_form(viewer, context["about"], request)

    def fix_total(values: Values) -> str:
        return to_entry(actions.defend(caller(request), id, form.effort).value)

    return serve(request, form, fix_total, title=_("Defend"), **context)


ANSWERS = {"action": answers}

urlpatterns = [
    path("scenes/<id>/act", choose_actor, name="choose_actor"),
    path("scenes/<id>/act/<character>", act, name="act"),
    path("actions/<id>/verdict", verdict, name="verdict"),
    path("actions/<id>/defence", defend, name="defend"),
]
