"""What a Fanhunter game gives its new characters."""

from django.db import models

from potra.table.models.games import Game


class StoredBudget(models.Model):
    """A game's `fanhunter.creation.Budget`. A game with no row has the usual one."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    attribute_points = models.PositiveIntegerField()
    skill_points = models.PositiveIntegerField()
    # One to a line.
    skills = models.TextField(default="")
    pupas = models.PositiveIntegerField(null=True)
