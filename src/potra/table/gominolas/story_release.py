"""Letting the story out: to each player before the game, and to everyone afterwards."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from potra.names import fold
from potra.table.core.command import command
from potra.table.core.conflicts import must_be_current, version_of
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.gominolas import story_texts
from potra.table.models import Game
from potra.table.reads.lifted_secrets import Secrets
from potra.table.reads.stories import release_of

# People wrote these for few eyes, and a sheet may have its player's phone number.
USUALLY_SHUT = (Secrets.MESSAGES, Secrets.SHEETS, Secrets.NOTES)


@command(Game, masters=True, system="gominolas")
def set_release(
    recorder: Recorder, game: Game, *, released: bool | None = None, epilogues_asked: bool | None = None
) -> Game:
    """Set whether each player reads their own story, and whether their card asks for an epilogue. None leaves it."""
    release = release_of(game)
    if released is False and release.lifted:
        raise bad_input(_("The secrets are lifted. Shut them again first."))
    release.released = release.released if released is None else released
    release.epilogues_asked = release.epilogues_asked if epilogues_asked is None else epilogues_asked
    release.save()
    recorder.notify()
    return game


def version_of_secrets(game: Game) -> int:
    """Return a number that changes with what there is to lift, and with what has been lifted."""
    release, cast = release_of(game), sorted(game.characters.values_list("id", flat=True))
    shut = (release.shut_headers, release.shut_characters, release.shut_secrets)
    return version_of(sorted(story_texts.columns(game)), cast, release.lifted, shut)


@command(Game, masters=True, system="gominolas")
def lift_secrets(
    recorder: Recorder,
    game: Game,
    *,
    confirm: bool,
    shut_columns: Collection[str] = (),
    shut_characters: Collection[str] = (),
    shut_secrets: Collection[Secrets] = USUALLY_SHUT,
    version: int | None = None,
) -> Game:
    """Let everyone read everything, except those story columns (by header), characters and kinds of secret."""
    if not confirm:
        raise bad_input(_("Nothing was lifted. Confirm that you understand: what people read cannot be taken back."))
    must_be_current(version, version_of_secrets(game))
    columns = story_texts.columns(game)
    for header in shut_columns:
        # A misspelt one would be opened.
        if fold(clean_name(header)) not in columns:
            raise bad_input(_("The game has no story column called “%(header)s”.") % {"header": header})
    release = release_of(game)
    release.released = release.lifted = True
    release.shut_headers = sorted({fold(clean_name(each)) for each in shut_columns})
    release.shut_characters = sorted({each.id for each in recorder.viewer.cast(shut_characters)})
    release.shut_secrets = sorted(set(shut_secrets))
    release.save()
    recorder.notify()
    return game


@command(Game, masters=True, system="gominolas")
def shut_secrets_again(recorder: Recorder, game: Game) -> Game:
    """Stop showing what was lifted. The choice of what stays shut is kept for another time."""
    release = release_of(game)
    release.lifted = False
    release.save()
    recorder.notify()
    return game
