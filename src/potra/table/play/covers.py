"""A game's cover and synopsis."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from potra.table.core import authorship
from potra.table.core.command import command
from potra.table.core.conflicts import merge, must_be_current, version_of
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_prose
from potra.table.models import Game
from potra.table.models.pictures import Picture
from potra.table.play.image_encoding import Encoded

MAX_SYNOPSIS = 5_000


def version_of_cover(game: Game) -> int:
    """Return a number that changes whenever the synopsis or the drawing does."""
    return version_of(game.synopsis, game.drawing)


@command(Game, masters=True)
def change_cover(
    recorder: Recorder,
    game: Game,
    *,
    synopsis: str | None = None,
    drawing: str | None = None,
    picture: Encoded | None = None,
    remove_picture: bool = False,
    opened: Mapping[str, Any] | None = None,
    version: int | None = None,
) -> Game:
    """Change the synopsis, the drawing, or the picture that is shown in place of the drawing.

    What is None stays as it is. `opened` has the synopsis and the drawing as a form began.
    """
    must_be_current(version, version_of_cover(game))
    if drawing and drawing not in Game.Drawing.values:
        raise bad_input(_("The drawing must be one of: %(drawings)s.") % {"drawings": ", ".join(Game.Drawing.values)})
    current = {"synopsis": game.synopsis, "drawing": game.drawing}
    typed = {"synopsis": synopsis and clean_prose(synopsis, MAX_SYNOPSIS), "drawing": drawing}
    opened = current | dict(opened or {})
    kept = merge(opened, opened | {part: each for part, each in typed.items() if each is not None}, current)
    authorship.record(recorder.viewer.seat, game, synopsis=kept["synopsis"])
    game.synopsis, game.drawing = kept["synopsis"], kept["drawing"]
    if picture or remove_picture:
        game.pictures.filter(pk=game.cover).delete()
        game.cover = Picture.objects.create(game=game, seat=recorder.viewer.seat, **vars(picture)).id if picture else ""
    game.save(update_fields=["synopsis", "drawing", "cover"])
    recorder.notify()
    return game
