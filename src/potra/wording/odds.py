"""Chances in words."""

from fractions import Fraction

from potra.wording.catalogue import current_language, gettext_noop
from potra.wording.phrases import Reasons

_LEAST = Fraction(1, 1000)


def percent(chance: Fraction) -> str:
    """Return a chance as `46.3%`, or `46,3 %` in Spanish.

    Only 0 is `0%` and only 1 is `100%`: near them it is `<0.1%` or `>99.9%`.
    """
    if chance in (0, 1):
        figure = str(int(chance) * 100)
    elif chance < _LEAST:
        figure = "<0.1"
    elif chance > 1 - _LEAST:
        figure = ">99.9"
    else:
        figure = "{}.{}".format(*divmod(int(chance * 1000 + Fraction(1, 2)), 10))
    return _with_sign(figure)


def target_percent(target: Fraction) -> str:
    """Return a target with the decimals that it was given, up to twenty: `90%`, `99.99%`."""
    decimals = next((places for places in range(21) if (target * 100 * 10**places).denominator == 1), None)
    if decimals is None:
        return percent(target)
    units, rest = divmod(int(target * 100 * 10**decimals), 10**decimals)
    return _with_sign(f"{units}.{rest:0{decimals}}" if decimals else str(units))


def decimal(number: Fraction) -> str:
    """Return a mean, 0 or more, to one decimal: `5.5`, or `5,5` in Spanish."""
    return ("," if current_language() == "es" else ".").join(map(str, divmod(int(number * 10 + Fraction(1, 2)), 10)))


def _with_sign(figure: str) -> str:
    return figure.replace(".", ",") + "\u00a0%" if current_language() == "es" else figure + "%"


REASONS: Reasons = {
    "not_a_chance": gettext_noop("“{value}” is not a chance. Give one from 0% to 100%, such as 90%, 0.9 or 9/10."),
}
