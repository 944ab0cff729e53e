"""What a rules page is made of. The rules' numbers and standings are those of docs/rules.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.functional import Promise

Words = str | Promise


@dataclass(frozen=True)
class Rule:
    """One rule. `standing` says whose it is, and `number` is empty if it has none."""

    number: str
    standing: Literal["game", "series", "reading", "house"]
    text: Words


@dataclass(frozen=True)
class Section:
    """The rules under one heading."""

    title: Words
    rules: list[Rule]


@dataclass(frozen=True)
class RulesPage:
    """A game's rules. `left_open` says what they leave to the master, and `example` is one roll, step by step."""

    introduction: Words
    sections: Sequence[Section]
    left_open: Words
    example: Sequence[Words]
