"""The filters and globals of Fanhunter's templates."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.safestring import SafeString

from potra import wording
from potra.fanhunter import Sheet, house
from potra.fanhunter.sheet import pupas_among
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import standing_orders
from potra.table.fanhunter.experience import experience_counter
from potra.table.models import Character
from potra.table.models.record import COUNTER
from potra.web.common import dice_html
from potra.web.common.forms import Form
from potra.web.fanhunter.standing_orders import OrderForm
from potra.web.fanhunter.weapons import kind_choices
from potra.wording.fanhunter import pupas_label, range_name, weapon_numbers
from potra.wording.odds import percent


def standing_order(viewer: Viewer, character_id: str) -> dict[str, Any] | None:
    """Return a character's standing order, or None if it has no player. Only that player gets the form."""
    character = viewer.get(Character, character_id)
    if character.seat_id is None:
        return None
    order = standing_orders.order_of(viewer, character)
    return {"order": order, "form": OrderForm(character_id, order) if viewer.controls(character) else None}


def fanhunter_dice(roll: Mapping[str, Any]) -> SafeString:
    """Return a roll's dice: each chain of sixes together, the ones faded, and the potra dice, thrown last, in green."""
    dice = roll["dice"]
    own = len(dice) - (roll["luck_spent"] or 0)
    drawn = (
        dice_html.die(throws, 6, nothing=throws[-1] == 1 and not roll["plain"], css="luck" if index >= own else "")
        for index, throws in enumerate(dice)
    )
    return dice_html.dice_row(drawn, len(dice))


def without_pupas(sheet: Sheet) -> Sheet:
    """Return the sheet with only its other counters."""
    name = sheet.pupas_counter
    return replace(sheet, counters=tuple(each for each in sheet.counters if each[0] != name), full_pupas=None)


def pupas_in(balances: Mapping[str, int]) -> int | None:
    """Return the pupas among a character's balances by kind, or None if it has no such counter."""
    name = pupas_among(kind.removeprefix(COUNTER) for kind in balances if kind.startswith(COUNTER))
    return balances[COUNTER + name] if name else None


FILTERS = {
    "pupas_in": pupas_in,
    "experience": lambda sheet: experience_counter(sheet)[1],
    "weapon_numbers": weapon_numbers,
    "without_pupas": without_pupas,
    "difficulty": wording.difficulty_label,
    "percent": percent,
    "starting_pool": house.starting_pool,
}
GLOBALS = {
    "new_key": lambda: Form("").key,
    "range_name": range_name,
    "kind_choices": kind_choices,
    "pupas_label": pupas_label,
    "fanhunter_dice": fanhunter_dice,
    "standing_order": standing_order,
}
