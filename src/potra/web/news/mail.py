"""Asking for e-mail, and the links that come in it. Those need no login: the mail may be read on another device."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from potra.table.news import mailboxes
from potra.web.common.auth import Visit, account_of
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Values, serve


class AddressForm(Form):
    """The address to send reminders to."""

    button = _("Send me the confirmation")
    address = Line(
        _("Your e-mail address"),
        attrs={"inputmode": "email", "autocomplete": "email", "autocapitalize": "none"},
        help_text=_("Nobody else sees it. The e-mails say which game is waiting, and nothing of the story."),
    )


def mail(request: Visit) -> HttpResponse:
    """Show the visitor's e-mail setting, and take a new address."""
    me = account_of(request)
    mailbox = mailboxes.mailbox_of(me)

    def act(values: Values) -> str:
        mailboxes.subscribe(me, values["address"])
        return request.path

    form = AddressForm(request.path, request, initial={"address": mailbox.address if mailbox else ""})
    title = _("E-mail when it is my turn")
    return serve(request, form, act, "news/mail.html", mailbox=mailbox, title=title, back=reverse("account"))


@require_POST
def forget(request: Visit) -> HttpResponse:
    """Stop the visitor's e-mail, and forget the address."""
    mailboxes.stop(account_of(request))
    return redirect_after_form(request, reverse("mail"))


def confirm(request: Visit, secret: str) -> HttpResponse:
    """Confirm an address by the link that was mailed to it."""
    if request.method == "POST":
        mailboxes.confirm(secret)
    return render(request, "news/confirm.html", {"mailbox": mailboxes.to_confirm(secret)})


@csrf_exempt  # a mail program posts here by itself (RFC 8058), and the secret in the address is the proof
def stop(request: Visit, secret: str) -> HttpResponse:
    """Stop e-mail by the link that comes in each message."""
    mailbox = mailboxes.to_stop(secret)
    if mailbox and request.method == "POST":
        mailboxes.stop(mailbox.account)
        mailbox = None
    return render(request, "news/stop.html", {"mailbox": mailbox})


urlpatterns = [
    path("mail", mail, name="mail"),
    path("mail/forget", forget, name="forget_mail"),
    path("mail/confirm/<secret>", confirm, name="confirm_mail"),
    path("mail/stop/<secret>", stop, name="stop_mail"),
]
