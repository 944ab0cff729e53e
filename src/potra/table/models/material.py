"""A game's material: the pages and pictures that its masters prepare, and where they have been revealed."""

from django.db import models

from potra.limits import MAX_NAME
from potra.table.models.base import Row
from potra.table.models.games import Character, Game
from potra.table.models.pictures import Picture
from potra.table.models.record import Entry


class Material(Row):
    """A page, some pictures, or both. It exists for the masters, its readers and whoever can read a reveal of it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="material")
    title = models.CharField(max_length=MAX_NAME)
    for_all = models.BooleanField(default=False)
    readers = models.ManyToManyField(Character, related_name="material")
    pinned = models.BooleanField(default=False)
    pictures = models.ManyToManyField(Picture, related_name="material")
    text = models.TextField(default="")


class Reveal(models.Model):
    """The material that an entry shows. It is beside the record, so that a master can take it back."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="reveal")
    material = models.ForeignKey(Material, models.CASCADE, related_name="reveals")
