"""A sheet's changes and a seat's role, in words."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from potra.table.systems.sheet_changes import Amendment
from potra.web.tags import signed

register = template.Library()


@register.filter
def amendment(change: Amendment) -> str:
    terms = {
        "name": change["name"] or _("Full potra"),
        "before": sheet_value(change["before"]),
        "after": sheet_value(change["after"]),
    }
    if change["before"] is None:
        return _("Adds %(name)s %(after)s") % terms
    if change["after"] is None:
        return _("Removes %(name)s %(before)s") % terms
    if terms["before"] != terms["after"]:
        return _("%(name)s: from %(before)s to %(after)s") % terms
    if change["before"]["name"] != change["after"]["name"]:
        return _("%(old)s is now spelt %(name)s") % {**terms, "old": change["before"]["name"]}
    return (
        _("%(name)s is now a power") if change["after"]["kind"] == "power" else _("%(name)s is now a skill")
    ) % terms


def sheet_value(item: Any) -> str:
    """Word the value of one part of a sheet: a trait's level, a weapon's numbers, a fact's text."""
    if not isinstance(item, dict):
        return str(item)
    if "text" in item:
        return str(item["text"])
    if "level" in item:
        return f"{item['level']}{'*' if item.get('marked') else ''}"
    if "multiplier" in item:
        return f"{signed(item['modifier'])}/×{item['multiplier']}"
    return signed(item["value"])


@register.filter
def role(name: str) -> str:
    return {"master": _("Master"), "player": _("Player"), "spectator": _("Spectator")}[name]
