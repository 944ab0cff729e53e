"""A fight's page, and the steps that need no sweets."""

from typing import cast, get_args

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.formats.numbers import read_whole
from potra.table.core.errors import NotFound
from potra.table.core.viewer import Viewer
from potra.table.gominolas import bids, fight_views, fights, vitals
from potra.table.gominolas.fight_state import FIGHT_STEP, FightState, state_of
from potra.table.gominolas.rosters import active_characters
from potra.table.models import Entry, Game
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Chips, Form, ManyChips, Values, caller, reason_field, serve
from potra.web.gominolas.console import pending_card
from potra.web.gominolas.forms import living_choices
from potra.web.gominolas.redirects import to_card


class StartForm(Form):
    """Asks who is in a fight, and how it starts."""

    body = "gominolas/start_fight_form.html"

    starter = forms.ChoiceField(label=_("Who starts it"))
    target = forms.ChoiceField(label=_("Against"))
    opening = Chips(
        label=_("How it starts"),
        choices=[("first", _("Strikes first")), ("surprise", _("By surprise, +1")), ("duel", _("A duel"))],
        initial="first",
        help_text=_("The first turn is between these two. In a duel, all go by DES from the start."),
    )
    others = ManyChips(label=_("Others in the fight"), required=False)
    reason = reason_field(_("In the kitchen"))


class JoinForm(Form):
    """Asks who joins a fight."""

    button = _("Bring them in")

    character = forms.ChoiceField(label=_("Who joins"))
    surprise = forms.BooleanField(label=_("By surprise, +1"), required=False)

    def __init__(self, viewer: Viewer, state: FightState, request: Visit | None = None) -> None:
        super().__init__(reverse("join_fight", args=[state.entry.id]), request)
        fighting = () if self.is_bound else [each.key for each in state.fight.fighters]
        self.offer("character", [("", "—"), *living_choices(self, active_characters(viewer).exclude(pk__in=fighting))])


def start(request: Visit, id: str) -> HttpResponse:
    """Serve the form that starts a fight."""
    viewer, _game = find(request, Game, id, masters=True)
    viewer.must_use_system("gominolas")
    form = StartForm(request.path, request, initial={"starter": request.GET.get("starter")})
    everyone = living_choices(form, active_characters(viewer))
    for name in ("starter", "target"):
        form.offer(name, [("", "—"), *everyone])
    form.offer("others", everyone)

    def begin(values: Values) -> str:
        pair = [values["starter"], values["target"]]
        made = fights.start(
            caller(request),
            id,
            [*pair, *(each for each in values["others"] if each not in pair)],
            duel=values["opening"] == "duel",
            surprise=values["opening"] == "surprise",
            reason=values["reason"],
        )
        return reverse("fight", args=[made.value.id])

    return serve(request, form, begin, viewer=viewer, title=_("Start a fight"), back=to_card(viewer))


def fight(request: Visit, id: str) -> HttpResponse:
    """Show a fight: its fighters, what it waits for, and what has happened."""
    viewer, entry = find(request, Entry, id)
    state = state_of(entry)
    view = fight_views.view_fight(viewer, state)
    now = vitals.of_all(state.characters[who["id"]] for who in view["fighters"] if viewer.can_see_sheet(who["id"]))

    def row(who: fight_views.FighterView) -> Values:
        own = now.get(who["id"])
        return {
            **who,
            "portrait": state.characters[who["id"]].portrait if own else "",
            "vitals": own,
            "may_strike": own and who["up"] and not view["pending"] and (viewer.is_master or not view["tied"]),
            "targets": [state.characters[key] for key in state.fight.targets(who["id"])],
        }

    waiting = viewer.among([view["pending"]] if view["pending"] else [])
    history = fight_views.history(viewer, entry)
    context = {
        "viewer": viewer,
        "back": to_card(viewer),
        "fight": {**view, "fighters": [row(who) for who in view["fighters"]]},
        "fighting": viewer.is_master or bool(now),
        "pending": [pending_card(viewer, view_entry(each, viewer)) for each in waiting],
        "latest": next((each for each in history if each["kind"] != FIGHT_STEP.name), None),
        "story": history,
        "join_form": JoinForm(viewer, state) if viewer.is_master and not view["ended"] else None,
    }
    return render(request, "gominolas/fight.html", context)


def join(request: Visit, id: str) -> HttpResponse:
    """Serve the form that brings someone into a fight."""
    viewer, entry = find(request, Entry, id, masters=True)
    place = reverse("fight", args=[id])

    def bring(values: Values) -> str:
        fights.join(caller(request), id, **values)
        return place

    form = JoinForm(viewer, state_of(entry), request)
    return serve(request, form, bring, viewer=viewer, title=_("Someone joins"), back=place)


@require_POST
def take_step(request: Visit, id: str, step: str) -> HttpResponse:
    """Do what one of the fight page's buttons asks."""
    sent, who = request.POST, caller(request)
    turn = read_whole(sent["turn"], "turn") if sent.get("turn") else None
    if step in get_args(fights.Step):
        character, target = sent.get("character", ""), sent.get("target")
        fights.take_step(who, id, cast(fights.Step, step), character, target=target, turn=turn)
    elif step == "next-turn":
        fights.next_turn(who, id, turn=turn)
    elif step == "bid":
        bids.call(who, id, turn=turn)
    elif step == "end":
        fights.end(who, id)
    else:
        raise NotFound
    return redirect_after_form(request, reverse("fight", args=[id]))


urlpatterns = [
    path("games/<id>/fights/new", start, name="start_fight"),
    path("fights/<id>", fight, name="fight"),
    path("fights/<id>/join", join, name="join_fight"),
    path("fights/<id>/step/<step>", take_step, name="fight_step"),
]
