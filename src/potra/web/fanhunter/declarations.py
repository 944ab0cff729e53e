"""Choosing a fighter's round, the master's single attack, and answering “something else”."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import AlreadyResolved, NotFound
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import declarations, fight_views, other_actions
from potra.table.fanhunter.announced_attacks import ANNOUNCED_ATTACK
from potra.table.fanhunter.declared_rounds import DECLARED_ROUND, ChoiceView
from potra.table.fanhunter.fight_state import fight_or_refuse
from potra.table.fanhunter.fight_views import Fighter, FightView
from potra.table.models import Entry, Scene
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Form, Text, Values, caller, serve
from potra.web.common.frames import serve_for_panel
from potra.web.common.redirects import to_entry, to_scene
from potra.web.common.registry import answer_forms_for
from potra.web.fanhunter.attack_forms import AttackForm, DeclarationForm
from potra.web.fanhunter.real_dice import faces_forms

# A form takes milliseconds to draw. Past these, a fighter gets a link to the form's own page.
MOST_FORMS = 6


class AnswerForm(Form):
    """What comes of a fighter's own idea."""

    body = "fanhunter/answer_form.html"
    text = Text(_("What comes of it?"), rows=3, required=False)

    def __init__(self, action_id: str, request: Visit | None = None) -> None:
        super().__init__(reverse("answer_other_action", args=[action_id]), request)


def _standing_lines(viewer: Viewer, fight: FightView) -> list[list[Fighter]]:
    """Return those whom the viewer may choose for: a group's members together, and each of the rest alone."""
    lines = fight_views.lines(each for each in fight["order"] if each["condition"] != "out")
    return [line for line in lines if viewer.can_see_sheet(line[0]["character"]["id"])]


def _sealed_choices(round_view: EntryView | None, line: Sequence[Fighter]) -> list[ChoiceView]:
    declared = DECLARED_ROUND.details(round_view)["declarations"] if round_view else []
    ids = {each["character"]["id"] for each in line}
    return [each["choice"] for each in declared if each["choice"] and each["character"]["id"] in ids]


@answer_forms_for(DECLARED_ROUND)
def _round_forms(viewer: Viewer, round_view: EntryView) -> Values:
    scene = viewer.get(Scene, round_view["scene"] or "")
    fight = None if scene.closed else fight_views.view_fight(viewer, scene)
    if fight is None:
        return {"choosers": []}
    if all(each["throwing"] for each in round_view["awaiting"]):
        return {"choosers": [], **faces_forms(viewer, round_view)}
    owed = {each["character"]["id"] for each in round_view["awaiting"] if each["character"] and each["yours"]}
    choosers: list[Values] = []
    for line in _standing_lines(viewer, fight):
        sealed = _sealed_choices(round_view, line)
        if sealed or not all(each["sealed"] for each in line):
            yours = any(each["character"]["id"] in owed for each in line)
            who = (len(line) > 1 and line[0]["group"]) or line[0]["character"]
            choosers.append({"who": who, "line": line, "sealed": sealed, "owed": yours})
    choosers.sort(key=lambda each: (not each["owed"], not each["sealed"]))
    for each in choosers[:MOST_FORMS]:
        each["form"] = DeclarationForm(viewer, scene.id, fight, each["line"], each["sealed"])
    names = {each["character"]["id"]: each["character"]["name"] for each in fight["order"]}
    return {"choosers": choosers, "names": names, "decline": gettext("Sit this round out")}


def turn_forms(viewer: Viewer, scene: Scene, fight: FightView) -> list[DeclarationForm]:
    """Return the forms of a fight that goes turn by turn: for whoever acts, and for a player who may dodge first."""
    if fight["declared"] or scene.closed or viewer.viewing_as:
        return []
    lines = _standing_lines(viewer, fight)
    mine = [line for line in lines if any(each["acting" if viewer.is_master else "yet_to_act"] for each in line)]
    return [DeclarationForm(viewer, scene.id, fight, line) for line in mine[:MOST_FORMS]]


def declare(request: Visit, id: str, who: str) -> HttpResponse:
    """Choose for a character or a group."""
    viewer, scene = find(request, Scene, id)
    fight = fight_views.view_of(viewer, fight_or_refuse(scene))
    line = [each for each in fight["order"] if who in (each["character"]["id"], each["group"] and each["group"]["id"])]
    if not line:
        raise NotFound
    viewer.must_see_sheet(line[0]["character"]["id"])
    if not (actors := [each for each in line if each["condition"] != "out"]):
        raise AlreadyResolved(gettext("%(name)s is out of the fight.") % line[0]["character"])
    round_view = view_entry(viewer.get(Entry, fight["request"]), viewer) if fight["request"] else None
    form = DeclarationForm(viewer, id, fight, actors, _sealed_choices(round_view, actors), request)
    form.action, form.id = request.path, Form(request.path).id  # a group may be down to one since it was drawn

    def act(values: Values) -> str:
        declarations.declare(
            caller(request),
            id,
            values["move"],
            form.aim(form.targets),
            character=None if form.group else form.who["id"],
            group=form.group and form.group["id"],
            luck=0 if values["move"] == "other" else form.chosen_luck,
            words=values["words"],
            text=values["text"],
            recipients=[] if values["secret"] else None,
            round=values["round"],
            request=values["request"] or None,
            real_dice=values["real_dice"],
        )
        return to_scene(id)

    return serve(request, form, act, viewer=viewer, scene=scene, title=form.who["name"])


def attack(request: Visit, id: str) -> HttpResponse:
    """Throw one attack for anyone."""
    viewer, scene = find(request, Scene, id, masters=True)
    viewer.must_use_system("fanhunter")
    form = AttackForm(request, viewer, scene)

    def act(values: Values) -> str:
        done = declarations.attack_now(
            caller(request),
            id,
            values["character"],
            form.aim([values["target"]]),
            luck=form.chosen_luck,
            dodge=values["dodge_luck"] if values["dodges"] else None,
            text=values["text"],
            recipients=[] if values["secret"] else None,
            real_dice=values["real_dice"],
        )
        return to_entry(done.value)

    return serve_for_panel(request, form, act, viewer=viewer, scene=scene, title=_("One attack"), plays=True)


answer_forms_for(ANNOUNCED_ATTACK)(faces_forms)


@answer_forms_for(other_actions.OTHER_ACTION)
def _answer_form(viewer: Viewer, action: EntryView) -> Values:
    return {"form": AnswerForm(action["id"])} if viewer.is_master else {}


def answer(request: Visit, id: str) -> HttpResponse:
    """Say what comes of a fighter's own idea."""
    viewer, action = find(request, Entry, id, masters=True)
    must_be(action, other_actions.OTHER_ACTION.name)

    def act(values: Values) -> str:
        return to_entry(other_actions.answer(caller(request), id, values["text"]).value)

    context: Values = {"title": _("Something else"), "about": view_entry(action, viewer)}
    return serve(request, AnswerForm(id, request), act, viewer=viewer, scene=action.scene, **context)


urlpatterns = [
    path("scenes/<id>/declare/<who>", declare, name="declare"),
    path("scenes/<id>/attack", attack, name="attack_now"),
    path("other-actions/<id>/answer", answer, name="answer_other_action"),
]
