"""Writing story on the site: one text, a whole column's readers, or an epilogue."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from potra.formats.story import LONGEST_TEXT, Readers, StoryColumn, StoryPart, tidy, topic_of
from potra.names import fold
from potra.table.core import authorship
from potra.table.core.command import command
from potra.table.core.conflicts import merge, must_be_current
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.locking import scrub
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name, within
from potra.table.gominolas import story_texts
from potra.table.models import Character, Game
from potra.table.models.story import StoryText
from potra.table.reads import stories
from potra.wording.stories import readers_name


@command(Character, masters=True, system="gominolas")
def write_text(
    recorder: Recorder,
    character: Character,
    header: str,
    text: str,
    *,
    readers: Readers | None = None,
    opened: Mapping[str, Any] | None = None,
    version: int | None = None,
) -> Character:
    """Write a character's text under a header, or empty it. `opened` has the `text` that a form began with.

    A header that the game has keeps its readers. A new one needs `readers`, unless it is a known one.
    """
    told = stories.told_of(recorder.viewer, character)
    must_be_current(version, told.version)
    column = _column(recorder.game, clean_name(tidy(clean_name(header))), readers)
    current = next((each.text for each in told.story if each.column == column), "")
    if (text := _merged(opened, text, current)) != current:
        parts = {character.id: (StoryPart(column.readers, column.header, text),)}
        story_texts.save(recorder, [column], parts, edited=True)
        _notify_readers(recorder, character, column.readers, column.header)
    return character


def _column(game: Game, header: str, readers: Readers | None) -> StoryColumn:
    if known := story_texts.columns(game).get(fold(header)):
        if readers not in (None, known.readers):
            message = _("“%(header)s” exists already, and is read by: %(readers)s. Choose that, or another header.")
            raise bad_input(message % {"header": known.header, "readers": readers_name(known.readers).lower()})
        return known
    topic = topic_of(header)
    if not (readers := readers or (topic.readers if topic else None)):
        raise bad_input(_("Say who will read “%(header)s”.") % {"header": header})
    return StoryColumn(readers, header)


@command(Character, system="gominolas")
def write_epilogue(
    recorder: Recorder,
    character: Character,
    text: str,
    *,
    opened: Mapping[str, Any] | None = None,
    version: int | None = None,
) -> Character:
    """Write what became of a character. Its player does, or a master for one who played on paper."""
    recorder.viewer.must_see_sheet(character.id)
    told = stories.told_of(recorder.viewer, character)
    must_be_current(version, told.version)
    if (text := _merged(opened, text, told.epilogue)) != told.epilogue:
        row, _new = StoryText.objects.get_or_create(
            game=recorder.game, character=character, kind=StoryText.Kind.EPILOGUE
        )
        authorship.record(recorder.viewer.seat, row, text=text)
        row.text = text
        row.save(update_fields=["text"])
        _notify_readers(recorder, character, row.kind, row.header)
    return character


def _merged(opened: Mapping[str, Any] | None, typed: str, current: str) -> str:
    text = within(tidy(within(typed.replace("\r\n", "\n"), LONGEST_TEXT)), LONGEST_TEXT)
    return str(merge(opened or {"text": current}, {"text": text}, {"text": current}).get("text", ""))


def _notify_readers(recorder: Recorder, character: Character, kind: str, header: str) -> None:
    text, release = StoryText(character=character, kind=kind, header=header), stories.release_of(recorder.game)
    if stories.may_read((), release, text) and not character.hidden:
        recorder.notify()
    else:
        recorder.notify(audience=frozenset([character.id] if stories.may_read([character.id], release, text) else []))


@command(Game, masters=True, system="gominolas")
def set_readers(
    recorder: Recorder, game: Game, header: str, readers: Readers, *, opened: Mapping[str, Any] | None = None
) -> Game:
    """Change who reads a column, for every character. `opened` has the `readers` that a form began with."""
    column = _known(game, header)
    now = {"readers": column.readers}
    readers = Readers(merge(opened or now, {"readers": readers}, now).get("readers", column.readers))
    story_texts.save(recorder, [StoryColumn(readers, column.header)], {}, edited=True)
    _notify_column(recorder, column.readers, readers)
    return game


@command(Game, masters=True, system="gominolas")
def delete_column(recorder: Recorder, game: Game, header: str) -> Game:
    """Delete a column's text from every character, for good."""
    column = _known(game, header)
    story_texts.save(recorder, [column], dict.fromkeys(game.characters.values_list("id", flat=True), ()), edited=True)
    transaction.on_commit(scrub)
    _notify_column(recorder, column.readers)
    return game


def _known(game: Game, header: str) -> StoryColumn:
    if found := story_texts.columns(game).get(fold(clean_name(header))):
        return found
    raise NotFound(_("The game has no story column called “%(header)s”.") % {"header": header})


def _notify_column(recorder: Recorder, *readers: Readers) -> None:
    release = stories.release_of(recorder.game)
    shown = release.lifted or Readers.PUBLIC in readers or (release.released and Readers.PLAYER in readers)
    recorder.notify(audience=None if shown else frozenset())
