"""Keeping a game's items in step with the lists in its characters' stories."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from potra.formats.item_lists import ListedItem, items_in
from potra.formats.story import Story, Topic, about
from potra.names import fold
from potra.table.core import authorship
from potra.table.core.conflicts import version_of
from potra.table.core.recorder import Recorder
from potra.table.gominolas import items
from potra.table.models.room import Item
from potra.wording.phrases import excerpt


def follow_stories(recorder: Recorder, before: Mapping[str, Story], after: Mapping[str, Story]) -> None:
    """Make, change or delete the items whose lines differ between the characters' stories `before` and `after`.

    So importing a roster again undoes nothing that was done on the site. An item that has changed hands is never
    moved or deleted.
    """
    listed = {(each.listed_by_id, each.line_key): each for each in recorder.game.items.exclude(listed_by=None)}
    new: list[Item] = []
    for character in sorted({*before, *after}):
        lists = [tuple(about(each.get(character, ()), Topic.ITEMS)) for each in (before, after)]
        if lists[0] == lists[1]:
            continue
        was, now = (dict(_lines(each)) for each in lists)
        items.must_be_within_limit(len(new))
        for key in was.keys() - now.keys():
            if (gone := listed.get((character, key))) and gone.as_listed:
                gone.delete()
        for key, line in now.items():
            if line == was.get(key):
                continue
            if item := listed.get((character, key)):
                authorship.record(recorder.viewer.seat, item, description=line.description)
                Item.objects.filter(pk=item.pk).update(**asdict(line))
                items.notify_holder(recorder, item)
            else:
                where = {"holder_id": character, "listed_by_id": character, "line_key": key, "as_listed": True}
                new.append(Item(game=recorder.game, **where, **asdict(line)))
    items.must_be_within_limit(recorder.game.items.count() + len(new))
    authorship.record_new(recorder.viewer.seat, Item.objects.bulk_create(new))


def _lines(story: Story) -> Iterator[tuple[int, ListedItem]]:
    """Yield each item with a key that stays the same while its name does. Namesakes are told apart by their order."""
    seen: Counter[str] = Counter()
    for line in items_in(story):
        seen[name := fold(line.name)] += 1
        yield version_of(name, seen[name]), replace(line, description=excerpt(line.description, items.MAX_DESCRIPTION))
