"""Where things go in the odds page's drawings. Coordinates are text, so that no locale turns a point into a comma."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from potra.fanhunter import DIFFICULTIES

WIDTH = 340
MARGIN = 30
CHART_HEIGHT = 150
HEADER, ROW = 34, 25
SHADES = 7
MOST_LABELLED = 7


def _at(number: float) -> str:
    return f"{number:.1f}"


def heat_map(table: Sequence[Sequence[Fraction]]) -> dict[str, Any]:
    """Lay out the table of chances, with a row for each number of dice and a column for each difficulty."""
    cell = (WIDTH - MARGIN / 2) / len(DIFFICULTIES)
    lefts = [MARGIN / 2 + column * cell for column in range(len(DIFFICULTIES))]
    return {
        "height": HEADER + ROW * len(table),
        "cell": _at(cell - 2),
        "columns": [
            {"middle": _at(left + cell / 2 + 1), "name": name, "value": value}
            for left, (name, value) in zip(lefts, DIFFICULTIES.items(), strict=True)
        ],
        "rows": [
            {
                "top": HEADER + ROW * index,
                "cells": [
                    {
                        "left": _at(left + 2),
                        "middle": _at(left + cell / 2 + 1),
                        "chance": chance,
                        "shade": _shade(chance),
                    }
                    for left, chance in zip(lefts, row, strict=True)
                ],
            }
            for index, row in enumerate(table)
        ],
    }


def _shade(chance: Fraction) -> int:
    return min(int(chance * SHADES), SHADES - 1)


def by_luck(chances: Sequence[Fraction]) -> dict[str, Any]:
    """Lay out a bar for each amount of potra. Many bars leave no room for every label."""
    step = (WIDTH - MARGIN) / len(chances)
    every = next(each for each in (1, 2, 5, 10) if len(chances) / each <= 16)
    return {
        "width": _at(step * 0.8),
        "lines": [{"y": _at(CHART_HEIGHT * (1 - share / 100)), "share": share} for share in range(0, 101, 25)],
        "bars": [
            {
                "left": _at(MARGIN + (luck + 0.1) * step),
                "middle": _at(MARGIN + (luck + 0.5) * step),
                "top": _at(CHART_HEIGHT * (1 - float(chance))),
                "height": _at(CHART_HEIGHT * float(chance)),
                "luck": luck,
                "ticked": luck % every == 0,
                "chance": chance if len(chances) <= MOST_LABELLED else None,
            }
            for luck, chance in enumerate(chances)
        ],
    }


def shares(chances: Sequence[Fraction]) -> list[dict[str, str]]:
    """Lay out one bar split between winning, tying and losing."""
    widths = [WIDTH * float(each) for each in chances]
    return [
        {"left": _at(left), "width": _at(width), "css": css}
        for left, width, css in zip(accumulate(widths, initial=0), widths, ("win", "tie", "lose"), strict=False)
    ]
