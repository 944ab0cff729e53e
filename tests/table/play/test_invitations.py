import pytest
from bs4 import BeautifulSoup
from django.test import Client

from potra.table.core import events
from potra.table.models import Seat
from tests.support import cast
from tests.support.people import holding, join, link_in, seat_of, signed_in
from tests.support.tables import Person, answered, call, refusal, seat


def accept(code, name="Nuria", **options):
    return call("POST", f"/invites/{code}/accept", {"name": name}, **options)


@pytest.fixture
def code(fh):
    return fh.master.post(f"/characters/{fh.npc}/invites")["code"]


@pytest.fixture
def unseated():
    found = set()
    stop = events.listen(lambda change: found.update(change.unseated))
    yield found
    stop()


def test_opening_an_invitation_uses_nothing_and_accepting_it_works_once(fh, code):
    assert [Client().get(f"/i/{code}").status_code for _ in range(2)] == [200, 200]
    guest = Person(answered(accept(code))["token"])
    assert guest.get(f"/characters/{fh.npc}")["balance"] == 3
    assert guest.get(f"/characters/{fh.hero}")["balance"] is None
    assert refusal(accept(code)) == (409, "already_resolved")
    assert Client().get(f"/i/{code}").status_code == 409


def test_accepting_again_under_the_same_key_gives_the_same_answer(fh, code):
    first = answered(accept(code, key="k"))
    assert answered(accept(code, key="k")) == first
    assert refusal(accept(code, "Otra", key="k")) == (422, "key_reused")
    assert refusal(accept(code, key="other")) == (409, "already_resolved")
    assert Seat.objects.filter(name="Nuria").count() == 1


def test_a_key_never_hands_a_stranger_the_token_of_an_account_that_accepted(fh, code):
    assert answered(accept(code, token=fh.outsider.token, key="k"))["token"] == fh.outsider.token
    assert refusal(accept(code, key="k")) == (409, "already_resolved")
    assert [each["id"] for each in fh.outsider.get("/games")["games"]] == [fh.game]


def test_a_blank_name_leaves_the_invitation_unused(code):
    assert refusal(accept(code, " ")) == (422, "bad_input")
    assert accept(code).status_code == 200


def test_a_code_forgives_how_it_is_typed(code):
    typed = code.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    assert Client().post("/i/", {"code": typed})["Location"] == f"/i/{code}"
    assert Client().post("/i/", {"code": "AAAA-AAAA-AAAA"}).status_code == 404


def test_no_code_and_no_token_is_stored(fh, code):
    token = answered(accept(code, key="k"))["token"]
    assert holding("Nuria")
    assert holding(code, code.replace("-", ""), token[16:]) == set()


def test_a_form_sent_twice_on_bad_signal_still_signs_the_guest_in(code):
    Client().post(f"/i/{code}", {"name": "Nuria", "key": "k"})
    again = Client()
    again.post(f"/i/{code}", {"name": "Nuria", "key": "k"})
    assert signed_in(again)
    assert again.get(f"/i/{code}").status_code == 303


def test_a_new_invitation_moves_the_seat_and_opens_none_of_the_old_holders_games(fh, gm, unseated):
    answered(accept(gm.master.post(f"/characters/{gm.npc}/invites")["code"], token=fh.player.token))
    old_seat = seat_of(fh, fh.player)["id"]
    heir = seat(fh.master, fh.hero, "Nuria")
    assert [each["id"] for each in heir.get("/games")["games"]] == [fh.game]
    assert [each["id"] for each in fh.player.get("/games")["games"]] == [gm.game]
    assert unseated == {old_seat}


def test_revoking_voids_the_code_and_takes_the_seat(fh):
    code = fh.master.post(f"/characters/{fh.hero}/invites")["code"]
    fh.master.post(f"/characters/{fh.hero}/revoke")
    assert refusal(accept(code)) == (404, "not_found")
    assert refusal(fh.player.call("GET", f"/scenes/{fh.scene}/entries")) == (404, "not_found")


def test_only_a_master_invites(fh):
    assert fh.player.refused(f"/characters/{fh.hero}/invites") == (403, "forbidden")
    assert fh.player.refused(f"/games/{fh.game}/invites", role="master") == (403, "forbidden")
    assert fh.outsider.refused(f"/characters/{fh.hero}/invites") == (404, "not_found")
    made = fh.master.post(f"/games/{fh.game}/invites", role="master")
    assert refusal(fh.player.call("GET", f"/games/{fh.game}/invites")) == (403, "forbidden")
    assert fh.player.browser.get(f"/invitations/{made['id']}").status_code == 404


def test_one_tap_gives_the_link_and_keeps_a_code_that_may_be_printed(fh, code):
    route = f"/characters/{fh.npc}/invite"
    assert link_in(fh.master.browser.post(route, follow=True)) == f"/i/{code}"
    assert link_in(fh.master.browser.post(route, {"anew": "1"}, follow=True)) != f"/i/{code}"
    assert refusal(accept(code)) == (404, "not_found")


def test_a_spectator_reads_what_is_public_and_writes_nothing(fh):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Llueve")
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Psst", recipients=[fh.hero])
    spectator = join(fh, "spectator", "Elsa")
    assert [each["text"] for each in fh.entries(spectator)] == ["Llueve"]
    assert spectator.refused(f"/scenes/{fh.scene}/posts", text="Hola") == (403, "forbidden")
    assert spectator.get(f"/characters/{fh.hero}")["sheet"] is None
    assert "Elsa" in spectator.page(f"/games/{fh.game}/people")


def test_an_unused_invitation_can_be_withdrawn(fh):
    page = fh.master.browser.post(f"/games/{fh.game}/invite", {"role": "spectator"}, follow=True)
    (made,) = fh.master.get(f"/games/{fh.game}/invites")["invites"]
    assert link_in(page) == f"/i/{made['code']}"
    fh.master.post(f"/invites/{made['id']}/revoke")
    assert refusal(accept(made["code"])) == (404, "not_found")


def test_a_game_never_loses_its_last_master(fh):
    own = f"/seats/{seat_of(fh, fh.master)['id']}"
    assert fh.master.refused(f"{own}/remove") == (422, "bad_input")
    assert fh.master.refused(f"{own}/role", master=False) == (422, "bad_input")
    assert fh.master.refused(f"{own}/erase", confirm="fanhunter master") == (422, "bad_input")
    second = join(fh, "master", "Carla")
    fh.master.post(f"{own}/remove")
    assert second.get(f"/characters/{fh.hero}")["balance"] == 6
    assert second.refused(f"/seats/{seat_of(fh, second)['id']}/remove") == (422, "bad_input")


def test_a_master_who_is_put_out_cannot_come_back_by_a_link_they_kept(fh):
    second = join(fh, "master", "Carla")
    kept = second.post(f"/games/{fh.game}/invites", role="master")["code"]
    fh.master.post(f"/seats/{seat_of(fh, second)['id']}/role", master=False)
    assert seat_of(fh, second)["role"] == "spectator"
    assert refusal(accept(kept, token=second.token)) == (404, "not_found")


def test_a_player_leaves_but_removes_and_promotes_nobody(fh, unseated):
    own, rival = (seat_of(fh, each)["id"] for each in (fh.player, fh.rival))
    assert fh.player.refused(f"/seats/{rival}/remove") == (403, "forbidden")
    assert fh.player.refused(f"/seats/{own}/role", master=True) == (403, "forbidden")
    assert fh.player.browser.post(f"/seats/{own}/remove")["Location"] == "/"
    assert unseated == {own}
    assert fh.master.get(f"/characters/{fh.hero}")["player"] is None
    assert own not in [each["id"] for each in fh.rival.get(f"/games/{fh.game}/seats")["seats"]]


def test_someone_who_comes_back_gets_their_seat_but_not_their_rank(fh):
    second = join(fh, "master", "Carla")
    before = seat_of(fh, second)["id"]
    fh.master.post(f"/seats/{before}/remove")
    answered(accept(fh.master.post(f"/games/{fh.game}/invites", role="spectator")["code"], token=second.token))
    assert (seat_of(fh, second)["id"], seat_of(fh, second)["role"]) == (before, "spectator")


def test_a_reassigned_character_takes_its_secrets_to_its_new_player(fh, gm):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Psst", recipients=[fh.hero])
    elsa = join(fh, "spectator", "Elsa")
    route = f"/characters/{fh.hero}/player"
    assert fh.master.refused(route, seat=seat_of(gm, gm.player)["id"]) == (404, "not_found")
    assert fh.rival.refused(route, seat=seat_of(fh, fh.rival)["id"]) == (403, "forbidden")
    fh.master.browser.post(f"/characters/{fh.hero}/reassign", {"seat": seat_of(fh, elsa)["id"]})
    assert (len(fh.entries(elsa)), len(fh.entries(fh.player))) == (1, 0)
    assert (seat_of(fh, elsa)["role"], seat_of(fh, fh.player)["role"]) == ("player", "spectator")


@pytest.mark.parametrize(("system", "sheet", "balance"), [("fh", cast.CHISPAS, 6), ("gm", cast.BEGONA, 9)])
def test_a_player_brings_a_sheet_to_an_empty_seat_for_one_approval(request, system, sheet, balance):
    table = request.getfixturevalue(system)
    made = table.master.post(f"/games/{table.game}/invites", role="player")
    character, phone = f"/characters/{made['character']}", Client()
    paste, typed = f"{character}/edit/text", {"text": sheet + "Pasta 20"}
    start = phone.post(f"/i/{made['code']}", {"name": "Nuria"})["Location"]
    assert start == (f"{character}/build" if system == "fh" else paste)
    preview = BeautifulSoup(phone.post(paste, typed | {"preview": 1}).content, "html.parser")
    typed["warned"] = preview.select_one("[name=warned]")["value"]
    assert phone.post(paste, typed, follow=True).status_code == 200
    assert table.master.get(character)["traits"] == {}
    assert f"{character}#proposal" in table.master.page(f"/games/{table.game}")
    assert "Pasta" in table.master.page(character)

    (asked,) = table.master.get(f"/games/{table.game}")["pending"]
    table.master.post(f"/sheet-requests/{asked['id']}/approve")
    now, twin = table.master.get(character), table.master.get(f"/characters/{table.hero}")
    assert (now["name"], now["traits"]) == (twin["name"], twin["traits"])
    assert (now["balance"], now["counters"], now["blank"]) == (balance, {"Pasta": 20}, False)
