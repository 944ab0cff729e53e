"""Linking a person's Telegram to their account, and tying a group to a game."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from potra.errors import Refusal
from potra.table.accounts import telegram_bot
from potra.table.core import tokens
from potra.table.core.command import command
from potra.table.core.errors import AlreadyResolved, Forbidden, NotFound
from potra.table.core.locking import locked
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Account, Game, Seat
from potra.table.models.chats import Chat, ChatLink, ChatMessage, ChatUpdate, Delivery

ACCOUNT_LINK_LASTS, GROUP_LINK_LASTS = timedelta(hours=1), timedelta(days=7)


def chat_of(account: Account) -> Chat | None:
    """Return the account's private chat with the bot, if it has linked one."""
    return Chat.objects.filter(account=account).first()


def group_of(viewer: Viewer) -> Chat | None:
    """Return, for a master, the group that is tied to the game, if there is one."""
    viewer.must_be_master()
    return Chat.objects.filter(game=viewer.game).first()


def unused_link(account: Account, seat: Seat | None = None) -> ChatLink | None:
    """Return the account's own unused link, or with a master's `seat` the one for its game's group."""
    return account.chat_links.filter(seat=seat, used=False, expires__gt=timezone.now()).first()


def url_of(link: ChatLink) -> str | None:
    """Return the link's `t.me` address, or None while there is no bot."""
    return telegram_bot.link("startgroup" if link.seat_id else "start", tokens.token_for("chat", link.id))


def offer_link(account: Account) -> ChatLink:
    """Return a link that gives the account to the Telegram user who opens it."""
    if account.is_demo:
        raise Forbidden(_("A demo account cannot be linked to Telegram."))
    with locked():
        return _link_for(account, None, ACCOUNT_LINK_LASTS)


@command(Game, masters=True)
def offer_group_link(recorder: Recorder, game: Game) -> ChatLink:
    """Return a link that ties the first group that it is used in to the game."""
    seat = recorder.viewer.seat
    assert seat.account is not None
    return _link_for(seat.account, seat, GROUP_LINK_LASTS)


def _link_for(account: Account, seat: Seat | None, lasts: timedelta) -> ChatLink:
    if telegram_bot.link("start", "") is None:
        raise Refusal("no_bot", message=_("This server has no Telegram bot at work. Its host can set one up."))
    ChatLink.objects.filter(expires__lt=timezone.now()).delete()
    link = unused_link(account, seat) or ChatLink(account=account, seat=seat)
    link.language, link.expires = get_language(), timezone.now() + lasts
    link.save()
    return link


def is_link(secret: str) -> bool:
    """Return whether a `start` parameter is one of these links, used or not, rather than an invitation's code."""
    return tokens.row_of("chat", secret) is not None


def link_account(secret: str, telegram_id: int, title: str) -> Chat:
    """Use up an account's link, and return the private chat that is now the account's."""
    with locked():
        link = _use(secret, for_group=False)
        before = Chat.objects.filter(telegram_id=telegram_id).exclude(account=link.account).first()
        # It may be a guest's only way in.
        if before and before.account and before.account.seats.exists():
            message = _("This Telegram already plays here as %(name)s. Send /unlink first, and open the link again.")
            raise AlreadyResolved(message % {"name": before.account.name})
        return attach(link.account, telegram_id, title, link.language)


def attach(account: Account, telegram_id: int, title: str, language: str) -> Chat:
    """Make a private chat the account's one chat, and return it. The caller holds the lock."""
    Chat.objects.filter(telegram_id=telegram_id).exclude(account=account).delete()
    Chat.objects.filter(account=account).exclude(telegram_id=telegram_id).delete()
    new = {"title": title[:255], "language": language}
    return Chat.objects.get_or_create(account=account, telegram_id=telegram_id, defaults=new)[0]


def tie_group(secret: str, telegram_id: int, title: str) -> Chat:
    """Use up a game's link, and return the group that is now the game's only one."""
    with locked():
        link = _use(secret, for_group=True)
        assert link.seat is not None
        game = link.seat.game
        if Chat.objects.filter(telegram_id=telegram_id).exclude(game=game).exists():
            raise AlreadyResolved(_("This group already follows another game. Its master can untie it."))
        Chat.objects.filter(game=game).exclude(telegram_id=telegram_id).delete()
        new = {"title": title[:255], "language": link.language, "blocked": False}
        return Chat.objects.update_or_create(game=game, telegram_id=telegram_id, defaults=new)[0]


def _use(secret: str, *, for_group: bool) -> ChatLink:
    usable = ChatLink.objects.filter(used=False, expires__gt=timezone.now(), seat__isnull=not for_group)
    link = usable.filter(pk=tokens.row_of("chat", secret)).first()
    # A group's link lasts only while whoever made it is a master.
    if link is None or (link.seat and (link.seat.role, link.seat.account_id) != (Seat.Role.MASTER, link.account_id)):
        raise NotFound(_("This link has been used, or has expired. Ask for a new one."))
    link.used = True
    link.save(update_fields=["used"])
    return link


def meet_bot(bot_id: int, username: str) -> None:
    """Store who the bot is. With another bot than before, the old one's messages and updates mean nothing."""
    with locked():
        if telegram_bot.stored().bot_id not in (None, bot_id):
            ChatMessage.objects.update(telegram_id=None)
            Delivery.objects.update(written_in=None)
            ChatUpdate.objects.all().delete()
        telegram_bot.report(bot_id=bot_id, username=username, problem=None)


def follow_group(old_id: int, new_id: int) -> None:
    """Follow a group that has become a supergroup. Its earlier messages stay behind, and cannot be edited."""
    with locked():
        for chat in Chat.objects.filter(telegram_id=old_id, account=None):
            Chat.objects.filter(telegram_id=new_id, account=None).delete()
            chat.messages.update(telegram_id=None)
            Chat.objects.filter(pk=chat.pk).update(telegram_id=new_id, blocked=False)


def unlink(account: Account) -> None:
    """Forget the account's chat, all that it was yet to be sent, and its unused link."""
    with locked():
        Chat.objects.filter(account=account).delete()
        account.chat_links.filter(seat=None).delete()


@command(Game, masters=True)
def untie_group(recorder: Recorder, game: Game) -> Game:
    """Stop sending the game to its group, and void the unused links for one."""
    Chat.objects.filter(game=game).delete()
    ChatLink.objects.filter(seat__game=game).update(used=True)
    return game
