"""Groups of alike non-player characters."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from potra.table.core import authorship
from potra.table.core.command import command
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Game, Group
from potra.table.play import characters, duplicating, retiring, sheets
from potra.table.systems.registry import system_of
from potra.table.systems.shared_kinds import OPENING


@command(Game, masters=True)
def add_group(recorder: Recorder, game: Game, sheet: Any, count: int, *, hidden: bool = False) -> Group:
    """Add `count` non-player characters with that sheet, numbered after its name: Macute 1, Macute 2."""
    duplicating.must_fit(count)
    first = characters.enrol(recorder, sheet, npc=True, hidden=hidden)
    group = Group.objects.create(game=game, name=first.name)
    first.name, *names = duplicating.next_names(first, group.name, count)
    first.group, first.place = group, 1
    first.save(update_fields=["name", "group", "place"])
    duplicating.copy(recorder, first, names, group, duplicating.stated_balances(first))
    return group


@command(Group, masters=True)
def change_group(recorder: Recorder, group: Group, *, hidden: bool | None = None, retired: bool | None = None) -> Group:
    """Hide or show all of a group, and retire them or bring them back. What is None stays as it is."""
    if hidden is not None and group.members.exclude(hidden=hidden).update(hidden=hidden):
        recorder.notify()
    if retired is False:
        duplicating.must_fit(group.members.count())
    for member in () if retired is None else group.members.exclude(retired=retired):
        retiring.set_retired(recorder, member, bool(retired))
    return group


@command(Character, masters=True)
def make_alike(recorder: Recorder, model: Character) -> Group:
    """Give the rest of its group a member's sheet, description and portrait. They keep their names and balances."""
    if model.group is None:
        raise bad_input(_("%(name)s is in no group.") % {"name": model.name})
    others = [each for each in members(recorder.viewer, model.group) if each != model]
    duplicating.must_be_light(model, len(others), model.passages.count())
    sheet = system_of(recorder.game).sheet_of(model)
    texts = [authorship.text_of(model, part) for part in (authorship.SHEET, "description")]
    for each in others:
        sheets.update_sheet(recorder, each, replace(sheet, name=each.name))
        authorship.save(replace(text, subject=each) for text in texts)
    Character.objects.filter(pk__in=[each.id for each in others]).update(description=model.description)
    duplicating.copy_portrait(model, others)
    recorder.notify(audience=frozenset() if all(each.hidden for each in others) else None)
    return model.group


@command(Group, masters=True)
def remove_group(recorder: Recorder, group: Group) -> Game:
    """Delete a group made by mistake, with all its members. None may have played."""
    characters.delete(recorder, list(group.members.all()))
    return recorder.game


def members(viewer: Viewer, group: Group) -> list[Character]:
    """Return those of a group that are in play and that the viewer may know of, in their order."""
    return list(viewer.characters().filter(group=group, retired=False).order_by("place"))


def members_at(group: Group, upto: int) -> list[str]:
    """Return the ids of a group's members as it was when the record was `upto` entries long."""
    opened = group.members.filter(entries__kind=OPENING.name, entries__number__lte=upto)
    return list(opened.order_by("place").values_list("id", flat=True))
