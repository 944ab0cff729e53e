"""Words for a free roll's errors: what is wrong, where, and what to write instead."""

from collections.abc import Callable

from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop
from potra.wording.phrases import Facts, Reasons, with_thousands

_CAUSES = {
    "roll_empty": gettext_noop("There is nothing to roll."),
    "roll_not_understood": gettext_noop("“{found}” is not understood here."),
    "roll_without_sides": gettext_noop("This die has no sides."),
    "roll_explodes_twice": gettext_noop("These dice already go again on their highest face."),
    "roll_never_ends": gettext_noop("A die of one side would go again for ever."),
    "roll_needs_sign": gettext_noop("Nothing joins this to what comes before."),
    "roll_needs_value": gettext_noop("A number or some dice are missing."),
    "roll_never_opened": gettext_noop("This bracket was never opened."),
    "roll_never_closed": gettext_noop("This bracket is never closed."),
    "roll_divides_by_zero": gettext_noop("This divides by zero."),
    "roll_repeated": gettext_noop("Here # begins a comment, and does not repeat a roll."),
    "roll_too_long": gettext_noop("A roll can have at most {limit} characters, and this one has {length}."),
    "roll_too_deep": gettext_noop("A roll can have at most {limit} levels of brackets."),
    "roll_too_many_dice": gettext_noop("A roll can have at most {limit} dice in all."),
    "roll_too_many_sides": gettext_noop("A die can have at most {limit} sides."),
    "roll_number_too_large": gettext_noop("A number in a roll can be at most {limit}."),
    "roll_total_too_large": gettext_noop("The result here is past the limit of ±{limit}."),
}

# The hint `limit` needs no sentence: the cause says what is allowed.
_HINTS = {
    "notation": gettext_noop("Write dice and numbers joined by + - x or /, as in 2d6+3, d%, 4d6kh3, 3d6! or 3dFH."),
    "explode": gettext_noop("One ! straight after the dice throws the highest face again and adds it, as in 3d6!"),
    "keep": gettext_noop("After the dice, kh and kl keep the highest or lowest, and dh and dl drop them: 4d6kh3."),
    "whole": gettext_noop("Use whole numbers, with no separators. For one and a half times, write x3/2."),
    "compare": gettext_noop("A free roll only gives a total. Put the number to reach in a comment, after #."),
    "brackets": gettext_noop("Use round brackets to group, and # to begin a comment."),
    "minus": gettext_noop("To subtract, use a short dash, as in 1d6-1."),
    "comment": gettext_noop("Words go at the end, after #, as in 1d8 # damage."),
    "sides": gettext_noop("After the d comes a number from 1, or % or FH, as in 2d6, d% or 3dFH."),
    "fanhunter": gettext_noop("Fanhunter dice need no ! at all."),
    "more_sides": gettext_noop("Take away the ! or use a die with more sides."),
    "sign": gettext_noop("Put + - x or / between them, and no spaces inside dice such as 2d6."),
    "value": gettext_noop("Add them, or take away the sign or bracket that is left over."),
    "pair": gettext_noop("Add the other bracket, or take this one away."),
    "repeat": gettext_noop("Make each roll by itself, or add them up, as in 2d6 + 2d6."),
    "divisor": gettext_noop("Divide by something that cannot come to 0."),
}


def _with_position(cause: str) -> Callable[[Facts], str]:
    def words(facts: Facts) -> str:
        fields = dict(facts)
        if "limit" in facts:
            fields["limit"] = with_thousands(facts["limit"])
        if not facts.get("found", "").isprintable():
            fields["found"] = f"U+{ord(facts['found'][0]):04X}"
        sentences = [_(cause).format_map(fields)]
        if hint := _HINTS.get(facts["hint"]):
            sentences.append(_(hint))
        return _("Position {position}: {problem}").format(position=facts["position"], problem=" ".join(sentences))

    return words


REASONS: Reasons = {
    **{reason: _with_position(cause) for reason, cause in _CAUSES.items()},
    "impossible_sides": gettext_noop("A die has from 1 to {limit} sides, not {sides}."),
    "throw_not_a_number": gettext_noop("“{face}” is not a face. Give the throws in order, with commas, as in 6,4,5."),
    "throw_not_on_die": gettext_noop("Throw {number} is {face}, and that die runs from 1 to {sides}."),
    "too_few_throws": gettext_noop(
        "Throw {number} is missing, of a d{sides}. Give every throw in order, also those of a die that goes again."
    ),
    "too_many_throws": gettext_noop("Some throws are left over. Needed: {needed}. Given: {given}."),
}
