"""Saving the characters' stories. A header is one column of the whole game, with the same readers for everyone."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from potra.formats.story import Readers, Story, StoryColumn, Topic, topic_of
from potra.names import fold
from potra.table.core import authorship
from potra.table.core.errors import too_large
from potra.table.core.recorder import Recorder
from potra.table.gominolas import listed_items
from potra.table.models import Game
from potra.table.models.authorship import Passage
from potra.table.models.story import StoryText
from potra.table.reads import stories

MOST_COLUMNS = 200


def _rows(game: Game) -> QuerySet[StoryText]:
    return StoryText.objects.filter(game=game).exclude(kind=StoryText.Kind.EPILOGUE)


def columns(game: Game) -> dict[str, StoryColumn]:
    """Return the game's story columns in order, by their folded headers. They are for the masters alone."""
    found = _rows(game).exclude(text="").order_by("position", "header").values_list("kind", "header").distinct()
    return {fold(header): StoryColumn(Readers(kind), header) for kind, header in found}


def edited_on_site(game: Game) -> dict[str, set[str]]:
    """Return, by character id, the folded headers of the texts that were written on the site since an import."""
    found = defaultdict(set)
    for character, header in _rows(game).filter(edited=True).values_list("character", "header"):
        found[character].add(fold(header))
    return found


def save(recorder: Recorder, given: Sequence[StoryColumn], parts: Mapping[str, Story], *, edited: bool = False) -> None:
    """Replace those characters' texts in the `given` columns with their `parts`, by character id.

    The columns take the given readers and spelling for every character. Unless `edited` on the site, they go first.
    The items that the stories list follow.
    """
    game, seat = recorder.game, recorder.viewer.seat
    known, wanted = columns(game), {fold(each.header): each for each in given}
    if len(known | wanted) > max(MOST_COLUMNS, len(known)):
        raise too_large(_("A game can have up to %(most)d story columns.") % {"most": MOST_COLUMNS})
    lists_items = any(topic_of(each.header) is Topic.ITEMS for each in given)
    before = stories.stories(recorder.viewer) if lists_items else {}
    order = {key: place for place, key in enumerate(known | wanted if edited else wanted | known)}
    for key, column in known.items():
        now = wanted.get(key, column)
        _rows(game).filter(header=column.header).update(kind=now.readers, header=now.header, position=order[key])
    old = {(each.character_id, fold(each.header)): each for each in _rows(game).filter(character__in=parts)}
    shared = set(Passage.objects.filter(game=game).exclude(seat=seat).values_list("storytext", flat=True).distinct())
    new = []
    for character, own in parts.items():
        for part in own:
            key, fields = fold(part.header), {"kind": part.readers, "header": part.header, "text": part.text}
            row = old.get((character, key))
            if row and (row.text == part.text or row.id in shared):
                del old[character, key]
                if (row.text, row.edited) != (part.text, edited):
                    authorship.record(seat, row, text=part.text)
                    StoryText.objects.filter(pk=row.id).update(position=order[key], edited=edited, **fields)
            else:
                # A text with nobody else's words is written anew, which can be done in bulk.
                new.append(StoryText(game=game, character_id=character, position=order[key], edited=edited, **fields))
    StoryText.objects.filter(pk__in=[each.id for (_character, key), each in old.items() if key in wanted]).delete()
    authorship.record_new(seat, StoryText.objects.bulk_create(new))
    if lists_items:
        listed_items.follow_stories(recorder, before, stories.stories(recorder.viewer))
