"""Closing the game day once its bags are counted, reopening it, and the days gone by."""

from fractions import Fraction

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.table.core.errors import NotFound
from potra.table.gominolas import current_day, day_closing, day_plan, day_reopening, day_summary
from potra.table.gominolas.bag_filling import Filling
from potra.table.gominolas.day_closing import DAY_CLOSED
from potra.table.models import Game
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Form, Number, Values, caller, serve
from potra.web.gominolas.day_counts import closing_totals, count_bags
from potra.web.gominolas.organising import organiser, ratio_text

MOST_NAMED = 40


class ClosingForm(Form):
    """Confirms a closing. It carries the plan's version, so that only the figures on the page are confirmed."""

    body = "gominolas/days/confirm_form.html"

    day = Number(_("Day"), least=1, required=True, widget=forms.HiddenInput)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, request: Visit, plan: day_plan.ClosingPlan) -> None:
        super().__init__(request.path, request, initial={"day": plan.day, "version": plan.version})
        self.plan = plan

    def refuse(self, error: PotraError) -> None:
        """Show the error with the present figures, so that sending the form again confirms those."""
        super().refuse(error)
        self.replace_data("version", [str(self.plan.version)])

    @property
    def figures(self) -> Values:
        """The plan's totals, chart and uncounted bags, for the template."""
        plan = self.plan
        names = {each.character.id: each.character.name for each in plan.bags}
        uncounted = [names[each.character] for each in plan.lines if not each.counted]
        return {
            **closing_totals(plan),
            **_chart(day_summary.view_bags(plan.lines, names)),
            "uncounted": ", ".join(uncounted[:MOST_NAMED]) + "…" * (len(uncounted) > MOST_NAMED),
            "ratio": ratio_text(plan.filling),
        }


class ReopeningForm(Form):
    """Confirms reopening a day."""

    button = _("Reopen the day")


def _chart(bags: list[day_summary.BagView]) -> Values:
    by_appetite = sorted(bags, key=lambda each: (-each["ate"], each["left"]))
    return {"bags": bags, "by_appetite": by_appetite, "scale": max([1, *(each["had"] for each in bags)])}


def confirm_closing(request: Visit, id: str) -> HttpResponse:
    """Show what closing the day would do, and close it on confirmation."""
    viewer = organiser(request, id)
    form = ClosingForm(request, day_plan.plan_closing(viewer))

    def close(values: Values) -> str:
        day_closing.close_day(caller(request), id, values["day"], {}, version=values["version"])
        messages.success(request, gettext("Day %(day)d is closed.") % {"day": values["day"]})
        return reverse("day", args=[id, values["day"]])

    title = gettext("Close day %(day)d?") % {"day": form.values["day"] or form.plan.day}
    return serve(request, form, close, viewer=viewer, title=title, back=reverse("close_day", args=[id]))


def reopen(request: Visit, id: str, number: int) -> HttpResponse:
    """Ask whether to reopen the last closed day, and reopen it on confirmation."""
    viewer = organiser(request, id)

    def undo(values: Values) -> str:
        day_reopening.reopen_day(caller(request), id, number)
        messages.success(request, gettext("Day %(day)d is open again, with its counts.") % {"day": number})
        return reverse("close_day", args=[id])

    context = {"title": gettext("Reopen day %(day)d?") % {"day": number}, "back": reverse("days", args=[id])}
    return serve(
        request, ReopeningForm(request.path, request), undo, "gominolas/days/reopen.html", viewer=viewer, **context
    )


def history(request: Visit, id: str) -> HttpResponse:
    """List the closed days."""
    viewer, game = find(request, Game, id)
    context = {
        "viewer": viewer,
        "title": _("Game days"),
        "days": day_closing.history(viewer),
        "today": current_day.today(game),
        "reopenable": viewer.is_master and day_reopening.reopenable(game),
    }
    return render(request, "gominolas/days/history.html", context)


def day(request: Visit, id: str, number: int) -> HttpResponse:
    """Show one closed day's bags and totals."""
    viewer, game = find(request, Game, id)
    found = next((each for each in day_closing.history(viewer) if DAY_CLOSED.details(each)["day"] == number), None)
    if found is None:
        raise NotFound
    closing = DAY_CLOSED.details(found)
    can_reopen = viewer.is_master and day_reopening.reopenable(game) == number
    context = {
        **_chart(closing["bags"]),
        "at": found["at"],
        "base": closing["base"],
        "summary": closing["summary"],
        "viewer": viewer,
        "reopen": can_reopen and reverse("reopen_day", args=[id, number]),
        "back": reverse("days", args=[id]),
        "title": gettext("Day %(day)d") % {"day": number},
        "ratio": closing["ratio"] and ratio_text(Filling(Fraction(closing["ratio"]))),
    }
    return render(request, "gominolas/days/day.html", context)


urlpatterns = [
    path("games/<id>/days", history, name="days"),
    path("games/<id>/days/close", count_bags, name="close_day"),
    path("games/<id>/days/confirm", confirm_closing, name="confirm_closing"),
    path("games/<id>/days/<int:number>", day, name="day"),
    path("games/<id>/days/<int:number>/reopen", reopen, name="reopen_day"),
]
