"""What each viewer may read of the characters' stories."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from potra.formats import story
from potra.formats.story import Readers, Story, StoryPart
from potra.names import alphabetical, fold
from potra.table.core.conflicts import version_of
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Game
from potra.table.models.story import StoryRelease, StoryText


def release_of(game: Game) -> StoryRelease:
    """Return how much of a game's story has been let out. It is unsaved if nothing ever was."""
    return StoryRelease.objects.filter(game=game).first() or StoryRelease(game=game)


def texts(viewer: Viewer, characters: Collection[str] | None = None) -> list[StoryText]:
    """Return, in order, the texts that exist for the viewer: of those characters' ids, or of all that they know of."""
    found = StoryText.objects.filter(game=viewer.game, character__in=viewer.characters()).exclude(text="")
    if characters is not None:
        found = found.filter(character__in=characters)
    found = found.order_by("position", "created")
    if viewer.is_master:
        return list(found)
    release = release_of(viewer.game)
    return [each for each in found if may_read(viewer.plays, release, each)]


def may_read(plays: Collection[str], release: StoryRelease, text: StoryText) -> bool:
    """Return whether someone who is no master, and plays those characters, may read a text of one that they know."""
    for_its_player = text.kind == StoryText.Kind.EPILOGUE or (text.kind == StoryText.Kind.PLAYER and release.released)
    if text.kind == StoryText.Kind.PUBLIC or (for_its_player and text.character_id in plays):
        return True
    return (
        release.lifted
        and text.character_id not in release.shut_characters
        and fold(text.header) not in release.shut_headers
    )


def stories(viewer: Viewer, characters: Collection[str] | None = None) -> dict[str, Story]:
    """Return what the viewer may read of each character's story, by its id, without the epilogues.

    A character with nothing to read is left out.
    """
    found = defaultdict(list)
    for each in texts(viewer, characters):
        if each.kind != StoryText.Kind.EPILOGUE:
            found[each.character_id].append(_part(each))
    return {character: tuple(parts) for character, parts in found.items()}


def story_of(viewer: Viewer, character_id: str) -> Story:
    """Return what the viewer may read of one character's story."""
    return stories(viewer, [character_id]).get(character_id, ())


def factions(viewer: Viewer) -> dict[str, tuple[str, ...]]:
    """Return the factions that the viewer knows each character to be in, by its id. Compare their names folded."""
    return {character: names for character, own in stories(viewer).items() if (names := story.factions(own))}


@dataclass(frozen=True)
class Told:
    """A character, with what one viewer may read of its story and its epilogue."""

    character: Character
    story: Story
    epilogue: str

    @property
    def version(self) -> int:
        """A number that changes when any of that does, and with nothing that the viewer cannot read."""
        return version_of(story.by_readers(self.story), self.epilogue)


def told_of(viewer: Viewer, character: Character) -> Told:
    """Return what the viewer may read of one character."""
    return _told(character, texts(viewer, [character.id]))


def told(viewer: Viewer) -> list[Told]:
    """Return every character that the viewer knows of, by name, with what they may read of it."""
    found = defaultdict(list)
    for each in texts(viewer):
        found[each.character_id].append(each)
    cast = viewer.characters().filter(blank=False).select_related("seat").defer("sheet", "first_sheet")
    return [_told(each, found[each.id]) for each in sorted(cast, key=lambda each: alphabetical(each.name))]


def plots(cast: Iterable[Told]) -> list[tuple[str, list[tuple[str, str]]]]:
    """Return the plots in those stories, as `formats.story.plots` does."""
    return story.plots((each.character.name, each.story) for each in cast)


def _told(character: Character, own: Sequence[StoryText]) -> Told:
    epilogue = next((each.text for each in own if each.kind == StoryText.Kind.EPILOGUE), "")
    return Told(character, tuple(_part(each) for each in own if each.kind != StoryText.Kind.EPILOGUE), epilogue)


def _part(text: StoryText) -> StoryPart:
    return StoryPart(Readers(text.kind), text.header, text.text)
