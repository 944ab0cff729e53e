"""What each viewer may read of the characters' stories."""

from collections import defaultdict
from collections.abc import Collection

from potra.formats import story
from potra.formats.story import Readers, Story, StoryPart
from potra.names import fold
from potra.table.core.viewer import Viewer
from potra.table.models import Game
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
    return [each for each in found if _may_read(viewer, release, each)]


def _may_read(viewer: Viewer, release: StoryRelease, text: StoryText) -> bool:
    for_its_player = text.kind == StoryText.Kind.EPILOGUE or (text.kind == StoryText.Kind.PLAYER and release.released)
    if text.kind == StoryText.Kind.PUBLIC or (for_its_player and text.character_id in viewer.plays):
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
            found[each.character_id].append(StoryPart(Readers(each.kind), each.header, each.text))
    return {character: tuple(parts) for character, parts in found.items()}


def story_of(viewer: Viewer, character_id: str) -> Story:
    """Return what the viewer may read of one character's story."""
    return stories(viewer, [character_id]).get(character_id, ())


def factions(viewer: Viewer) -> dict[str, tuple[str, ...]]:
    """Return the factions that the viewer knows each character to be in, by its id. Compare their names folded."""
    return {character: names for character, own in stories(viewer).items() if (names := story.factions(own))}
