import re

import pytest


@pytest.fixture
def gate(live):
    """Begoña has DES 3 and Cerrajería 2 against a difficulty of 8."""
    live.player, live.gate = live.seat("Begoña"), live.obstacle(8)
    live.route = f"/obstacles/{live.gate['id']}"
    live.picking = {"character": live.ids["Begoña"], "characteristic": "DES", "skill": "Cerrajería"}
    return live


def pick(gate, eat, key=None):
    return gate.player.post(f"{gate.route}/tries", key, **gate.picking, eat=eat)


def difficulty(gate, person):
    return [each["difficulty"] for each in person.get(gate.route)["standings"]]


def test_a_miss_by_more_raises_it_unseen_and_a_miss_by_one_reveals_it(gate):
    first = pick(gate, 1)
    assert (first["total"], first["outcome"], first["difficulty"], first["rise"]) == (6, "failure", None, 1)
    assert (difficulty(gate, gate.master), difficulty(gate, gate.player)) == ([9], [None])
    second = pick(gate, 3)
    assert (second["difficulty"], second["rise"]) == (9, 0)
    third = pick(gate, 4)
    assert (third["outcome"], third["category"], third["bag_left"]) == ("success", 0, 4)
    assert gate.player.refused(f"{gate.route}/tries", **gate.picking) == (409, "already_overcome")


def test_each_character_has_its_own_rise_and_sees_no_other(gate):
    pick(gate, 0)
    other = gate.seat("Íñigo")
    assert other.get(gate.route)["standings"] == []
    assert other.refused(f"{gate.route}/tries", **gate.picking) == (403, "forbidden")
    assert gate.master.post(f"{gate.route}/tries", character=gate.ids["Íñigo"])["difficulty"] == 8


def test_a_success_gives_no_category_while_the_difficulty_is_hidden(gate):
    done = pick(gate, 5, "tap")
    assert (done["outcome"], done["category"], done["difficulty"]) == ("success", None, None)
    assert pick(gate, 5, "tap") == done
    assert gate.balances("Begoña")["sweets"] == 7


def test_no_page_or_answer_of_the_players_has_the_difficulty(gate):
    gate.master.post(gate.route, difficulty=76543)
    who = gate.ids["Begoña"]
    answers = [pick(gate, 1), gate.player.get(gate.route)]
    pages = [gate.player.page(path) for path in (f"{gate.route}/try/{who}", f"/characters/{who}", gate.path)]
    assert "La cancela" in pages[0]
    assert not re.search("765[34][0-9]", repr([answers, pages]))
    assert "76544" in gate.master.page(gate.route)


def test_annulling_a_try_undoes_its_rise_and_rejudges_no_other(gate):
    first = pick(gate, 1)
    pick(gate, 3)
    assert "La cancela" in gate.master.page(f"/entries/{first['id']}/annul")
    gate.master.post(f"/entries/{first['id']}/annul", reason="Wrong card")
    (standing,) = gate.player.get(gate.route)["standings"]
    assert (standing["difficulty"], standing["failures"], standing["overcome"]) == (8, 1, False)
    assert gate.balances("Begoña")["sweets"] == 9


def test_the_master_reveals_it_to_one_or_to_all(gate):
    other = gate.seat("Íñigo")
    assert gate.player.refused(f"{gate.route}/reveal") == (403, "forbidden")
    gate.master.post(f"{gate.route}/reveal", character=gate.ids["Begoña"])
    assert (difficulty(gate, gate.player), other.get(gate.route)["difficulty"]) == ([8], None)
    gate.master.post(f"{gate.route}/reveal")
    assert other.get(gate.route)["difficulty"] == 8


def test_a_luck_sweet_works_on_a_first_try_only(gate):
    lucky = gate.master.post(f"{gate.route}/luck", character=gate.ids["Íñigo"])
    assert (lucky["outcome"], lucky["total"], gate.balances("Íñigo")["luck_sweets"]) == ("success", None, 1)
    pick(gate, 0)
    assert gate.player.refused(f"{gate.route}/luck", character=gate.ids["Begoña"]) == (409, "no_luck_on_retry")


def test_a_withdrawn_obstacle_cannot_be_tried(gate):
    gate.master.post(gate.route, withdrawn=True)
    assert gate.player.refused(f"{gate.route}/tries", **gate.picking) == (403, "forbidden")


def test_the_code_opens_it_however_it_is_typed_and_the_form_tries_it(gate, filled):
    browser, code = gate.player.browser, gate.gate["code"]
    assert browser.get(f"{gate.path}/obstacle", {"code": "no such"}).status_code == 404
    page = browser.get(f"{gate.path}/obstacle", {"code": f" {code.lower().replace('0', 'o')} "}, follow=True)
    sent = filled(page.text, "eat") | {"characteristic": "DES", "skill": "Cerrajería", "eat": "2", "left": "9"}
    assert "Missed by 1" in browser.post(page.request["PATH_INFO"], sent, follow=True).text
    assert gate.balances("Begoña")["sweets"] == 7
    assert gate.player.get(f"{gate.path}/obstacles/{code}")["id"] == gate.gate["id"]
