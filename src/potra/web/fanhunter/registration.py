"""Registers Fanhunter's part in the shared pages."""

from potra.table.systems.registry import FANHUNTER
from potra.web.common.registry import SYSTEM_PAGES, SystemPages
from potra.web.common.rules_page import RulesPage
from potra.web.fanhunter import rounds, rules, tapped_traits
from potra.web.fanhunter.sheet import FanhunterSheetForm

SYSTEM_PAGES[FANHUNTER.key] = SystemPages(
    rules=RulesPage(rules.INTRODUCTION, rules.SECTIONS, rules.LEFT_OPEN, rules.EXAMPLE),
    sheet_form=FanhunterSheetForm,
    sheet_example="Nombre: Chispas\nCombate 2, Disparo 4, Reflejos 3…\nPotra 6\nHabilidades: Sigilo 2, Conducir 3…",
    first_sheet_ways=("build", "paste"),
    usual_counters=("Pupas", "Pasta", "PX"),
    usual_drawing="city",
    trait_form=tapped_traits.trait_form,
    trait_page=tapped_traits.trait_page,
    scene_context=rounds.scene_context,
)
