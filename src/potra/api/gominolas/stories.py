"""A live game's story: reading and writing it, releasing it, epilogues, and lifting the secrets."""

from typing import Any, Literal

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import NOTHING, Body, Call, Named, Nothing, caller, find
from potra.formats.story import Readers, by_readers
from potra.table.core.command import CommandResult
from potra.table.core.viewer import Viewer
from potra.table.gominolas import story_editing, story_release, story_texts
from potra.table.models import Character, Game
from potra.table.models.story import StoryRelease
from potra.table.reads import stories
from potra.table.reads.lifted_secrets import Secrets

router = Router(tags=["gominolas: story"])

ReadersName = Literal["public", "player", "masters"]
SecretsName = Literal["play", "messages", "sheets", "notes"]
_VERSION = "That of the answer you read. If it is no longer current, 409 `edit_conflict`."


class StoryOut(BaseModel):
    """Each is from a column's header to its text."""

    public: dict[str, str]
    player: dict[str, str] | None = Field(description="For the masters, and for its player once it is released.")
    masters: dict[str, str] | None = Field(description="For the masters. Lifting the secrets opens both.")


class CharacterStory(Named):
    story: StoryOut
    epilogue: str | None = Field(description="For its player and the masters, until the secrets are lifted.")
    version: int


class StoryColumnOut(BaseModel):
    header: str
    readers: str


class PlotRole(BaseModel):
    character: str = Field(description="Its name.")
    text: str


class PlotOut(BaseModel):
    name: str = Field(description="Empty for prose that names no plot.")
    roles: list[PlotRole]


class ReleaseOut(BaseModel):
    released: bool
    epilogues_asked: bool
    lifted: bool
    columns: list[StoryColumnOut] | None = Field(description="This and the rest are for the masters.")
    shut_columns: list[str] | None
    shut_characters: list[str] | None
    shut_secrets: list[str] | None
    version: int | None = Field(description="For lifting the secrets.")


class GameStory(ReleaseOut):
    characters: list[CharacterStory]
    plots: list[PlotOut]


class TextIn(Body):
    header: str
    text: str = Field(description="Up to 20,000 characters. Empty removes it.")
    readers: ReadersName | None = Field(None, description="Needed for a header that is neither known nor the game's.")
    version: int | None = Field(None, description=_VERSION)


class EpilogueIn(Body):
    text: str
    version: int | None = Field(None, description=_VERSION)


class HeaderIn(Body):
    header: str


class ReadersIn(HeaderIn):
    readers: ReadersName


class ReleaseIn(Body):
    released: bool | None = Field(None, description="Whether each player reads their own story.")
    epilogues_asked: bool | None = Field(None, description="Whether each player's card asks for an epilogue.")


class LiftIn(Body):
    confirm: bool = Field(description="Must be true: what people read or download cannot be taken back.")
    shut_columns: list[str] = Field([], max_length=story_texts.MOST_COLUMNS, description="Headers that stay shut.")
    shut_characters: list[str] = Field([], max_length=5_000, description="Ids of those whose secrets all stay shut.")
    shut_secrets: list[SecretsName] | None = Field(
        None,
        description="What else stays out of the players' books: `play` (secret actions and characters), `messages` "
        "(secret posts and limited scenes), `sheets`, `notes` (the masters'). By default, all but `play`.",
    )
    version: int | None = Field(None, description=_VERSION)


def _character(viewer: Viewer, release: StoryRelease, told: stories.Told) -> dict[str, Any]:
    key, texts = told.character.id, by_readers(told.story)
    opened = viewer.is_master or (release.lifted and key not in release.shut_characters)
    shown = {"public": True, "player": opened or (release.released and key in viewer.plays), "masters": opened}
    return {
        "id": key,
        "name": told.character.name,
        "story": {readers: texts[readers] if allowed else None for readers, allowed in shown.items()},
        "epilogue": told.epilogue if opened or key in viewer.plays else None,
        "version": told.version,
    }


def _written(done: CommandResult[Character]) -> dict[str, Any]:
    return _character(done.viewer, stories.release_of(done.viewer.game), stories.told_of(done.viewer, done.value))


def _release(viewer: Viewer) -> dict[str, Any]:
    release = stories.release_of(viewer.game)
    state = {"released": release.released, "epilogues_asked": release.epilogues_asked, "lifted": release.lifted}
    if not viewer.is_master:
        return dict.fromkeys(ReleaseOut.model_fields) | state
    columns = story_texts.columns(viewer.game)
    return state | {
        "columns": [{"header": each.header, "readers": each.readers} for each in columns.values()],
        "shut_columns": [each.header for key, each in columns.items() if key in release.shut_headers],
        "shut_characters": release.shut_characters,
        "shut_secrets": release.shut_secrets,
        "version": story_release.version_of_secrets(viewer.game),
    }


@router.get("/games/{id}/story", response=GameStory)
def game_story(request: Call, id: str) -> Any:
    """All that you may read of the story, by character and by plot, and how much has been released."""
    viewer, game = find(request, Game, id)
    viewer.must_use_system("gominolas")
    cast, release = stories.told(viewer), stories.release_of(game)
    return _release(viewer) | {
        "characters": [_character(viewer, release, each) for each in cast],
        "plots": [
            {"name": name, "roles": [{"character": who, "text": text} for who, text in roles]}
            for name, roles in stories.plots(cast)
        ],
    }


@router.get("/characters/{id}/story", response=CharacterStory)
def character_story(request: Call, id: str) -> Any:
    """What you may read of one character's story."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system("gominolas")
    return _character(viewer, stories.release_of(viewer.game), stories.told_of(viewer, character))


@router.post("/characters/{id}/story", response=CharacterStory)
def write_story_text(request: Call, id: str, body: TextIn) -> Any:
    """For a master: write one text. A header that the game has keeps its readers."""
    readers = Readers(body.readers) if body.readers else None
    done = story_editing.write_text(caller(request), id, body.header, body.text, readers=readers, version=body.version)
    return _written(done)


@router.post("/characters/{id}/epilogue", response=CharacterStory)
def write_epilogue(request: Call, id: str, body: EpilogueIn) -> Any:
    """For its player or a master: write what became of the character."""
    return _written(story_editing.write_epilogue(caller(request), id, body.text, version=body.version))


@router.post("/games/{id}/story/columns", response=ReleaseOut)
def set_story_readers(request: Call, id: str, body: ReadersIn) -> Any:
    """Change who reads a column, for every character."""
    return _release(story_editing.set_readers(caller(request), id, body.header, Readers(body.readers)).viewer)


@router.post("/games/{id}/story/columns/delete", response=ReleaseOut)
def delete_story_column(request: Call, id: str, body: HeaderIn) -> Any:
    """Delete a column's text from every character, for good."""
    return _release(story_editing.delete_column(caller(request), id, body.header).viewer)


@router.post("/games/{id}/story/release", response=ReleaseOut)
def release_story(request: Call, id: str, body: ReleaseIn) -> Any:
    """Release each player's story to them, or ask for the epilogues. What is left out stays as it is."""
    return _release(story_release.set_release(caller(request), id, **body.model_dump()).viewer)


@router.post("/games/{id}/story/lift", response=ReleaseOut)
def lift_secrets(request: Call, id: str, body: LiftIn) -> Any:
    """Let everyone in the game read everything that does not stay shut. Calling it again replaces that choice."""
    secrets = story_release.USUALLY_SHUT if body.shut_secrets is None else list(map(Secrets, body.shut_secrets))
    chosen = body.model_dump(exclude={"shut_secrets"})
    return _release(story_release.lift_secrets(caller(request), id, shut_secrets=secrets, **chosen).viewer)


@router.post("/games/{id}/story/shut", response=ReleaseOut)
def shut_secrets_again(request: Call, id: str, body: Nothing = NOTHING) -> Any:
    """Stop showing what was lifted. Books that were downloaded stay as they are."""
    return _release(story_release.shut_secrets_again(caller(request), id).viewer)
