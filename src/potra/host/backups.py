"""The backups' page: making, downloading and restoring one, also before the server has a host."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from django import forms
from django.conf import settings
from django.db import DatabaseError
from django.http import FileResponse, HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.host.settings_forms import host_of, restart
from potra.server import backups, daily_backups, restarting, unfinished
from potra.server.daily_backups import Saved
from potra.table.accounts import logins
from potra.table.core.errors import NotFound, bad_input
from potra.table.models import Link
from potra.web.common.auth import Visit
from potra.web.common.filters import moment
from potra.web.common.forms import Form, Values, serve


class RestoreForm(Form):
    """A backup to put in place of the data: one of those kept, or a file."""

    body = "host/restore_form.html"
    button = _("Restore it")
    kept = forms.ChoiceField(label=_("One that is kept here"), required=False)
    backup = forms.FileField(label=_("A backup file"), required=False, help_text=_("A .zip of up to 500 MB."))
    agreed = forms.BooleanField(
        label=_("Put every game and account back as they were then"),
        error_messages={"required": _("Tick this to restore it.")},
    )

    def __init__(self, request: Visit, kept: Sequence[Saved] = ()) -> None:
        super().__init__(request.path, request)
        names = [(each.path.name, moment(each.made) if each.is_daily else each.path.name) for each in kept]
        self.offer("kept", [("", _("Choose…")), *names])


def list_backups(request: Visit) -> HttpResponse:
    """List the backups, and restore one."""
    host_of(request)
    kept = daily_backups.saved()
    context = {"kept": kept, "daily": settings.POTRA_BACKUPS, "title": _("Backups"), "back": reverse("server")}
    return serve(request, RestoreForm(request, kept), _restore, "host/backups.html", **context)


def restore_at_first(request: Visit, secret: str) -> HttpResponse:
    """Restore a backup on a server with no host yet, by the link that would make one."""
    if logins.link_from(secret).purpose != Link.Purpose.SETUP:
        raise NotFound
    context = {"title": _("Restore a backup"), "back": reverse("link", args=[secret])}
    return serve(request, RestoreForm(request), _restore, "host/restore_at_first.html", **context)


def _restore(values: Values) -> str:
    if bool(values["backup"]) == bool(values["kept"]):
        raise bad_input(gettext("Choose one backup."))
    source: IO[bytes]
    with values["backup"] or _kept(values["kept"]).open("rb") as source:
        backups.must_be_restorable(source)
        source.seek(0)
        with backups.whole_file(restarting.file_to_restore()) as copy:
            shutil.copyfileobj(source, copy)
    # Restoring keeps the old files in any case. This is what the page can offer, unless they are too damaged to read.
    with suppress(DatabaseError):
        if logins.has_host():
            backups.back_up(unfinished.spare_path(settings.POTRA_DATA, "before-restore", ".zip"))
    return restart(restarting.Step.RESTORE, reverse("home"))


@require_POST
def make(request: Visit) -> FileResponse:
    """Make a backup now, and download it."""
    host_of(request)
    return _as_download(daily_backups.make())


def download(request: Visit, name: str) -> FileResponse:
    """Download a backup that is kept."""
    host_of(request)
    return _as_download(_kept(name))


def _kept(name: str) -> Path:
    for each in daily_backups.saved():
        if each.path.name == name:
            return each.path
    raise NotFound


def _as_download(file: Path) -> FileResponse:
    return FileResponse(file.open("rb"), as_attachment=True, filename=f"potra-{file.name}")


urlpatterns = [
    path("host/backups", list_backups, name="backups"),
    path("host/backups/new", make, name="new_backup"),
    path("host/backups/<name>", download, name="download_backup"),
    path("link/<secret>/backups", restore_at_first, name="restore_at_first"),
]
