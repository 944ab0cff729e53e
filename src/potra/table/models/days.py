"""What the masters have entered so far towards closing a game day. Null is a box left empty."""

from django.core.validators import RegexValidator
from django.db import models

from potra.table.models.games import Character, Game


class DayCount(models.Model):
    """The sweets left, pequis and next bag entered for one character on one day."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="day_counts", db_index=False)
    day = models.PositiveIntegerField()
    left = models.PositiveIntegerField(null=True)
    pequis = models.PositiveIntegerField(null=True)
    bag = models.PositiveIntegerField(null=True)
    # The number of the game's last entry when each was saved, so that what happens later can be added to it.
    left_at = models.BigIntegerField(default=0)
    pequis_at = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "day"], name="one_count_each_day")]


class DayTerms(models.Model):
    """How the next day's bags are to be filled, and whether the wounded heal."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="day_terms", db_index=False)
    day = models.PositiveIntegerField()
    # An exact fraction, such as 3/2.
    ratio = models.CharField(max_length=64, validators=[RegexValidator(r"^[0-9]+(/[1-9][0-9]*)?\Z")])
    base = models.PositiveIntegerField()
    heal = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "day"], name="one_set_of_terms_each_day")]
