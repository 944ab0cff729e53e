"""What the e-mails say. No story text, scene or character: mail sits on other people's servers."""

from collections.abc import Iterable
from email.charset import QP, Charset
from email.utils import formataddr, make_msgid

from django.conf import settings
from django.core.mail import EmailMessage, SafeMIMEText
from django.urls import reverse
from django.utils.translation import gettext as _

from potra.table.accounts import server_address
from potra.table.models.news import Mailbox
from potra.table.news import mailboxes
from potra.wording.phrases import excerpt, join_names


def confirmation(mailbox: Mailbox) -> EmailMessage:
    """Return the e-mail that asks to confirm an address. It may go to a stranger, so no user typed any of it."""
    paragraphs = [
        _("Someone asked Potra to write to this address when it is their turn. If it was you, confirm it here:"),
        _link("confirm_mail", mailboxes.confirming_secret(mailbox)),
        _("If it was not you, ignore this, and you will hear nothing more."),
    ]
    return _message(mailbox, _("Confirm your address for Potra"), paragraphs)


def your_turn(mailbox: Mailbox, games: Iterable[str]) -> EmailMessage:
    """Return the e-mail that says it is someone's turn in the games with those names."""
    names = join_names(_("“%(game)s”") % {"game": each} for each in games)
    stop = _link("stop_mail", mailboxes.stopping_secret(mailbox))
    paragraphs = [
        _("The table is waiting for you in %(games)s. See what is new:") % {"games": names},
        _link("news"),
        _("To get no more of these e-mails:"),
        stop,
    ]
    message = _message(mailbox, excerpt(_("Your turn in %(games)s") % {"games": names}, 120), paragraphs)
    message.extra_headers["List-Unsubscribe"] = f"<{stop}>"
    message.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return message


def _link(name: str, *arguments: str) -> str:
    return server_address.base() + reverse(name, args=arguments)


def _message(mailbox: Mailbox, subject: str, paragraphs: list[str]) -> EmailMessage:
    relay = settings.POTRA_MAIL
    assert relay is not None
    headers = {
        "From": formataddr((relay.sender_name, relay.sender)),
        "Message-ID": make_msgid(domain=relay.domain),
        "Auto-Submitted": "auto-generated",
        "Content-Language": mailbox.language,
    }
    body = "\n\n".join(paragraphs) + "\n"
    return _Message(" ".join(subject.split()), body, relay.sender, [mailbox.address], headers=headers)


class _Message(EmailMessage):
    """An e-mail that any relay passes on intact: all in 7 bits, and with its link to unsubscribe on one line."""

    encoding = Charset("utf-8")
    encoding.body_encoding = QP

    def message(self) -> SafeMIMEText:
        mime: SafeMIMEText = super().message()
        mime.policy = mime.policy.clone(max_line_length=998)
        return mime
