"""A name listed here is a promise: add to these lists, and never take from them."""

import re
from importlib import import_module
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"

PUBLIC = {
    "potra": "BadFaces BadInput Notice PotraError Refusal TooLarge __version__",
    "potra.dice": "SYSTEM Die FreeRoll Source Term parse_throws roll",
    "potra.fanhunter": """
        ATTRIBUTES DIFFICULTIES Adjustments Check Contest ContestOutcome Outcome Roll Sheet Side Team Throw Trait
        TraitKind check contest difficulty_named house odds parse_faces spendable throw
        Attack AttackPlan Weapon WeaponKind attack extra_attack_level plan_attack
    """,
    "potra.fanhunter.house": "RANGES WEAPONS acting_order innate_level melee shooting starting_pool",
    "potra.fanhunter.odds": "as_text at_least by_luck cheapest check contest hit mean_damage parse_target table",
    "potra.gominolas": """
        CHARACTERISTICS Action Allowance Attempt Blow Bonuses Condition Fight Fighter Health Kind Luck Lucky Modifier
        Obstacle Opposed Outcome Sheet Trait Verdict Weapon WoundStep act attack bag_for characteristic_named damage
        defend half_bag oppose
    """,
    "potra.formats": """
        BagSource Character Reading Role Roster RosterErrors read_fanhunter_sheet read_gominolas_sheet read_roster
        write_fanhunter_sheet write_gominolas_sheet
    """,
    "potra.formats.kit": (
        "KitCharacter KitItem KitObstacle KitReminder Part Printout kit_notices make_kit make_poster read_obstacles"
    ),
    "potra.wording": "LANGUAGES difficulty_label explain language outcome_name percent",
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names_are_those_promised(name):
    module = import_module(name)
    assert sorted(module.__all__) == sorted(PUBLIC[name].split())
    assert [each for each in module.__all__ if not hasattr(module, each)] == []


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_is_in_the_reference(name):
    pages = ("library", "odds", "free-rolls", "sheets", "rosters", "kit")
    text = "".join((DOCS / f"{page}.md").read_text("utf-8") for page in pages)
    quoted = re.findall(r"[`.](\w+)[`(]", text)
    assert f"`{name}`" in text
    assert set(PUBLIC[name].split()) - set(quoted) == set()
