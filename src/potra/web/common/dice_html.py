"""Dice and sweets, as HTML."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from potra.table.models.record import POTRA

MOST_DRAWN = 40


def free_dice(parts: Sequence[str | Mapping[str, Any]]) -> SafeString:
    """Return the dice of a free roll, with the rest of its expression between them."""
    drawn = [
        f"<span>{escape(part)}</span>"
        if isinstance(part, str)
        else " ".join(
            die(one["throws"], part["sides"], one["value"] != sum(one["throws"]), "dropped" if one["dropped"] else "")
            for one in part["dice"]
        )
        for part in parts
    ]
    return dice_row(drawn, sum(len(part["dice"]) for part in parts if not isinstance(part, str)))


def dice_row(drawn: Iterable[str], count: int) -> SafeString:
    """Return dice side by side. Many are folded away, or they would bury the story."""
    dice = mark_safe(f'<span class="dice">{" ".join(drawn)}</span>')
    if count <= MOST_DRAWN:
        return dice
    said = ngettext("%(dice)s die", "%(dice)s dice", count) % {"dice": count}
    return format_html('<details class="heap"><summary>{}</summary>{}</details>', said, dice)


def die(throws: Sequence[int], sides: int, nothing: bool, css: str) -> str:
    """Return the HTML of one die with all its throws. `nothing` fades a final 1."""
    faces = [f'<b class="die {f"f{face:d}" if sides == 6 else "any"}">{face:d}</b>' for face in throws]
    if nothing:
        faces[-1] = '<b class="die f1 nothing">1</b>'
    meaning = {"luck": _("potra"), "dropped": _("dropped")}.get(css) or (_("the 1 counts nothing") if nothing else "")
    said = f'<span class="unseen"> ({escape(meaning)})</span>' if meaning else ""
    return f'<span class="chain {css}">{"<i>+</i>".join(faces)}{said}</span>'


def pile(kind: str, amount: int) -> SafeString:
    """Return a balance as a row of small dice or sweets."""
    icon = '<i class="die f5 small"></i>' if kind == POTRA else '<i class="sweet eaten"></i>'
    return icon_row([(icon, amount)], kind)


def icon_row(groups: Iterable[tuple[str, int]], css: str = "") -> SafeString:
    """Return each icon as many times as it counts. A long row is cut short: the number is always beside it."""
    drawn = [markup for markup, count in groups for _each in range(min(count, MOST_DRAWN + 1))]
    more = "…" if len(drawn) > MOST_DRAWN else ""
    row = mark_safe("".join(drawn[:MOST_DRAWN]))
    return format_html('<span class="pile {}" aria-hidden="true">{}{}</span>', css, row, more)


GLOBALS = {"free_dice": free_dice, "pile": pile}
