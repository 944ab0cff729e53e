"""The host's front page, stopping the server, and waiting for it to restart."""

from django.conf import settings
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from potra import __version__
from potra.host import access
from potra.host.settings_forms import host_of
from potra.server import daily_backups, recent_errors, restarting
from potra.web.common.auth import Visit, next_page


def overview(request: Visit) -> HttpResponse:
    """Show how the server is set up and how it is doing."""
    host_of(request)
    context = {
        "access": access.LABELS[access.current()],
        "mail": settings.POTRA_MAIL,
        "last_backup": next((each for each in daily_backups.saved() if each.is_daily), None),
        "errors": [(each, _in_plain_words(each)) for each in list(recent_errors.RECENT)],
        "version": __version__,
        "folder": settings.POTRA_DATA,
    }
    return render(request, "host/overview.html", {**context, "back": reverse("home")})


def _in_plain_words(logged: recent_errors.Logged) -> str:
    if "Is the disk full" in logged.text:
        return _("The data could not be read or saved. The disk may be full.")
    by_source = {
        "potra.table.news.channels": _("An e-mail or a notification could not be sent. It will be tried again."),
        "potra.server.mail": _("The mail server refused someone's address."),
        "potra.telegram": _("The Telegram bot had a problem. Its page says how it is now."),
        "potra.server.daily_backups": _("The daily backup failed. Check that the disk has room."),
        "potra.cli.serve": _("The backup could not be restored, so the data is as it was."),
        "django.request": _("A page failed, and whoever asked for it was told to try again."),
    }
    other = _("Something failed in the background, and will be tried again.")
    return next((words for source, words in by_source.items() if logged.source.startswith(source)), other)


@require_POST
def stop(request: Visit) -> HttpResponse:
    """Stop the server."""
    host_of(request)
    restarting.ask(restarting.Step.STOP)
    return render(request, "host/stopped.html")


def wait_for_restart(request: Visit) -> HttpResponse:
    """Go on to `?next=` once the server is no longer in the `?run=` that was asked to restart."""
    if request.GET.get("run") != restarting.run_name():
        return HttpResponseRedirect(next_page(request))
    return render(request, "host/restarting.html", {"run": restarting.run_name(), "then": next_page(request)})


urlpatterns = [
    path("host/server", overview, name="server"),
    path("host/stop", stop, name="stop_server"),
    path("host/restarting", wait_for_restart, name="restarting"),
]
