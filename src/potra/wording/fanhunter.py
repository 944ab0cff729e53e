"""Fanhunter in words."""

from potra.fanhunter import DIFFICULTIES
from potra.wording.catalogue import current_language, gettext_noop, ngettext
from potra.wording.catalogue import gettext as _
from potra.wording.phrases import Facts, Reasons, join_names, suggestion, with_limit, with_thousands

_NAMES = {value: name for name, value in DIFFICULTIES.items()}
_GLOSSES = {4: "a doddle", 8: "easy", 18: "tough", 26: "very tough", 36: "absurd"}


def difficulty_name(difficulty: int) -> str | None:
    """Return the game's own name for a number, glossed in English: `Chungo (tough)`. None if it has no name."""
    name = _NAMES.get(difficulty)
    if current_language() == "en" and difficulty in _GLOSSES:
        return f"{name} ({_GLOSSES[difficulty]})"
    return name


def difficulty_label(difficulty: int) -> str:
    """Return the name, if there is one, and the number: `Chungo 18`, or just `22`."""
    name = difficulty_name(difficulty)
    return f"{name} {difficulty}" if name else str(difficulty)


def dice_count(count: int) -> str:
    """Return `1 die` or `3 dice`."""
    return ngettext("{count} die", "{count} dice", count).format(count=count)


def _unknown_difficulty(facts: Facts) -> str:
    return _("“{name}” is not a difficulty. Give a whole number from 1, or one of these: {names}.").format(
        name=facts["name"], names=", ".join(DIFFICULTIES)
    ) + suggestion(facts["hint"])


REASONS: Reasons = {
    "not_enough_luck": gettext_noop("Not enough potra: {luck} announced, and the pool holds {pool}."),
    "not_your_luck": gettext_noop("Potra cannot be given or lent: only the one who throws may spend it."),
    "twice_in_team": gettext_noop("Each character can be in the peña only once, either throwing or helping."),
    "unknown_difficulty": _unknown_difficulty,
    "difficulty_too_large": with_limit(
        gettext_noop("The difficulty, times any divisor of the total, can be at most {limit}.")
    ),
    "too_many_dice": lambda facts: _("That is {dice} dice, and one throw can have at most {limit}.").format(
        dice=with_thousands(facts["dice"]), limit=with_thousands(facts["limit"])
    ),
    "too_few_sides": gettext_noop("A contest needs at least two sides."),
    "too_many_sides": gettext_noop("A contest can have at most {limit} sides, not {sides}."),
    "wrong_side_count": gettext_noop(
        "Give the faces once for each side that throws, in order. Needed: {needed}. Given: {given}."
    ),
    "not_a_d6_face": gettext_noop(
        "“{face}” is not a face from 1 to 6. Part the dice with commas and join one die's throws with +, as in 6+3,1,4."
    ),
    "plain_thrown_again": gettext_noop("Plain dice are thrown once, but die {die} has several throws."),
    "thrown_again_without_six": gettext_noop(
        "Only a 6 is thrown again, but die {die} has a throw after another face. Part the dice with commas."
    ),
    "six_not_thrown_again": gettext_noop("Die {die} ends in a 6. Throw it again and add what comes up, as in 6+3."),
    "wrong_dice_count": lambda facts: _("This throw takes {needed}, and the faces are for {given}.").format(
        needed=dice_count(facts["needed"]), given=dice_count(facts["given"])
    ),
    "unusual_attribute": gettext_noop("{name} is {level}; a new character's attributes run from 1 to 5."),
    "missing_attributes": lambda facts: ngettext(
        "The attribute {names} is missing, so a check on it fails automatically.",
        "The attributes {names} are missing, so checks on them fail automatically.",
        len(facts["names"]),
    ).format(names=join_names(facts["names"])),
    "unusual_points": gettext_noop("The attributes add up to {points}; a new character has {usual}."),
}
