"""What a viewer may know of a character's pupas: the numbers, or only whether they are unhurt, hurt or out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, TypedDict

from potra.table.core.entry_kind import only_if
from potra.table.core.viewer import Viewer
from potra.table.fanhunter.fight_state import Fight
from potra.table.fanhunter.pupas import Pupas, pupas_of
from potra.table.models import Character, Movement
from potra.table.models.record import COUNTER


class Condition(TypedDict):
    """How a character is doing. The numbers are None for a viewer who may not see the sheet.

    `full_pupas` is also None when the sheet states no total: `pupas` then counts down from 0 (F31).
    """

    condition: Literal["unhurt", "hurt", "out"]
    pupas: int | None
    full_pupas: int | None


def conditions_in(viewer: Viewer, fight: Fight) -> dict[str, Condition]:
    """Return what the viewer may know of each fighter's pupas, by id."""
    return _conditions(viewer, fight.pupas, lambda who, known: fight.is_out(who))


def conditions_outside_fights(viewer: Viewer, characters: Sequence[Character]) -> dict[str, Condition]:
    """Return what the viewer may know of those characters' pupas, by id. Only an NPC is out with none left."""
    npcs = {each.id for each in characters if each.npc}
    return _conditions(viewer, pupas_of(characters), lambda who, known: who in npcs and known.spent)


def _conditions(
    viewer: Viewer, pupas: Mapping[str, Pupas], is_out: Callable[[str, Pupas], bool]
) -> dict[str, Condition]:
    unseen = _unseen_changes(viewer, [each for each in pupas if not viewer.can_see_sheet(each)])
    found: dict[str, Condition] = {}
    for who, real in pupas.items():
        known, own = replace(real, left=real.left - unseen[who]), viewer.can_see_sheet(who)
        found[who] = {
            "condition": "out" if is_out(who, known) else "hurt" if known.hurt else "unhurt",
            "pupas": only_if(own, real.left),
            "full_pupas": only_if(own, real.full),
        }
    return found


def _unseen_changes(viewer: Viewer, character_ids: list[str]) -> Counter[str]:
    """Return what secret attacks and private scenes have done to those pupas. To show it would be a trace of them."""
    found: Counter[str] = Counter()
    moved = Movement.objects.filter(character__in=character_ids, kind__startswith=COUNTER)
    withheld = moved.filter(entry__scene__isnull=False).exclude(
        entry__content__secret=False, entry__scene__limited=False
    )
    lines = list(withheld.filter(recount=False)) if character_ids else []
    seen = {each.id for each in viewer.among({line.entry_id for line in lines})}
    if lines := [line for line in lines if line.entry_id not in seen]:
        recounts = moved.filter(recount=True).order_by("id").values_list("character", "kind", "id")
        recounted = {(who, kind): place for who, kind, place in recounts}
        for line in lines:
            if line.pk > recounted.get((line.character_id, line.kind), 0):
                found[line.character_id] += line.change
    return found
