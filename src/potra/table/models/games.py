"""A game, with its seats, characters, groups, scenes and invitations."""

from django.db import models

from potra.limits import MAX_NAME
from potra.table.models.accounts import Account
from potra.table.models.base import ID_LENGTH, Row


class Game(Row):
    """One campaign or live event, played under one system."""

    class Drawing(models.TextChoices):
        """The covers that come with Potra."""

        CITY = "city"
        MANOR = "manor"
        TUNNEL = "tunnel"
        SPACE = "space"

    name = models.CharField(max_length=MAX_NAME)
    system = models.CharField(max_length=16)
    synopsis = models.TextField(default="")
    # The id of a picture. Without one the cover is the drawing, or with none chosen its system's usual one.
    cover = models.CharField(max_length=ID_LENGTH, default="")
    drawing = models.CharField(max_length=16, choices=Drawing, default="", blank=True)
    is_demo = models.BooleanField(default=False)
    # Set while its archive is being imported. Nobody has a seat at it yet, and some of its rows may be missing.
    importing_since = models.DateTimeField(null=True)
    # Whether rolls may take the faces of dice thrown on a real table.
    real_dice = models.BooleanField(default=False)
    # Whether damage dice follow F1 and F2, as those of checks do (F29).
    exploding_damage = models.BooleanField(default=False)

    @property
    def game_id(self) -> str:
        """The game's own id, under the name that everything in a game has, so that one loader serves them all."""
        return self.id


class Seat(Row):
    """One person's place at one game. It outlives their leaving, since the record names it."""

    class Role(models.TextChoices):
        """What a person does at the game."""

        MASTER = "master"
        PLAYER = "player"
        SPECTATOR = "spectator"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    account = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="seats")
    role = models.CharField(max_length=16, choices=Role)
    name = models.CharField(max_length=MAX_NAME)
    # Who sat here before leaving. It gives no access: it is kept so that they can still be erased.
    left_by = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="past_seats")
    erased = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "game"], name="one_seat_for_each_game")]


class Group(Row):
    """Alike non-player characters, which the master handles as one. Each is still a character of its own."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=MAX_NAME)


class Character(Row):
    """A player's or the master's character. `sheet` holds no balance: potra, sweets and counters are in the ledger."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="characters")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=MAX_NAME)
    sheet = models.JSONField()
    npc = models.BooleanField(default=False)
    # Left out of the players' lists. It can still appear in a scene.
    hidden = models.BooleanField(default=False)
    # The id of a picture, which may have been erased.
    portrait = models.CharField(max_length=ID_LENGTH, default="")
    # Whoever may know of the character reads this. The notes are for the masters alone, so they are not on the sheet.
    description = models.TextField(default="")
    master_notes = models.TextField(default="")
    # It has no sheet yet: its player brings one, which waits in `first_sheet` for the master's approval.
    blank = models.BooleanField(default=False)
    first_sheet = models.JSONField(null=True)
    # Out of play, but still in the story.
    retired = models.BooleanField(default=False)
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="members")
    # Its place in the group, from 1.
    place = models.PositiveIntegerField(default=0)


class Trace(models.Model):
    """A note that a person played a character or wrote part of it, so that erasing them finds it."""

    class Part(models.TextChoices):
        """What the person did with the character: played it, or wrote that text."""

        PLAYED = "played"
        SHEET = "sheet"
        DESCRIPTION = "description"
        MASTER_NOTES = "master_notes"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="traces", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="traces")
    part = models.CharField(max_length=16, choices=Part)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "character", "part"], name="trace_once")]


class Scene(Row):
    """A thread of play within a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="scenes")
    title = models.CharField(max_length=MAX_NAME)
    position = models.IntegerField(default=0)
    closed = models.BooleanField(default=False)
    # A limited scene exists only for the masters and its cast.
    limited = models.BooleanField(default=False)
    cast = models.ManyToManyField(Character, related_name="scenes")
    master_notes = models.TextField(default="")


class Invitation(Row):
    """An offer of a seat to whoever accepts it. Its code is derived from the id; `finder` is a keyed hash of that."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=16, choices=Seat.Role, default=Seat.Role.PLAYER)
    finder = models.CharField(max_length=64, unique=True)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")  # set once accepted
    # For someone who has sat at the game before: whoever accepts gets this seat, and not a new one.
    for_seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="invitations_back")
    revoked = models.BooleanField(default=False)
    # Only a group's has this, and it never has a `seat`: how many more people may accept it.
    uses_left = models.PositiveIntegerField(null=True)
