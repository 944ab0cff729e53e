"""Checks that spare a round trip: to several at once, with their outcomes written, volunteered, or unseen."""

import re

import pytest

from potra.table.core import events
from potra.table.models import Seat
from tests.support.tables import seat

TEXTS = {"success_text": "La puerta **cede**.", "failure_text": "Salta la alarma."}


def ask(fh, key=None, /, **terms):
    who = {} if "characters" in terms else {"character": fh.hero}
    return fh.master.post(f"/scenes/{fh.scene}/checks", key, **{**who, "trait": "Sigilo", "difficulty": 8, **terms})


def all_they_read(fh, person):
    page = re.sub(r'name="(key|csrfmiddlewaretoken)" value="[^"]*"', "", person.page(f"/scenes/{fh.scene}"))
    return f"{fh.entries(person)} {page}"


def test_one_request_gives_each_character_a_check_of_their_own(fh, dice):
    asked = ask(fh, "once", characters=[fh.hero, fh.foe])
    mine, theirs = (each["id"] for each in asked["checks"])
    assert fh.rival.refused(f"/checks/{mine}/roll") == (403, "forbidden")
    dice(5, 5)
    assert fh.player.post(f"/checks/{mine}/roll")["outcome"] == "success"
    assert fh.rival.get(f"/entries/{theirs}")["status"] == "pending"
    assert ask(fh, "once", characters=[fh.hero, fh.foe]) == asked


def test_in_a_secret_request_to_several_each_sees_only_their_own(fh):
    ask(fh, characters=[fh.hero, fh.foe], recipients=[])
    assert [each["character"]["id"] for each in fh.entries(fh.rival)] == [fh.foe]


def test_a_muddled_request_asks_nobody(fh):
    route, terms = f"/scenes/{fh.scene}/checks", {"trait": "Sigilo", "difficulty": 8}
    for muddle in (
        {},
        {"characters": []},
        {"character": fh.hero, "characters": [fh.foe]},
        {"characters": [fh.hero, fh.foe], "helpers": [fh.npc]},
        {"character": fh.hero, "unseen": True, "deadline_in": 60},
        {"character": fh.hero, "deadline_in": 0},
        {"character": fh.hero, "deadline_in": 10**30},
    ):
        assert fh.master.refused(route, **terms, **muddle) == (422, "bad_input")
    assert fh.master.refused(route, **terms, characters=[fh.hero, "nobody"]) == (404, "not_found")
    assert fh.entries(fh.master) == []


@pytest.mark.parametrize(("face", "told", "untold"), [(5, "cede", "alarma"), (2, "alarma", "cede")])
def test_only_the_text_that_applies_comes_out_and_only_with_the_roll(fh, dice, face, told, untold):
    check = ask(fh, **TEXTS)["id"]
    assert told in fh.master.page(f"/scenes/{fh.scene}")
    assert not re.search("cede|alarma", all_they_read(fh, fh.player))
    dice(face, face)
    assert told in fh.player.post(f"/checks/{check}/roll")["outcome_text"]
    for person in (fh.player, fh.rival):
        assert told in person.page(f"/scenes/{fh.scene}")
        assert untold not in all_they_read(fh, person)


def test_one_characters_outcome_is_not_told_to_another_who_was_asked_too(fh, dice):
    check = ask(fh, characters=[fh.hero, fh.foe], **TEXTS)["id"]
    dice(5, 5)
    fh.player.post(f"/checks/{check}/roll")
    assert "<strong>cede</strong>" in fh.player.page(f"/scenes/{fh.scene}")
    assert "cede" not in all_they_read(fh, fh.rival)


def test_an_unseen_check_spends_nothing_and_leaves_no_trace(fh, dice):
    fh.player.post(f"/characters/{fh.hero}/standing-order", luck=3)
    before, heard = all_they_read(fh, fh.player), []
    stop = events.listen(heard.append)
    dice(5, 5)
    try:
        asked = ask(fh, unseen=True, **TEXTS)
    finally:
        stop()
    roll = fh.master.get(f"/entries/{asked['resolved_by']}")
    assert (roll["outcome"], roll["luck_spent"], fh.balance(fh.hero)) == ("success", 0, 6)
    assert all_they_read(fh, fh.player) == before
    assert fh.player.refused(f"/checks/{asked['id']}/roll") == (404, "not_found")
    assert [change.seats for change in heard] == [{Seat.objects.get(game=fh.game, role="master").id}]


def test_the_master_rolls_for_a_player_with_what_their_standing_order_allows(fh, dice):
    dice(2, 2)
    assert fh.master.post(f"/checks/{ask(fh)['id']}/roll")["luck_spent"] == 0
    fh.player.post(f"/characters/{fh.hero}/standing-order", luck=2, keep=3)
    check = ask(fh)["id"]
    assert fh.master.refused(f"/checks/{check}/roll", luck=3) == (409, "not_your_luck")
    dice(*[2] * 9)
    rolls = [fh.master.post(f"/checks/{each}/roll") for each in (check, ask(fh)["id"], ask(fh)["id"])]
    assert [(roll["luck_spent"], roll["by_master"]) for roll in rolls] == [(2, True), (1, True), (0, True)]
    assert "rolled by the master" in fh.rival.page(f"/scenes/{fh.scene}")


def test_a_standing_order_is_its_players_own(fh):
    route = f"/characters/{fh.hero}/standing-order"
    assert fh.player.browser.post(route, {"luck": "2"}).status_code == 303
    assert fh.player.get(route) == fh.master.get(route) == {"luck": 2, "keep": 0, "in_fight": "dodge"}
    assert fh.master.refused(route, luck=6) == fh.rival.refused(route, luck=6) == (403, "forbidden")
    assert fh.player.refused(route, luck=-1) == (422, "bad_input")
    assert fh.rival.call("GET", route).status_code == fh.rival.browser.get(route).status_code == 403
    assert "up to 2 potra" in fh.player.page(f"/characters/{fh.hero}")
    assert "tanding order" not in fh.rival.page(f"/characters/{fh.hero}")


def test_a_standing_order_does_not_bind_the_characters_next_player(fh):
    route = f"/characters/{fh.hero}/standing-order"
    fh.player.post(route, luck=2)
    assert seat(fh.master, fh.hero, "Nuria").get(route)["luck"] == 0


def test_a_volunteered_roll_is_paid_at_once_and_judged_afterwards(fh, dice):
    dice(6, 2, 1, 4)
    roll = fh.player.post(f"/scenes/{fh.scene}/volunteered-rolls", trait="sigilo", luck=1, text="Me cuelo.")
    assert (roll["status"], roll["total"], fh.balance(fh.hero)) == ("pending", 12, 5)
    assert fh.rival.get(f"/entries/{roll['post']}")["text"] == "Me cuelo."
    assert fh.rival.get(f"/entries/{roll['id']}")["luck_spent"] is None
    route = f"/volunteered-rolls/{roll['id']}/judge"
    assert fh.player.refused(route, difficulty=1) == fh.player.refused(f"/entries/{roll['id']}/decline")
    judged = fh.master.post(route, difficulty="normal", hide_difficulty=True, outcome_text="Nadie te ve.")
    assert (judged["outcome"], judged["dice"], fh.balance(fh.hero)) == ("success", roll["dice"], 5)
    assert fh.player.get(f"/entries/{judged['id']}")["difficulty"] is None
    assert "Nadie te ve." in fh.player.page(f"/scenes/{fh.scene}")
    assert fh.master.refused(route, difficulty=30) == (409, "already_resolved")
    fh.master.post(f"/entries/{judged['id']}/annul", reason="No hacía falta")
    assert fh.balance(fh.hero) == 6


def test_cancelling_a_volunteered_roll_gives_its_potra_back(fh, dice):
    dice(2, 2, 2)
    roll = fh.player.post(f"/scenes/{fh.scene}/volunteered-rolls", trait="Sigilo", luck=1)
    assert "Check of Sigilo" in fh.player.page(f"/characters/{fh.hero}")
    fh.master.post(f"/entries/{roll['id']}/cancel")
    assert fh.balance(fh.hero) == 6


def test_a_refused_roll_takes_its_post_with_it(fh):
    route = f"/scenes/{fh.scene}/volunteered-rolls"
    assert fh.player.refused(route, trait="Sigilo", luck=7, text="Me cuelo.") == (409, "not_enough_luck")
    assert fh.player.refused(route, trait="Volar", text="Despego.") == (422, "bad_input")
    assert fh.player.refused(route, trait="Sigilo", character=fh.foe) == (403, "forbidden")
    assert fh.entries(fh.master) == []


def test_the_forms_do_it_all_without_javascript(fh, dice):
    scene = f"/scenes/{fh.scene}"
    sent = {"character": [fh.hero, fh.foe], "trait": "Sigilo", "difficulty": 8, "deadline_in": 3600, **TEXTS}
    assert fh.master.browser.post(f"{scene}/check", sent).status_code == 303
    assert [each["failure_text"] for each in fh.entries(fh.master)] == [TEXTS["failure_text"]] * 2
    volunteered = {"trait": "Sigilo", "text": "Me cuelo."}
    assert b"2 dice" in fh.player.browser.post(f"{scene}/volunteer", {**volunteered, "preview": 1}).content
    dice(3, 3)
    assert fh.player.browser.post(f"{scene}/volunteer", volunteered).status_code == 303
    assert "Judge the roll" in fh.master.page(scene)
    assert "Judge the roll" not in fh.player.page(scene)
    fh.master.browser.post(f"/volunteered-rolls/{fh.entries(fh.master)[-1]['id']}/judge", {"difficulty": 8, "exact": 6})
    assert fh.entries(fh.player)[-1]["outcome"] == "success"


def test_search_finds_an_outcome_only_once_it_has_been_told(fh, dice):
    def found(word):
        return "<mark>" in fh.player.page(f"/games/{fh.game}/search?q={word}")

    check = ask(fh, **TEXTS)["id"]
    assert not found("cede")
    dice(5, 5)
    fh.player.post(f"/checks/{check}/roll")
    assert (found("cede"), found("alarma")) == (True, False)


def test_the_masters_form_for_an_absent_player_starts_from_their_standing_order(fh):
    fh.player.post(f"/characters/{fh.hero}/standing-order", luck=2)
    amounts = re.findall(r'name="luck" value="(\d)"( checked)?', fh.master.page(f"/checks/{ask(fh)['id']}/roll"))
    assert amounts == [("0", ""), ("1", ""), ("2", " checked")]


def test_no_dice_are_volunteered_over_a_post_that_was_not_read(fh):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Se enciende la luz.")
    sent = {"trait": "Sigilo", "text": "Me cuelo a oscuras.", "seen": "start"}
    answer = fh.player.browser.post(f"/scenes/{fh.scene}/volunteer", sent)
    assert (answer.status_code, len(fh.entries(fh.master))) == (409, 1)
    assert "Se enciende la luz." in answer.content.decode()


def test_a_gominolas_game_has_none_of_this(gm):
    for page in (
        f"/scenes/{gm.scene}/volunteer",
        f"/scenes/{gm.scene}/rounds",
        f"/characters/{gm.hero}/standing-order",
    ):
        assert gm.master.browser.get(page).status_code == 422
    assert "Add a roll" not in gm.player.page(f"/scenes/{gm.scene}")
