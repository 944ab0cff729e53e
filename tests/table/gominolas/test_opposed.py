from tests.support.playing import seen, send, soup, state, text, vitals


def oppose(gm, **terms):
    return gm.player.post(f"/characters/{gm.hero}/opposed", rival=gm.foe, **terms)["id"]


def test_a_sealed_choice_shows_to_nobody_until_both_are_in(gm):
    opposed = oppose(gm)
    gm.player.post(f"/opposed/{opposed}/choice", characteristic="PRE", eat=4)
    for person in (gm.master, gm.rival, gm.player):
        assert [(side["total"], side["eat"]) for side in seen(person, opposed)["sides"]] == [(None, None)] * 2
    assert gm.balance(gm.hero) == 9
    assert gm.player.refused(f"/opposed/{opposed}/choice") == (409, "already_resolved")
    assert gm.player.refused(f"/opposed/{opposed}/choice", character=gm.foe) == (403, "forbidden")

    result = gm.rival.post(f"/opposed/{opposed}/choice", characteristic="FUE", eat=1)
    assert (result["winner"]["id"], result["category"]) == (gm.hero, 3)
    theirs, own = result["sides"]
    assert (theirs["total"], theirs["eat"], theirs["characteristic"], theirs["bag_left"]) == (7, 4, None, None)
    assert (own["bag_left"], gm.balance(gm.hero), gm.balance(gm.foe)) == (5, 5, 5)
    assert "Begoña wins" in text(gm.rival, f"/games/{gm.game}/play")
    gm.master.post(f"/entries/{opposed}/annul", reason="Error")
    assert (gm.balance(gm.hero), gm.balance(gm.foe)) == (9, 6)


def test_held_sweets_cannot_be_spent_twice_and_a_lower_count_unseals_them(gm):
    opposed = oppose(gm)
    gm.player.post(f"/opposed/{opposed}/choice", eat=5)
    for person in (gm.player, gm.master):
        assert person.refused(f"/characters/{gm.hero}/actions", eat=3) == (409, "over_half_bag")
    assert [person.get(f"/characters/{gm.hero}/allowance")["most"] for person in (gm.player, gm.master)] == [2, 2]
    assert gm.player.post(f"/characters/{gm.hero}/actions", left=4, eat=2)["bag_left"] == 2
    assert len(seen(gm.player, opposed)["awaiting"]) == 2


def test_a_tie_waits_on_the_console_and_is_settled_once(gm):
    opposed = oppose(gm, reason="Pulso")
    for character in (gm.hero, gm.foe):
        page = send(gm.master, f"/opposed/{opposed}/choice/{character}", eat="1")
    assert seen(gm.player, opposed)["outcome"] == "tie"
    assert "Pulso" in text(gm.master, f"/games/{gm.game}/play", "#waiting")
    assert "Who wins the tie?" in text(gm.master, page)
    route = f"/opposed/{opposed}/winner"
    assert gm.player.refused(route, winner=gm.hero) == (403, "forbidden")
    assert gm.master.refused(route, winner=gm.npc) == (422, "bad_input")
    assert gm.master.post(route, winner=gm.foe)["winner"]["id"] == gm.foe
    assert gm.master.refused(route, winner=gm.hero) == (409, "already_resolved")
    assert seen(gm.player, opposed)["category"] == 0
    assert not soup(gm.master, f"/games/{gm.game}/play").select("#waiting")


def test_a_sealed_luck_sweet_is_held_and_beats_any_total(gm):
    opposed = oppose(gm)
    assert gm.rival.refused(f"/opposed/{opposed}/choice", luck=True) == (409, "no_luck_left")
    gm.player.post(f"/opposed/{opposed}/choice", luck=True)
    assert gm.player.refused(f"/characters/{gm.hero}/luck") == (409, "no_luck_left")
    result = gm.rival.post(f"/opposed/{opposed}/choice", characteristic="FUE", eat=3)
    assert (result["winner"]["id"], result["category"], vitals(gm, gm.hero)["luck_sweets"]) == (gm.hero, 0, 0)
    assert "Opposed action" in gm.player.page(f"/characters/{gm.hero}")


def test_declining_releases_what_was_held(gm):
    opposed = oppose(gm)
    gm.player.post(f"/opposed/{opposed}/choice", eat=5)
    assert gm.rival.post(f"/entries/{opposed}/decline")["status"] == "declined"
    assert "Declined" in text(gm.player, f"/entries/{opposed}/live")
    assert gm.player.post(f"/characters/{gm.hero}/actions", eat=5)["bag_left"] == 4


def test_a_borrowed_phone_learns_nothing_of_the_rival_and_moves_nothing_of_theirs(gm):
    assert gm.player.refused(f"/opposed/{oppose(gm)}/on-paper", left=3) == (403, "forbidden")
    choice = send(gm.player, f"/characters/{gm.hero}/oppose", rival=gm.foe, one_phone="on")
    page = send(gm.player, choice, characteristic="PRE", eat="1")
    assert "Pass the phone to Íñigo" in text(gm.player, page)
    paper = soup(gm.player, page).find("a", string="I am Íñigo")["href"]
    assert "Esquivar" not in gm.player.page(paper)
    assert not soup(gm.player, paper).select_one("[name=left]").get("value")
    card = {"characteristic": "3", "skill": "2", "marks": "1", "left": "4"}
    assert gm.player.browser.post(paper, {**card, "eat": "3"}).status_code == 409
    send(gm.player, paper, **card, eat="2")
    assert "Íñigo wins category 2" in text(gm.player, page)
    assert (gm.balance(gm.hero), gm.balance(gm.foe)) == (8, 6)


def test_the_page_of_a_choice_that_is_made_leads_to_the_entry(gm):
    opposed = oppose(gm, one_phone=True)
    for path in (f"/opposed/{opposed}/choice/{gm.hero}", f"/opposed/{opposed}/on-paper"):
        assert gm.player.browser.get(path).status_code == 200
        page = send(
            gm.player, path, **({"characteristic": 0, "skill": 0, "marks": 0, "left": 4} if "paper" in path else {})
        )
        assert gm.player.browser.get(path)["Location"] == page


def test_nobody_opposes_the_unconscious_or_themselves(gm):
    route = f"/characters/{gm.hero}/opposed"
    state(gm, gm.foe, "hit_points", 0)
    assert gm.player.refused(route, rival=gm.foe) == (409, "cannot_act")
    assert gm.player.refused(route, rival=gm.hero) == (422, "bad_input")
    assert gm.rival.refused(route, rival=gm.npc) == (403, "forbidden")
