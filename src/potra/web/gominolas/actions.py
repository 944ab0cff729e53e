"""The pages for acting, attacking and defending, and for the verdict."""

from collections.abc import Iterable

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.gominolas import Kind
from potra.limits import MAX_NAME
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import NotFound
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, actions
from potra.table.gominolas.rosters import active_characters
from potra.table.models import Character, Entry, Scene
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Chips, SceneForm, Values, caller, reason_field, serve
from potra.web.common.redirects import to_entry
from potra.web.common.registry import answer_forms_for
from potra.web.gominolas.forms import DefenceForm, EffortForm, VerdictForm, living_choices
from potra.web.gominolas.redirects import own_character, to_card, to_live_entry


class MoveForm(EffortForm):
    """Asks for an action or an attack, and whom it is aimed at."""

    move = Chips(
        label=_("What kind"),
        choices=[("act", _("An action")), ("attack", _("An attack"))],
        initial="act",
        required=False,
    )
    target = forms.ChoiceField(label=_("Aimed at"), required=False)
    reason = reason_field(_("What are you trying?"))

    def aim_at(self, characters: Iterable[Character]) -> None:
        """Offer those characters as targets."""
        others = living_choices(self, characters, but=self.character)
        self.offer("target", [("", _("Nobody: the master gives the difficulty")), *others])

    def start_with_trait(self, name: str) -> None:
        """Preselect a trait, if the sheet has it."""
        if trait := self.sheet.trait(name[:MAX_NAME]):
            self.initial["characteristic" if trait.is_characteristic else "skill"] = trait.name

    @property
    def kind(self) -> Kind:
        return Kind(self.values["move"] or Kind.ACT)

    @property
    def aimed(self) -> bool:
        """Whether it is an attack or has a target, so that no announced difficulty applies."""
        return self.kind is Kind.ATTACK or bool(self.values["target"])

    def prepare(self) -> action_totals.PreparedEffort:
        return action_totals.prepare(self.viewer, self.character, self.kind, self.effort, ordinary=not self.aimed)


class ActionForm(MoveForm, SceneForm):
    """An action in a scene."""

    body = "gominolas/action_form.html"

    def __init__(self, request: Visit | None, viewer: Viewer, scene: Scene, actor: Character) -> None:
        super().__init__(reverse("act", args=[scene.id, actor.id]), request, viewer, scene)
        self.fit(viewer, actor)
        self.aim_at(self.present)


class LiveActionForm(MoveForm):
    """An action from the console or a card."""

    body = "gominolas/live_action_form.html"

    def __init__(self, request: Visit, viewer: Viewer, actor: Character) -> None:
        super().__init__(request.path, request)
        self.quick = viewer.is_master
        self.fit(viewer, actor)
        self.aim_at(active_characters(viewer))


def act_live(request: Visit, id: str) -> HttpResponse:
    """Serve the form for an action outside any scene."""
    viewer, actor = own_character(request, id)
    form = LiveActionForm(request, viewer, actor)
    form.start_with_trait(request.GET.get("trait", ""))

    def fix_total(values: Values) -> str:
        extra = {name: values[name] for name in ("target", "reason")}
        done = actions.act_live(caller(request), id, form.effort, attack=form.kind is Kind.ATTACK, **extra)
        return to_live_entry(done.value) if viewer.is_master else to_card(viewer, actor)

    context = {"viewer": viewer, "character": actor, "title": actor.name, "back": to_card(viewer, actor)}
    return serve(request, form, fix_total, "gominolas/act.html", **context)


def choose_actor(request: Visit, id: str) -> HttpResponse:
    """Ask which character acts in the scene, or go straight to the only one."""
    viewer, scene = find(request, Scene, id)
    viewer.must_use_system("gominolas")
    actors = [each for each in viewer.present(scene) if viewer.can_see_sheet(each.id)]
    if len(actors) == 1:
        return redirect_after_form(request, reverse("act", args=[id, actors[0].id]))
    return render(request, "gominolas/actors.html", {"viewer": viewer, "scene": scene, "actors": actors})


def act(request: Visit, id: str, character: str) -> HttpResponse:
    """Serve the form for an action in a scene."""
    viewer, scene = find(request, Scene, id)
    viewer.must_use_system("gominolas")
    actor = viewer.get(Character, character)
    form = ActionForm(request, viewer, scene, actor)

    def fix_total(values: Values) -> str:
        extra = {name: values[name] for name in ("target", "reason", "recipients")}
        done = actions.act(caller(request), id, character, form.effort, attack=form.kind is Kind.ATTACK, **extra)
        return to_entry(done.value)

    return serve(request, form, fix_total, viewer=viewer, scene=scene, title=actor.name)


def _defence_form(viewer: Viewer, attack: EntryView, request: Visit | None = None) -> DefenceForm:
    details = actions.ACTION.details(attack)
    if details["move"] != Kind.ATTACK or details["target"] is None:
        raise NotFound
    viewer.must_see_sheet(details["target"]["id"])
    defender = viewer.get(Character, details["target"]["id"])
    form = DefenceForm(reverse("defend", args=[attack["id"]]), request, viewer, defender)
    form.quick = viewer.is_master and attack["scene"] is None
    return form


@answer_forms_for(actions.ACTION)
def _answer_forms(viewer: Viewer, action: EntryView) -> Values:
    (awaited,) = action["awaiting"]
    defending = actions.ACTION.details(action)["move"] == Kind.ATTACK and awaited["character"] is not None
    found: Values = {"defending": defending, "decline": _("Leave it to the master")}
    if awaited["yours"] and defending:
        found["defence"] = _defence_form(viewer, action)
    if viewer.is_master or (awaited["yours"] and not defending):
        found["verdict"] = VerdictForm(reverse("verdict", args=[action["id"]]))
    return found


def _action_context(request: Visit, id: str) -> tuple[Viewer, Values]:
    viewer, entry = find(request, Entry, id)
    must_be(entry, actions.ACTION.name)
    return viewer, {"viewer": viewer, "scene": entry.scene, "about": view_entry(entry, viewer)}


def _to_verdict(verdict: Entry) -> str:
    return to_entry(verdict) if verdict.scene_id else to_live_entry(verdict)


def verdict(request: Visit, id: str) -> HttpResponse:
    """Serve the form that gives an action its difficulty."""
    _viewer, context = _action_context(request, id)

    def judge(values: Values) -> str:
        return _to_verdict(actions.give_verdict(caller(request), id, values["difficulty"]).value)

    return serve(request, VerdictForm(request.path, request), judge, title=_("Give the difficulty"), **context)


def defend(request: Visit, id: str) -> HttpResponse:
    """Serve the form that defends against an attack outside a fight."""
    viewer, context = _action_context(request, id)
    form = _defence_form(viewer, context["about"], request)

    def fix_total(values: Values) -> str:
        return _to_verdict(actions.defend(caller(request), id, form.effort).value)

    return serve(request, form, fix_total, title=_("Defend"), **context)


urlpatterns = [
    path("characters/<id>/act", act_live, name="character_acts"),
    path("scenes/<id>/act", choose_actor, name="choose_actor"),
    path("scenes/<id>/act/<character>", act, name="act"),
    path("actions/<id>/verdict", verdict, name="verdict"),
    path("actions/<id>/defence", defend, name="defend"),
]
