"""What a player's book tells once the organiser has lifted the secrets. The game's own pages keep theirs."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Exists, OuterRef, Q, QuerySet

from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Recipient, Scene
from potra.table.reads.stories import release_of
from potra.table.systems.shared_kinds import POST


class Secrets(StrEnum):
    """A kind of secret, besides the story, that can be lifted or stay shut."""

    PLAY = "play"  # secret characters, and all but posts that only some saw
    MESSAGES = "messages"  # secret posts and limited scenes
    SHEETS = "sheets"  # and so the numbers behind each action
    NOTES = "notes"  # on characters, and the entries that only the masters saw


@dataclass(frozen=True, kw_only=True)
class LiftedViewer(Viewer):
    """A viewer for whom the `opened` secrets exist too, unless they involve one of the `shut` characters."""

    opened: frozenset[Secrets]
    shut: frozenset[str]

    def is_open(self, secrets: Secrets, character_id: str | None) -> bool:
        """Return whether that character's secrets of that kind are lifted."""
        return secrets in self.opened and character_id is not None and character_id not in self.shut

    def can_see_sheet(self, character_id: str | None) -> bool:
        return super().can_see_sheet(character_id) or self.is_open(Secrets.SHEETS, character_id)

    def characters(self) -> QuerySet[Character]:
        lifted = Character.objects.filter(game=self.game).exclude(pk__in=self.shut)
        return super().characters() | lifted if Secrets.PLAY in self.opened else super().characters()

    def scenes(self) -> QuerySet[Scene]:
        known = Q(pk__in=super().scenes().values("pk"))
        if Secrets.MESSAGES in self.opened:
            known |= ~Q(Exists(Scene.cast.through.objects.filter(scene=OuterRef("pk"), character__in=self.shut)))
        return Scene.objects.filter(known, game=self.game).order_by("position", "created")

    def _within_scenes(self, entries: QuerySet[Entry]) -> QuerySet[Entry]:
        return entries.filter(Q(scene=None) | Q(scene__in=self.scenes().order_by()))

    def _addressed(self, entries: QuerySet[Entry]) -> QuerySet[Entry]:
        recipients = Recipient.objects.filter(entry=OuterRef("pk"))
        by_secrets = {
            Secrets.PLAY: Q(Exists(recipients)) & ~Q(kind=POST.name),
            Secrets.MESSAGES: Q(Exists(recipients), kind=POST.name),
            Secrets.NOTES: ~Q(Exists(recipients)),
        }
        lifted = Q(pk__in=())
        for secrets in self.opened & by_secrets.keys():
            lifted |= by_secrets[secrets]
        lifted &= ~Q(Exists(recipients.filter(character__in=self.shut))) & ~Q(character__in=self.shut)
        return super()._addressed(entries) | entries.select_related("content").filter(lifted)


def for_the_book(viewer: Viewer) -> Viewer:
    """Return the viewer with the secrets that have been lifted, or as it is if none have or it is a master."""
    release = release_of(viewer.game)
    if viewer.is_master or not release.lifted:
        return viewer
    opened = frozenset(each for each in Secrets if each not in release.shut_secrets)
    shut = frozenset(release.shut_characters)
    return LiftedViewer(viewer.game, viewer.seat, viewer.plays, viewer.viewing_as, opened=opened, shut=shut)


def knows_what_it_did(viewer: Viewer, character_id: str) -> bool:
    """Return whether the viewer may know a character's secret part in play: as its player, a master, or afterwards."""
    lifted = isinstance(viewer, LiftedViewer) and viewer.is_open(Secrets.PLAY, character_id)
    return lifted or viewer.is_master or character_id in viewer.plays


def master_notes(viewer: Viewer) -> dict[str, str]:
    """Return the masters' notes that the viewer's book has, by character id."""
    return {
        character: notes
        for character, notes in viewer.characters().exclude(master_notes="").values_list("id", "master_notes")
        if viewer.is_master or (isinstance(viewer, LiftedViewer) and viewer.is_open(Secrets.NOTES, character))
    }
