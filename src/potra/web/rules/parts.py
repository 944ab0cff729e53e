"""What a rules page is made of. Numbers and standings are those of docs/rules.md."""

from dataclasses import dataclass
from typing import Literal

from django.utils.functional import Promise

Words = str | Promise


@dataclass(frozen=True)
class Rule:
    number: str  # empty for those that have none
    standing: Literal["game", "series", "reading", "house"]
    text: Words


@dataclass(frozen=True)
class Section:
    title: Words
    rules: list[Rule]
