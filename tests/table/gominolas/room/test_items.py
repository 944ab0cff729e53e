import json

from potra.table.gominolas import story_release
from potra.table.models import Seat
from tests.formats.kit.paper import pieces
from tests.support.playing import book, send, soup, text


def add(gm, name, **more):
    return gm.master.post(f"/games/{gm.game}/items", name=name, **more)["id"]


def held(gm, person):
    return [(each["name"], each["holder"] and each["holder"]["name"]) for each in listed(gm, person)]


def listed(gm, person):
    return person.get(f"/games/{gm.game}/items")["items"]


def test_an_item_counts_in_the_actions_of_whoever_holds_it_and_old_ones_still_verify(gm):
    item = add(gm, "Ganzúas", modifier=2, holder=gm.hero)
    picking = {"characteristic": "PER", "modifiers": ["ganzuas"]}
    assert gm.player.post(f"/characters/{gm.hero}/actions", **picking)["total"] == 4
    assert gm.rival.refused(f"/characters/{gm.foe}/actions", **picking) == (422, "bad_input")
    assert gm.rival.refused(f"/items/{item}/handover", to=gm.foe) == (404, "not_found")

    given = gm.player.post(f"/items/{item}/handover", "once", to=gm.foe)
    assert (given["text"], given["giver"]["name"], given["receiver"]["name"]) == ("Ganzúas", "Begoña", "Íñigo")
    assert gm.player.post(f"/items/{item}/handover", "once", to=gm.foe) == given
    assert gm.player.refused(f"/characters/{gm.hero}/actions", **picking) == (422, "bad_input")
    assert gm.rival.post(f"/characters/{gm.foe}/actions", **picking)["total"] == 3
    assert "Ganzúas +2" in text(gm.rival, f"/characters/{gm.foe}/act")
    assert "Ganzúas passes from Begoña to Íñigo" in text(gm.master, f"/games/{gm.game}/play", "#results")
    assert "passes from Begoña to Íñigo" in book(gm, gm.player)
    # The fixture verifies the game after this.
    gm.master.post(f"/items/{item}", modifier=9)
    gm.master.post(f"/games/{gm.game}/items/{item}/delete")


def test_a_weapon_that_is_handed_over_deals_its_damage_in_a_fight(gm):
    item = add(gm, "Revólver", modifier=2, multiplier=3, holder=gm.foe)
    fight = gm.master.post(f"/games/{gm.game}/fights", fighters=[gm.hero, gm.foe], duel=True)["id"]
    gm.rival.post(f"/items/{item}/handover", to=gm.hero)
    assert "Revólver +2/×3" in text(gm.player, f"/fights/{fight}/attack/{gm.hero}")
    terms = {"characteristic": "DES", "skill": "Pelea", "weapon": "revolver", "eat": 2}
    strike = gm.player.post(f"/fights/{fight}/strikes", character=gm.hero, target=gm.foe, **terms)["id"]
    gm.player.post(f"/items/{item}/handover", to=None)  # what is sealed stands
    assert gm.rival.post(f"/strikes/{strike}/choice")["damage"] == 15


def test_an_item_named_like_something_on_the_sheet_can_be_told_from_it(gm):
    for modifier in (1, 3):
        add(gm, "Garfio", modifier=modifier, holder=gm.hero)
    offered = soup(gm.player, f"/characters/{gm.hero}/act").select("[name=modifiers]")
    assert [each["value"] for each in offered] == ["Garfio", "Garfio (2)"]
    assert gm.player.post(f"/characters/{gm.hero}/actions", modifiers=["Garfio (2)"])["total"] == 3


def test_what_a_master_moves_names_neither_player_to_the_other(gm):
    item = add(gm, "Carta", holder=gm.hero)
    moved = gm.master.post(f"/items/{item}/handover", to=gm.foe)["id"]
    assert gm.foe not in json.dumps(gm.player.get(f"/entries/{moved}"))
    assert gm.hero not in json.dumps(gm.rival.get(f"/items/{item}"))
    assert "Begoña no longer has Carta" in text(gm.player, f"/games/{gm.game}/play")
    assert (held(gm, gm.player), held(gm, gm.rival)) == ([], [("Carta", "Íñigo")])


def test_the_book_tells_of_a_theft_once_the_secrets_are_lifted(gm):
    gm.master.post(f"/items/{add(gm, 'Carta', holder=gm.hero)}/handover", to=gm.foe)
    assert "passes from Begoña to Íñigo" not in book(gm, gm.player)
    story_release.lift_secrets(gm.master.caller, gm.game, confirm=True)
    assert "passes from Begoña to Íñigo" in book(gm, gm.player)


def test_a_page_that_shows_an_earlier_holder_moves_nothing(gm):
    item = add(gm, "Carta", holder=gm.hero)
    send(gm.player, f"/items/{item}/handover", to=gm.foe, holder=gm.hero)
    assert gm.master.browser.post(f"/items/{item}/handover", {"to": gm.npc, "holder": gm.hero}).status_code == 409
    assert gm.master.browser.post(f"/items/{item}/handover", {}).status_code == 404
    assert held(gm, gm.master) == [("Carta", "Íñigo")]


def test_two_masters_edits_of_an_item_are_both_kept(gm):
    item = add(gm, "Carta")
    opened = soup(gm.master, f"/items/{item}/edit").select_one("[name=opened]")["value"]
    gm.master.post(f"/items/{item}", modifier=1, multiplier=2)
    send(gm.master, f"/items/{item}/edit", opened=opened, name="Abrecartas", modifier="0")
    (saved,) = listed(gm, gm.master)
    assert (saved["name"], saved["modifier"], saved["multiplier"]) == ("Abrecartas", 1, 2)


def test_the_rosters_items_are_hidden_from_their_holder_until_the_story_is_released(gm, import_story, release):
    import_story(Objetos={"Begoña": "Ganzúas +1; Daga +1/x2: mellada", "Íñigo": "Carta"})
    assert held(gm, gm.master) == [("Carta", "Íñigo"), ("Daga", "Begoña"), ("Ganzúas", "Begoña")]
    assert held(gm, gm.player) == []
    assert "Ganzúas" not in gm.player.page(f"/characters/{gm.hero}/act")
    assert gm.player.get(f"/games/{gm.game}/search?q=mellada")["items"] == []
    gm.master.post(f"/items/{listed(gm, gm.master)[0]['id']}/handover", to=gm.hero)
    assert "Carta" not in gm.rival.page(f"/games/{gm.game}/play")
    release()
    assert held(gm, gm.player) == [("Carta", "Begoña"), ("Daga", "Begoña"), ("Ganzúas", "Begoña")]
    assert "Daga" in text(gm.player, f"/games/{gm.game}/search?q=mellada")
    assert gm.rival.get(f"/games/{gm.game}/search?q=mellada")["items"] == []


def test_importing_again_follows_the_lines_that_changed_and_undoes_no_play(gm, import_story):
    first = {"Begoña": "Carta; Daga +1/x2; Llave; Moneda; Moneda; Vela"}
    import_story(Objetos=first)
    ids = {each["name"]: each["id"] for each in listed(gm, gm.master)}
    for name in ("Carta", "Daga"):
        gm.master.post(f"/items/{ids[name]}/handover", to=gm.foe)
    gm.master.post(f"/games/{gm.game}/items/{ids['Vela']}/delete")
    gm.master.post(f"/items/{ids['Llave']}", description="Del sótano")
    played = listed(gm, gm.master)
    import_story(Objetos=first)
    import_story(Secreto={"Begoña": "Miente"})
    assert listed(gm, gm.master) == played

    import_story(Objetos={"Begoña": "Daga +2/x2; Moneda; Soga"})
    assert held(gm, gm.master) == [("Carta", "Íñigo"), ("Daga", "Íñigo"), ("Moneda", "Begoña"), ("Soga", "Begoña")]
    assert listed(gm, gm.master)[1]["modifier"] == 2


def test_a_character_imported_by_mistake_takes_its_items_with_it(gm):
    gm.master.post(f"/games/{gm.game}/roster", cells="Personaje;FUE;Objetos\nLola;1;Llave")
    gm.master.post(f"/characters/{listed(gm, gm.master)[0]['holder']['id']}/delete")
    assert listed(gm, gm.master) == []


def test_erasing_a_master_takes_their_words_from_items_the_log_and_announcements(gm, other_master):
    item = other_master.post(f"/games/{gm.game}/items", name="Carta", description="suyo", holder=gm.hero)["id"]
    gm.master.post(f"/items/{item}", description="suyo y ajeno")
    note = other_master.post(f"/games/{gm.game}/log", text="suyo", at="23:00")["id"]
    gm.master.post(f"/log/{note}", text="suyo y ajeno")
    other_master.post(f"/games/{gm.game}/announcements", text="suyo")
    seat = Seat.objects.get(account=other_master.account).id
    assert "item" in [each["kind"] for each in gm.master.get(f"/seats/{seat}/erasure")["groups"]]
    gm.master.post(f"/seats/{seat}/erase", confirm="Olga")
    assert gm.master.get(f"/items/{item}")["description"] == "y ajeno"
    assert gm.master.get(f"/entries/{note}")["text"] == "y ajeno"
    assert gm.master.get(f"/games/{gm.game}/search?q=suyo")["results"] == []
    assert not soup(gm.player, f"/games/{gm.game}").select(".banner")


def test_the_kit_has_the_items_as_they_stand_and_the_reminders(gm, import_story):
    import_story(Objetos={"Begoña": "Ganzúas +1"})
    gm.master.post(f"/items/{listed(gm, gm.master)[0]['id']}/handover", to=gm.foe)
    add(gm, "Cubo")
    gm.master.post(f"/games/{gm.game}/log", text="El apagón", at="23:00")
    kit = gm.master.call("POST", f"/games/{gm.game}/kit", {"parts": ["items", "reminders"]})
    picks, bucket, _table, reminders = pieces(kit.content)
    assert (picks.texts[-1], bucket.texts[-1]) == ("For Íñigo", "For the masters to place")
    assert "23:00" in reminders.after("El apagón", 1)[0]
