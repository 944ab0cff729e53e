"""A live game's bag filling, roster details and obstacles."""

from django.db import models

from potra.limits import MAX_NAME
from potra.table.models.base import Row
from potra.table.models.games import Character, Game


class Recipe(models.Model):
    """How the game's bags are filled from pequis (G15), and how its roster's columns are read."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="recipe")
    ratio = models.CharField(max_length=64)  # an exact fraction, such as 3/2
    base = models.IntegerField()
    # The organiser's choices, oldest first: pairs of a column's key and its role.
    columns = models.JSONField(default=list)


class Casting(models.Model):
    """A character's line in the roster, beyond its sheet. `player` is a person's name, so it can be erased."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="casting")
    player = models.CharField(max_length=MAX_NAME, default="")
    # What its bag was last filled from.
    pequis = models.IntegerField(null=True)
    bag_given = models.BooleanField(default=False)


class Obstacle(Row):
    """Something that players try with no master present.

    Its code is derived from the id. Each character's progress with it is worked out from the record.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="obstacles")
    name = models.CharField(max_length=MAX_NAME)
    description = models.TextField(default="")
    difficulty = models.IntegerField()
    revealed = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
