"""Deadlines and standing orders, which keep a game moving while someone is away."""

from django.db import models

from potra.table.models.games import Character, Game, Seat
from potra.table.models.record import Entry


class Deadline(models.Model):
    """The time at which a pending request goes ahead without its missing choices."""

    request = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="deadline")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    due = models.DateTimeField(db_index=True)
    # When a server was last known to be running. The time since then is given back if none was.
    watched = models.DateTimeField(db_index=True)
    failures = models.PositiveIntegerField(default=0)


class StandingOrder(models.Model):
    """The potra that may be spent for an absent player. It holds only while `seat` plays the character."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="standing_order")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    luck = models.PositiveIntegerField()
    keep = models.PositiveIntegerField()
    in_fight = models.CharField(max_length=8, default="dodge")  # or "attack"
