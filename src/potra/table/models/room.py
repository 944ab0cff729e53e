"""What a live game keeps on the day: items, arrivals, reminders and the banners of announcements."""

from django.db import models

from potra.limits import MAX_NAME
from potra.table.models.base import Row
from potra.table.models.games import Character, Game, Seat
from potra.table.models.record import Entry


class Item(Row):
    """A thing that can change hands. With a `multiplier` it is a weapon, and `modifier` counts only in attacks."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="items")
    # With no holder, the masters keep it or it is lying somewhere.
    holder = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="items")
    name = models.CharField(max_length=MAX_NAME)
    description = models.TextField(default="")
    modifier = models.IntegerField(default=0)
    multiplier = models.PositiveIntegerField(null=True)
    # The character whose story lists it, and a digest that finds its line there.
    listed_by = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    line_key = models.BigIntegerField(null=True)
    # It is still where the story put it, so its holder knows of it only once the story is released.
    as_listed = models.BooleanField(default=False)


class Arrival(models.Model):
    """A master's word on whether a character is here. With none, whoever has joined is."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="arrival")
    here = models.BooleanField()
    # Who played it just then. Somebody else joining afterwards has arrived.
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")


class Reminder(models.Model):
    """The time at which a note in the masters' log comes up."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="reminder")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    due = models.DateTimeField()
    # The masters' open pages have been told that it is due.
    rung = models.BooleanField(default=False)
    done = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["due"], condition=models.Q(rung=False), name="reminders_to_ring")]


class Banner(models.Model):
    """An announcement's banner, which shows to each of its readers until they have seen it or it is taken down."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="banner")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    taken_down = models.BooleanField(default=False)


class SeenBy(models.Model):
    """A seat that has said that it has seen an announcement."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="seen_by", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "seat"], name="seen_once")]
