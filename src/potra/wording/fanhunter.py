"""Fanhunter in words."""

from potra.fanhunter import DIFFICULTIES, Weapon, WeaponKind
from potra.fanhunter.weapons import BARE_HANDS
from potra.wording.catalogue import current_language, gettext_noop, ngettext, pgettext
from potra.wording.catalogue import gettext as _
from potra.wording.phrases import Facts, Reasons, excerpt, join_names, suggestion, with_limit, with_thousands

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


def kind_name(kind: WeaponKind) -> str:
    """Return a kind of weapon as a sheet spells it: `ranged`, or `disparo`."""
    return {
        WeaponKind.RANGED: pgettext("kind of weapon", "ranged"),
        WeaponKind.SHORT: pgettext("kind of weapon", "short"),
        WeaponKind.LONG: pgettext("kind of weapon", "long"),
        WeaponKind.HUGE: pgettext("kind of weapon", "huge"),
    }[kind]


def range_name(distance: str) -> str:
    """Return where a shot's target stands: `below`, `within` or `beyond` the weapon's range."""
    return {"below": _("Close up"), "within": _("In range"), "beyond": _("Far")}[distance]


def weapon_numbers(weapon: Weapon) -> str:
    """Return what a sheet says after a weapon's name: `1d6+2 (long)`."""
    return (weapon.damage or "0") + (f" ({kind_name(weapon.kind)})" if weapon.kind else "")


def weapon_label(weapon: Weapon) -> str:
    """Return `Bate 1d6+2 (long)`, or `Bare hands`."""
    return _("Bare hands") if weapon == BARE_HANDS else f"{weapon.name} {weapon_numbers(weapon)}"


def pupas_label(left: int, full: int | None) -> str:
    """Return `Pupas 15/20`, or with no stated total the damage taken: `5 pupas taken` (F31)."""
    if full is not None:
        return f"Pupas {left}/{full}"
    if left > 0:
        return f"Pupas {left}"
    return ngettext("{count} pupa taken", "{count} pupas taken", -left).format(count=-left)


def _no_such_weapon(facts: Facts) -> str:
    missing = _("The sheet has no weapon called “{name}”.").format(name=excerpt(facts["name"]))
    if not facts["names"]:
        return missing + " " + _("It has none: add a line such as “Weapons: Bat 1d6+2 (long)”, or attack unarmed.")
    return missing + " " + _("It has: {names}.").format(names=", ".join(map(excerpt, facts["names"][:20])))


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
    "dodge_not_thrown": gettext_noop(
        "No dodge is thrown here, so it takes no faces. One is thrown only at the first attack that would hit."
    ),
    "damage_not_thrown": gettext_noop(
        "No damage is thrown here, so it takes no faces. It is thrown only on a hit, with a weapon that has dice."
    ),
    "divided_against_dodge": gettext_noop("There are no exact odds for a divided total against a dodge."),
    "not_damage": gettext_noop("“{value}” is not damage. Give dice such as 2d6 or 1d6+2, or a whole number."),
    "damage_too_large": gettext_noop("A weapon can throw up to {dice} dice, of up to {sides} sides."),
    "no_such_weapon": _no_such_weapon,
    "weapon_without_name": gettext_noop("A weapon needs a name."),
    "weapon_without_kind": gettext_noop(
        "“{name}” has no kind yet. Say whether it is ranged, short, long or huge, as in “{name} {damage} (long)”."
    ),
    "unknown_weapon_kind": gettext_noop("“{value}” is not a kind of weapon. Give ranged, short, long or huge."),
    "unknown_range": gettext_noop("“{value}” is not a range. Give below, within or beyond."),
    "unusual_attribute": gettext_noop("{name} is {level}; a new character's attributes run from 1 to 5."),
    "missing_attributes": lambda facts: ngettext(
        "The attribute {names} is missing, so a check on it fails automatically.",
        "The attributes {names} are missing, so checks on them fail automatically.",
        len(facts["names"]),
    ).format(names=join_names(facts["names"])),
    "unusual_skill_points": gettext_noop("The skills and powers add up to {points}; a new character has {usual}."),
    "unusual_pool": gettext_noop("The potra is {pool}; a new character has Empatía × 3, which here is {usual}."),
    "unusual_pupas": gettext_noop("In this game a new character has “Pupas {usual}”."),
    "skills_not_listed": lambda facts: _("Not among the master's skills: {names}.").format(
        names=join_names(map(excerpt, facts["names"][:20]))
    ),
    "unusual_points": gettext_noop("The attributes add up to {points}; a new character has {usual}."),
}
