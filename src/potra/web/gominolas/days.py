"""Closing the game day on one screen, and the days gone by."""

from fractions import Fraction

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.formats.numbers import read_whole
from potra.table.access import Viewer
from potra.table.gominolas import days, reckonings, rosters
from potra.table.gominolas.days import Count
from potra.table.gominolas.rosters import Filling
from potra.table.gominolas.standing import open_fights
from potra.table.kinds import Seen
from potra.table.models import Game
from potra.table.problems import NotFound
from potra.web.forms import Number, Values, caller, serve
from potra.web.gominolas.organising import FillingForm, organiser, ratio_text, typed
from potra.web.visits import Visit, find
from potra.wording import explain

_CELLS = {"left": _("Sweets left"), "pequis": _("Pequis"), "bag": _("Next bag")}
# The preview is drawn again at every key, so a larger cast gets its tables only once the day is closed.
MOST_PREVIEWED = 200


class ClosingForm(FillingForm):
    """Its three cells for each character are read by hand: as fields, those of a large cast take seconds to draw."""

    body = "gominolas/days/closing_form.html"

    day = Number(_("Day"), least=1, required=True, widget=forms.HiddenInput)
    heal = forms.BooleanField(label=_("The wounded start the next day healed"), required=False)

    def __init__(self, request: Visit, viewer: Viewer) -> None:
        initial = {"day": days.today(viewer.game), **typed(rosters.filling_of(viewer.game))}
        super().__init__(request.path, request, initial=initial)
        self.bags = days.bags(viewer)
        self.counts: dict[str, Count] = {}
        self.rows = [self._row(each) for each in self.bags]
        self.preview_alone = self.previewing and "HX-Request" in request.headers
        self.any_hurt = any(each.hurt for each in self.bags)

    def _row(self, bag: days.Bag) -> Values:
        who, read, problems = bag.character.id, {}, []
        row: Values = {cell: self.data.get(f"{cell}-{who}", "").strip() for cell in _CELLS}
        for cell, label in _CELLS.items():
            try:
                read[cell] = read_whole(row[cell], str(label), 0) if row[cell] else None
            except PotraError as error:
                problems.append(explain(error))
        self.counts[who] = Count(**read)
        # Flat, and text already: a template is slow to follow dots and to localise numbers.
        shown = {"stored": str(bag.now.bag), "awarded": str(bag.pequis), "dead": bag.dead}
        return {**row, **shown, "id": who, "name": bag.character.name, "problems": problems}

    def clean(self) -> None:
        if wrong := [row["name"] for row in self.rows if row["problems"]]:
            self.add_error(None, gettext("Check the numbers of: %(names)s.") % {"names": ", ".join(wrong[:10])})

    @cached_property
    def preview(self) -> Values:
        if self.filling is None:
            return {"problem": " ".join(map(str, [*self["ratio"].errors, *self["base"].errors]))}
        try:
            lines = days.reckon(self.bags, self.counts, self.filling)
        except PotraError as error:
            return {"problem": explain(error)}
        names = {each.character.id: each.character.name for each in self.bags}
        return {
            **_charted(reckonings.shown(lines, names) if len(lines) <= MOST_PREVIEWED else []),
            "summary": reckonings.summary(lines, self.filling.base),
            "empty": sum(not each.bag and not each.bag_given for each in lines),
        }


def _charted(bags: list[Seen]) -> Values:
    by_appetite = sorted(bags, key=lambda each: (-each["ate"], each["left"]))
    return {"bags": bags, "by_appetite": by_appetite, "scale": max([1, *(each["had"] for each in bags)])}


def close_day(request: Visit, id: str) -> HttpResponse:
    viewer = organiser(request, id)
    form = ClosingForm(request, viewer)

    def act(values: Values) -> str:
        # Only what was typed, so that a repeat is the same call even if the cast has grown.
        counts = {who: count for who, count in form.counts.items() if count != Count()}
        days.close_day(caller(request), id, values["day"], counts, form.filling, heal=values["heal"])
        return reverse("day", args=[id, values["day"]])

    title = gettext("Close day %(day)d") % {"day": form.values["day"] or form.initial["day"]}
    left_open = {"pending": days.unfinished(viewer.game).count(), "fighting": open_fights(viewer.game).exists()}
    return serve(request, form, act, "gominolas/days/close.html", viewer=viewer, title=title, **left_open)


def history(request: Visit, id: str) -> HttpResponse:
    viewer, game = find(request, Game, id)
    context = {"viewer": viewer, "title": _("Game days"), "days": days.history(viewer), "today": days.today(game)}
    return render(request, "gominolas/days/history.html", context)


def day(request: Visit, id: str, number: int) -> HttpResponse:
    viewer, _game = find(request, Game, id)
    found = next((each for each in days.history(viewer) if each["day"] == number), None)
    if found is None:
        raise NotFound
    context = {
        **{key: found[key] for key in ("at", "base", "summary")},
        **_charted(found["bags"]),
        "viewer": viewer,
        "back": reverse("days", args=[id]),
        "title": gettext("Day %(day)d") % {"day": number},
        "ratio": found["ratio"] and ratio_text(Filling(Fraction(found["ratio"]))),
    }
    return render(request, "gominolas/days/day.html", context)


urlpatterns = [
    path("games/<id>/days", history, name="days"),
    path("games/<id>/days/close", close_day, name="close_day"),
    path("games/<id>/days/<int:number>", day, name="day"),
]
