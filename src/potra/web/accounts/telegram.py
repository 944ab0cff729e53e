"""Linking Telegram to one's account, and tying a group to a game."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from potra.table.accounts import chats
from potra.table.models import Game
from potra.web.common.auth import Visit, account_of, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import caller


def telegram(request: Visit) -> HttpResponse:
    """Show whether the visitor's Telegram is linked, or make the link that does it."""
    me = account_of(request)
    if request.method == "POST":
        chats.offer_link(me)
        return redirect_after_form(request, request.path)
    link = chats.unused_link(me)
    context = {"chat": chats.chat_of(me), "url": link and chats.url_of(link), "back": reverse("account")}
    return render(request, "accounts/telegram.html", context)


@require_POST
def unlink(request: Visit) -> HttpResponse:
    """Unlink the visitor's Telegram."""
    chats.unlink(account_of(request))
    return redirect_after_form(request, reverse("telegram"))


def group(request: Visit, id: str) -> HttpResponse:
    """Show the game's group, or make the link that ties one."""
    if request.method == "POST":
        chats.offer_group_link(caller(request), id)
        return redirect_after_form(request, request.path)
    viewer, _game = find(request, Game, id, masters=True)
    link = chats.unused_link(account_of(request), viewer.seat)
    context = {"viewer": viewer, "chat": chats.group_of(viewer), "url": link and chats.url_of(link)}
    return render(request, "accounts/telegram_group.html", context)


@require_POST
def untie(request: Visit, id: str) -> HttpResponse:
    """Untie the game's group."""
    chats.untie_group(caller(request), id)
    return redirect_after_form(request, reverse("telegram_group", args=[id]))


urlpatterns = [
    path("telegram", telegram, name="telegram"),
    path("telegram/unlink", unlink, name="unlink_telegram"),
    path("games/<id>/telegram", group, name="telegram_group"),
    path("games/<id>/telegram/untie", untie, name="untie_telegram_group"),
]
