"""What annulling and cancelling say beforehand is what they do."""

import pytest

from tests.support.playing import seen, send, soup, state, text
from tests.table.gominolas.test_opposed import oppose


def amounts(table, entry):
    refund = table.master.get(f"/entries/{entry}/refund")
    return [
        {(each["character"]["id"], each["resource"]): each["amount"] for each in refund[part]}
        for part in ("returned", "not_returned")
    ]


def button(table, entry):
    return soup(table.master, f"/entries/{entry}/annul").select_one("main form button").text


def rolled(fh, dice, luck):
    check = fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Sigilo", difficulty=5)["id"]
    dice(*[2] * (2 + luck))
    fh.player.post(f"/checks/{check}/roll", luck=luck)
    return check


def tied(fh, dice, luck=1):
    sides = [{"character": each, "trait": "Carisma"} for each in (fh.hero, fh.foe)]
    return tie(fh, dice, fh.master.post(f"/scenes/{fh.scene}/contests", sides=sides)["id"], luck)


def tie(fh, dice, contest, luck=1):
    dice(*[2] * (4 + 2 * luck))
    for person in (fh.player, fh.rival):
        person.post(f"/contests/{contest}/seal", luck=luck)
    return contest


def test_the_form_names_what_comes_back(fh, dice):
    check = rolled(fh, dice, 2)
    assert "This comes back: 2 for Chispas Muñoz (Potra)." in text(fh.master, f"/entries/{check}/annul")
    assert button(fh, check) == "Annul and refund"
    send(fh.master, f"/entries/{check}/annul", reason="Error")
    assert fh.balance(fh.hero) == 6
    assert amounts(fh, check) == [{}, {}]


def test_a_roll_that_cost_nothing_promises_no_refund(fh, dice):
    assert button(fh, rolled(fh, dice, 0)) == "Annul"


def test_after_a_correction_the_form_says_that_nothing_comes_back(fh, dice):
    check = rolled(fh, dice, 2)
    send(fh.master, f"/characters/{fh.hero}/balance", how="set", amount=3)
    assert "This does not come back: 2 for Chispas Muñoz (Potra)." in text(fh.master, f"/entries/{check}/annul")
    assert button(fh, check) == "Annul with no refund"
    assert amounts(fh, check) == [{}, {(fh.hero, "potra"): 2}]


def test_a_form_opened_before_a_correction_asks_again(fh, dice):
    path = f"/entries/{rolled(fh, dice, 2)}/annul"

    def shown():
        return soup(fh.master, path).select_one("[name=shown]")["value"]

    stale = shown()
    send(fh.master, f"/characters/{fh.hero}/balance", how="set", amount=3)
    refused = fh.master.browser.post(path, {"reason": "Error", "shown": stale})
    assert refused.status_code == 422
    assert "Annul with no refund" in refused.content.decode()
    sent = {"reason": "Error", "shown": shown(), "key": "once"}
    assert send(fh.master, path, **sent) == send(fh.master, path, **sent)
    assert fh.balance(fh.hero) == 3


def test_after_healing_the_sweets_come_back_and_the_hit_points_do_not(gm):
    attack = {"character": gm.foe, "characteristic": "FUE", "skill": "Pelea", "eat": 2}
    action = gm.rival.post(f"/scenes/{gm.scene}/actions", **attack, move="attack", target=gm.hero)["id"]
    damage = gm.master.post(f"/actions/{action}/verdict", difficulty=5)["damage"]
    state(gm, gm.hero, "hit_points", 10)
    assert amounts(gm, action) == [{(gm.foe, "sweets"): 2}, {(gm.hero, "hit_points"): damage}]
    assert button(gm, action) == "Annul and refund part"


@pytest.mark.parametrize("recounted", [False, True])
def test_cancelling_says_what_comes_back(gm, recounted):
    action = gm.player.post(f"/scenes/{gm.scene}/actions", character=gm.hero, characteristic="PRE", eat=2)["id"]
    if recounted:
        state(gm, gm.hero, "sweets", 5)
    card = soup(gm.master, f"/scenes/{gm.scene}").select_one(f"#p-{action}")
    said = "This does not come back: 2 for Begoña" if recounted else "This comes back: 2 for Begoña"
    assert said in card.select_one("[action$=cancel]")["hx-confirm"]
    assert (said in card.text) == recounted
    gm.master.post(f"/entries/{action}/cancel")
    assert gm.balance(gm.hero) == (5 if recounted else 9)


def test_annulling_a_tie_cancels_its_next_round_and_frees_the_stakes(fh, dice):
    first = tied(fh, dice)
    second = fh.player.post(f"/contests/{first}/again")["id"]
    fh.player.post(f"/contests/{second}/seal", luck=3)
    assert "Round 2, which follows from it, is cancelled too." in text(fh.master, f"/entries/{first}/annul")
    assert amounts(fh, first) == [{(fh.hero, "potra"): 1, (fh.foe, "potra"): 1}, {}]
    fh.master.post(f"/entries/{first}/annul", reason="Error")
    assert seen(fh.rival, second)["status"] == "cancelled"
    own = fh.player.get(f"/characters/{fh.hero}")
    assert (own["balance"], own["held"]) == (6, 0)


def test_annulling_a_tie_undoes_every_later_round_and_no_earlier_one(fh, dice):
    rounds = [tied(fh, dice)]
    for _ in range(2):
        rounds.append(tie(fh, dice, fh.player.post(f"/contests/{rounds[-1]}/again")["id"]))
    rounds.append(fh.player.post(f"/contests/{rounds[-1]}/again")["id"])
    assert amounts(fh, rounds[1]) == [{(fh.hero, "potra"): 2, (fh.foe, "potra"): 2}, {}]
    fh.master.post(f"/entries/{rounds[1]}/annul", reason="Error")
    assert [seen(fh.rival, each)["status"] for each in rounds] == ["resolved", "annulled", "annulled", "cancelled"]
    assert (fh.balance(fh.hero), fh.balance(fh.foe)) == (5, 3)


def test_an_annulled_tie_offers_no_other_round(fh, dice):
    contest = tied(fh, dice)
    fh.master.post(f"/entries/{contest}/annul", reason="Error")
    assert seen(fh.player, contest)["result"]["may_go_again"] is False


def test_annulling_an_opposed_action_annuls_the_decision_on_its_tie(gm):
    opposed = oppose(gm)
    for character in (gm.hero, gm.foe):
        send(gm.master, f"/opposed/{opposed}/choice/{character}", eat="1")
    gm.master.post(f"/opposed/{opposed}/winner", winner=gm.foe)
    (decision,) = gm.master.get(f"/entries/{opposed}/refund")["also_undone"]
    assert "The decision on its tie is annulled too." in text(gm.master, f"/entries/{opposed}/annul")
    gm.master.post(f"/entries/{opposed}/annul", reason="Error")
    assert seen(gm.player, decision["id"])["status"] == "annulled"
