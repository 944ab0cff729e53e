from typing import Any

from django import template

from potra.fanhunter import house
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import standing_orders
from potra.table.models import Character
from potra.web.fanhunter.standing_orders import OrderForm

register = template.Library()

register.filter("starting_pool", house.starting_pool)


@register.simple_tag
def standing_order(viewer: Viewer, character_id: str) -> dict[str, Any] | None:
    """For a character that has a player. Only that player gets the form."""
    character = viewer.get(Character, character_id)
    if character.seat_id is None:
        return None
    order = standing_orders.order_of(viewer, character)
    return {"order": order, "form": OrderForm(character_id, order) if viewer.controls(character) else None}
