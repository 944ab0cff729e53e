"""Starting a fight, passing the turn, and changing its order and its pace."""

from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.formats.numbers import read_whole
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import conditions, fight_views, rounds
from potra.table.fanhunter.fight_views import FightView
from potra.table.models import Character, Group, Scene
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Chips, Form, ManyChips, Values, caller, serve
from potra.web.common.redirects import to_scene
from potra.web.entries.deadlines import deadline_field
from potra.web.fanhunter.declarations import turn_forms


class PaceForm(Form):
    """Whether a fight's rounds are declared at once, and how long each waits."""

    pace = Chips(
        label=_("How it goes"),
        choices=[("declared", _("Everyone chooses at once")), ("turns", _("Turn by turn"))],
        initial="declared",
        required=False,
        help_text=_("At once, a round takes one exchange. House rules: the highest Reflejos acts first."),
    )
    deadline_in = deadline_field(
        help_text=_("For each round that is chosen at once. Whoever has not chosen then follows their standing order.")
    )

    @property
    def terms(self) -> Values:
        """The pace chosen, as the table takes it."""
        declared = self.values["pace"] == "declared"
        return {"declared": declared, "deadline_in": self.values["deadline_in"] if declared else None}


class StartForm(PaceForm):
    """Who is in a new fight."""

    button = _("Start the fight")
    field_order = ("characters",)

    characters = ManyChips(
        label=_("Who fights"), error_messages={"required": _("A fight needs at least two characters.")}
    )


def _as_one(characters: Iterable[Character]) -> list[tuple[str, str]]:
    """Return characters as choices, with each group as one. A choice's value is its ids, parted by spaces."""
    lines: dict[str, list[Character]] = {}
    for each in characters:
        lines.setdefault(each.group_id or each.id, []).append(each)
    groups = Group.objects.in_bulk([key for key, line in lines.items() if len(line) > 1])
    return [
        (
            " ".join(each.id for each in sorted(line, key=lambda each: each.place)),
            f"{groups[key].name} × {len(line)}" if key in groups else line[0].name,
        )
        for key, line in lines.items()
    ]


def _outside(viewer: Viewer, scene: Scene, fight: FightView) -> list[tuple[str, str]]:
    fighting = {each["character"]["id"] for each in fight["order"]}
    return _as_one(each for each in viewer.present(scene) if each.id not in fighting)


def scene_context(viewer: Viewer, scene: Scene, party: Sequence[Character]) -> Values:
    """Return how the party is doing, and what the tracker and the cards of a scene's fight need."""
    fight = fight_views.view_fight(viewer, scene)
    fighting = {each["character"]["id"]: each for each in fight["order"]} if fight else {}
    others = [each for each in party if not (each.blank or each.id in fighting or viewer.can_see_sheet(each.id))]
    known = {**conditions.conditions_outside_fights(viewer, others), **fighting}
    if fight is None:
        return {"fight": None, "conditions": known}
    return {
        "conditions": known,
        "fight": fight,
        "fight_lines": fight_views.lines(fight["order"]),
        "turn_forms": turn_forms(viewer, scene, fight),
        "may_join": _outside(viewer, scene, fight) if viewer.is_master else [],
    }


def tracker(request: Visit, id: str) -> HttpResponse:
    """Start a fight, or show its order and its pace."""
    viewer, scene = find(request, Scene, id, masters=True)
    viewer.must_use_system("fanhunter")
    fight, present = fight_views.view_fight(viewer, scene), viewer.present(scene)
    order = [each["character"]["id"] for each in fight["order"]] if fight else []
    form: PaceForm
    if fight and request.method != "POST":  # a start that comes too late is refused on its own form
        form = _pace_form(scene, fight)
    else:
        # Those still on offer to newcomers stay out, unless the master runs everyone.
        party = [each for each in present if not each.npc]
        played = [each for each in party if each.seat_id] or party
        form = StartForm(request.path, request, initial={"characters": [each.id for each in played]})
        form.offer("characters", _as_one(present))

    def act(values: Values) -> str:
        rounds.start_rounds(caller(request), id, " ".join(values["characters"]).split(), **form.terms)
        return to_scene(id)

    # Each button carries the whole order that it leads to.
    rows = [
        {
            **each,
            "raised": " ".join([*order[: place - 1], order[place], order[place - 1], *order[place + 1 :]]),
            "without": " ".join(order[:place] + order[place + 1 :]),
        }
        for place, each in enumerate(fight["order"] if fight else ())
    ]
    context = {"fight": fight, "rows": rows, "order": " ".join(order), "title": _("Start a fight")}
    return serve(request, form, act, "fanhunter/rounds.html", viewer=viewer, scene=scene, **context)


def _pace_form(scene: Scene, fight: FightView | None, request: Visit | None = None) -> PaceForm:
    initial = fight and {"pace": "declared" if fight["declared"] else "turns", "deadline_in": fight["deadline_in"]}
    return PaceForm(reverse("set_pace", args=[scene.id]), request, initial=initial)


def set_pace(request: Visit, id: str) -> HttpResponse:
    """Change how a fight's rounds go."""
    viewer, scene = find(request, Scene, id, masters=True)
    form = _pace_form(scene, fight_views.view_fight(viewer, scene), request)

    def act(values: Values) -> str:
        rounds.set_pace(caller(request), id, **form.terms)
        return to_scene(id)

    return serve(request, form, act, viewer=viewer, scene=scene, title=_("How it goes"))


@require_POST
def arrange(request: Visit, id: str) -> HttpResponse:
    """Replace a fight's order, or hand someone the turn."""
    sent = request.POST
    order = sent.get("order", "").split()
    rounds.arrange(caller(request), id, order, by_reflejos="by_reflejos" in sent, acting=sent.get("acting"))
    return redirect_after_form(request, reverse("rounds", args=[id]))


@require_POST
def join(request: Visit, id: str) -> HttpResponse:
    """Add a character or a group to the fight."""
    rounds.join(caller(request), id, request.POST.get("characters", "").split())
    return redirect_after_form(request, to_scene(id))


@require_POST
def next_turn(request: Visit, id: str) -> HttpResponse:
    """End the turn that the page showed."""
    ending = read_whole(request.POST.get("round", ""), "round", 1)
    rounds.next_turn(caller(request), id, character=request.POST.get("character"), round=ending)
    return redirect_after_form(request, to_scene(id))


@require_POST
def resolve(request: Visit, id: str) -> HttpResponse:
    """Resolve the round that the page showed, without waiting for those who have not chosen."""
    rounds.resolve_now(caller(request), id, round=read_whole(request.POST.get("round", ""), "round", 1))
    return redirect_after_form(request, to_scene(id))


@require_POST
def end(request: Visit, id: str) -> HttpResponse:
    """End the fight."""
    rounds.end_rounds(caller(request), id)
    return redirect_after_form(request, to_scene(id))


urlpatterns = [
    path("scenes/<id>/rounds", tracker, name="rounds"),
    path("scenes/<id>/rounds/pace", set_pace, name="set_pace"),
    path("scenes/<id>/rounds/order", arrange, name="arrange_rounds"),
    path("scenes/<id>/rounds/join", join, name="join_rounds"),
    path("scenes/<id>/rounds/next", next_turn, name="next_in_round"),
    path("scenes/<id>/rounds/resolve", resolve, name="resolve_round"),
    path("scenes/<id>/rounds/end", end, name="end_rounds"),
]
