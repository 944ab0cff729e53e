from collections import Counter

import pytest
from pydantic import BaseModel

from potra.table.core.discovery import import_all
from tests.support.cast import CHISPAS
from tests.support.tables import answered, call, refusal


def ask(fh, key=None):
    return fh.master.post(f"/scenes/{fh.scene}/checks", key, character=fh.hero, trait="Sigilo", difficulty=8)


@pytest.mark.parametrize("token", [None, "nonsense", "ñ" * 48, "a" * 48])
def test_a_missing_or_false_token_is_unauthenticated(db, token):
    assert refusal(call("GET", "/games", token=token)) == (401, "unauthenticated")


def test_a_browsers_login_is_no_token(fh):
    assert refusal(fh.master.browser.get("/api/v1/games")) == (401, "unauthenticated")
    cookie = fh.master.browser.cookies["potra_login"].value
    assert refusal(call("GET", "/games", token=cookie)) == (401, "unauthenticated")


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b'{"luck": ', "JSON"),
        (b"[1]", "JSON"),
        (b"null", "JSON"),
        (b"\xff\xfe\xfd", "JSON"),
        (b"[" * 100_000, "JSON"),
        (b'{"luck": ' + b"9" * 5000 + b"}", "JSON"),
        (b'{"\\ud800": 1}', "JSON"),
        (b'{"lukc": 2}', "lukc"),
        (b'{"luck": "2"}', "whole number"),
        (b'{"luck": 1.5}', "whole number"),
        (b'{"luck": true}', "whole number"),
        (b'{"luck": null}', "whole number"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_a_malformed_body_is_named_and_rolls_nothing(fh, dice, body, named):
    response = fh.player.call("POST", f"/checks/{ask(fh)['id']}/roll", body)
    assert refusal(response) == (422, "bad_input")
    assert named in response.json()["error"]["message"]


def test_a_roll_needs_no_body(fh):
    assert answered(fh.player.call("POST", f"/checks/{ask(fh)['id']}/roll"))["luck_spent"] == 0


def test_unknown_routes_ids_and_methods_answer_in_json(fh):
    for route in ("/", "/nothing", "/characters/1", "/characters/%00", f"/characters/{fh.scene}", "/characters/ñ"):
        assert refusal(fh.master.call("GET", route)) == (404, "not_found")
    assert fh.master.refused(f"/checks/{fh.hero}/roll") == (404, "not_found")
    assert refusal(fh.master.call("DELETE", "/games")) == (405, "bad_input")


def test_a_repeated_call_gets_the_same_answer_whatever_has_happened_since(fh):
    check = ask(fh, "k")
    route = f"/checks/{check['id']}/roll"
    roll = fh.player.post(route, "k", luck=2)
    added = fh.master.post(f"/games/{fh.game}/characters", "k", sheet=CHISPAS)
    fh.master.post(f"/entries/{roll['id']}/annul", reason="Pues no")
    fh.master.post(f"/characters/{added['id']}/awards", amount=5)

    assert ask(fh, "k") == check
    assert fh.player.post(route, "k", luck=2) == roll
    assert fh.master.post(f"/games/{fh.game}/characters", "k", sheet=CHISPAS) == added
    assert len(fh.entries(fh.master)) == 3
    assert fh.balance(fh.hero) == 6


def test_a_key_is_its_callers_and_routes_and_a_refusal_does_not_use_it_up(fh):
    route = f"/checks/{ask(fh)['id']}/roll"
    assert fh.player.refused(route, "k", luck=99) == (409, "not_enough_luck")
    fh.player.post(route, "k", luck=1)
    assert fh.player.refused(route, "k", luck=2) == (422, "key_reused")
    assert fh.rival.refused(route, "k", luck=1) == (403, "forbidden")
    assert fh.player.post(f"/checks/{ask(fh)['id']}/roll", "k", luck=1)["luck_left"] == 4


def test_a_game_is_created_once_for_its_key(fh):
    made = [fh.outsider.post("/games", "k", name="Otra", system="gominolas") for _each in range(2)]
    assert [made[0]] == [made[1]] == fh.outsider.get("/games")["games"]
    assert fh.player.refused("/games", name="Mía", system="fanhunter") == (403, "forbidden")


def test_each_system_refuses_the_others_routes(fh, gm):
    assert fh.player.refused(f"/scenes/{fh.scene}/actions", character=fh.hero) == (422, "bad_input")
    asked = {"character": gm.hero, "trait": "FUE", "difficulty": 4}
    assert gm.master.refused(f"/scenes/{gm.scene}/checks", **asked) == (422, "bad_input")


def test_messages_follow_the_callers_language(fh):
    headers = {"Authorization": f"Bearer {fh.player.token}", "Accept-Language": "es-ES,es;q=0.9"}
    route = f"/api/v1/checks/{ask(fh)['id']}/roll"
    response = fh.player.browser.post(route, {"luck": 9}, content_type="application/json", headers=headers)
    assert "No hay tanta potra" in response.json()["error"]["message"]


def test_the_openapi_document_needs_no_token_and_has_the_fixed_routes(db):
    paths = answered(call("GET", "/openapi.json"))["paths"]
    for route in ("/games", "/invites/{code}/accept", "/checks/{id}/roll", "/actions/{id}/verdict"):
        operation = paths[f"/api/v1{route}"]["post"]
        assert "Idempotency-Key" in [each["name"] for each in operation["parameters"]]
        assert {"200", "409", "422"} <= set(operation["responses"])


def test_the_odds_need_no_token(db):
    check = answered(call("GET", "/odds/check?level=3&difficulty=muychungo&pool=10&target=90%25"))
    assert (check["cheapest"], len(check["by_luck"])) == (7, 11)
    assert answered(call("GET", "/odds/contest?dice=1&against=1")) == {"win": "3/7", "tie": "1/7", "lose": "3/7"}
    assert answered(call("GET", "/odds/table"))["table"][2][2] == "25/54"
    assert refusal(call("GET", "/odds/check?level=3&difficulty=12&lukc=1")) == (422, "bad_input")
    assert refusal(call("GET", "/odds/contest?dice=1001&against=1")) == (413, "too_large")


def test_no_two_schemas_share_a_name_since_the_document_would_keep_only_one():
    classes = {each for module in import_all("potra.api") for each in vars(module).values() if isinstance(each, type)}
    names = Counter(each.__name__ for each in classes if issubclass(each, BaseModel))
    assert [name for name, count in names.items() if count > 1] == []
