"""Short labels that both views and templates use."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from potra.table.models.record import COUNTER, HIT_POINTS, LUCK_SWEETS, POTRA, SWEETS


def resource(kind: str) -> str:
    """Return the name of a kind of balance, for the reader."""
    names = {POTRA: _("Potra"), SWEETS: _("Sweets"), HIT_POINTS: _("Hit points"), LUCK_SWEETS: _("Luck sweets")}
    return names.get(kind) or kind.removeprefix(COUNTER)


def signed(number: int) -> str:
    """Return a number with its sign, using a true minus."""
    return f"{number:+}".replace("-", "−")


def sheet_part(part: str) -> str:
    """Return the name of a part of a sheet that is no list."""
    return {"name": _("Name"), "full_pupas": _("Total pupas")}.get(part) or _("Full potra")


def sheet_value(item: Any) -> str:
    """Word the value of one part of a sheet: a trait's level, a weapon's numbers, a fact's text."""
    if not isinstance(item, dict):
        return str(item)
    if "text" in item:
        return str(item["text"])
    if "level" in item:
        return f"{item['level']}{'*' if item.get('marked') else ''}"
    if "damage" in item:
        return (
            f"{item['damage'] or 0} ({pgettext('kind of weapon', item['kind'])})"
            if item["kind"]
            else item["damage"] or "0"
        )
    if "multiplier" in item:
        return f"{signed(item['modifier'])}/×{item['multiplier']}"
    return signed(item["value"])
