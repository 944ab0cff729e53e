"""Opening the host's browser on a server, for `potra serve --open`."""

import time
import urllib.request
import webbrowser
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse

from potra.cli.output import write
from potra.server import environment, schema
from potra.table.accounts import logins, server_address
from potra.table.models import Account, Link
from potra.wording.catalogue import gettext as _

STARTS_WITHIN = 120  # seconds


def open_front_page() -> None:
    """Open the page that makes the host's account, or else their games."""
    path = "/"
    # An older Potra may be the one that is running, and its data is not this version's to write.
    if schema.is_current():
        hosts = list(Account.objects.filter(is_host=True)[:2])
        if not hosts:
            path = reverse("link", args=[logins.issue_link(Link.Purpose.SETUP)])
        elif len(hosts) == 1:
            # Whoever can start Potra has its data, so this is also the way back in after losing the password.
            path = reverse("link", args=[logins.issue_link(Link.Purpose.RECOVERY, hosts[0])]) + "?next=/"
    url = _own_address() + path
    write(_("If your browser does not open, go to {url}").format(url=url))
    webbrowser.open(url)


def open_running_server() -> None:
    """Open the server that is running on this data, waiting for it if it is still starting."""
    direct, give_up = urllib.request.build_opener(urllib.request.ProxyHandler({})), time.monotonic() + STARTS_WITHIN
    while time.monotonic() < give_up:
        if settings.POTRA_ADDRESS_FILE.exists():
            with suppress(OSError), direct.open(f"{_own_address()}/healthz", timeout=2):
                break
        time.sleep(0.3)
    else:
        message = _("Potra is already running on {folder}, but does not answer. Close its window, and start it again.")
        raise environment.cannot_start(message.format(folder=settings.POTRA_DATA))
    open_front_page()


def _own_address() -> str:
    """Return the address for this computer's browser: loopback, so that its login outlasts a change of Wi-Fi."""
    served = server_address.served()
    return served if settings.POTRA_HOST not in ("", "0.0.0.0") else f"http://127.0.0.1:{urlsplit(served).port}"
