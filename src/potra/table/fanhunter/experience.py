"""Spending experience at the house prices. A player asks, and it is paid when a master approves."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from potra.fanhunter import ATTRIBUTES, Sheet, Trait, TraitKind
from potra.fanhunter.creation import LUCK_PRICE, is_armour, next_level_price
from potra.limits import check_whole
from potra.names import fold
from potra.table.core.command import command
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.core.viewer import Viewer
from potra.table.fanhunter.budgets import budget_of
from potra.table.models import Character
from potra.table.models.record import COUNTER, POTRA
from potra.table.play import awards, sheets
from potra.table.play.characters import must_be_in_play
from potra.table.reads.profiles import profile
from potra.table.systems.registry import FANHUNTER
from potra.table.systems.shared_kinds import AmountFacts


@dataclass(frozen=True)
class Offer:
    """One more level of a trait, which is given as it stands, and its price."""

    trait: Trait
    price: int


def experience_counter(sheet: Sheet) -> tuple[str, int]:
    """Return the name and the amount of the sheet's experience. Of several such counters, it is the fullest."""
    found = (each for each in sheet.counters if awards.is_experience(each[0]))
    return max(found, key=lambda each: each[1], default=("PX", 0))


def offers(viewer: Viewer, sheet: Sheet) -> list[Offer]:
    """Return what can be raised: the attributes, the sheet's skills and powers, and the game's other skills."""
    names = (*ATTRIBUTES, *sheet.levels, *budget_of(viewer.game).suggested_skills)
    traits = {fold(name): sheet.trait(name) or Trait(name, 0) for name in names}
    return [Offer(each, next_level_price(each)) for each in traits.values() if not is_armour(each)]


@command(Character, system=FANHUNTER.key)
def spend(recorder: Recorder, character: Character, *, levels: dict[str, int], luck: int = 0) -> Character:
    """Ask to raise traits to those `levels`, paying for each step, and to buy `luck` dice. A master buys at once.

    It replaces any purchase that still waits. A name that the sheet lacks is a new skill.
    """
    recorder.viewer.must_see_sheet(character.id)
    must_be_in_play(character)
    if character.blank:
        raise bad_input(_("Experience can be spent once the first sheet has been approved."))
    sheet: Sheet = profile(recorder.viewer, character).sheet
    counter, held = experience_counter(sheet)
    raised, price = _raised(sheet, levels)
    price += check_whole(luck, "dice", least=0) * LUCK_PRICE
    if not price:
        raise bad_input(_("Choose something to buy."))
    if price > held:
        raise bad_input(_("That costs %(price)d PX, and there are only %(held)d.") % {"price": price, "held": held})
    trade = [AmountFacts(resource=COUNTER + counter, amount=-price)]
    trade += [AmountFacts(resource=POTRA, amount=luck)] if luck else []
    sheets.ask_to_buy(recorder, character, raised, trade)
    return character


def _raised(sheet: Sheet, levels: dict[str, int]) -> tuple[Sheet, int]:
    """Return the sheet with those levels, and what they cost."""
    traits, price = {fold(each.name): each for each in sheet.traits}, 0
    for name, level in levels.items():
        trait = traits.get(fold(name)) or Trait(clean_name(name), 0, TraitKind.SKILL)
        if is_armour(trait):
            raise bad_input(_("Armour is not bought with experience. Edit the sheet to change it."))
        if check_whole(level, "level") <= trait.level:
            raise bad_input(_("%(name)s is already at %(level)d.") % {"name": trait.name, "level": trait.level})
        # The prices of the steps rise evenly, so their sum is their number times the mean of the first and the last.
        price += (
            (level - trait.level) * (next_level_price(trait) + next_level_price(replace(trait, level=level - 1))) // 2
        )
        traits[fold(name)] = replace(trait, level=level)
    return replace(sheet, traits=tuple(traits.values())), price
