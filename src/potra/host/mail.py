"""The mail server's settings, and a test message."""

import smtplib
import socket
import ssl
from urllib.parse import quote

from django import forms
from django.conf import settings
from django.core.mail import EmailMessage
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.errors import PotraError
from potra.host.settings_forms import host_of, secret_field, settings_page, test_result
from potra.server import host_settings, smtp
from potra.table.core.errors import bad_input
from potra.web.common.auth import Visit
from potra.web.common.forms import Form, Line, Number, Values

IMPLICIT_TLS_PORT = 465
PLAIN = {"autocapitalize": "none"}


class MailForm(Form):
    """A mail server, as its provider describes it."""

    server = Line(
        _("Outgoing mail server (SMTP)"),
        example="smtp.gmail.com",
        required=False,
        attrs=PLAIN,
        help_text=_("Leave it empty to send no e-mail."),
    )
    port = Number(_("Port"), least=1, blank=587, widget=forms.TextInput({"inputmode": "numeric"}))
    user = Line(_("User"), required=False, attrs=PLAIN)
    password = secret_field(_("Password"), _("It is never shown. Leave it empty to keep the one that is saved."))
    sender = Line(_("Sender's address"), required=False, attrs=PLAIN, help_text=_("If it is not the user."))

    def __init__(self, request: Visit, relay: smtp.Relay | None) -> None:
        initial = relay and {"server": relay.host, "port": relay.port, "user": relay.user, "sender": relay.sender}
        super().__init__(request.path, request, initial=initial or {"port": 587})


def mail(request: Visit) -> HttpResponse:
    """Show the mail server, and change it."""
    host_of(request)
    relay = settings.POTRA_MAIL
    form = MailForm(request, relay)
    return settings_page(request, "host/mail.html", host_settings.MAIL, form, _to_store, title=_("E-mail"), relay=relay)


def _to_store(values: Values) -> dict[str, str]:
    server, user, password, old = values["server"].lower(), values["user"], values["password"], settings.POTRA_MAIL
    if not server:
        return {}
    # Only for the same server, or the saved password could be sent to one that would show it.
    if not password and old and (old.host, old.port, old.user) == (server, values["port"], user):
        password = old.password
    if bool(user) != bool(password):
        raise bad_input(gettext("Give both the user and the password, or neither."))
    login = f"{quote(user, safe='')}:{quote(password, safe='')}@" if user else ""
    url = f"{'smtps' if values['port'] == IMPLICIT_TLS_PORT else 'smtp'}://{login}{quote(server)}:{values['port']}"
    for sender, message in (
        ("", gettext("Write the server's name alone, such as smtp.gmail.com, and a login with no accents.")),
        (values["sender"], gettext("That is not an e-mail address. Write just one, such as ana@example.org.")),
    ):
        try:
            smtp.parse_relay(url, sender, settings.POTRA_URL)
        except PotraError:
            raise bad_input(message) from None
    return {"POTRA_SMTP_URL": url, "POTRA_MAIL_FROM": values["sender"]}


@require_POST
def test(request: Visit) -> HttpResponse:
    """Send a message to the sender's own address, and say what went wrong."""
    host_of(request)
    relay, back = settings.POTRA_MAIL, reverse("mail_server")
    if relay is None:
        return test_result(request, back, passed=False, message=gettext("Save a mail server first."))
    text = gettext("Potra can send e-mail.")
    try:
        with smtp.Backend(relay) as backend:
            backend.send_messages([EmailMessage(text, text, relay.sender, [relay.sender])])
    except (OSError, ValueError) as error:
        return test_result(request, back, passed=False, message=_in_plain_words(error))
    message = gettext("It works: a test message is on its way to %(address)s.") % {"address": relay.sender}
    return test_result(request, back, passed=True, message=message)


def _in_plain_words(error: Exception) -> str:
    match error:
        case socket.gaierror():
            return gettext("The server's name is not found. Check its spelling, and that you have internet.")
        case smtplib.SMTPAuthenticationError():
            return gettext("The server refuses the user or the password. Many providers want an app password.")
        case smtplib.SMTPNotSupportedError():
            return gettext(
                "The server offers no encrypted login on that port, so no password was sent. Try 587 or 465."
            )
        case ssl.SSLError():
            return gettext("The server's encryption cannot be trusted. Check its name and the port.")
        case smtplib.SMTPSenderRefused() | smtplib.SMTPRecipientsRefused() | smtplib.SMTPDataError():
            return gettext("The server will not send from that address. Check the sender, the user and the password.")
    return gettext("No mail server answers there. Check its name and the port.")


urlpatterns = [path("host/mail", mail, name="mail_server"), path("host/mail/test", test, name="test_mail")]
