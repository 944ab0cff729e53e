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
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import NotFound
from potra.table.gominolas import current_day, day_reopening, day_summary, days
from potra.table.gominolas.rosters import Filling
from potra.table.models import Game
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Form, Number, Values, caller, serve
from potra.web.gominolas.day_counts import count_bags, summed_up
from potra.web.gominolas.organising import organiser, ratio_text

MOST_NAMED = 40


class ClosingForm(Form):
    body = "gominolas/days/confirm_form.html"

    day = Number(_("Day"), least=1, required=True, widget=forms.HiddenInput)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, request: Visit, plan: days.Closing) -> None:
        super().__init__(request.path, request, initial={"day": plan.day, "version": plan.version})
        self.plan = plan

    def refuse(self, error: PotraError) -> None:
        """The form comes back with the present figures, so that sending it again confirms those."""
        super().refuse(error)
        self.amend("version", [str(self.plan.version)])

    @property
    def figures(self) -> Values:
        plan = self.plan
        names = {each.character.id: each.character.name for each in plan.bags}
        uncounted = [names[each.character] for each in plan.lines if not each.counted]
        return {
            **summed_up(plan),
            **_charted(day_summary.shown(plan.lines, names)),
            "uncounted": ", ".join(uncounted[:MOST_NAMED]) + "…" * (len(uncounted) > MOST_NAMED),
            "ratio": ratio_text(plan.filling),
        }


class ReopeningForm(Form):
    button = _("Reopen the day")


def _charted(bags: list[EntryView]) -> Values:
    by_appetite = sorted(bags, key=lambda each: (-each["ate"], each["left"]))
    return {"bags": bags, "by_appetite": by_appetite, "scale": max([1, *(each["had"] for each in bags)])}


def confirm_closing(request: Visit, id: str) -> HttpResponse:
    viewer = organiser(request, id)
    form = ClosingForm(request, days.closing(viewer))

    def close(values: Values) -> str:
        days.close_day(caller(request), id, values["day"], {}, version=values["version"])
        messages.success(request, gettext("Day %(day)d is closed.") % {"day": values["day"]})
        return reverse("day", args=[id, values["day"]])

    title = gettext("Close day %(day)d?") % {"day": form.values["day"] or form.plan.day}
    return serve(request, form, close, viewer=viewer, title=title, back=reverse("close_day", args=[id]))


def reopen(request: Visit, id: str, number: int) -> HttpResponse:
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
    viewer, game = find(request, Game, id)
    context = {
        "viewer": viewer,
        "title": _("Game days"),
        "days": days.history(viewer),
        "today": current_day.today(game),
    }
    context["reopenable"] = viewer.is_master and day_reopening.reopenable(game)
    return render(request, "gominolas/days/history.html", context)


def day(request: Visit, id: str, number: int) -> HttpResponse:
    viewer, game = find(request, Game, id)
    found = next((each for each in days.history(viewer) if each["day"] == number), None)
    if found is None:
        raise NotFound
    context = {
        **{key: found[key] for key in ("at", "base", "summary")},
        **_charted(found["bags"]),
        "viewer": viewer,
        "reopen": viewer.is_master
        and day_reopening.reopenable(game) == number
        and reverse("reopen_day", args=[id, number]),
        "back": reverse("days", args=[id]),
        "title": gettext("Day %(day)d") % {"day": number},
        "ratio": found["ratio"] and ratio_text(Filling(Fraction(found["ratio"]))),
    }
    return render(request, "gominolas/days/day.html", context)


urlpatterns = [
    path("games/<id>/days", history, name="days"),
    path("games/<id>/days/close", count_bags, name="close_day"),
    path("games/<id>/days/confirm", confirm_closing, name="confirm_closing"),
    path("games/<id>/days/<int:number>", day, name="day"),
    path("games/<id>/days/<int:number>/reopen", reopen, name="reopen_day"),
]
