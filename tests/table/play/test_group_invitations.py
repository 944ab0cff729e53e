import pytest
from django.test import Client

from potra.table.models import Account
from tests.support.tables import Person, answered, call, refusal


@pytest.fixture
def group(fh):
    return fh.master.post(f"/games/{fh.game}/invites", role="player", uses=2)


def add(fh, name, **role):
    return fh.master.post(f"/games/{fh.game}/characters", sheet=f"Nombre: {name}\nSigilo 1", **role)["id"]


def accept(group, name, key=None, token=None, **more):
    return call("POST", f"/invites/{group['code']}/accept", {"name": name, **more}, key=key, token=token)


def uses_left(fh):
    return [each["uses_left"] for each in fh.master.get(f"/games/{fh.game}/invites")["invites"]]


def test_each_person_takes_a_free_character_or_an_empty_seat_until_it_is_used_up(fh, group):
    lupe = add(fh, "Lupe")
    first = answered(accept(group, "Ana", "k", character=lupe))
    assert (first["character"], answered(accept(group, "Ana", "k", character=lupe)), uses_left(fh)) == (
        lupe,
        first,
        [1],
    )
    accounts = Account.objects.count()
    assert refusal(accept(group, "Bea", character=lupe)) == (409, "already_resolved")
    assert (Account.objects.count(), uses_left(fh)) == (accounts, [1])
    second = answered(accept(group, "Bea"))
    assert Person(second["token"]).get(f"/characters/{second['character']}")["blank"]
    assert (refusal(accept(group, "Cris")), uses_left(fh)) == ((409, "already_resolved"), [])


def test_only_characters_that_are_nobodys_are_offered(fh, group):
    lupe, secret, kept = add(fh, "Lupe"), add(fh, "Topo", hidden=True), add(fh, "Suya")
    fh.master.post(f"/characters/{kept}/invites")
    fh.master.post(f"/characters/{fh.foe}/player", seat=None)
    offered = answered(call("GET", f"/invites/{group['code']}/characters"))["characters"]
    assert [each["id"] for each in offered] == [lupe]
    refused = {accept(group, "Ana", character=each).content for each in (secret, kept, fh.foe, fh.hero, fh.npc, "x")}
    assert len(refused) == 1


def test_someone_who_already_plays_uses_nothing_up(fh, group):
    assert answered(accept(group, "Pablo", token=fh.player.token))["character"] == fh.hero
    assert fh.player.browser.get(f"/i/{group['code']}").status_code in (302, 303)
    assert uses_left(fh) == [2]


def test_revoking_it_shuts_out_the_rest_and_keeps_those_who_came(fh, group):
    ana = Person(answered(accept(group, "Ana"))["token"])
    fh.master.post(f"/invites/{group['id']}/revoke")
    assert refusal(accept(group, "Bea")) == (404, "not_found")
    assert ana.get(f"/games/{fh.game}")["role"] == "player"


@pytest.mark.parametrize("body", [{"uses": 0}, {"uses": 101}, {"uses": 2, "role": "master"}])
def test_its_uses_are_bounded_and_only_for_players(fh, body):
    assert fh.master.refused(f"/games/{fh.game}/invites", **{"role": "player", **body})[0] in (413, 422)


def test_the_page_offers_the_free_ones_and_leads_to_the_builder(fh, group):
    lupe, browser, route = add(fh, "Lupe"), Client(), f"/i/{group['code']}"
    fh.master.post(f"/characters/{lupe}/description", description="**Alta** y ||vampira||")
    page = browser.get(route).content.decode()
    assert ("Alta y" in page, "vampira" in page) == (True, False)
    assert browser.post(route, {"name": "Ana", "character": ""}).url.endswith("/build")
