"""A fight's forms with no JavaScript, as their pages draw them."""

import pytest
from django.test import Client

from potra.table import demo
from potra.table.models import Scene
from tests.support.fights import ARMED, arm
from tests.web.test_plain_forms import Visitor

SEAL = "Sellar mi elección"


@pytest.fixture
def g(fh):
    return arm(fh)


def at_the_scene(g, person):
    return Visitor(person).open(f"/scenes/{g.scene}")


def test_the_guides_worked_fight(g, dice):
    master = at_the_scene(g, g.master).follow("Empezar un combate")
    master.press("Empezar el combate", characters=[g.hero, " ".join(g.macutes)]).press(SEAL)
    dice(5, 4, 3, 3, 2, 4, 4, 6, 5, 3, 4)
    player = at_the_scene(g, g.player).press(SEAL, luck="1")
    assert "¡Te han dado! Chispas Muñoz pierde 4 pupas. Pupas 6/10" in player.text
    assert "Fuera antes de actuar: Macute 1" in player.text
    offered = {each["name"]: each["value"] for each in player.page.select(".declaration [checked]")}
    assert offered == {"move": "attack", "target": g.macutes[1], "weapon": "Pistola", "range": "within", "luck": "1"}


def test_a_form_left_open_over_a_round_is_refused_once_and_keeps_what_was_typed(g):
    g.start()
    player = at_the_scene(g, g.player)
    g.master.post(g.at("rounds/resolve"))
    player.press(SEAL, 409, text="¡Allá voy!")
    assert ("Eso era para el asalto 1" in player.text, g.seen("sealed")[0]) == (True, False)
    assert "¡Allá voy!" in player.press(SEAL).page.select_one(".entry.post").text
    assert g.seen("sealed")[0] is True


def test_a_sealed_choice_offers_its_own_potra_again(g):
    g.start()
    player = at_the_scene(g, g.player).press(SEAL, luck="6")
    assert player.page.select_one(".declaration [name=luck][checked]")["value"] == "6"
    assert "Esquivar · 5 de potra" in player.press(SEAL, move="dodge", luck="5").text


def test_the_card_asks_a_weapons_kind(g):
    g.rewrite(g.hero, ARMED["hero"].replace(" (disparo)", "").replace("Pistola", "Chisme"))
    g.start()
    player = at_the_scene(g, g.player).press(SEAL, 422).press(SEAL, weapon_kind="long")
    assert "Chisme 2d6 (largo)" in player.text
    assert not player.page.select("[name=weapon_kind]")


def test_the_master_throws_one_attack_and_changes_its_damage(g, dice):
    master = at_the_scene(g, g.master).follow("Un ataque")
    master.press("Vista previa", character=g.macutes[0], target=g.foe, difficulty="4")
    assert "contra 4, si Bigotes no esquiva" in master.text
    dice(2, 2, 5)
    master.press("Tirar el ataque").follow("Cambiar el daño").press("Cambiarlo", damage="2")
    assert "el ataque a Bigotes quita 2. +3 · Pupas 10/12" in master.text


def test_the_tracker_wounds_heals_adds_and_puts_out(g):
    g.start(declared=False)
    master = at_the_scene(g, g.master)

    def tap(name):
        master.page = master.page.select_one("#tracker")
        master.press(name)

    for name in ("−7", "+2", "Guardia", "Fuera de combate"):
        tap(name)
    assert (g.seen("pupas"), g.seen("condition")[0]) == ([5, 12, 0, 6, 6], "out")
    assert len(at_the_scene(g, g.rival).page.select("#tracker meter")) == 1
    assert len(master.page.select(".fighters > li")) == 4


def test_the_demos_player_resolves_a_round_with_one_press(db):
    player = Visitor()
    entering = Client()
    entering.post(f"/link/{demo.open_demo().player}")
    player.client.cookies = entering.cookies
    scene = Scene.objects.get(tracker__isnull=False)
    assert player.open(f"/scenes/{scene.id}").press(SEAL).page.select(".round_report .attack-line")


def test_outside_a_fight_the_panel_says_who_is_hurt_or_out_but_nothing_of_a_secret_attack(g):
    def seen_by_the_player(who):
        return at_the_scene(g, g.player).page.select_one(f"#members a[href$='{who}'] .badge").text

    def hit(target, **more):
        numbers = {"character": g.macutes[1], "target": target, "level": "30", "difficulty": "1", "damage": "20"}
        Visitor(g.master).open(g.at("attack")).press("Tirar el ataque", **numbers, **more)

    hit(g.foe, secret="on")
    assert seen_by_the_player(g.foe) == "sin daño"
    hit(g.foe)
    hit(g.macutes[0])
    assert (seen_by_the_player(g.foe), seen_by_the_player(g.macutes[0])) == ("con daño", "fuera")


def test_a_new_fight_leaves_out_the_characters_still_on_offer(g):
    g.master.post(f"/games/{g.game}/characters", sheet="Nombre: Libre\nCombate 2")
    page = at_the_scene(g, g.master).follow("Empezar un combate").page
    assert {each["value"] for each in page.select("[name=characters][checked]")} == {g.hero, g.foe}
