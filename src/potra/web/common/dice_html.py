"""Dice drawn as dice and sweets as sweets: bare markup that the style sheet draws, with its meaning in text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from potra.gominolas import Allowance
from potra.table.models.record import POTRA

MOST_DRAWN = 40


def fanhunter_dice(roll: Mapping[str, Any]) -> SafeString:
    """Each chain of sixes together, the ones faded, and the potra dice, which are thrown last, in green."""
    dice = roll["dice"]
    own = len(dice) - (roll["luck_spent"] or 0)
    drawn = (
        _die(throws, 6, nothing=throws[-1] == 1 and not roll["plain"], css="luck" if index >= own else "")
        for index, throws in enumerate(dice)
    )
    return _laid_out(drawn, len(dice))


def free_dice(parts: Sequence[str | Mapping[str, Any]]) -> SafeString:
    drawn = [
        f"<span>{escape(part)}</span>"
        if isinstance(part, str)
        else " ".join(
            _die(die["throws"], part["sides"], die["value"] != sum(die["throws"]), "dropped" if die["dropped"] else "")
            for die in part["dice"]
        )
        for part in parts
    ]
    return _laid_out(drawn, sum(len(part["dice"]) for part in parts if not isinstance(part, str)))


def _laid_out(drawn: Iterable[str], count: int) -> SafeString:
    """A heap of dice is folded away, or it would bury the story."""
    dice = mark_safe(f'<span class="dice">{" ".join(drawn)}</span>')
    if count <= MOST_DRAWN:
        return dice
    said = ngettext("%(dice)s die", "%(dice)s dice", count) % {"dice": count}
    return format_html('<details class="heap"><summary>{}</summary>{}</details>', said, dice)


def _die(throws: Sequence[int], sides: int, nothing: bool, css: str) -> str:
    faces = [f'<b class="die {f"f{face:d}" if sides == 6 else "any"}">{face:d}</b>' for face in throws]
    if nothing:
        faces[-1] = '<b class="die f1 nothing">1</b>'
    meaning = {"luck": _("potra"), "dropped": _("dropped")}.get(css) or (_("the 1 counts nothing") if nothing else "")
    said = f'<span class="unseen"> ({escape(meaning)})</span>' if meaning else ""
    return f'<span class="chain {css}">{"<i>+</i>".join(faces)}{said}</span>'


def sweets(obligatory: int, bonus: int, allowance: Allowance | None = None, bag: int = 0) -> SafeString:
    """Sweets eaten, the obligatory ones hollow. With an allowance, the rest of the bag too, parted at the cap."""
    counts = {"obligatory": obligatory, "eaten": bonus}
    if allowance:
        counts["spare"] = max(allowance.most - obligatory - bonus, 0)
        counts["beyond"] = max(bag - sum(counts.values()), 0)
    return _row((f'<i class="sweet {css}"></i>', count) for css, count in counts.items())


def pile(kind: str, amount: int) -> SafeString:
    return _row([('<i class="die f5 small"></i>' if kind == POTRA else '<i class="sweet eaten"></i>', amount)], kind)


def _row(groups: Iterable[tuple[str, int]], css: str = "") -> SafeString:
    """The number always stands beside it in words, so a long row can be cut short."""
    drawn = [markup for markup, count in groups for _each in range(min(count, MOST_DRAWN + 1))]
    more = "…" if len(drawn) > MOST_DRAWN else ""
    row = mark_safe("".join(drawn[:MOST_DRAWN]))
    return format_html('<span class="pile {}" aria-hidden="true">{}{}</span>', css, row, more)
