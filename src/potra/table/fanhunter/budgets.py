"""The points and skills that a master gives new characters."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from potra.errors import Notice
from potra.fanhunter import ATTRIBUTES, Sheet
from potra.fanhunter.creation import Budget
from potra.names import fold
from potra.table.core.command import command
from potra.table.core.conflicts import merge
from potra.table.core.errors import bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.models import Game
from potra.table.models.budgets import StoredBudget
from potra.table.systems.registry import FANHUNTER

MOST_SKILLS = 100


def budget_of(game: Game) -> Budget:
    """Return the game's budget for a new character. Everyone at it may know it."""
    row = StoredBudget.objects.filter(game=game).first()
    if row is None:
        return Budget()
    skills = tuple(filter(fold, row.skills.split("\n")))[:MOST_SKILLS]
    return Budget(row.attribute_points, row.skill_points, skills, row.pupas or None)


def budget_parts(budget: Budget) -> dict[str, Any]:
    """Return a budget as JSON values, by the names that `set_budget` takes."""
    return asdict(budget) | {"skills": list(budget.skills)}


def budget_warnings(game: Game, sheet: Sheet) -> Sequence[Notice]:
    """Return where a first sheet is outside the game's budget."""
    return budget_of(game).warnings(sheet)


@command(Game, masters=True, system=FANHUNTER.key)
def set_budget(recorder: Recorder, game: Game, /, *, opened: Mapping[str, Any] | None = None, **changes: Any) -> Game:
    """Change those fields of the game's `Budget`. `opened` has them as a form began. No sheet changes."""
    current = budget_parts(budget_of(game))
    if "skills" in changes:
        changes["skills"] = _cleaned(changes["skills"])
    began = current if opened is None else {part: opened.get(part) for part in current}
    parts = merge(began, began | changes, current)
    parts["skills"] = tuple(parts["skills"] or ())
    budget = Budget(**parts)
    StoredBudget.objects.update_or_create(game=game, defaults=asdict(budget) | {"skills": "\n".join(budget.skills)})
    recorder.notify()
    return game


def _cleaned(skills: Sequence[str]) -> list[str]:
    if len(skills) > MOST_SKILLS:
        raise too_large(_("The list can have up to %(limit)d skills.") % {"limit": MOST_SKILLS})
    names = {fold(each): clean_name(each) for each in skills if fold(each)}
    for attribute in ATTRIBUTES:
        if fold(attribute) in names:
            raise bad_input(_("%(name)s is an attribute, so it cannot be among the skills.") % {"name": attribute})
    return list(names.values())
