"""The order of play in a Fanhunter fight."""

from django.db import models

from potra.table.models.games import Character, Game, Scene
from potra.table.models.record import Entry


class Tracker(models.Model):
    """The round and the order of a Fanhunter fight in one scene. It is deleted when the fight ends."""

    scene = models.OneToOneField(Scene, models.CASCADE, primary_key=True, related_name="tracker")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    round = models.PositiveIntegerField(default=1)
    order = models.JSONField()  # the ids of the characters
    acting = models.ForeignKey(Character, models.CASCADE, related_name="+")
    since = models.DateTimeField()
    # The last round to be declared at once. Unless that is still pending, the fight goes turn by turn.
    request = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    state = models.JSONField(default=dict)  # a `fight_state.State`
