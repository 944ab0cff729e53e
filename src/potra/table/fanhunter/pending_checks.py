"""What a master can still change of a check that waits. A check asked of several is changed for all of them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from potra.table.core import authorship, conflicts
from potra.table.core.command import command
from potra.table.core.errors import AlreadyResolved
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line, clean_prose
from potra.table.core.turns import must_be
from potra.table.fanhunter.checks import CHECK, texts_of
from potra.table.models import Entry, Turn
from potra.table.systems.shared_kinds import CANCELLATION


@command(Entry, masters=True)
def edit_outcome_texts(
    recorder: Recorder,
    check: Entry,
    *,
    success_text: str | None = None,
    failure_text: str | None = None,
    version: int | None = None,
    opened: Mapping[str, Any] | None = None,
) -> Entry:
    """Change what will come out with a roll. What is None stays as it is, and no player can tell that it changed.

    With `version`, any change since is an EditConflict. With `opened`, only what differs from that is saved.
    """
    must_be(check, CHECK.name)
    if not check.turns.exists():
        raise AlreadyResolved(_("That check is over, so its texts can no longer change. Nothing has been saved."))
    current, typed = texts_of(check), {"success_text": success_text, "failure_text": failure_text}
    conflicts.must_be_current(version, conflicts.version_of(current))
    start = current if opened is None else {part: opened.get(part) for part in current}
    mine = start | {part: clean_prose(text) for part, text in typed.items() if text is not None}
    changed = {part: text for part, text in conflicts.merge(start, mine, current).items() if text != current[part]}
    # The words need passages only once a second master has a hand in them.
    shared = check.seat_id != recorder.viewer.seat.id or check.passages.exists()
    texts = [authorship.text_of(check, part).edited(changed[part], recorder.viewer.seat) for part in changed if shared]
    for each in still_pending(check):
        authorship.save(replace(text, subject=each) for text in texts)
        each.content.more = {part: text for part, text in (each.content.more | changed).items() if text}
        each.content.save(update_fields=["more"])
    check.content.refresh_from_db()
    recorder.notify(audience=frozenset())
    return check


@command(Entry, masters=True)
def cancel_for_all(recorder: Recorder, check: Entry, *, reason: str = "") -> Entry:
    """Cancel a check for everyone who was asked for it and has yet to roll. The rolls that were made stand."""
    must_be(check, CHECK.name)
    if not (waiting := still_pending(check)):
        raise AlreadyResolved
    for each in waiting:
        recorder.answer(each, CANCELLATION, character=each.character, text=clean_line(reason))
    return check


def still_pending(check: Entry) -> list[Entry]:
    """Return those of the checks that were asked for together with this one, itself included, that still wait."""
    first = CHECK.facts(check).get("first_asked") or check.id
    waiting = Turn.objects.filter(game=check.game_id, request__kind=CHECK.name, request__scene=check.scene_id)
    found = (turn.request for turn in waiting.select_related("request"))
    return [each for each in found if first in (each.id, CHECK.facts(each).get("first_asked"))]
