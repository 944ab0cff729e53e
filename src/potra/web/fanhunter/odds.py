"""The odds page, which needs no account."""

from collections.abc import Callable

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.fanhunter import DIFFICULTIES, Adjustments, odds
from potra.web.common.forms import Form, Line, Number, Values
from potra.web.fanhunter import charts
from potra.wording import explain
from potra.wording.odds import target_percent

TABLE_ROWS = 15
CONTEST_FIELDS = {"dice", "against"}
START = {"level": "3", "difficulty": "Chungo", "pool": "6", "target": "90%", "dice": "3", "against": "2"}


class OddsForm(Form):
    """The fields of both calculators: a check's and a contest's."""

    level = Number(_("Level"), least=0, required=True)
    difficulty = Line(_("Difficulty"), attrs={"list": "difficulties"})
    pool = Number(_("Potra"), least=0, blank=0)
    target = Line(_("The chance you want"), required=False)
    modifier = Number(_("Dice to add or take away"), blank=0)
    divide = Number(_("Divide the trait by"), least=1, blank=1)
    divide_total = Number(_("Divide the total by"), least=1, blank=1)
    plain = forms.BooleanField(label=_("Plain dice: sixes do not go again, and ones count"), required=False)
    dice = Number(_("Your dice"), least=0, required=True)
    against = Number(_("Your rival's dice"), least=0, required=True)


def _check(values: Values) -> Values:
    adjustments = Adjustments(values["divide"], values["modifier"], values["divide_total"], values["plain"])
    asked = values["level"], values["difficulty"], values["pool"]
    by_luck = odds.by_luck(*asked, adjustments=adjustments)
    found: Values = {"by_luck": by_luck, "chart": charts.by_luck(by_luck)}
    if values["target"]:
        target = odds.parse_target(values["target"])
        found |= {"target": target_percent(target), "cheapest": odds.cheapest(*asked, target, adjustments=adjustments)}
    return found


def _contest(values: Values) -> Values:
    chances = odds.contest(values["dice"], values["against"])
    return {"shares": charts.shares(chances), **dict(zip(("win", "tie", "lose"), chances, strict=True))}


def _calculate(form: OddsForm, names: set[str], work: Callable[[Values], Values]) -> Values:
    """Return one calculator's answer or its problem. A slip in one leaves the other's answer."""
    if faults := [form.errors[name][0] for name in form.errors if name in names]:
        return {"problem": faults[0]}
    try:
        return work(form.values)
    except PotraError as error:
        return {"problem": explain(error)}


def page(request: HttpRequest) -> HttpResponse:
    """Show the calculators and the table of odds."""
    form = OddsForm(request.path, data={**START, **request.GET.dict(), "preview": "1"})
    check = _calculate(form, set(form.fields) - CONTEST_FIELDS, _check)
    contest = _calculate(form, CONTEST_FIELDS, _contest)
    table = odds.table(TABLE_ROWS)
    context = {
        "form": form,
        "check": check,
        "contest": contest,
        "difficulties": DIFFICULTIES,
        "table": table,
        "heat": charts.heat_map(table),
    }
    bad = "problem" in check or "problem" in contest
    return render(request, "fanhunter/odds.html", context, status=422 if bad else 200)


urlpatterns = [path("odds", page, name="odds")]
