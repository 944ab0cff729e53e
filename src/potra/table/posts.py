"""Posting in a scene."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from potra.table import texts
from potra.table.access import Viewer
from potra.table.models import Character, Entry, Scene
from potra.table.pen import Audience, Pen
from potra.table.problems import Forbidden, bad_input
from potra.table.writing import command


@command(Scene)
def post(
    pen: Pen,
    scene: Scene,
    text: str,
    *,
    notes: str = "",
    character: str | None = None,
    recipients: Sequence[str] | None = None,
) -> Entry:
    """With `recipients`, only they, the author and the masters will know of it."""
    speaker = speaker_in(pen.viewer, scene, character)
    audience = pen.address(scene, recipients, [speaker] if speaker else [])
    return append_post(pen, scene, text, notes=notes, speaker=speaker, audience=audience)


def append_post(
    pen: Pen,
    scene: Scene,
    text: str,
    *,
    notes: str = "",
    speaker: Character | None = None,
    audience: Audience = None,
    follows: Entry | None = None,
) -> Entry:
    """A post as part of any write. The caller has checked the speaker and the audience."""
    text, notes = texts.prose(text), texts.prose(notes)
    if not text and not notes:
        raise bad_input(_("The post is empty: write something first."))
    return pen.append(
        "post", scene=scene, character=speaker, audience=audience, text=text, notes=notes, follows=follows
    )


def speaker_in(viewer: Viewer, scene: Scene, character_id: str | None) -> Character | None:
    """The character named, or else a player's first one. A master who names none is the narrator."""
    if character_id:
        character = viewer.get(Character, character_id)
        if not viewer.runs(character):
            raise Forbidden(_("You can only speak as a character that you play."))
        return character
    if viewer.is_master:
        return None
    for character in viewer.present(scene):
        if character.id in viewer.plays:
            return character
    raise Forbidden(_("You are watching this game: only those with a character can write in it."))
