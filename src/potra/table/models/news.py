"""What each person has read, when they are away, and how they are told. None of it is part of the record."""

from django.db import models
from django.utils import timezone

from potra.table.models.accounts import Account, Token
from potra.table.models.base import Row
from potra.table.models.games import Scene, Seat
from potra.table.models.record import Entry

MAX_ADDRESS = 254
MAX_ENDPOINT = 2000


class Bookmark(models.Model):
    """How far one seat has read in one scene, as entry numbers. They are never shown: a gap would betray a secret."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    read = models.BigIntegerField(default=0)
    # Numbers of earlier secrets that were opened to this seat afterwards, and are still unread.
    revealed = models.JSONField(default=list)
    # The last entry to which the player has said "Nothing to add".
    passed = models.BigIntegerField(default=0)
    passed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "scene"], name="one_bookmark_each")]


class Absence(models.Model):
    """A note that someone is away, through the day `until`. It names the account too, so that it is deleted with it."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="absence")
    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    until = models.DateField()
    note = models.TextField(default="")


class Subscription(Row):
    """Somewhere that an account is told of its turns. `news.channels` does the telling."""

    account: "models.ForeignKey[Account, Account]"
    language = models.CharField(max_length=8)
    # The turns that have been told already.
    told = models.JSONField(default=list)
    # Nothing is sent before then: a process is sending, an alert has just gone, or one failed.
    quiet_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class Mailbox(Subscription):
    """The address at which someone hears of their turns. Its links derive from the id, so a new address voids them."""

    class State(models.TextChoices):
        """How far the address is from being confirmed."""

        QUEUED = "queued"  # the confirmation has yet to go out
        UNCONFIRMED = "unconfirmed"
        UNDELIVERABLE = "undeliverable"
        CONFIRMED = "confirmed"

    account = models.OneToOneField(Account, models.CASCADE, related_name="mailbox")
    address = models.CharField(max_length=MAX_ADDRESS)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED)


class PushSubscription(Subscription):
    """A browser that is told of its turns by web push. It ends with that browser's login."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    token = models.OneToOneField(Token, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=MAX_ENDPOINT, unique=True)
    keys = models.JSONField()  # the browser's `p256dh` and `auth`


class Confirmation(models.Model):
    """A request for a confirmation mail, kept for a day to limit them. `address` is a keyed hash."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    address = models.CharField(max_length=64)
    created = models.DateTimeField(default=timezone.now)


class Notice(models.Model):
    """An award, a correction or a decision on a sheet that its player has yet to see. It is deleted once they have."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="notice")
