"""The append-only record and its ledger, with entries' texts, pending turns and idempotency receipts."""

from typing import Any

from django.db import models

from potra.table.models.base import ID_LENGTH, Row
from potra.table.models.games import Character, Game, Scene, Seat

POTRA = "potra"
SWEETS = "sweets"
LUCK_SWEETS = "luck_sweets"
HIT_POINTS = "hit_points"
COUNTER = "counter:"  # followed by the counter's name
NEVER_NEGATIVE = (POTRA, SWEETS, LUCK_SWEETS)
KIND_LENGTH = 220


class AppendOnly(models.Model):
    """A model whose rows can be added but never changed."""

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        """Insert the row, or raise TypeError if it is already stored."""
        if not self._state.adding:
            raise TypeError("The record is append-only: annul the entry with a later one.")
        super().save(**options)


class Entry(Row, AppendOnly):
    """One event in a game's record. `facts` holds numbers, ids and traits: never a person's name or words."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries", db_index=False)
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="entries", db_index=False)
    # The order within the game. Never shown: a gap would betray a secret.
    number = models.BigIntegerField()
    kind = models.CharField(max_length=32)
    seat = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="entries")
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="entries")
    facts = models.JSONField(default=dict)
    # Each is unique, so the database refuses a second roll, a second annulment and a second "next round".
    answers = models.OneToOneField("self", models.RESTRICT, null=True, related_name="answer")
    annuls = models.OneToOneField("self", models.RESTRICT, null=True, related_name="annulment")
    follows = models.OneToOneField("self", models.RESTRICT, null=True, related_name="sequel")
    # The request that it came out of, with others. A timeline shows it only inside that request's answer.
    part_of = models.ForeignKey("self", models.RESTRICT, null=True, related_name="parts", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="entries_in_one_order")]
        indexes = [
            models.Index(fields=["scene", "number"], name="timeline"),
            models.Index(fields=["seat", "scene", "number"], name="written_by_seat"),
            models.Index(fields=["part_of"], name="parts", condition=models.Q(part_of__isnull=False)),
        ]


class Content(models.Model):
    """An entry's words and audience, which can be edited or erased without touching the record."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="content")
    text = models.TextField(default="")
    notes = models.TextField(default="")
    # More words that belong to the entry, by name, such as the texts for success and failure. Its kind shows them.
    more = models.JSONField(default=dict)
    edited = models.DateTimeField(null=True)
    # Rises with each change to the words or pictures.
    version = models.PositiveIntegerField(default=1)
    # For the masters and its recipients alone.
    secret = models.BooleanField(default=False)


class Recipient(models.Model):
    """A character that may see a secret entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="recipients", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "character"], name="recipient_once")]


class Balance(models.Model):
    """The sum of a character's movements of one kind."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="balances", db_index=False)
    kind = models.CharField(max_length=KIND_LENGTH)
    amount = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "kind"], name="one_balance_of_each_kind"),
            models.CheckConstraint(
                condition=models.Q(amount__gte=0) | ~models.Q(kind__in=NEVER_NEGATIVE), name="no_credit"
            ),
        ]


class Movement(AppendOnly):
    """One line of the ledger. A recount states the balance outright, so nothing from before it can be refunded."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="movements")
    character = models.ForeignKey(Character, models.CASCADE, related_name="movements", db_index=False)
    kind = models.CharField(max_length=KIND_LENGTH)
    change = models.IntegerField()
    after = models.IntegerField()
    recount = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["character", "kind", "id"], name="ledger")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(after__gte=0) | ~models.Q(kind__in=NEVER_NEGATIVE), name="no_credit_on_record"
            )
        ]


class Turn(models.Model):
    """A choice that a pending request awaits from one character, or from the masters.

    Once the choice is `sealed`, the row is also the hold on the potra or sweets that it will cost. It is deleted when
    the request is settled.
    """

    request = models.ForeignKey(Entry, models.CASCADE, related_name="turns", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="turns")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="turns")
    sealed = models.JSONField(null=True)
    held_kind = models.CharField(max_length=KIND_LENGTH, default="")
    held = models.PositiveIntegerField(default=0)
    # Real dice: the faces that this character has thrown so far for the request, and the throw that is awaited now.
    thrown = models.JSONField(default=list)
    throw_due = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["request", "character"], name="one_turn_each")]

    @property
    def is_throwing(self) -> bool:
        """Whether its choice is sealed, and it now waits for the faces of real dice."""
        return self.sealed is not None and self.throw_due is not None


class Receipt(models.Model):
    """A write that was made under an idempotency key, and where to find what it made."""

    # A keyed hash of caller, route and key: an invitation's code can be part of it.
    key = models.CharField(primary_key=True, max_length=64)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    body = models.CharField(max_length=64)
    model = models.CharField(max_length=32)
    result = models.CharField(max_length=ID_LENGTH)
    upto = models.BigIntegerField()  # the last entry at the time, so that the answer can be rebuilt as it was
    version = models.PositiveIntegerField(null=True)  # an entry's at the time, likewise
    # A keyed hash of caller and key alone, so that a page can ask whether its form arrived.
    sender = models.CharField(max_length=64, default="", db_index=True)
