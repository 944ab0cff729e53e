"""The story of a live game's characters, and how much of it the organiser has let out."""

from django.db import models

from potra.limits import MAX_NAME
from potra.table.models.base import Row
from potra.table.models.games import Character, Game


class StoryText(Row):
    """One text of a character's story. It is read only through `table.reads.stories`."""

    class Kind(models.TextChoices):
        """Who reads it, or that it is the epilogue, which its player writes and which has no header."""

        PUBLIC = "public"
        PLAYER = "player"
        MASTERS = "masters"
        EPILOGUE = "epilogue"

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="story_texts")
    kind = models.CharField(max_length=16, choices=Kind)
    header = models.CharField(max_length=MAX_NAME, default="")
    text = models.TextField()
    position = models.IntegerField(default=0)
    # Written on the site since the last import, so the organiser's spreadsheet may not have it.
    edited = models.BooleanField(default=False)


class StoryRelease(models.Model):
    """What the players may read of a game's story. A game with no row has released nothing."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="story_release")
    # Each player reads their own story.
    released = models.BooleanField(default=False)
    epilogues_asked = models.BooleanField(default=False)
    # Everyone reads everything, except what the three lists keep shut.
    lifted = models.BooleanField(default=False)
    shut_headers = models.JSONField(default=list)
    shut_characters = models.JSONField(default=list)
    shut_secrets = models.JSONField(default=list)
