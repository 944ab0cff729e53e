"""Copying a non-player character."""

import json
import re
from collections.abc import Mapping, Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from potra.limits import MAX_NAME
from potra.table.core.command import CommandResult, command
from potra.table.core.errors import bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.models import Balance, Character, Group, Movement
from potra.table.models.authorship import Passage
from potra.table.models.base import new_id
from potra.table.models.pictures import Picture
from potra.table.models.record import COUNTER
from potra.table.systems.hooks import hooks_of
from potra.table.systems.registry import system_of
from potra.table.systems.shared_kinds import OPENING

MOST_ALIKE = 100
# What one request may copy, in all its copies together: characters of text, and rows.
MOST_TEXT = 2_000_000
MOST_ROWS = 2_500

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")


@command(Character, masters=True)
def duplicate(recorder: Recorder, original: Character, count: int = 1, *, grouped: bool | None = None) -> Character:
    """Make that many copies of a non-player character, and return the first.

    If `grouped` they join its group, which is made if it has none. By default they do only if it has one.
    """
    if not original.npc or original.blank:
        raise bad_input(_("Only an NPC with a sheet can be duplicated."))
    group = None if grouped is False else original.group
    numbered = _NUMBERED.fullmatch(original.name)
    stem = group.name if group else numbered[1] if numbered else original.name
    if grouped and not group:
        group = original.group = Group.objects.create(game=recorder.game, name=stem)
        original.place = 1
        original.save(update_fields=["group", "place"])
    must_fit(count, group.members.filter(retired=False).count() if group else 0)
    balances = stated_balances(original) | dict(hooks_of(recorder.game).fresh_balances(original))
    return copy(recorder, original, next_names(original, stem, count, after=1), group, balances)[0]


def copies_made(done: CommandResult[Character]) -> list[Character]:
    """Return every copy that one `duplicate` made."""
    first = done.value.entries.get(kind=OPENING.name).number
    openings = done.viewer.entries().filter(kind=OPENING.name, number__range=(first, done.upto))
    return [each.character for each in openings.select_related("character").order_by("number") if each.character]


def must_fit(count: int, already: int = 0) -> None:
    """Refuse to make no characters, or more than a group can have."""
    if count < 1:
        raise bad_input(_("How many? It must be 1 or more."))
    if count + already > MOST_ALIKE:
        raise too_large(_("There can be up to %(most)d in one group, or made at once.") % {"most": MOST_ALIKE})


def next_names(original: Character, stem: str, count: int, *, after: int = 0) -> list[str]:
    """Return that many names such as “Macute 3”, numbered on from `after` and from any that the game has."""
    stem = stem[: MAX_NAME - 8].rstrip()
    others = Character.objects.filter(game=original.game_id, name__startswith=stem)
    # A gap in the numbers would tell of hidden ones.
    names = (others if original.hidden else others.filter(hidden=False)).values_list("name", flat=True)
    last = max([after, *(int(found[2]) for found in map(_NUMBERED.fullmatch, names) if found and found[1] == stem)])
    return [f"{stem} {last + step}" for step in range(1, count + 1)]


def copy(
    recorder: Recorder, original: Character, names: Sequence[str], group: Group | None, balances: Mapping[str, int]
) -> list[Character]:
    """Make a copy for each name, with those balances, at the end of `group` if there is one."""
    passages = list(original.passages.values("game_id", "seat_id", "part", "start", "end"))
    must_be_light(original, len(names), len(balances) + len(passages))
    same = {field: getattr(original, field) for field in ("sheet", "hidden", "description", "master_notes")}
    last = group.members.aggregate(last=Max("place"))["last"] if group else 0
    copies = Character.objects.bulk_create(
        Character(game=recorder.game, name=name, npc=True, group=group, place=last + step if group else 0, **same)
        for step, name in enumerate(names, 1)
    )
    # The words stay their authors', so that erasing a person reaches the copies.
    Passage.objects.bulk_create(Passage(character=each, **row) for each in copies for row in passages)
    copy_portrait(original, copies)
    openings = {each: recorder.note(OPENING, each) for each in copies}
    amounts = [(each, kind, amount) for each in copies for kind, amount in balances.items()]
    Movement.objects.bulk_create(
        Movement(entry=openings[each], character=each, kind=kind, change=amount, after=amount, recount=True)
        for each, kind, amount in amounts
    )
    Balance.objects.bulk_create(Balance(character=each, kind=kind, amount=amount) for each, kind, amount in amounts)
    if not original.hidden:
        recorder.notify()
    return copies


def must_be_light(original: Character, count: int, rows: int) -> None:
    """Refuse more copies than one request can write, of a character that takes that many rows."""
    text = len(json.dumps([original.sheet, original.description, original.master_notes], ensure_ascii=False))
    if count > (most := max(1, min(MOST_TEXT // text, MOST_ROWS // max(rows, 1)))):
        raise too_large(_("That sheet is so long that up to %(most)d copies can be made at once.") % {"most": most})


def copy_portrait(original: Character, others: Sequence[Character]) -> None:
    """Give the others the original's portrait, if it has one. It stays its uploader's."""
    for picture in Picture.objects.filter(character=original).values("game_id", "seat_id", "width", "height", "data"):
        Picture.objects.filter(character__in=others).delete()
        for each in others:
            each.portrait = new_id()
        Picture.objects.bulk_create(Picture(id=each.portrait, character=each, **picture) for each in others)
        Character.objects.bulk_update(others, ["portrait"])


def stated_balances(original: Character) -> dict[str, int]:
    """Return its potra or sweets and its counters as they were last stated outright, or else as first given."""
    resource, found = system_of(original.game).resource, dict[str, int]()
    for kind, after, recount in original.movements.order_by("id").values_list("kind", "after", "recount"):
        if (kind == resource or kind.startswith(COUNTER)) and (recount or kind not in found):
            found[kind] = after if recount else max(after, 0)
    return found
