"""Who is looking at a game, and which scenes, characters and entries exist for them."""

import re
from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Exists, F, Model, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from potra.names import alphabetical
from potra.table.core.errors import Forbidden, NotFound, bad_input
from potra.table.models import Account, Character, Entry, Game, Group, Invitation, Recipient, Scene, Seat
from potra.table.models.material import Material
from potra.table.models.pictures import Picture
from potra.table.models.room import Item

Subject = TypeVar("Subject", bound=Model)
"""A game, or a row with a `game`. Rows of a kind that `Viewer` has no rule for are open to the whole game."""


ID = re.compile("[a-z2-7]{16}")


@dataclass(frozen=True)
class Viewer:
    """A seat at a game, with the ids of the characters that it plays."""

    game: Game
    seat: Seat
    plays: frozenset[str]
    # Set while a master views the game as this character's player. Such a viewer must change nothing.
    viewing_as: Character | None = None

    @property
    def is_master(self) -> bool:
        """Whether the seat is a master's."""
        return self.seat.role == Seat.Role.MASTER

    def can_see_sheet(self, character_id: str | None) -> bool:
        """Return whether this viewer may see that character's sheet and balances."""
        return self.is_master or character_id in self.plays

    def controls(self, character: Character) -> bool:
        """Return whether this viewer chooses for it: their own character, or for a master one that nobody plays."""
        if self.viewing_as:
            return False  # so a master never learns what a player has sealed
        return character.id in self.plays or (self.is_master and character.seat_id is None)

    def as_player_of(self, character_id: str) -> "Viewer":
        """Return, for a master, a viewer that sees what that character's player does, less their sealed choices."""
        self.must_be_master()
        character = self.get(Character, character_id)
        theirs = Character.objects.filter(seat=character.seat_id) if character.seat_id else [character]
        # Still the master's seat, so that nothing kept by seat, such as an address, is lent with it.
        seat = copy(self.seat)
        seat.role = Seat.Role.PLAYER
        return Viewer(self.game, seat, frozenset(each.id for each in theirs), character)

    def must_be_master(self) -> None:
        """Raise Forbidden unless this viewer is a master."""
        if not self.is_master:
            raise Forbidden(_("Only the master can do that."))

    def must_see_sheet(self, character_id: str | None) -> None:
        """Raise Forbidden unless this viewer is a master or plays that character."""
        if not self.can_see_sheet(character_id):
            raise Forbidden(_("Only that character's player, or the master, can do that."))

    def must_use_system(self, system: str) -> None:
        """Refuse unless the game is played with that system."""
        if self.game.system != system:
            raise bad_input(_("That belongs to the other game system, and this game does not use it."))

    def scenes(self) -> QuerySet[Scene]:
        """Return the scenes that exist for this viewer, in order."""
        found = Scene.objects.filter(game=self.game).order_by("position", "created")
        return found if self.is_master else found.filter(_scene_is_open(self.plays))

    def characters(self) -> QuerySet[Character]:
        """Return the characters that exist for this viewer."""
        found = Character.objects.filter(game=self.game)
        return found if self.is_master else found.filter(_character_is_known(self.plays))

    def items(self) -> QuerySet[Item]:
        """Return the items that exist for this viewer. A player's are those that they hold, and have been told of."""
        found = Item.objects.filter(game=self.game).order_by("created", "name", "id")
        told = Q(as_listed=False) | Q(game__story_release__released=True)
        return found if self.is_master else found.filter(told, holder__in=self.plays)

    def present(self, scene: Scene) -> list[Character]:
        """Return the characters that can take part in a scene: the players' first, then by name."""
        found = self.characters().filter(retired=False)
        if scene.limited:
            found = found.filter(Q(npc=True) | Q(pk__in=scene.cast.all()))
        return sorted(found, key=lambda each: (each.npc, alphabetical(each.name)))

    def entries(self, scene: Scene | str | None = None, *, parts: bool = False) -> QuerySet[Entry]:
        """Return the entries that exist for this viewer, in the game or in a scene that they have already loaded.

        A scene's leave out the `parts` of a report, unless they are asked for, since the report tells them.
        """
        if scene:
            found = Entry.objects.filter(scene=scene)
            return self._addressed(found if parts else found.filter(part_of=None))
        return self._within_scenes(self._addressed(Entry.objects.filter(game=self.game)))

    def among(self, entry_ids: Collection[str]) -> list[Entry]:
        """Return those of the entries, given by id, that exist for this viewer."""
        # With the game in the query, SQLite would walk the game's index and not look the ids up.
        found = self._within_scenes(self._addressed(Entry.objects.filter(pk__in=entry_ids))) if entry_ids else ()
        return [each for each in found if each.game_id == self.game.id]

    def material(self) -> QuerySet[Material]:
        """Return the material that exists for this viewer: what they were given, or can read a reveal of."""
        found = Material.objects.filter(game=self.game)
        if self.is_master:
            return found
        given = self._given().filter(material=OuterRef("pk"))
        return found.filter(Q(for_all=True) | Exists(given) | Exists(self.reveals(material=OuterRef("pk"))))

    def material_among(self, material: Iterable[Material]) -> list[Material]:
        """Return those, of a few of this game's, that `material` would. It costs no query if they are for all."""
        rows = list(material)
        unsure = {each.id for each in rows if not (each.for_all or self.is_master)}
        if unsure:
            unsure -= set(self._given().filter(material__in=unsure).values_list("material", flat=True))
        if unsure:
            unsure -= set(self.reveals(material__in=unsure).values_list("reveal__material", flat=True))
        return [each for each in rows if each.id not in unsure]

    def reveals(self, **which: object) -> QuerySet[Entry]:
        """Return the entries that exist for this viewer and show material of this game, by lookups on `Reveal`."""
        found = Entry.objects.filter(**{f"reveal__{lookup}": value for lookup, value in which.items()})
        return self._within_scenes(self._addressed(found))

    def get(self, model: type[Subject], subject_id: str) -> Subject:
        """Return one row of this game, or raise NotFound if it is missing or hidden."""
        if isinstance(self.game, model) and subject_id == self.game.id:
            return self.game
        for each in self._visible(model).filter(pk=subject_id).order_by() if ID.fullmatch(subject_id) else ():
            return each  # type: ignore[no-any-return]
        raise NotFound

    def cast(self, character_ids: Iterable[str]) -> list[Character]:
        """Return characters by id, in the order given, or raise NotFound if any is missing or hidden."""
        ids = list(character_ids)
        found = self.characters().in_bulk([each for each in ids if ID.fullmatch(each)])
        if not found.keys() >= set(ids):
            raise NotFound(_("One of those characters is not in this game."))
        return [found[each] for each in ids]

    def _visible(self, model: type[Model]) -> QuerySet[Any]:
        if issubclass(model, Scene):
            return self.scenes()
        if issubclass(model, Character):
            return self.characters()
        if issubclass(model, Entry):
            return self.entries().select_related("scene", "character")
        if issubclass(model, Item):
            return self.items()
        if issubclass(model, Group):
            return Group.objects.filter(Exists(self.characters().filter(group=OuterRef("pk"))))
        if issubclass(model, Material):
            return self.material()
        if issubclass(model, Picture):
            return self._pictures()
        if issubclass(model, Game) or (issubclass(model, Invitation) and not self.is_master):
            return model._default_manager.none()
        return model._default_manager.filter(game=self.game)

    def _given(self) -> QuerySet[Any]:
        return Material.readers.through.objects.filter(character__in=self.plays)

    def _pictures(self) -> QuerySet[Picture]:
        entries = self._within_scenes(self._addressed(Entry.objects.all()))
        return Picture.objects.filter(
            Q(seat=self.seat, entry=None, character=None, material=None)
            | Q(pk=self.game.cover)
            | Exists(entries.filter(pk=OuterRef("entry")))
            | Exists(self.material().filter(pictures=OuterRef("pk")))
            | Exists(self.characters().filter(pk=OuterRef("character")))
            # A secret character shows its face to those who have met it.
            | Exists(entries.filter(character=OuterRef("character"))),
            game=self.game,
        ).defer("data")

    def _addressed(self, entries: QuerySet[Entry]) -> QuerySet[Entry]:
        entries = entries.select_related("content")
        return entries if self.is_master else entries.filter(_entry_is_addressed(self.plays))

    def _within_scenes(self, entries: QuerySet[Entry]) -> QuerySet[Entry]:
        return entries if self.is_master else entries.filter(_entry_is_in_open_scene(self.plays))


class Viewers:
    """One person's viewers, with the same filters as each, for reading all their games in one query."""

    def __init__(self, account: Account) -> None:
        seats: dict[Seat, set[str]] = {}
        for row in Seat.objects.filter(account=account).select_related("game").annotate(plays=F("characters")):
            seats.setdefault(row, set()).update(filter(None, [row.plays]))
        self.by_game = {seat.game_id: Viewer(seat.game, seat, frozenset(plays)) for seat, plays in seats.items()}
        self._plays = frozenset().union(*seats.values())
        self._as_master = Q(game__in=[game for game, viewer in self.by_game.items() if viewer.is_master])

    def scenes(self) -> QuerySet[Scene]:
        """Return the scenes that exist for this person."""
        return Scene.objects.filter(self._as_master | _scene_is_open(self._plays), game__in=self.by_game)

    def characters(self) -> QuerySet[Character]:
        """Return the characters that exist for this person."""
        return Character.objects.filter(self._as_master | _character_is_known(self._plays), game__in=self.by_game)

    def visible(self, entries: QuerySet[Entry]) -> QuerySet[Entry]:
        """Return those that exist for this person, of `entries` that are already known to be in their games."""
        if all(each.is_master for each in self.by_game.values()):
            return entries
        return entries.filter(self._as_master | _entry_is_addressed(self._plays) & _entry_is_in_open_scene(self._plays))


# What exists for someone who is not a master, by the characters that they play.


def _scene_is_open(plays: frozenset[str]) -> Q:
    return Q(limited=False) | _in_cast("pk", plays)


def _character_is_known(plays: frozenset[str]) -> Q:
    return Q(hidden=False) | Q(pk__in=plays)


def _entry_is_addressed(plays: frozenset[str]) -> Q:
    return Q(content__secret=False) | Q(Exists(Recipient.objects.filter(entry=OuterRef("pk"), character__in=plays)))


def _entry_is_in_open_scene(plays: frozenset[str]) -> Q:
    return Q(scene=None) | Q(scene__limited=False) | _in_cast("scene_id", plays)


def _in_cast(scene_field: str, plays: frozenset[str]) -> Q:
    return Q(Exists(Scene.cast.through.objects.filter(scene=OuterRef(scene_field), character__in=plays)))


def viewer_at(seat: Seat) -> Viewer:
    """Return the viewer for a seat."""
    return Viewer(seat.game, seat, frozenset(seat.characters.values_list("id", flat=True)))


def viewer_of(account: Account, game_id: str) -> Viewer:
    """Return an account's viewer of a game, or raise NotFound if it has no seat there."""
    # The seat comes once for each character that it plays.
    rows = list(
        Seat.objects.select_related("game").filter(account=account, game=game_id).annotate(plays=F("characters"))
    )
    if not rows:
        raise NotFound
    return Viewer(rows[0].game, rows[0], frozenset(each.plays for each in rows if each.plays))


def game_of(model: type[Subject], subject_id: str) -> str:
    """Return the id of the game that a row belongs to, or raise NotFound."""
    if not ID.fullmatch(subject_id):
        raise NotFound
    if issubclass(model, Game):
        return subject_id
    for game_id in model._default_manager.filter(pk=subject_id).values_list("game_id", flat=True):
        return str(game_id)
    raise NotFound


def find_visible(account: Account, model: type[Subject], subject_id: str) -> tuple[Viewer, Subject]:
    """Return an account's viewer of a row's game and the row, or raise NotFound if it may not see it."""
    viewer = viewer_of(account, game_of(model, subject_id))
    return viewer, viewer.get(model, subject_id)
