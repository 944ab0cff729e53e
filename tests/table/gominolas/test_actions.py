import pytest

from potra.formats import read_gominolas_sheet
from potra.table.play import sheets
from tests.support.playing import seen, send, soup, state, text, vitals

CLIMB = {"characteristic": "FUE", "skill": "Atletismo"}
SWING = {"move": "attack", "characteristic": "DES", "skill": "Pelea", "weapon": "sarten", "eat": 3}


def act(gm, key=None, **terms):
    return gm.player.post(f"/scenes/{gm.scene}/actions", key, character=gm.hero, **terms)


def refused(gm, **terms):
    return gm.player.refused(f"/scenes/{gm.scene}/actions", character=gm.hero, **terms)


def test_the_total_is_fixed_and_paid_before_the_difficulty_comes(gm):
    action = act(gm, **CLIMB, eat=5)
    fixed = {"total": 6, "obligatory": 2, "bonus": 3, "bag_left": 4}
    assert action.items() >= {**fixed, "outcome": "pending", "category": None}.items()
    assert gm.balance(gm.hero) == 4
    verdict = gm.master.post(f"/actions/{action['id']}/verdict", difficulty=6)
    assert verdict.items() >= {**fixed, "id": action["id"], "outcome": "success", "category": 0}.items()
    assert gm.master.refused(f"/actions/{action['id']}/verdict", difficulty=9) == (409, "already_resolved")


def test_the_difficulty_never_comes_from_the_one_acting_or_a_bystander(gm):
    route = f"/actions/{act(gm)['id']}/verdict"
    assert gm.player.refused(route, difficulty=0) == gm.rival.refused(route, difficulty=0) == (403, "forbidden")
    assert gm.outsider.refused(route, difficulty=0) == (404, "not_found")
    route = f"/actions/{act(gm, target=gm.foe)['id']}/verdict"
    assert gm.player.refused(route, difficulty=0) == (403, "forbidden")
    assert gm.rival.post(route, difficulty=1)["outcome"] == "failure"


def test_nobody_acts_for_another_or_waives_their_own_fatigue(gm):
    assert gm.rival.refused(f"/scenes/{gm.scene}/actions", character=gm.hero) == (403, "forbidden")
    assert gm.rival.refused(f"/characters/{gm.hero}/actions") == (403, "forbidden")
    assert refused(gm, **CLIMB, obligatory=0) == (403, "forbidden")
    assert gm.master.post(f"/characters/{gm.hero}/actions", **CLIMB, obligatory=0, eat=1)["total"] == 4


@pytest.mark.parametrize(("eat", "code"), [(10, "not_enough_sweets"), (6, "over_half_bag"), (1, "obligatory_unpaid")])
def test_a_refusal_changes_nothing(gm, eat, code):
    assert refused(gm, **CLIMB, eat=eat) == (409, code)
    assert (gm.balance(gm.hero), gm.entries(gm.master)) == (9, [])


def test_a_repeated_action_is_charged_once_and_answers_as_it_did(gm):
    first = act(gm, "k", eat=2)
    gm.master.post(f"/actions/{first['id']}/verdict", difficulty=1)
    assert (act(gm, "k", eat=2), gm.balance(gm.hero)) == (first, 7)


def test_a_bystander_sees_the_outcome_and_none_of_its_terms(gm):
    action = act(gm, **CLIMB, eat=5)["id"]
    gm.master.post(f"/actions/{action}/verdict", difficulty=4)
    for entry in gm.entries(gm.rival):
        assert entry["outcome"] == "success"
        hidden = ("total", "eat", "bonus", "bag_left", "skill", "skill_level", "difficulty", "category")
        assert [entry[key] for key in hidden] == [None] * len(hidden)
    assert "Atletismo" not in gm.rival.page(f"/scenes/{gm.scene}")


def test_an_attack_is_defended_unseen_with_no_cap_and_wounds(gm):
    attack = act(gm, **SWING, target=gm.foe)
    assert (attack["total"], seen(gm.rival, attack["id"])["total"]) == (5, None)
    assert gm.rival.refused(f"/actions/{attack['id']}/verdict", difficulty=99) == (403, "forbidden")
    assert gm.rival.refused(f"/actions/{attack['id']}/defence", characteristic="DES") == (409, "obligatory_unpaid")
    blow = gm.rival.post(f"/actions/{attack['id']}/defence", eat=4)
    assert (blow["total"], blow["category"], blow["damage"]) == (5, 1, 2)
    assert (vitals(gm, gm.foe)["hit_points"], gm.balance(gm.foe)) == (24, 2)
    assert seen(gm.player, attack["id"])["defence"] is None
    assert "Attack by Begoña on Íñigo" in gm.rival.page(f"/characters/{gm.foe}")

    gm.master.post(f"/entries/{attack['id']}/annul", reason="No estaba allí")
    assert (vitals(gm, gm.foe)["hit_points"], gm.balance(gm.foe), gm.balance(gm.hero)) == (26, 6, 9)
    assert gm.master.refused(f"/entries/{attack['id']}/annul", reason="Otra vez") == (409, "already_resolved")


def test_a_target_who_declines_leaves_it_to_the_master(gm):
    action = act(gm, target=gm.foe, eat=2)["id"]
    assert gm.rival.post(f"/entries/{action}/decline")["status"] == "pending"
    assert gm.rival.refused(f"/actions/{action}/verdict", difficulty=9) == (403, "forbidden")
    assert gm.master.post(f"/actions/{action}/verdict", difficulty=2)["outcome"] == "success"


def test_cancelling_refunds_unless_the_bag_was_counted_since(gm):
    first = act(gm, eat=2)["id"]
    assert gm.player.refused(f"/entries/{first}/cancel") == (403, "forbidden")
    gm.master.post(f"/entries/{first}/cancel")
    assert gm.balance(gm.hero) == 9
    second, third = act(gm, eat=2)["id"], act(gm, left=4, eat=1)["id"]
    gm.master.post(f"/entries/{second}/cancel")
    assert gm.balance(gm.hero) == 3
    gm.master.post(f"/entries/{third}/annul", reason="Error")
    assert gm.balance(gm.hero) == 4


@pytest.mark.parametrize(("points", "total"), [(11, 3), (10, 2), (5, 0)])
def test_wounds_weigh_on_every_action(gm, points, total):
    state(gm, gm.hero, "hit_points", points)
    assert act(gm, characteristic="PRE")["total"] == total


def test_the_unconscious_cannot_act_and_defend_at_once(gm):
    state(gm, gm.foe, "hit_points", 0)
    assert gm.rival.refused(f"/characters/{gm.foe}/actions") == (409, "cannot_act")
    assert "You cannot act" in text(gm.rival, f"/games/{gm.game}/play")
    assert act(gm, **SWING, target=gm.foe)["damage"] == 10
    state(gm, gm.foe, "hit_points", -13)
    assert refused(gm, **SWING, target=gm.foe) == (409, "target_dead")


def test_only_a_master_heals_and_never_past_full(gm):
    route = f"/characters/{gm.hero}/recounts"
    for resource in ("hit_points", "luck_sweets"):
        assert gm.player.refused(route, resource=resource, amount=5) == (403, "forbidden")
    assert gm.master.refused(route, resource="hit_points", amount=23) == (422, "bad_input")
    assert gm.rival.refused(route, amount=1) == (403, "forbidden")
    assert gm.player.refused(route, amount=-1) == (422, "bad_input")
    send(gm.player, route.removesuffix("s"), kind="sweets", amount="3")
    assert gm.balance(gm.hero) == 3
    assert gm.rival.call("GET", f"/characters/{gm.hero}/vitals").status_code == 403


def test_a_luck_sweet_buys_one_success_and_comes_back_if_annulled(gm):
    route = f"/characters/{gm.hero}/luck"
    assert gm.player.refused(route, retry=True) == (409, "no_luck_on_retry")
    lucky = gm.player.post(route, reason="La cerradura")
    assert (lucky["outcome"], lucky["category"], lucky["luck_left"], gm.balance(gm.hero)) == ("success", 0, 0, 9)
    assert gm.player.refused(route) == (409, "no_luck_left")
    assert "La cerradura" in text(gm.player, f"/games/{gm.game}/play")
    gm.master.post(f"/entries/{lucky['id']}/annul", reason="Era un reintento")
    assert vitals(gm, gm.hero)["luck_sweets"] == 1


def test_an_announced_difficulty_and_a_waiver_count_once(gm):
    route = f"/characters/{gm.hero}/rulings"
    assert gm.player.refused(route, obligatory=0) == (403, "forbidden")
    assert gm.master.refused(route) == (422, "bad_input")
    send(gm.master, f"/characters/{gm.hero}/ruling", difficulty="5", obligatory="0", modifier="1", reason="El muro")
    assert "El muro Difficulty 5" in text(gm.player, f"/games/{gm.game}/play")
    assert "From the master" in text(gm.player, f"/characters/{gm.hero}/act")
    assert act(gm, target=gm.foe)["total"] == 0
    action = gm.player.post(f"/characters/{gm.hero}/actions", **CLIMB, eat=2)
    assert (action["total"], action["outcome"], action["category"]) == (6, "success", 1)
    assert refused(gm, **CLIMB) == (409, "obligatory_unpaid")


def test_an_added_cost_never_forbids_a_bare_defence(gm):
    gm.master.post(f"/characters/{gm.foe}/rulings", obligatory=50)
    attack = act(gm, **SWING, target=gm.foe)["id"]
    assert gm.rival.post(f"/actions/{attack}/defence")["difficulty"] == 0


def test_live_play_reaches_the_console_and_the_target_and_nobody_else(gm):
    play = f"/games/{gm.game}/play"
    assert send(gm.player, f"/characters/{gm.hero}/act", eat="1", reason="Escuchar") == play
    aimed = gm.player.post(f"/characters/{gm.hero}/actions", target=gm.foe, reason="Mentir")["id"]
    assert [each["text"] for each in gm.master.get(play)["pending"]] == ["Escuchar", "Mentir"]
    assert [each["text"] for each in gm.rival.get(play)["pending"]] == ["Mentir"]
    assert "Escuchar" in text(gm.master, play, "#waiting")
    assert soup(gm.rival, play).select_one(f'form[action="/actions/{aimed}/verdict"]')
    page = send(gm.rival, f"/actions/{aimed}/verdict", tapped="3")
    assert "Difficulty 3 Failure" in text(gm.player, page)
    assert gm.entries(gm.master) == []


@pytest.mark.parametrize(("typed", "names"), [("ini", ["Íñigo"]), ("PA", ["Begoña"]), ("go", ["Begoña", "Íñigo"])])
def test_the_console_finds_a_character_by_a_few_letters_of_either_name(gm, typed, names):
    assert [each.text for each in soup(gm.master, f"/games/{gm.game}/play?q={typed}").select("#found b")] == names


def test_the_console_offers_each_amount_with_its_total(gm):
    answer = gm.master.browser.post(f"/characters/{gm.hero}/act", {**CLIMB, "left": "7", "shown": "9", "preview": "1"})
    page = answer.content.decode()
    assert page.count('name="tapped"') == 3
    assert 'value="4"><b>4</b><small>total 5<' in page
    assert gm.balance(gm.hero) == 9


def test_an_empty_difficulty_is_asked_for_again(gm):
    answer = gm.master.browser.post(f"/actions/{act(gm)['id']}/verdict", {"difficulty": ""})
    assert (answer.status_code, "Type the difficulty" in answer.content.decode()) == (422, True)


def test_a_retired_character_is_out_of_play(gm):
    gm.master.post(f"/characters/{gm.npc}/retire")
    assert not soup(gm.master, f"/games/{gm.game}/play?q=may").select("#found b")
    assert refused(gm, target=gm.npc) == (422, "bad_input")
    assert gm.master.refused(f"/games/{gm.game}/fights", fighters=[gm.hero, gm.npc]) == (422, "bad_input")


def test_an_edit_of_the_sheet_keeps_the_wounds_and_the_luck_spent(gm):
    state(gm, gm.hero, "hit_points", 20)
    gm.player.post(f"/characters/{gm.hero}/luck")
    for character in (gm.hero, gm.foe):
        sheet = read_gominolas_sheet("Nombre: Otra\nCON 4, SUE 3").sheet
        sheets.edit_sheet(gm.master.caller, character, sheet)
    assert [vitals(gm, each)["hit_points"] for each in (gm.hero, gm.foe)] == [28, 30]
    assert [vitals(gm, each)["luck_sweets"] for each in (gm.hero, gm.foe)] == [2, 3]
    assert "The sheet changed" in gm.player.page(f"/characters/{gm.hero}")


def test_the_other_system_has_no_console(fh):
    assert fh.master.browser.get(f"/games/{fh.game}/play")["Location"] == f"/games/{fh.game}"
    for route in ("actions", "luck"):
        assert fh.player.refused(f"/characters/{fh.hero}/{route}") == (422, "bad_input")
