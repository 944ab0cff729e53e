"""The counts for closing a day, saved box by box so that several masters can share the counting."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from potra.limits import check_whole
from potra.table.core import bulk_ledger
from potra.table.core.command import command
from potra.table.core.conflicts import Clash, EditConflict
from potra.table.core.errors import NotFound
from potra.table.core.recorder import Recorder
from potra.table.gominolas import bag_filling, current_day, rosters
from potra.table.gominolas.bag_filling import PEQUIS, Filling
from potra.table.models import Game
from potra.table.models.days import DayCount, DayTerms
from potra.table.models.record import SWEETS

BOXES = ("left", "pequis", "bag")
TERMS = ("ratio", "base", "heal")

Part = tuple[str, str]
"""A box's name and its character's id. The id is empty for one of the TERMS, and "stored" names the stored bag."""

Figures = dict[Part, Any]


@dataclass(frozen=True)
class Count:
    """What the master enters for one character. None means the stored count, the day's awards, or the usual bag."""

    left: int | None = None
    pequis: int | None = None
    bag: int | None = None


def closing_settings(game: Game, day: int) -> tuple[Filling, bool]:
    """Return the filling saved for that day, or else the game's, and whether the wounded are to heal."""
    row = DayTerms.objects.filter(game=game, day=day).first()
    return (Filling(Fraction(row.ratio), row.base), row.heal) if row else (bag_filling.filling_of(game), False)


def saved(game: Game, day: int) -> Figures:
    """Return every filled box as it was entered, with the terms and each stored bag."""
    filling, heal = closing_settings(game, day)
    figures: Figures = {("ratio", ""): filling.ratio, ("base", ""): filling.base, ("heal", ""): heal}
    figures |= {("stored", who): amount for who, amount in bulk_ledger.balances(game, SWEETS).items()}
    for who, row in _rows(game, day).items():
        figures |= {(box, who): getattr(row, box) for box in BOXES if getattr(row, box) is not None}
    return figures


def up_to_date(game: Game, day: int) -> dict[str, Count]:
    """Return the saved counts by character id, adjusted for sweets eaten and pequis awarded since each was saved."""
    rows = _rows(game, day)
    counts = {who: Count(row.left, row.pequis, row.bag) for who, row in rows.items()}
    moved = current_day.movements(game).filter(
        Q(kind=SWEETS) | Q(kind__iexact=PEQUIS, entry__kind="award"), entry__number__gt=current_day.last_closing(game)
    )
    for line in moved.select_related("entry__answers", "entry__annuls"):
        if row := rows.get(line.character_id):
            count, entry = counts[line.character_id], line.entry
            if line.kind != SWEETS:
                if count.pequis is not None and entry.number > row.pequis_at:
                    counts[line.character_id] = replace(count, pequis=max(0, count.pequis + line.change))
                continue
            # As after any recount, a refund of what was eaten before the count adds nothing to it.
            refunded = (entry.annuls or entry.answers) if entry.kind in ("annulment", "cancellation") else None
            if count.left is not None and (refunded or entry).number > row.left_at:
                left = line.after if line.recount else max(0, count.left + line.change)
                counts[line.character_id] = replace(count, left=left)
    return counts


@command(Game, masters=True, system="gominolas")
def save_counts(
    recorder: Recorder, game: Game, day: int, changes: list[tuple[Part, Any]], opened: list[tuple[Part, Any]]
) -> Game:
    """Set those boxes, or with None empty them, and leave the rest.

    `opened` is what the caller last saw of them. If one has changed since, or the stored bag behind a new count has,
    nothing is saved and EditConflict lists each such part. A part that is not in `opened` is not checked.
    """
    current_day.must_be_today(game, day)
    cast = set(rosters.active_characters(recorder.viewer).values_list("id", flat=True))
    now, before = saved(game, day), dict(opened)
    changed, clashes = {}, []
    for part, value in changes:
        box, who = part
        if box in BOXES and who not in cast:
            raise NotFound(_("One of those characters is not in this game."))
        if value == now.get(part) or (part in before and value == before[part]):
            continue
        stored = now.get(("stored", who), 0)
        if before.get(part, now.get(part)) != now.get(part):
            clashes.append(Clash(part, value, now.get(part)))
        elif box == "left" and value not in (None, stored) and before.get(("stored", who), stored) != stored:
            clashes.append(Clash(("stored", who), value, stored))
        else:
            changed[part] = value
    if clashes:
        raise EditConflict(clashes)
    store_figures(recorder, day, changed)
    return game


def store_figures(recorder: Recorder, day: int, figures: Mapping[Part, Any]) -> None:
    """Save those figures without checking for clashes, noting how far the record had got."""
    rows, touched = _rows(recorder.game, day), set()
    for (box, who), value in figures.items():
        if box in BOXES:
            row = rows.setdefault(who, DayCount(character_id=who, day=day))
            setattr(
                row, box, None if value is None else check_whole(value, "pequis" if box == "pequis" else "bag", least=0)
            )
            if box != "bag":
                setattr(row, f"{box}_at", recorder.last_number)
            touched.add(who)
    DayCount.objects.filter(day=day, character__in=touched).delete()
    DayCount.objects.bulk_create(rows[who] for who in touched)
    if given := {name: figures[name, ""] for name in TERMS if (name, "") in figures}:
        filling, heal = closing_settings(recorder.game, day)
        filling = Filling(given.get("ratio", filling.ratio), given.get("base", filling.base))
        filling.bag(0)  # refuses a base that is out of range
        values = {"ratio": str(filling.ratio), "base": filling.base, "heal": given.get("heal", heal)}
        DayTerms.objects.update_or_create(game=recorder.game, day=day, defaults=values)
    # Refuses pequis and a ratio that together would overfill a bag.
    closing_settings(recorder.game, day)[0].bag(
        max((row.pequis or 0 for row in rows.values() if row.bag is None), default=0)
    )
    if figures:
        recorder.notify(audience=frozenset())


def _rows(game: Game, day: int) -> dict[str, DayCount]:
    return {row.character_id: row for row in DayCount.objects.filter(character__game=game, day=day)}
