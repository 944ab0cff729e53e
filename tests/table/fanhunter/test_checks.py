import re

import pytest

from potra.table.models import Entry


def ask(fh, **terms):
    asked = {"character": fh.hero, "trait": "sigilo", "difficulty": "normal", **terms}
    return fh.master.post(f"/scenes/{fh.scene}/checks", **asked)["id"]


def test_a_roll_is_refereed_charged_and_recorded(fh, dice):
    check = ask(fh)
    dice(6, 6, 1, 1, 3)
    roll = fh.player.post(f"/checks/{check}/roll", luck=1)
    assert roll["dice"] == [[6, 6, 1], [1], [3]]
    assert (roll["outcome"], roll["total"], roll["difficulty"]) == ("success", 15, 12)
    assert (roll["luck_spent"], roll["luck_left"], fh.balance(fh.hero)) == (1, 5, 5)
    assert [(e["kind"], e["status"]) for e in fh.entries(fh.player)] == [("check", "resolved"), ("roll", "resolved")]


def test_adjustments_reach_the_rules(fh, dice):
    check = ask(fh, trait="Disparo", difficulty=4, divide=3, modifier=1, divide_total=2, plain=True)
    dice(6, 1)
    roll = fh.player.post(f"/checks/{check}/roll")
    assert (roll["dice"], roll["total"], roll["outcome"]) == ([[6], [1]], 3, "failure")


def test_a_roll_keeps_its_level_after_the_sheet_changes(fh, dice):
    dice(2, 2)
    roll = fh.player.post(f"/checks/{ask(fh)}/roll")
    fh.master.post(f"/characters/{fh.hero}/sheet", sheet="Nombre: Chispas\nSigilo 5\nPotra 99")
    assert fh.player.get(f"/entries/{roll['id']}")["level"] == 2
    assert Entry.objects.get(pk=roll["id"]).facts["rules"] == 1
    assert fh.balance(fh.hero) == 6


def test_too_much_potra_is_refused_and_the_check_still_waits(fh, dice):
    check = ask(fh)
    assert fh.player.refused(f"/checks/{check}/roll", luck=7) == (409, "not_enough_luck")
    assert fh.player.refused(f"/checks/{check}/roll", luck=-1) == (422, "bad_input")
    assert fh.balance(fh.hero) == 6
    assert fh.player.get(f"/entries/{check}")["status"] == "pending"


def test_the_master_is_told_of_an_automatic_failure_which_costs_nothing(fh, dice):
    asked = fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Sijilo", difficulty=4)
    assert (asked["fails_automatically"], asked["hint"]) == (True, "Sigilo")
    roll = fh.player.post(f"/checks/{asked['id']}/roll", luck=15)
    assert (roll["outcome"], roll["total"], roll["luck_left"]) == ("automatic_failure", None, 6)


def test_a_check_is_rolled_once(fh):
    check = ask(fh)
    fh.player.post(f"/checks/{check}/roll", luck=1)
    assert fh.player.refused(f"/checks/{check}/roll", luck=1) == (409, "already_resolved")
    assert fh.balance(fh.hero) == 5


def test_only_its_player_spends_a_characters_potra(fh):
    check = ask(fh)
    assert fh.rival.refused(f"/checks/{check}/roll") == (403, "forbidden")
    assert fh.outsider.refused(f"/checks/{check}/roll") == (404, "not_found")
    assert fh.master.refused(f"/checks/{check}/roll", luck=1) == (409, "not_your_luck")
    roll = fh.master.post(f"/checks/{check}/roll")
    assert fh.rival.get(f"/entries/{roll['id']}")["by_master"] is True


def test_the_master_spends_an_npcs_potra(fh):
    assert fh.master.post(f"/checks/{ask(fh, character=fh.npc)}/roll", luck=2)["luck_left"] == 1


def test_en_pena_only_the_thrower_spends(fh):
    check = ask(fh, helpers=[fh.foe], modifier=1)
    assert fh.rival.refused(f"/checks/{check}/roll", luck=1) == (409, "not_your_luck")
    roll = fh.player.post(f"/checks/{check}/roll", luck=1)
    assert len(roll["dice"]) == 4
    assert [each["name"] for each in fh.rival.get(f"/entries/{roll['id']}")["helpers"]] == ["Bigotes"]
    assert fh.balance(fh.foe) == 4


def test_a_hidden_difficulty_is_null_for_players_before_and_after_and_gives_no_odds(fh):
    check = ask(fh, difficulty=9871, hide_difficulty=True)
    assert fh.player.get(f"/checks/{check}/odds")["by_luck"] is None
    page = fh.player.page(f"/scenes/{fh.scene}")
    assert not re.search(r"\b9871\b", page)  # a random token may hold those digits
    assert 'class="chance"' not in page
    assert fh.player.post(f"/checks/{check}/roll")["difficulty"] is None
    assert [each["difficulty"] for each in fh.entries(fh.player)] == [None, None]
    assert [each["difficulty"] for each in fh.entries(fh.master)] == [9871, 9871]


def test_a_public_difficulty_gives_its_player_the_odds_and_a_rival_nothing(fh):
    check = ask(fh, trait="Reflejos")
    by_luck = fh.player.get(f"/checks/{check}/odds")["by_luck"]
    assert (by_luck[0], len(by_luck)) == ("25/54", 7)
    assert fh.rival.call("GET", f"/checks/{check}/odds").status_code == 403
    assert 'class="chance"' not in fh.rival.page(f"/scenes/{fh.scene}")


def test_a_bystander_sees_the_dice_but_not_the_sheet_or_the_potra(fh):
    roll = fh.player.post(f"/checks/{ask(fh)}/roll", luck=2)
    seen = fh.rival.get(f"/entries/{roll['id']}")
    assert seen["dice"] == roll["dice"]
    assert [seen[key] for key in ("level", "luck_spent", "luck_left", "adjustments")] == [None] * 4
    character = fh.rival.get(f"/characters/{fh.hero}")
    assert [character[key] for key in ("balance", "traits", "sheet")] == [None] * 3


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ({"difficulty": 0}, (422, "bad_input")),
        ({"difficulty": "dificilillo"}, (422, "bad_input")),
        ({"difficulty": 10_001}, (413, "too_large")),
        ({"difficulty": 6000, "divide_total": 2}, (413, "too_large")),
        ({"modifier": 1000}, (413, "too_large")),
        ({"trait": " "}, (422, "bad_input")),
        ({"trait": "x" * 201}, (413, "too_large")),
        ({"character": "nobody"}, (404, "not_found")),
    ],
)
def test_a_bad_request_is_refused_at_once_and_leaves_nothing(fh, terms, expected):
    asked = {"character": fh.hero, "trait": "Sigilo", "difficulty": 8, **terms}
    assert fh.master.refused(f"/scenes/{fh.scene}/checks", **asked) == expected
    assert fh.entries(fh.master) == []
