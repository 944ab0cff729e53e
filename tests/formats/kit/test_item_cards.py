from itertools import combinations

import pytest

from potra.formats.kit import KitCharacter, KitItem, KitReminder, make_kit
from potra.formats.story import Readers, StoryPart
from potra.gominolas import Sheet
from potra.wording import LANGUAGES, language
from tests.formats.kit.cast import LONG
from tests.formats.kit.paper import pieces


def test_the_items_that_stories_list_are_printed_in_their_holders_order_with_their_numbers():
    lists = {"Zoe": "Revólver +2/x3: dos balas", "Ana": "Ganzúas +1; Carta"}
    cast = [
        KitCharacter(Sheet(name), story=(StoryPart(Readers.PLAYER, "Objetos", text),)) for name, text in lists.items()
    ]
    picks, letter, gun, table = pieces(make_kit("La casona", cast, parts=["items"]).pdf)
    assert {"Ganzúas", "+1", "For Ana"} <= set(picks.texts)
    assert letter.texts == ["ITEM", "La casona", "Carta", "For Ana"]
    assert {"WEAPON", "Revólver", "dos balas", "+2/×3", "For Zoe"} <= set(gun.texts)
    assert table.after("Revólver", 2) == ["+2/×3", "Zoe"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_nothing_spills_from_an_awkward_item_and_a_cut_text_is_reported_and_whole_for_the_masters(code):
    items = [KitItem(LONG, "palabra " * 240 + "final", -1_000_000, 1_000_000, LONG), KitItem("W" * 200, modifier=1)]
    with language(code):
        kit = make_kit(LONG, [], items=items, reminders=[KitReminder("23:00", LONG * 9)], parts=["items", "reminders"])
    found = pieces(kit.pdf)
    assert [each.reason for each in kit.notices] == ["text_cut"]
    assert ["final" in each.text for each in found] == [False, False, True, False]
    for piece in found:
        words = [each for each in piece.marks if each.text]
        assert [each for each in words if not piece.edge.holds(each, margin=1)] == []
        assert [pair for pair in combinations(words, 2) if pair[0].touches(pair[1], slack=0.3)] == []
