"""House suggestions in the request form. Each only fills in fields, which the master can then change."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from potra.fanhunter import ATTRIBUTES, Sheet, house
from potra.table.core.errors import bad_input
from potra.web.common.forms import Values


def suggest(name: str, target: Sheet | None, attribute: str) -> tuple[Values, str]:
    """Return the fields that a suggestion fills in, and what to tell the master about them."""
    blank: Mapping[str, object] = {"other_trait": "", "divide": ""}
    if name in house.WEAPONS:
        if target is None:
            raise bad_input(_("Choose the target first."))
        difficulty = house.melee(target, name)
        said = _("Combate against %(difficulty)d. It is hidden, as it would give away the Reflejos of %(name)s.")
        filled = {"trait": house.MELEE_TRAIT, "exact": difficulty, "hide_difficulty": "on"}
        return {**blank, **filled}, said % {"difficulty": difficulty, "name": target.name}
    if name in house.RANGES:
        difficulty = house.shooting(name)
        filled = {"trait": house.SHOOTING_TRAIT, "exact": "", "difficulty": difficulty}
        return {**blank, **filled}, _("Disparo against %(difficulty)d.") % {"difficulty": difficulty}
    if attribute not in ATTRIBUTES:
        raise bad_input(_("Choose the skill's attribute first."))
    filled = {"trait": attribute, "divide": house.INNATE.divide}
    return {**blank, **filled}, _("Half of %(attribute)s, rounded down.") % {"attribute": attribute}
