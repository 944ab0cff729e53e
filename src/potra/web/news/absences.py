"""Saying that someone is away, and that they are back."""

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table.models import Game, Seat
from potra.table.news import absences
from potra.table.play import games
from potra.web.common.auth import Visit, account_of, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Values, caller, serve


class AbsenceForm(Form):
    """Who is away, and until when."""

    button = _("Tell the table")

    seat = forms.ChoiceField(label=_("Who is away"), required=False)
    until = forms.DateField(label=_("Last day away"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    note = Line(
        _("A note for the table"),
        example=_("Exams: go on without me"),
        required=False,
        help_text=_("Everyone in the game sees it. Until then there are no reminders and no e-mail."),
    )


def away_everywhere(request: Visit) -> HttpResponse:
    """Declare the visitor away from all their games."""
    seats = games.seats_of(account_of(request))

    def act(values: Values) -> str:
        for seat in seats:
            absences.declare(caller(request), seat.game_id, values["until"], note=values["note"])
        return reverse("news")

    form = AbsenceForm(request.path, request)
    del form.fields["seat"]
    return serve(request, form, act, title=_("Away from all my games"), back=reverse("news"))


def away(request: Visit, id: str) -> HttpResponse:
    """List a game's absences, and declare one."""
    viewer, game = find(request, Game, id)

    def act(values: Values) -> str:
        absences.declare(caller(request), id, **values)
        return request.path

    form = AbsenceForm(request.path, request, initial={"seat": viewer.seat.id})
    if viewer.is_master:
        seated = Seat.objects.filter(game=game, account__isnull=False).order_by("name")
        form.offer("seat", seated.values_list("id", "name"))
    else:
        del form.fields["seat"]
    context: Values = {"viewer": viewer, "title": _("Absences"), "away": absences.in_game(game)}
    return serve(request, form, act, "news/absences.html", **context)


@require_POST
def back(request: Visit, id: str) -> HttpResponse:
    """End an absence."""
    absences.declare(caller(request), id, None, seat=request.POST.get("seat"))
    return redirect_after_form(request, reverse("away", args=[id]) if request.POST.get("seat") else reverse("news"))


urlpatterns = [
    path("news/away", away_everywhere, name="away_everywhere"),
    path("games/<id>/absences", away, name="away"),
    path("games/<id>/absences/end", back, name="back_from_absence"),
]
