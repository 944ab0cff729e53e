"""Registers Gominolas, until its own folder does."""

from potra.table.systems.registry import GOMINOLAS
from potra.web.common.registry import _ANSWER_FORMS, SYSTEM_PAGES, SystemPages
from potra.web.gominolas import actions, blows, opposed, rules
from potra.web.gominolas.sheet import GominolasSheetForm
from potra.web.rules.parts import RulesPage

SYSTEM_PAGES[GOMINOLAS.key] = SystemPages(
    rules=RulesPage(rules.INTRODUCTION, rules.SECTIONS, rules.LEFT_OPEN),
    sheet_form=GominolasSheetForm,
    sheet_example="Nombre: Begoña\nFUE 1, CON 2, DES 3…\nGominolas 12\nHabilidades: Esquivar 2, Mentir 3…",
    usual_counters=("Pequis",),
)

for module in (actions, blows, opposed):
    _ANSWER_FORMS.update(getattr(module, "ANSWERS", {}))
ANSWERS = _ANSWER_FORMS
