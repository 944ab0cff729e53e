"""Sistema Gominolas in words."""

from potra.gominolas import Kind
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop, ngettext, pgettext
from potra.wording.phrases import Facts, Reasons, join_names


def kind_name(kind: str) -> str:
    """Return the word for a `Kind` of attempt, such as “Attack”."""
    return {
        Kind.ACT: pgettext("kind of action", "Action"),
        Kind.ATTACK: pgettext("kind of action", "Attack"),
        Kind.DEFEND: pgettext("kind of action", "Defence"),
    }[Kind(kind)]


def sweets_count(count: int) -> str:
    """Return `1 sweet` or `3 sweets`."""
    return ngettext("{count} sweet", "{count} sweets", count).format(count=count)


def _obligatory_unpaid(facts: Facts) -> str:
    text = ngettext(
        "You must eat at least {least} sweet, which is obligatory and adds nothing.",
        "You must eat at least {least} sweets, which are obligatory and add nothing.",
        facts["least"],
    ).format_map(facts)
    if facts["least"] > facts["most"]:
        text += " " + _("Your bag allows only {most}.").format_map(facts)
    if facts["kind"] == Kind.DEFEND:
        text += " " + _("You may defend without the marked traits instead.")
    return text


def _rare_modifier(facts: Facts) -> str:
    modifier = f"{facts.get('name', '')} {facts['value']:+}".strip()
    return _("Modifiers above +2 are rare: check {modifier}.").format(modifier=modifier)


REASONS: Reasons = {
    "out_of_range": gettext_noop("{what} must be from 0 to 4, not {level}."),
    "level_out_of_range": gettext_noop("{name} is {level}, but characteristics and skills run from 0 to 4."),
    "not_enough_sweets": gettext_noop(
        "You cannot eat {eat}: the bag holds {bag}, and the most you may eat now is {most}."
    ),
    "over_half_bag": gettext_noop(
        "You cannot eat {eat}: the most is half the bag, rounded up, which is {most} of {bag}."
    ),
    "obligatory_unpaid": _obligatory_unpaid,
    "rare_modifier": _rare_modifier,
    "second_sweet_adds_nothing": gettext_noop(
        "An attack's second sweet brings in the characteristic. Here that is 0, so the sweet is eaten and adds nothing."
    ),
    "not_a_characteristic": gettext_noop(
        "“{name}” is a skill. The characteristics are FUE, CON, DES, PRE, PER, INT and SUE."
    ),
    "not_a_skill": gettext_noop("“{name}” is a characteristic, not a skill. An action takes at most one of each."),
    "missing_characteristics": lambda facts: ngettext(
        "The characteristic {names} is missing, and counts 0.",
        "The characteristics {names} are missing, and count 0.",
        len(facts["names"]),
    ).format(names=join_names(facts["names"])),
}
