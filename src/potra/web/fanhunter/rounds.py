"""Starting a fight, passing the turn, and changing the order."""

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.formats.numbers import read_whole
from potra.table.fanhunter import rounds
from potra.table.models import Scene
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, ManyChips, Values, caller, character_choices, serve
from potra.web.common.redirects import to_scene


class StartForm(Form):
    """Who is in a new fight."""

    button = _("Start the fight")

    characters = ManyChips(
        label=_("Who fights"),
        error_messages={"required": _("A fight needs at least two characters.")},
        help_text=_("House suggestion: the highest Reflejos goes first. You can change the order afterwards."),
    )


class JoinForm(Form):
    """Who joins a fight."""

    button = _("Add to the fight")

    characters = ManyChips(label=_("Who joins"), help_text=_("They go last, until you move them."))


def tracker(request: Visit, id: str) -> HttpResponse:
    """Start a fight, or show its order and add to it."""
    viewer, scene = find(request, Scene, id, masters=True)
    viewer.must_use_system("fanhunter")
    fight, present = rounds.view_fight(viewer, scene), viewer.present(scene)
    order = [each["character"]["id"] for each in fight["order"]] if fight else []
    form: Form
    if fight:
        form = JoinForm(request.path, request)
    else:
        form = StartForm(request.path, request, initial={"characters": [each.id for each in present if not each.npc]})
    outside = character_choices(each for each in present if each.id not in order)
    form.offer("characters", outside)

    def act(values: Values) -> str:
        if fight:
            rounds.arrange(caller(request), id, [*order, *values["characters"]])
            return request.path
        rounds.start_rounds(caller(request), id, values["characters"])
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
    context = {"fight": fight, "rows": rows, "order": " ".join(order), "outside": outside, "title": _("Rounds")}
    return serve(request, form, act, "fanhunter/rounds.html", viewer=viewer, scene=scene, **context)


@require_POST
def arrange(request: Visit, id: str) -> HttpResponse:
    """Replace a fight's order, or hand someone the turn."""
    sent = request.POST
    order = sent.get("order", "").split()
    rounds.arrange(caller(request), id, order, by_reflejos="by_reflejos" in sent, acting=sent.get("acting"))
    return redirect_after_form(request, reverse("rounds", args=[id]))


@require_POST
def next_turn(request: Visit, id: str) -> HttpResponse:
    """End the turn that the page showed."""
    ending = read_whole(request.POST.get("round", ""), "round", 1)
    rounds.next_turn(caller(request), id, character=request.POST.get("character"), round=ending)
    return redirect_after_form(request, to_scene(id))


@require_POST
def end(request: Visit, id: str) -> HttpResponse:
    """End the fight."""
    rounds.end_rounds(caller(request), id)
    return redirect_after_form(request, to_scene(id))


urlpatterns = [
    path("scenes/<id>/rounds", tracker, name="rounds"),
    path("scenes/<id>/rounds/order", arrange, name="arrange_rounds"),
    path("scenes/<id>/rounds/next", next_turn, name="next_in_round"),
    path("scenes/<id>/rounds/end", end, name="end_rounds"),
]
