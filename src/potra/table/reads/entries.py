"""The one way to read: an entry and a viewer become what that viewer may see.

Which entries exist for a viewer is `Viewer.entries`. What shows of each is decided here and by its kind.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q, QuerySet, prefetch_related_objects

from potra.table.core.entry_kind import KINDS, Awaited, EntryContext, EntryView, PictureView, Status
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Recipient, Seat, Turn
from potra.table.models.pictures import Picture

_ENDINGS: dict[str, Status] = {"cancellation": "cancelled", "declining": "declined"}


def view_entry(entry: Entry, viewer: Viewer, *, upto: int | None = None) -> EntryView:
    """Return what a viewer may see of an entry. `upto` reads the record only that far, to rebuild an earlier answer."""
    return view_entries([entry], viewer, upto=upto)[0]


def view_entries(entries: Sequence[Entry], viewer: Viewer, *, upto: int | None = None) -> list[EntryView]:
    """Return what a viewer may see of each entry, in the same few queries however many there are."""
    related = _RelatedRows(entries, viewer, upto)
    for name in {each.kind for each in entries if KINDS[each.kind].prefetch}:
        prefetch_related_objects([each for each in entries if each.kind == name], *KINDS[name].prefetch)
    return [_view(entry, viewer, related) for entry in entries]


def _view(entry: Entry, viewer: Viewer, related: "_RelatedRows") -> EntryView:
    kind, content = KINDS[entry.kind], entry.content
    thread = entry.answers_id or entry.id
    answer = related.answers.get(entry.id)
    turns = related.turns.get(entry.id, ())
    annulment = related.annulments.get(thread) if entry.annuls_id is None else None
    sequel = related.sequels.get(thread)
    parts = related.parts.get(thread, ())
    context = EntryContext(
        entry, entry.facts, viewer, related.characters, answer, sequel, turns, annulment is not None, parts
    )
    status: Status
    if annulment:
        status = "annulled"
    elif kind.request:
        status = _ENDINGS.get(answer.kind, "resolved") if answer else "pending"
    else:
        status = "resolved"
    seat = related.seats.get(entry.seat_id or "")
    view: EntryView = {
        "id": entry.id,
        "kind": entry.kind,
        "scene": entry.scene_id,
        "at": entry.created,
        "author": {"id": seat.id, "name": seat.name, "role": seat.role} if seat else None,
        "character": context.named(entry.character_id) if entry.character_id else None,
        "portrait": related.characters[entry.character_id].portrait or None if entry.character_id else None,
        "text": content.text,
        "notes": content.notes,
        "pictures": related.pictures.get(entry.id, []),
        "edited": content.edited,
        "version": content.version,
        "edited_by_master": bool(content.more.get("edited_by_master")),
        "editable": may_edit(viewer, entry),
        "widenable": content.secret and may_widen(viewer, entry),
        "recipients": [context.named(each) for each in related.recipients.get(entry.id, ())]
        if content.secret
        else None,
        "request": entry.answers_id or entry.annuls_id,
        "part_of": entry.part_of_id,
        "status": status,
        "resolved_by": answer.id if answer and KINDS[answer.kind].annullable else None,
        "annulled_because": annulment.content.text if annulment else None,
        "annullable": kind.annullable and status in ("resolved", "pending"),
        "awaiting": [_awaited(turn, context) for turn in turns if turn.sealed is None or turn.is_throwing],
        "deadline": getattr(turns[0], "due", None) if turns else None,
    }
    view.update(kind.view(context))
    return view


def may_edit(viewer: Viewer, entry: Entry) -> bool:
    """Return whether the viewer may edit it. Only posts are edited, so no edit can touch dice."""
    return entry.kind == "post" and (viewer.is_master or _wrote(viewer, entry))


def may_widen(viewer: Viewer, entry: Entry) -> bool:
    """Return whether the viewer may show a secret to more people: a player only what they wrote or rolled unasked."""
    own = entry.kind in ("post", "free_roll") and entry.follows_id is None and _wrote(viewer, entry)
    return entry.scene_id is not None and (viewer.is_master or own)


def _wrote(viewer: Viewer, entry: Entry) -> bool:
    return entry.seat_id == viewer.seat.id and entry.character_id in viewer.plays and not viewer.viewing_as


def _awaited(turn: Turn, context: EntryContext[Any]) -> Awaited:
    viewer = context.viewer
    yours = viewer.controls(context.characters[turn.character_id]) if turn.character_id else viewer.is_master
    character = context.named(turn.character_id) if turn.character_id else None
    return {"character": character, "yours": yours, "throwing": turn.is_throwing}


class _RelatedRows:
    """The rows that a batch of entries refers to."""

    def __init__(self, entries: Sequence[Entry], viewer: Viewer, upto: int | None) -> None:
        threads = {each.answers_id or each.id for each in entries if _may_have_later_entries(each)}
        # What was written last has nothing after it.
        ended = upto is not None and len(entries) == 1 and entries[0].number == upto
        links = Q(answers__in=threads) | Q(annuls__in=threads) | Q(follows__in=threads)
        later = Entry.objects.filter(links).select_related("content") if threads and not ended else ()
        found = [each for each in later if upto is None or each.number <= upto]
        self.answers = {each.answers_id: each for each in found if each.answers_id}
        self.annulments = {each.annuls_id: each for each in found if each.annuls_id}
        self.sequels = {each.follows_id: each for each in found if each.follows_id}

        self.turns: dict[str, list[Turn]] = defaultdict(list)
        if waiting := [each.id for each in entries if KINDS[each.kind].request and each.id not in self.answers]:
            for turn in Turn.objects.filter(request__in=waiting).annotate(due=F("request__deadline__due")):
                self.turns[turn.request_id].append(turn)

        self.recipients: dict[str, list[str]] = defaultdict(list)
        if secret := [each.id for each in entries if each.content.secret]:
            for entry_id, character_id in recipients_of(secret):
                self.recipients[entry_id].append(character_id)

        mentioned = {each.character_id for each in entries if each.character_id}
        mentioned.update(*(each.facts.get("cast", ()) for each in entries), *self.recipients.values())
        mentioned.update(turn.character_id for turns in self.turns.values() for turn in turns if turn.character_id)
        at_hand = (each.character for each in entries if Entry.character.is_cached(each))
        loaded = {each.id: each for each in at_hand if each}
        light = Character.objects.defer("sheet", "first_sheet", "description", "master_notes")
        self.characters = loaded | light.in_bulk(mentioned - loaded.keys())
        own = {} if viewer.viewing_as else {viewer.seat.id: viewer.seat}
        self.seats = own | Seat.objects.in_bulk({each.seat_id for each in entries if each.seat_id} - own.keys())

        self.parts: dict[str | None, list[EntryView]] = defaultdict(list)
        if wholes := [each.answers_id for each in entries if KINDS[each.kind].shows_parts]:
            ids = Entry.objects.filter(part_of__in=wholes, answers=None).values_list("id", flat=True)
            parts = sorted(viewer.among(list(ids)), key=lambda each: each.number)
            for part in view_entries(parts, viewer, upto=upto):
                self.parts[part["part_of"]].append(part)

        self.pictures: dict[str, list[PictureView]] = defaultdict(list)
        if posts := [each.id for each in entries if each.kind == "post"]:
            pictures = Picture.objects.filter(entry__in=posts).order_by("position")
            for post, picture, width, height in pictures.values_list("entry_id", "id", "width", "height"):
                self.pictures[post].append({"id": picture, "width": width, "height": height})


def _may_have_later_entries(entry: Entry) -> bool:
    kind = KINDS[entry.kind]
    return kind.request or kind.annullable or entry.follows_id is not None


def recipients_of(entries: list[str]) -> QuerySet[Recipient, tuple[str, str]]:
    """Return the entry and character ids of those entries' recipients."""
    return Recipient.objects.filter(entry__in=entries).order_by("id").values_list("entry_id", "character_id")
