"""The news page (*Novedades*), the jump to what is unread, "nothing to add" and reminders."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from potra.outputs import chat_reminder
from potra.table.accounts import server_address
from potra.table.models import Scene
from potra.table.news import absences, awaited, digest, mailboxes, unread_count
from potra.table.play import bookmarks, games
from potra.table.reads import timeline
from potra.web.common.auth import Visit, account_of, find, origin
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import caller
from potra.web.common.redirects import to_scene


def news(request: Visit) -> HttpResponse:
    """Show what is owed and what is unread in all the visitor's games."""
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
    """Return the badge in the bar. Pages fetch it once they are drawn, so that none waits for it."""
    return render(request, "news/count.html", {"count": unread_count.count(account_of(request))})


def unread(request: Visit, id: str) -> HttpResponse:
    """Redirect to a scene's first unread entry, or to its end."""
    viewer, scene = find(request, Scene, id)
    first = bookmarks.first_unread(viewer, scene, bookmarks.bookmark_of(viewer, scene))
    if first is None:
        return HttpResponseRedirect(to_scene(id))
    # A request is shown further down, as its card or its roll, and going there would skip the posts in between.
    displayed = timeline.for_display(timeline.page(viewer, scene, at=first).entries)
    return HttpResponseRedirect(reverse("entry", args=[displayed[0]["id"] if displayed else first]))


@require_POST
def read_all(request: Visit) -> HttpResponse:
    """Mark all the visitor's games as read."""
    for seat in games.seats_of(account_of(request)):
        bookmarks.mark_game_read(caller(request), seat.game_id)
    return redirect_after_form(request, reverse("news"))


@require_POST
def read_notices(request: Visit, id: str) -> HttpResponse:
    """Mark a game's notices as read."""
    bookmarks.mark_notices_read(caller(request), id, request.POST.get("upto") or None)
    return redirect_after_form(request, reverse("news"))


@require_POST
def pass_turn(request: Visit, id: str) -> HttpResponse:
    """Note that the visitor has nothing to add in a scene."""
    awaited.pass_turn(caller(request), id, request.POST.get("upto") or None)
    messages.success(request, gettext("Noted: you have nothing to add."))
    return redirect_after_form(request, to_scene(id))


def reminder(request: Visit, id: str) -> HttpResponse:
    """Show a reminder to paste into a chat."""
    viewer, scene = find(request, Scene, id)
    site = server_address.base(origin(request))
    text = chat_reminder.reminder(viewer, scene, site)
    words, _break, link = text.rpartition("\n")
    context = {"viewer": viewer, "scene": scene, "text": text, "words": words, "link": link}
    return render(request, "news/reminder.html", {**context, "reach": server_address.reach(site)})


urlpatterns = [
    path("news", news, name="news"),
    path("news/count", count, name="news_count"),
    path("news/read", read_all, name="read_all"),
    path("scenes/<id>/unread", unread, name="unread"),
    path("scenes/<id>/pass", pass_turn, name="pass_turn"),
    path("scenes/<id>/reminder", reminder, name="reminder"),
    path("games/<id>/notices/read", read_notices, name="read_notices"),
]
