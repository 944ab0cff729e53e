import re

import pytest

from tests.guard.games import upload
from tests.support.fights import arm
from tests.support.tables import answered


@pytest.fixture
def g(fh, dice):
    fh.master.post(f"/games/{fh.game}/settings", real_dice=True)
    return arm(fh)


def due(g, request):
    throws = g.master.get(f"/entries/{request}/faces")["throws"]
    return [(each["character"]["name"], each["key"], each["dice"]) for each in throws]


def pupas(g, character):
    return g.master.get(f"/characters/{character}")["counters"]["Pupas"]


def test_one_attack_asks_for_its_throw_its_dodge_and_its_damage_in_turn(g):
    aim = {"character": g.hero, "target": g.macutes[0], "weapon": "Pistola"}
    attack = g.master.post(g.at("attacks"), **aim, luck=1, dodge=0, real_dice=True)["id"]
    for awaited, faces in (
        (("Chispas Muñoz", "attack-1", 5), "6+2,2,2,1,1"),
        (("Macute 1", "dodge-1", 1), "5"),
        (("Chispas Muñoz", "damage-1", 2), "1,4"),
    ):
        assert (due(g, attack), pupas(g, g.macutes[0])) == ([awaited], 6)
        assert g.master.refused(f"/entries/{attack}/faces", faces="9") == (422, "bad_faces")
        assert g.master.refused(f"/entries/{attack}/faces", faces=faces, key="attack-2")[1] == "already_resolved"
        g.master.post(f"/entries/{attack}/faces", faces=faces, key=awaited[1])
    made = g.last("attack")
    assert (made["total"], made["defence"], made["damage"]) == (12, 5, 4)
    assert (made["real_throws"], g.balance(g.hero)) == (["attack", "dodge", "damage"], 5)
    assert g.rival.page(f"/scenes/{g.scene}").count('class="badge real-dice"') == 1
    g.master.post(f"/entries/{made['id']}/annul", reason="Dado montado")
    assert (g.balance(g.hero), pupas(g, g.macutes[0])) == (6, 6)


def test_a_round_stops_at_each_real_throw_and_keeps_what_potra_has_thrown(g, dice):
    g.start()
    g.volley(g.foe)
    g.declare(g.rival, "attack", target=g.macutes[1], weapon="Bate", real_dice=True)
    dice(5, 5, 5, 5, 4, 4)  # the hero acts first, and puts the first macute out
    request = g.shoot(g.macutes[0], luck=0)
    assert request["attacks"] is None
    request = request["id"]
    assert (due(g, request), pupas(g, g.macutes[0]), g.fight()["round"]) == ([("Bigotes", "attack-1", 4)], 6, 1)
    assert g.refused(g.player) == (409, "already_resolved")
    assert "Bigotes attacks Macute 2" in g.rival.page(f"/scenes/{g.scene}")
    g.rival.post(f"/entries/{request}/faces", faces="2,2,1,1")
    dice(2, 2)  # the second macute is still up, and misses
    g.rival.post(f"/entries/{request}/faces", faces="1")
    report = g.last("round_report")["attacks"]
    assert [(each["damage"], each["real_dice"]) for each in report] == [(7, False), (2, True), (0, False)]
    assert (g.fight()["round"], g.seen("last_choice")[1]["real_dice"]) == (2, True)


def test_a_fight_that_ends_while_dice_are_awaited_costs_nothing(g):
    g.start()
    g.all_dodge()
    g.declare(g.rival)
    g.shoot(g.macutes[0], luck=3, real_dice=True)
    g.master.post(g.at("rounds/end"))
    hero = g.player.get(f"/characters/{g.hero}")
    assert (hero["balance"], hero["held"]) == (6, 0)


def test_turn_by_turn_a_real_dodge_is_thrown_once_even_after_its_round(g, dice):
    g.start(declared=False)
    g.declare(g.player, luck=1, real_dice=True)
    g.declare(g.rival)
    dice(6, 5, 5, 6, 5, 4)
    assert g.volley(g.hero)["attacks"] is None
    first, second = (each["id"] for each in g.entries(g.player) if each["kind"] == "announced_attack")
    assert (g.fight()["round"], due(g, first)) == (2, [("Chispas Muñoz", "dodge-1", 3)])
    g.player.post(f"/entries/{first}/faces", faces="6+5,5,5")
    assert g.player.get(f"/entries/{second}")["status"] == "resolved"
    attacks = [each for each in g.entries(g.player) if each["kind"] == "attack"]
    assert [(each["total"], each["defence"], each["real_dice"]) for each in attacks] == [(16, 21, True), (15, 21, True)]
    assert g.balance(g.hero) == 5


def test_no_attack_takes_real_dice_unless_the_game_does(fh):
    g = arm(fh)
    assert g.master.refused(g.at("attacks"), character=g.hero, target=g.foe, real_dice=True) == (409, "real_dice_off")
    g.start()
    assert g.refused(g.player, real_dice=True) == (409, "real_dice_off")


def test_the_master_runs_a_round_for_seated_players_with_plain_forms(g):
    g.start()
    browser, scene = g.master.browser, f"/scenes/{g.scene}"
    assert "How much potra do they say?" in g.master.page(scene)
    shot = {"move": "attack", "target": g.macutes[0], "weapon": "Pistola", "luck": 2}
    for who, choice in ((g.hero, shot), (g.foe, {"move": "dodge"}), (g.group, {"move": "dodge"})):
        assert browser.post(f"{scene}/declare/{who}", choice | {"real_dice": "on"}).status_code == 303
    for heading, faces in (("Chispas Muñoz attacks", "2 2 2 2 2 2"), ("Macute 1 dodges", "3"), ("the damage", "2 2")):
        page = g.master.page(scene)
        assert heading in page
        (address,) = set(re.findall(r'/entries/\w+/faces/[^"]+', page))
        assert browser.post(address, {"faces": faces}).status_code == 303
    (attack,) = g.last("round_report")["attacks"]
    assert (attack["damage"], attack["luck_spent"], attack["by_master"]) == (3, 2, True)


def test_a_game_with_edited_weapons_and_a_throw_half_made_can_be_archived(g):
    attack = g.master.post(g.at("attacks"), character=g.macutes[0], target=g.hero, weapon="Fusil", real_dice=True)["id"]
    g.master.post(f"/entries/{attack}/faces", faces="6+5,5")
    archive = g.master.call("GET", f"/games/{g.game}/archive").getvalue()
    copy = answered(upload(g.master, "/archives", archive, "application/zip"))["id"]
    (waiting,) = (each["id"] for each in g.master.get(f"/games/{copy}")["pending"])
    g.master.post(f"/entries/{waiting}/faces", faces="4")
    assert g.master.post(f"/entries/{waiting}/faces", faces="6+5,5")["status"] == "resolved"
