"""Telling a person in their chat that it is their turn, by the rule that every channel shares."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from potra.table.core import outbox
from potra.table.core.locking import locked
from potra.table.models import Entry, Seat
from potra.table.models.chats import Chat
from potra.table.models.rounds import Tracker
from potra.table.news import digest, turn_alerts, wait_wording
from potra.table.news.channels import Channel
from potra.telegram import notes
from potra.telegram.registry import SYSTEM_CHATS


class TurnNotes(Channel[Chat]):
    """Lets go what was held back until someone's turn, and tells the others of a turn that no entry announces."""

    def subscriptions(self) -> QuerySet[Chat]:
        unannounced = Seat.objects.filter(Q(role=Seat.Role.MASTER) | Q(game__in=Tracker.objects.values("game")))
        wanted = Q(only_turns=True) | Q(account__in=unannounced.values("account"))
        return Chat.objects.filter(wanted, blocked=False, game=None)

    def notify(self, subscription: Chat, alert: turn_alerts.Alert) -> None:
        with locked():
            if not Chat.objects.filter(pk=subscription.pk).exists():
                return
            outbox.release(subscription)
            for news in alert.places:
                assert news.owed is not None
                if _is_unannounced(news, subscription.told) or (subscription.only_turns and not news.owed.requests):
                    game = news.viewer.game
                    said = {"scene": notes.place(game, news.scene), "what": wait_wording.what(news.owed)}
                    buttons = SYSTEM_CHATS[game.system].turn_buttons(news)
                    notes.say(
                        subscription, _("👉 Your turn in %(scene)s: %(what)s.") % said, game=game, buttons=buttons
                    )


def _is_unannounced(news: digest.News, told: list[str]) -> bool:
    """Return whether the turn has come round in a fight, or to the masters because every player has passed."""
    assert news.owed is not None
    new = [each for each in turn_alerts.turn_keys(news.owed, news.scene) if each not in told]
    if any(each.startswith("fight:") for each in new):
        return True
    reply = news.owed.reply
    narration = Entry.objects.filter(kind="post", seat__role=Seat.Role.MASTER)
    return bool(reply and news.viewer.is_master and f"reply:{reply.entry}" in new and narration.filter(pk=reply.entry))
