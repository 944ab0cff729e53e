"""Registers Gominolas's part in the shared pages."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from potra.table.systems.registry import GOMINOLAS
from potra.web.common.registry import SYSTEM_PAGES, SystemPages, Tab
from potra.web.common.rules_page import RulesPage
from potra.web.gominolas import rules, tapped_traits
from potra.web.gominolas.sheet import GominolasSheetForm

SYSTEM_PAGES[GOMINOLAS.key] = SystemPages(
    rules=RulesPage(rules.INTRODUCTION, rules.SECTIONS, rules.LEFT_OPEN, rules.EXAMPLE),
    sheet_form=GominolasSheetForm,
    sheet_example="Nombre: Begoña\nFUE 1, CON 2, DES 3…\nGominolas 12\nHabilidades: Esquivar 2, Mentir 3…",
    usual_counters=("Pequis",),
    usual_drawing="manor",
    trait_form=tapped_traits.trait_form,
    trait_page=lambda viewer, character_id: reverse("character_acts", args=[character_id]),
    players_tab=Tab("card", "play", _("My card")),
    scene_context=lambda viewer, scene, party: {"asked": tapped_traits.asked(viewer)},
)
