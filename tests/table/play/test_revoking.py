"""Revoking invitations, taking a character away, and what a former master had seen."""

import pytest

from potra.table.models import Character
from tests.support.people import join, seat_of
from tests.support.tables import Person, answered, call, refusal


def accept(code):
    return call("POST", f"/invites/{code}/accept", {"name": "Nuria"})


def listed(table):
    return [each["id"] for each in table.master.get(f"/games/{table.game}")["characters"] if not each["retired"]]


def test_a_player_whose_character_is_taken_away_stays_to_watch(fh):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Psst", recipients=[fh.hero])
    code = fh.master.post(f"/characters/{fh.hero}/invites")["code"]
    fh.master.browser.post(f"/characters/{fh.hero}/revoke")
    assert (seat_of(fh, fh.player)["role"], fh.entries(fh.player)) == ("spectator", [])
    assert refusal(accept(code)) == (404, "not_found")


def test_an_unused_takeover_link_is_revoked_and_the_player_keeps_the_character(fh):
    made = fh.master.post(f"/characters/{fh.hero}/invites")
    assert fh.master.get(f"/characters/{fh.hero}/invites")["invites"] == [made]
    assert f'action="/invitations/{made["id"]}"' in fh.master.page(f"/characters/{fh.hero}/invite")
    assert fh.master.browser.post(f"/invitations/{made['id']}")["Location"] == f"/characters/{fh.hero}/invite"
    assert refusal(accept(made["code"])) == (404, "not_found")
    assert fh.player.get(f"/characters/{fh.hero}")["yours"]


@pytest.mark.parametrize("route", ["/invites/{id}/revoke", "/characters/{character}/revoke"])
def test_a_revoked_empty_seat_is_no_longer_listed(fh, route):
    made = fh.master.post(f"/games/{fh.game}/invites", role="player")
    assert fh.master.post(route.format_map(made))["id"] in (made["id"], made["character"])
    assert not Character.objects.filter(pk=made["character"]).exists()


@pytest.mark.parametrize("route", ["/invitations/{id}", "/characters/{character}/revoke"])
def test_the_page_that_revokes_an_empty_seat_leads_to_the_people(gm, route):
    made = gm.master.post(f"/games/{gm.game}/invites", role="player")
    assert "the empty seat will go" in gm.master.page(f"/invitations/{made['id']}")
    assert gm.master.browser.post(route.format_map(made))["Location"] == f"/games/{gm.game}/people"
    assert made["character"] not in listed(gm)


def test_revoking_an_empty_seat_can_be_repeated_and_loses_no_notes(fh):
    bare, noted = (fh.master.post(f"/games/{fh.game}/invites", role="player") for _ in range(2))
    assert fh.master.post(f"/invites/{bare['id']}/revoke", "k") == fh.master.post(f"/invites/{bare['id']}/revoke", "k")
    fh.master.post(f"/characters/{noted['character']}/description", master_notes="El traidor")
    fh.master.post(f"/invites/{noted['id']}/revoke")
    assert noted["character"] not in listed(fh)
    assert fh.master.get(f"/characters/{noted['character']}")["master_notes"] == "El traidor"


def test_a_seat_that_was_taken_meanwhile_is_not_revoked(fh):
    made = fh.master.post(f"/games/{fh.game}/invites", role="player")
    nuria = Person(answered(accept(made["code"]))["token"])
    assert fh.master.browser.post(f"/invitations/{made['id']}").status_code == 409
    assert nuria.get(f"/characters/{made['character']}")["yours"]


@pytest.mark.parametrize("way", ["removed", "demoted", "erased", "left", "account erased"])
def test_a_former_master_comes_back_by_no_code_that_they_could_have_seen(fh, way):
    carla = join(fh, "master", "Carla")
    own, player = f"/seats/{seat_of(fh, carla)['id']}", seat_of(fh, fh.player)["id"]
    seen = [
        fh.master.post(f"/characters/{fh.npc}/invites"),
        fh.master.post(f"/characters/{fh.hero}/invites", same_person=True),
        fh.master.post(f"/seats/{seat_of(fh, fh.rival)['id']}/invites"),
        *(fh.master.post(f"/games/{fh.game}/invites", role=role) for role in ("player", "spectator", "master")),
    ]
    {
        "removed": lambda: fh.master.post(f"{own}/remove"),
        "demoted": lambda: fh.master.post(f"{own}/role", master=False),
        "erased": lambda: fh.master.post(f"{own}/erase", confirm="Carla"),
        "left": lambda: carla.post(f"{own}/remove"),
        "account erased": lambda: carla.post(f"/accounts/{carla.account.id}/erase", confirm="Carla"),
    }[way]()
    assert {refusal(accept(each["code"])) for each in seen} == {(404, "not_found")}
    assert fh.player.get(f"/characters/{fh.hero}")["yours"]
    (successor,) = fh.master.get(f"/characters/{fh.hero}/invites")["invites"]
    assert (successor["for_seat"], accept(successor["code"]).status_code) == (player, 200)


@pytest.mark.parametrize(("route", "sent"), [("remove", {}), ("role", {"master": "no"})])
def test_the_page_says_before_and_after_that_printed_codes_stop_working(fh, route, sent):
    carla, player = (f"/seats/{seat_of(fh, each)['id']}" for each in (join(fh, "master", "Carla"), fh.player))
    code = fh.master.post(f"/characters/{fh.npc}/invites")["code"]
    assert ("printed cards" in fh.master.page(carla), "printed cards" in fh.master.page(player)) == (True, False)
    assert "reprint" not in fh.master.browser.post(f"{player}/remove", follow=True).content.decode()
    assert fh.master.get(f"/characters/{fh.npc}/invites")["invites"][0]["code"] == code
    assert "reprint their cards" in fh.master.browser.post(f"{carla}/{route}", sent, follow=True).content.decode()
