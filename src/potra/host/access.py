"""Who can get in: this computer, its Wi-Fi or a public address, and a test of each."""

import socket
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.errors import PotraError
from potra.host.settings_forms import host_of, settings_page, test_result
from potra.server import environment, host_settings, restarting, visitors
from potra.table.accounts import server_address
from potra.table.accounts.server_address import Reach
from potra.table.core.errors import bad_input
from potra.web.common.auth import Visit
from potra.web.common.forms import Chips, Form, Line, Values

TIMEOUT = 8  # seconds
LABELS = {
    Reach.COMPUTER: _("Only this computer"),
    Reach.NETWORK: _("My Wi-Fi"),
    Reach.EVERYWHERE: _("A public address"),
}


class AccessForm(Form):
    """Who can get in, and by which address."""

    body = "host/access_form.html"
    access = Chips(label=_("Who can get in"), choices=list(LABELS.items()))
    address = forms.ChoiceField(
        label=_("This computer's address on the Wi-Fi"),
        required=False,
        help_text=_("Choose another only if phones cannot get in."),
    )
    url = Line(
        _("The public address"),
        example="https://casa.tail1234.ts.net",
        required=False,
        attrs={"inputmode": "url", "autocapitalize": "none"},
    )

    def __init__(self, request: Visit) -> None:
        initial = {"access": current(), "address": settings.POTRA_NETWORK_ADDRESS, "url": settings.POTRA_URL}
        super().__init__(request.path, request, initial=initial)
        self.offer("address", [("", _("Let Potra choose")), *((ip, ip) for ip in server_address.network_addresses())])
        self.port = _port()


def current() -> Reach:
    """Return who can get in now."""
    if settings.POTRA_URL:
        return Reach.EVERYWHERE
    return Reach.NETWORK if settings.POTRA_ACCESS == Reach.NETWORK else server_address.reach(server_address.served())


def access(request: Visit) -> HttpResponse:
    """Show who can get in, and change it."""
    host = host_of(request)

    def to_store(values: Values) -> dict[str, str]:
        # This computer is let in whatever is chosen, so from it nobody can lock themselves out.
        if not visitors.is_on_this_computer(request):
            raise bad_input(
                gettext("Change this on the computer that runs Potra: from here you could lock yourself out.")
            )
        if values["access"] != Reach.COMPUTER and not host.has_usable_password():
            raise bad_input(gettext("Set a password in your account before letting others in."))
        by_choice = {Reach.NETWORK: {"POTRA_NETWORK_ADDRESS": values["address"]}}
        if values["access"] == Reach.EVERYWHERE:
            by_choice[Reach.EVERYWHERE] = {"POTRA_URL": _public_url(values["url"])}
        return {"POTRA_ACCESS": values["access"], **by_choice.get(values["access"], {})}

    context = {"title": _("Who can get in"), "now": current(), "label": LABELS[current()], "url": server_address.base()}
    return settings_page(request, "host/access.html", host_settings.ACCESS, AccessForm(request), to_store, **context)


def _public_url(typed: str) -> str:
    try:
        url = environment.as_public_url(typed if "://" in typed or not typed else f"https://{typed}")
    except PotraError:
        url = ""
    if not url.startswith("https://"):
        raise bad_input(gettext("Write an HTTPS address with nothing after its name, such as https://rol.example.org."))
    return url


@require_POST
def test(request: Visit) -> HttpResponse:
    """Try the address that others are given, and say what is wrong."""
    host_of(request)
    url, now = server_address.base(), current()
    problem = (_network_problem(url) if now is Reach.NETWORK else "") or problem_reaching(url)
    if not problem and now is Reach.NETWORK and not visitors.has_seen_another_device():
        problem = gettext(
            "Potra answers at %(url)s, but no other device has got in yet. Scan the code with a phone, and test again. "
            "If it does not load: turn its mobile data off, avoid a guest Wi-Fi, let Potra through this computer's "
            "firewall, and on Windows mark the network as private."
        ) % {"url": url}
    message = problem or gettext("It works: Potra answers at %(url)s.") % {"url": url}
    return test_result(request, reverse("access"), passed=not problem, message=message)


def _network_problem(url: str) -> str:
    addresses = server_address.network_addresses()
    if not addresses:
        return gettext("This computer is on no network. Connect it to the Wi-Fi, and save this page again.")
    if urlsplit(url).hostname not in addresses:
        return gettext("This computer's address has changed. Save this page again, and share the new code.")
    return ""


def problem_reaching(url: str) -> str:
    """Return why `url` does not lead to this very server, or nothing if it does."""
    import requests

    from potra.server import outgoing

    said = {"url": url, "port": _port()}
    try:
        socket.getaddrinfo(urlsplit(url).hostname, None)
        with outgoing.session() as session:
            answer = session.get(f"{url}/healthz", timeout=TIMEOUT, allow_redirects=False, stream=True)
    except (socket.gaierror, UnicodeError):
        return gettext("The name in %(url)s is not found. Check its spelling, and that you have internet.") % said
    except requests.exceptions.SSLError:
        return gettext("%(url)s has no valid HTTPS certificate. A new tunnel may need a few minutes.") % said
    except requests.RequestException:
        return gettext("Nothing answers at %(url)s. Check that the tunnel is on, and the firewall.") % said
    with answer:
        if answer.headers.get(restarting.RUN_HEADER) == restarting.run_name():
            return ""
    return gettext("%(url)s answers, but it does not lead to this Potra. Point it at port %(port)s here.") % said


def _port() -> int | None:
    return urlsplit(server_address.served()).port


urlpatterns = [path("host/access", access, name="access"), path("host/access/test", test, name="test_access")]
