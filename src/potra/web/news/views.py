"""*Novedades*, the jump to what is unread, "nothing to add", reminders and absences."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table.accounts import links
from potra.table.models import Game, Scene, Seat
from potra.table.news import absences, awaited, digest, mailboxes, reminders, unread_count
from potra.table.play import bookmarks, games
from potra.table.reads import timeline
from potra.web.common.auth import Visit, account_of, find, origin
from potra.web.common.errors import go
from potra.web.common.forms import Form, Line, Values, caller, serve


class AbsenceForm(Form):
    button = _("Tell the table")

    seat = forms.ChoiceField(label=_("Who is away"), required=False)
    until = forms.DateField(label=_("Last day away"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    note = Line(
        _("A note for the table"),
        example=_("Exams: go on without me"),
        required=False,
        help_text=_("Everyone in the game sees it. Until then there are no reminders and no e-mail."),
    )


def news(request: Visit) -> HttpResponse:
    me = account_of(request)
    found = digest.of_account(me)
    seats = list(games.seats_of(me).select_related("absence"))
    context = {
        "news": found,
        "count": unread_count.Count(len(found), any(each.owed for each in found)),
        "owed": [each for each in found if each.owed],
        "unread": [each for each in found if not each.owed],
        "any_unread": any(each.unread for each in found),
        "seats": seats,
        "away": absences.current(seats),
        "mail_offered": mailboxes.offered(me),
    }
    return render(request, "news/news.html", context)


def count(request: Visit) -> HttpResponse:
    """The badge in the bar. Pages fetch it once they are drawn, so that none waits for it."""
    return render(request, "news/count.html", {"count": unread_count.count(account_of(request))})


def unread(request: Visit, id: str) -> HttpResponse:
    viewer, scene = find(request, Scene, id)
    first = bookmarks.first_unread(viewer, scene, bookmarks.bookmark_of(viewer, scene))
    if first is None:
        return HttpResponseRedirect(reverse("scene", args=[id]) + "#end")
    # A request is shown further down, as its card or its roll, and going there would skip the posts in between.
    told = timeline.for_display(timeline.page(viewer, scene, at=first).entries)
    return HttpResponseRedirect(reverse("entry", args=[told[0]["id"] if told else first]))


@require_POST
def read_all(request: Visit) -> HttpResponse:
    for seat in games.seats_of(account_of(request)):
        bookmarks.mark_game_read(caller(request), seat.game_id)
    return go(request, reverse("news"))


@require_POST
def read_notices(request: Visit, id: str) -> HttpResponse:
    bookmarks.mark_notices_read(caller(request), id, request.POST.get("upto") or None)
    return go(request, reverse("news"))


@require_POST
def pass_turn(request: Visit, id: str) -> HttpResponse:
    awaited.pass_turn(caller(request), id, request.POST.get("upto") or None)
    messages.success(request, gettext("Noted: you have nothing to add."))
    return go(request, reverse("scene", args=[id]) + "#end")


def reminder(request: Visit, id: str) -> HttpResponse:
    viewer, scene = find(request, Scene, id)
    site = links.base(origin(request))
    text = reminders.reminder(viewer, scene, site)
    words, _break, link = text.rpartition("\n")
    context = {"viewer": viewer, "scene": scene, "text": text, "words": words, "link": link}
    return render(request, "news/reminder.html", {**context, "reach": links.reach(site)})


def away_everywhere(request: Visit) -> HttpResponse:
    seats = games.seats_of(account_of(request))

    def act(values: Values) -> str:
        for seat in seats:
            absences.declare(caller(request), seat.game_id, values["until"], note=values["note"])
        return reverse("news")

    form = AbsenceForm(request.path, request)
    del form.fields["seat"]
    return serve(request, form, act, title=_("Away from all my games"), back=reverse("news"))


def away(request: Visit, id: str) -> HttpResponse:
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
    context: dict[str, Any] = {"viewer": viewer, "title": _("Absences"), "away": absences.in_game(game)}
    return serve(request, form, act, "news/absences.html", **context)


@require_POST
def back(request: Visit, id: str) -> HttpResponse:
    absences.declare(caller(request), id, None, seat=request.POST.get("seat"))
    return go(request, reverse("away", args=[id]) if request.POST.get("seat") else reverse("news"))


urlpatterns = [
    path("news", news, name="news"),
    path("news/count", count, name="news_count"),
    path("news/read", read_all, name="read_all"),
    path("news/away", away_everywhere, name="away_everywhere"),
    path("scenes/<id>/unread", unread, name="unread"),
    path("scenes/<id>/pass", pass_turn, name="pass_turn"),
    path("scenes/<id>/reminder", reminder, name="reminder"),
    path("games/<id>/notices/read", read_notices, name="read_notices"),
    path("games/<id>/absences", away, name="away"),
    path("games/<id>/absences/end", back, name="back_from_absence"),
]
