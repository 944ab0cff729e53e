"""The Telegram chats that the bot serves, and what it has yet to send to each. None of it is part of the record."""

from django.db import models
from django.utils import timezone

from potra.table.models.accounts import Account
from potra.table.models.base import Row
from potra.table.models.games import Game, Scene, Seat
from potra.table.models.news import Subscription
from potra.table.models.record import Entry


class Chat(Subscription):
    """One person's private chat with the bot, or the group that is tied to one game."""

    telegram_id = models.BigIntegerField(unique=True)
    account = models.OneToOneField(Account, models.CASCADE, null=True, related_name="chat")  # type: ignore[assignment]
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="chat")
    # The name of the person or the group in Telegram, so that its owner can tell which one is linked.
    title = models.CharField(max_length=255, default="")
    # Entries are held back until it is the person's turn.
    only_turns = models.BooleanField(default=False)
    # Telegram refuses to deliver to it. Entries are held back until it is heard from again.
    blocked = models.BooleanField(default=False)
    # Where the person last wrote or chose to write, and where the last entry that they were sent comes from.
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="+")
    last_heard = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="+")


class ChatLink(Row):
    """A link that works once. It makes a private chat the account's, or with a master's `seat` ties a group."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="chat_links")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=8)
    expires = models.DateTimeField()
    used = models.BooleanField(default=False)


class Delivery(models.Model):
    """An entry, or else a note of the bot's own, for one chat. An entry is worded only when it is about to go."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="deliveries", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    # A note that tells of a game goes only while the reader has a seat there.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    # A note's words and buttons, kept only until it is sent.
    note = models.JSONField(null=True)
    # The command that a note asks about, with its answers so far.
    draft = models.JSONField(null=True)
    # The changes that have yet to reach the chat. Counting them keeps one that comes while another is being sent.
    changes = models.PositiveIntegerField(default=1)
    held = models.BooleanField(default=False)
    # Deliveries that go out joined share a batch, which is the id of the first. It is None until one begins to go.
    batch = models.BigIntegerField(null=True)
    # All its messages have gone once, so that what is left are edits.
    sent = models.BooleanField(default=False)
    # It opens with the name of its game and scene.
    headed = models.BooleanField(default=False)
    # For a post written from this chat, which gets a receipt and not a copy: its message, and its photos' album.
    written_in = models.BigIntegerField(null=True)
    album = models.CharField(max_length=64, default="")
    # Which of its buttons are shown, when there are too many for one message.
    page = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chat", "entry"], name="delivered_once")]
        indexes = [
            models.Index(fields=["chat", "id"], condition=models.Q(changes__gt=0, held=False), name="to_deliver"),
            models.Index(fields=["chat", "batch"], name="delivered_together"),
        ]

    @property
    def own(self) -> bool:
        """Whether it is a post that was written from this chat."""
        return self.written_in is not None


class ChatMessage(models.Model):
    """A message of the bot's, and which `part` of which batch it shows."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="messages", db_index=False)
    # None if Telegram refused it.
    telegram_id = models.BigIntegerField(null=True)
    batch = models.BigIntegerField()
    part = models.CharField(max_length=32)
    # A keyed hash of what it shows, to tell whether it needs an edit.
    digest = models.CharField(max_length=64)

    class Meta:
        indexes = [
            models.Index(fields=["chat", "telegram_id"], name="replied_to"),
            models.Index(fields=["chat", "batch"], name="messages_of_batch"),
        ]


class ChatUpdate(models.Model):
    """An update from Telegram that has taken effect, kept for as long as Telegram might hand it over again."""

    id = models.BigIntegerField(primary_key=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)
