"""Words for numbers and names that are malformed or past a limit."""

from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop
from potra.wording.phrases import Reasons, with_excerpts, with_limit

QUANTITIES = {
    "amount": gettext_noop("The amount"),
    "armour": gettext_noop("The armour"),
    "attack": gettext_noop("The attack"),
    "bag": gettext_noop("The bag"),
    "balance": gettext_noop("The balance"),
    "base": gettext_noop("The base bag"),
    "characteristic": gettext_noop("The characteristic"),
    "counter": gettext_noop("A counter"),
    "defence": gettext_noop("The defence"),
    "dice": gettext_noop("The number of dice"),
    "difficulty": gettext_noop("The difficulty"),
    "divide": gettext_noop("The divisor of the trait"),
    "divide_total": gettext_noop("The divisor of the total"),
    "eat": gettext_noop("The number of sweets eaten"),
    "level": gettext_noop("The level"),
    "luck": gettext_noop("The potra to spend"),
    "modifier": gettext_noop("The modifier"),
    "multiplier": gettext_noop("The multiplier"),
    "obligatory": gettext_noop("The number of obligatory sweets"),
    "pequis": gettext_noop("The number of pequis"),
    "points": gettext_noop("The number of points"),
    "pool": gettext_noop("The pool of potra"),
    "pupas": gettext_noop("The total of pupas"),
    "ratio": gettext_noop("The ratio"),
    "skill": gettext_noop("The skill"),
    "total": gettext_noop("The total"),
}


def quantity(what: str) -> str:
    """Return the subject of a sentence about the number that the rules call `what`."""
    return _(QUANTITIES[what]) if what in QUANTITIES else what


REASONS: Reasons = {
    "not_whole": with_excerpts(gettext_noop("{what} must be a whole number, not “{value}”.")),
    "number_too_large": with_limit(gettext_noop("{what} is past the limit of ±{limit}.")),
    "below_least": gettext_noop("{what} must be {least} or more, not {value}."),
    "name_too_long": gettext_noop("A name can have up to {limit} characters, and this one has {length}."),
}
