"""Who wrote which words of a text that several people can edit."""

from django.db import models

from potra.table.models.games import Character, Game, Scene, Seat
from potra.table.models.material import Material
from potra.table.models.organising import Obstacle
from potra.table.models.record import Entry
from potra.table.models.room import Item
from potra.table.models.story import StoryText


class Passage(models.Model):
    """The author of words `start` to `end` of one text of the row that it names, or with none of the game.

    It holds no copy of the words. Overlapping rows name all who may have written them. A null seat is an unknown
    author.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="passages")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="passages")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="passages")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="passages")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="passages")
    obstacle = models.ForeignKey(Obstacle, models.CASCADE, null=True, related_name="passages")
    storytext = models.ForeignKey(StoryText, models.CASCADE, null=True, related_name="passages")
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="passages")
    material = models.ForeignKey(Material, models.CASCADE, null=True, related_name="passages")
    part = models.CharField(max_length=16)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
