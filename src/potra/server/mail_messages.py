"""What the e-mails say. No story text, scene or character: mail sits on other people's servers."""

from collections.abc import Iterable
from email.charset import QP, Charset
from email.header import Header
from email.message import Message
from email.utils import formataddr, formatdate, make_msgid

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from potra.table.accounts import links
from potra.table.models.news import Mailbox
from potra.table.news import mailboxes
from potra.wording.phrases import excerpt, listed


def confirmation(mailbox: Mailbox) -> Message:
    """Nothing in it was typed by a user, since it may go to a stranger."""
    paragraphs = [
        _("Someone asked Potra to write to this address when it is their turn. If it was you, confirm it here:"),
        _link("confirm_mail", mailboxes.confirming_secret(mailbox)),
        _("If it was not you, ignore this, and you will hear nothing more."),
    ]
    return _letter(mailbox, _("Confirm your address for Potra"), paragraphs)


def your_turn(mailbox: Mailbox, games: Iterable[str]) -> Message:
    names = listed(_("“%(game)s”") % {"game": each} for each in games)
    stop = _link("stop_mail", mailboxes.stopping_secret(mailbox))
    paragraphs = [
        _("The table is waiting for you in %(games)s. See what is new:") % {"games": names},
        _link("news"),
        _("To get no more of these e-mails:"),
        stop,
    ]
    letter = _letter(mailbox, excerpt(_("Your turn in %(games)s") % {"games": names}, 120), paragraphs)
    letter["List-Unsubscribe"] = f"<{stop}>"
    letter["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return letter


def _link(name: str, *arguments: str) -> str:
    return links.base() + reverse(name, args=arguments)


def _letter(mailbox: Mailbox, subject: str, paragraphs: list[str]) -> Message:
    relay, utf8 = settings.POTRA_MAIL, Charset("utf-8")
    assert relay is not None
    utf8.body_encoding = QP
    letter = Message()
    letter.set_payload("\n\n".join(paragraphs) + "\n", utf8)
    # Always encoded, so that a game's name can neither end the header nor pass for an encoded word.
    letter["Subject"] = Header(" ".join(subject.split()), utf8, header_name="Subject").encode()
    letter["From"] = formataddr((relay.sender_name, relay.sender))
    letter["To"] = mailbox.address
    letter["Date"] = formatdate(usegmt=True)
    letter["Message-ID"] = make_msgid(domain=relay.domain)
    letter["Auto-Submitted"] = "auto-generated"
    letter["Content-Language"] = mailbox.language
    return letter
