"""Pictures, kept in the database so that backups and other machines have them too."""

from django.db import models

from potra.table.models.base import Row
from potra.table.models.games import Character, Game, Seat
from potra.table.models.record import Entry


class Picture(Row):
    """An image in a post, or a character's portrait. With neither, it is waiting for its post to be sent."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="pictures")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="pictures")  # who uploaded it
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="pictures")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="pictures")
    position = models.PositiveSmallIntegerField(default=0)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # Last, so that SQLite reads the other columns without walking through it.
    data = models.BinaryField()
