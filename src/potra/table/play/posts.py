"""Posting in a scene, and editing a post."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from potra.errors import Refusal
from potra.table.core import authorship, conflicts
from potra.table.core.command import command
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input
from potra.table.core.recorder import Audience, Recorder, audience_of
from potra.table.core.text import clean_prose
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Scene
from potra.table.play.pictures import attach
from potra.table.reads.entries import may_edit
from potra.table.systems.shared_kinds import POST

START = "start"
"""What has been `seen` of a scene that was still empty."""

MOST_MISSED = 5


class Overtaken(Refusal):
    """Refuses a post because others posted while it was written. `missed` are their latest posts, oldest first."""

    def __init__(self, missed: list[Entry]) -> None:
        message = _("Someone posted while you were writing. Read it, then send yours again if it still fits.")
        super().__init__("overtaken", message=message)
        self.missed = missed


@command(Scene)
def post(
    recorder: Recorder,
    scene: Scene,
    text: str,
    *,
    notes: str = "",
    character: str | None = None,
    recipients: Sequence[str] | None = None,
    pictures: Sequence[str] = (),
    reply_to: str | None = None,
    seen: str | None = None,
) -> Entry:
    """Write a post in a scene.

    With `recipients`, only they, the author and the masters will know of it. Without, a reply inherits them.
    `seen` is the last entry that the author had read: if others have posted since, nothing is written.
    """
    speaker = speaker_in(recorder.viewer, scene, character)
    involved = [speaker] if speaker else []
    audience = recorder.address(scene, recipients, involved)
    if reply_to:
        inherited = audience_of(_in_scene(recorder.viewer, scene, reply_to))
        if recipients is None and inherited is not None:
            audience = inherited | {each.id for each in involved}
    if seen and (missed := posted_since(recorder.viewer, scene, seen)):
        raise Overtaken(missed)
    return append_post(recorder, scene, text, notes=notes, speaker=speaker, audience=audience, pictures=pictures)


def append_post(
    recorder: Recorder,
    scene: Scene,
    text: str,
    *,
    notes: str = "",
    speaker: Character | None = None,
    audience: Audience = None,
    pictures: Sequence[str] = (),
    follows: Entry | None = None,
) -> Entry:
    """Add a post as part of any write. The caller has checked the speaker and the audience."""
    text, notes = _words(text, notes, pictures)
    entry = recorder.append(
        POST, scene=scene, character=speaker, audience=audience, text=text, notes=notes, follows=follows
    )
    if pictures:
        attach(recorder, entry, pictures)
    return entry


@command(Entry)
def edit_post(
    recorder: Recorder,
    entry: Entry,
    *,
    text: str | None = None,
    notes: str | None = None,
    pictures: Sequence[str] | None = None,
    version: int | None = None,
    opened: Mapping[str, Any] | None = None,
) -> Entry:
    """Change a post, and mark it as edited. What is None stays as it is.

    With `version`, any edit made since is an EditConflict. With `opened`, which is what `editable_parts` gave when the
    edit began, only the parts changed from it are saved.
    """
    must_be_editable(recorder.viewer, entry)
    content, current = entry.content, editable_parts(entry)
    conflicts.must_be_current(version, content.version)
    start = current if opened is None else {part: opened.get(part) for part in current}
    typed = {"text": text and clean_prose(text), "notes": notes and clean_prose(notes), "pictures": pictures}
    mine = start | {part: value for part, value in typed.items() if value is not None}
    merged = conflicts.merge(start, mine, current)
    words, pictures = _words(merged["text"], merged["notes"], merged["pictures"]), merged["pictures"]
    if merged != current:
        authorship.record(recorder.viewer.seat, entry, text=words[0], notes=words[1])
        content.text, content.notes = words
        content.version += 1
        content.edited = timezone.now()
        if entry.seat_id != recorder.viewer.seat.id:
            content.more["edited_by_master"] = True
        content.save()
        attach(recorder, entry, pictures)
        recorder.notify_entry(entry)
    return entry


@command(Entry)
def take_back(recorder: Recorder, entry: Entry) -> Entry:
    """Erase a post's words and pictures. Its place in the record stays."""
    must_be_editable(recorder.viewer, entry)
    if not any(editable_parts(entry).values()):
        raise AlreadyResolved(_("That post has been taken back already."))
    authorship.record(recorder.viewer.seat, entry, text="", notes="")
    entry.content.text = entry.content.notes = ""
    entry.content.version += 1
    entry.content.save()
    attach(recorder, entry, ())
    recorder.notify_entry(entry)
    return entry


def editable_parts(post: Entry) -> dict[str, Any]:
    """Return a post's text, notes and picture ids."""
    pictures = list(post.pictures.order_by("position").values_list("id", flat=True))
    return {"text": post.content.text, "notes": post.content.notes, "pictures": pictures}


def must_be_editable(viewer: Viewer, entry: Entry) -> None:
    """Refuse, with the reason, unless the viewer may edit that entry now."""
    if entry.kind != "post":
        raise bad_input(_("Only a post can be edited. The master can annul a roll."))
    if not may_edit(viewer, entry):
        raise Forbidden(_("Only its author, or the master, can edit a post."))
    if entry.scene and entry.scene.closed and not viewer.is_master:
        raise Forbidden(_("This scene is closed. The master can open it again."))


def _words(text: str, notes: str, pictures: Sequence[str]) -> tuple[str, str]:
    text, notes = clean_prose(text), clean_prose(notes)
    if not (text or notes or pictures):
        raise bad_input(_("The post is empty: write something first."))
    return text, notes


def _in_scene(viewer: Viewer, scene: Scene, entry_id: str) -> Entry:
    entry = viewer.get(Entry, entry_id)
    if entry.scene_id != scene.id:
        raise bad_input(_("That entry is in another scene."))
    return entry


def posted_since(viewer: Viewer, scene: Scene, seen: str) -> list[Entry]:
    """Return the latest posts that others have made after the entry `seen`, oldest first."""
    number = 0 if seen == START else _in_scene(viewer, scene, seen).number
    later = viewer.entries(scene).filter(kind="post", number__gt=number).exclude(seat=viewer.seat)
    return list(later.order_by("-number")[:MOST_MISSED])[::-1]


def speaker_in(viewer: Viewer, scene: Scene, character_id: str | None) -> Character | None:
    """Return the character named, or else a player's first one. None is a master, as the narrator."""
    if character_id:
        character = viewer.get(Character, character_id)
        if not viewer.controls(character):
            raise Forbidden(_("You can only speak as a character that you play."))
        if character.retired:
            raise Forbidden(
                _("%(name)s has left the story. The master can bring them back.") % {"name": character.name}
            )
        return character
    if viewer.is_master:
        return None
    for character in viewer.present(scene):
        if character.id in viewer.plays:
            return character
    raise Forbidden(_("You are watching this game: only those with a character can write in it."))
