"""Groups of alike non-player characters, and copies of one."""

import json
import re
from collections.abc import Sequence
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from potra.limits import MAX_NAME
from potra.table.core.command import command
from potra.table.core.errors import bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Balance, Character, Game, Group, Movement
from potra.table.models.authorship import Passage
from potra.table.models.base import new_id
from potra.table.models.pictures import Picture
from potra.table.play import characters
from potra.table.systems.shared_kinds import OPENING

MOST_IN_A_GROUP = 100
# What one request may copy, in all its copies together.
MOST_COPIED_TEXT = 2_000_000
MOST_COPIED_ROWS = 2_500

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


@command(Game, masters=True)
def add_group(recorder: Recorder, game: Game, sheet: Any, count: int, *, hidden: bool = False) -> Group:
    """Add `count` non-player characters with that sheet, numbered after its name: Macute 1, Macute 2."""
    _must_fit(count)
    first = characters.enrol(recorder, sheet, npc=True, hidden=hidden)
    group = Group.objects.create(game=game, name=first.name)
    first.name, *names = _next_names(first, group.name, count)
    first.group, first.place = group, 1
    first.save(update_fields=["name", "group", "place"])
    _copy(recorder, first, names)
    return group


def members(viewer: Viewer, group: Group) -> list[Character]:
    """Return those of a group that are in play and that the viewer may know of, in their order."""
    return list(viewer.characters().filter(group=group, retired=False).order_by("place"))


def _must_fit(count: int, already: int = 0) -> None:
    if count < 1:
        raise bad_input(_("How many? It must be 1 or more."))
    if count + already > MOST_IN_A_GROUP:
        raise too_large(_("There can be up to %(most)d in one group, or made at once.") % {"most": MOST_IN_A_GROUP})


def _next_names(original: Character, stem: str, count: int) -> list[str]:
    """Return names for that many more, numbered on from any that the game has."""
    stem = stem[: MAX_NAME - 8].rstrip()
    others = Character.objects.filter(game=original.game_id, name__startswith=stem)
    # A gap in the numbers would tell of hidden ones.
    names = (others if original.hidden else others.filter(hidden=False)).values_list("name", flat=True)
    last = max((int(found[2]) for found in map(_NUMBERED.fullmatch, names) if found and found[1] == stem), default=0)
    return [f"{stem} {last + step}" for step in range(1, count + 1)]


def _copy(recorder: Recorder, original: Character, names: Sequence[str]) -> list[Character]:
    """Make a copy for each name, in the original's group, with its balances as they were last stated."""
    stated = dict(original.movements.filter(recount=True).order_by("id").values_list("kind", "after"))
    passages = list(original.passages.values("game_id", "seat_id", "part", "start", "end"))
    portraits = list(Picture.objects.filter(character=original).values("game_id", "seat_id", "width", "height", "data"))
    same = {field: getattr(original, field) for field in ("sheet", "hidden", "description", "master_notes")}
    text, rows = len(json.dumps(same, ensure_ascii=False)), len(stated) + len(passages)
    if len(names) > (most := max(1, min(MOST_COPIED_TEXT // text, MOST_COPIED_ROWS // max(rows, 1)))):
        raise too_large(_("That sheet is so long that up to %(most)d copies can be made at once.") % {"most": most})
    last = original.group.members.aggregate(last=Max("place"))["last"] if original.group else None
    copies = Character.objects.bulk_create(
        Character(
            game=recorder.game,
            name=name,
            npc=True,
            group=original.group,
            place=0 if last is None else last + step,
            portrait=new_id() if portraits else "",
            **same,
        )
        for step, name in enumerate(names, 1)
    )
    # Words and pictures stay their authors', so that erasing a person reaches the copies.
    Passage.objects.bulk_create(Passage(character=each, **row) for each in copies for row in passages)
    Picture.objects.bulk_create(
        Picture(id=each.portrait, character=each, **row) for each in copies for row in portraits
    )
    openings = {each: recorder.note(OPENING, each) for each in copies}
    amounts = [(each, kind, amount) for each in copies for kind, amount in stated.items()]
    Movement.objects.bulk_create(
        Movement(entry=openings[each], character=each, kind=kind, change=amount, after=amount, recount=True)
        for each, kind, amount in amounts
    )
    Balance.objects.bulk_create(Balance(character=each, kind=kind, amount=amount) for each, kind, amount in amounts)
    if not original.hidden:
        recorder.notify()
    return copies


def added_with(group: Group, upto: int) -> list[str]:
    """Return the ids of a group's members as it was when the record was `upto` entries long."""
    opened = group.members.filter(entries__kind=OPENING.name, entries__number__lte=upto)
    return list(opened.order_by("place").values_list("id", flat=True))
