"""Nothing goes on waiting on a retired character, and it starts nothing new."""

from tests.support import cast

STEALTHIER = cast.CHISPAS.replace("Sigilo 2", "Sigilo 3")


def retire(table, character):
    table.master.post(f"/characters/{character}/retire")


def pending(table):
    return table.master.get(f"/games/{table.game}")["pending"]


def test_its_turn_in_a_round_passes_on_and_a_fight_of_one_ends(fh):
    route = f"/scenes/{fh.scene}/rounds"
    assert fh.master.post(route, characters=[fh.hero, fh.foe, fh.npc])["fight"]["acting"]["id"] == fh.hero
    retire(fh, fh.hero)
    fight = fh.master.get(route)["fight"]
    assert [each["character"]["id"] for each in fight["order"]] == [fh.foe, fh.npc]
    assert fight["acting"]["id"] == fh.foe
    retire(fh, fh.npc)
    assert fh.master.get(route)["fight"] is None


def test_it_leaves_a_gominolas_fight(gm):
    fight = gm.master.post(f"/games/{gm.game}/fights", fighters=[gm.hero, gm.foe, gm.npc])["id"]
    retire(gm, gm.hero)
    assert {each["id"] for each in gm.master.get(f"/fights/{fight}")["fighters"]} == {gm.foe, gm.npc}


def test_its_sheet_request_is_cancelled_and_it_makes_no_other(fh):
    route = f"/characters/{fh.hero}"
    asked = fh.player.post(f"{route}/sheet", sheet=STEALTHIER)["request"]
    assert "will be cancelled" in fh.master.page(f"{route}/retire")
    retire(fh, fh.hero)
    assert (pending(fh), fh.player.get(f"/entries/{asked}")["status"]) == ([], "cancelled")
    assert fh.player.refused(f"{route}/sheet", sheet=STEALTHIER) == (422, "bad_input")


def test_its_action_that_awaits_a_verdict_is_cancelled_and_refunded(gm):
    gm.player.post(f"/scenes/{gm.scene}/actions", character=gm.hero, characteristic="DES", eat=2)
    assert gm.balance(gm.hero) == 7
    retire(gm, gm.hero)
    assert (pending(gm), gm.balance(gm.hero)) == ([], 9)


def test_it_is_asked_for_no_check_and_joins_no_round(fh):
    retire(fh, fh.hero)
    scene = f"/scenes/{fh.scene}"
    assert fh.master.refused(f"{scene}/checks", character=fh.hero, trait="Sigilo", difficulty=4) == (422, "bad_input")
    assert fh.master.refused(f"{scene}/rounds", characters=[fh.hero, fh.foe]) == (422, "bad_input")
