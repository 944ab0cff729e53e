"""An invitation for the same person gives them their own seat back, after a lost phone or an import."""

import pytest
from django.test import Client

from potra.table.core import events
from potra.table.models import Account, Seat
from tests.guard.games import upload
from tests.support.people import holding, join, link_in, seat_of, signed_in
from tests.support.tables import Person, answered, call, refusal, seat


def accept(code, name="Pablo", **options):
    return call("POST", f"/invites/{code}/accept", {"name": name}, **options)


def back(master, character):
    return Person(answered(accept(master.post(f"/characters/{character}/invites", same_person=True)["code"]))["token"])


def names(person, game):
    return sorted(each["name"] for each in person.get(f"/games/{game}/seats")["seats"])


def imported(table, importer, route="/archives"):
    archive = table.master.call("GET", f"/games/{table.game}/archive").getvalue()
    return importer.get(f"/games/{answered(upload(importer, route, archive, 'application/zip'))['id']}")


def invitations_to(master, game):
    """The code of each character's unused invitation, by the character's name."""
    found = {each["name"]: master.get(f"/characters/{each['id']}/invites")["invites"] for each in game["characters"]}
    return {name: invites[0]["code"] for name, invites in found.items() if invites}


def name_of(table, character):
    return table.master.get(f"/characters/{character}")["name"]


def test_after_a_lost_phone_the_person_is_listed_once_edits_their_posts_and_can_erase_them(fh):
    post = fh.player.post(f"/scenes/{fh.scene}/posts", text="Zarandajas")["id"]
    fh.player.post(f"/games/{fh.game}/absences", until=str(fh.player.account.created.date()), note="Cuchufletas")
    again = back(fh.master, fh.hero)
    assert names(fh.master, fh.game) == ["Pablo", "Rosa", "fanhunter master"]
    again.post(f"/entries/{post}/edit", text="Zarandajas y más")
    assert again.get(f"/entries/{post}")["text"] == "Zarandajas y más"
    assert len(again.get(f"/games/{fh.game}/absences")["absences"]) == 1
    assert not signed_in(fh.player.browser)
    again.post(f"/accounts/{again.account.id}/erase", confirm="Pablo")
    assert holding("Zarandajas", "Cuchufletas", "Pablo") == set()


def test_it_opens_none_of_the_old_holders_account_or_games_and_ends_their_stream(fh, gm):
    answered(accept(gm.master.post(f"/characters/{gm.npc}/invites")["code"], token=fh.player.token))
    place, unseated = seat_of(fh, fh.player)["id"], set()
    stop = events.listen(lambda change: unseated.update(change.unseated))
    again = back(fh.master, fh.hero)
    stop()
    assert again.account != fh.player.account
    assert [each["id"] for each in again.get("/games")["games"]] == [fh.game]
    assert [each["id"] for each in fh.player.get("/games")["games"]] == [gm.game]
    assert unseated == {place}

    post = again.post(f"/scenes/{fh.scene}/posts", text="Sigo aquí")["id"]
    fh.player.post(f"/accounts/{fh.player.account.id}/erase", confirm="Pablo")
    assert again.get(f"/entries/{post}")["text"] == "Sigo aquí"


def test_someone_new_gets_none_of_the_last_players_words(fh):
    post = fh.player.post(f"/scenes/{fh.scene}/posts", text="Mío")["id"]
    nuria = seat(fh.master, fh.hero, "Nuria")
    assert nuria.refused(f"/entries/{post}/edit", text="Tuyo") == (403, "forbidden")
    assert nuria.get(f"/entries/{post}")["author"]["name"] == "Pablo"


def test_the_pages_offer_both_and_say_which_the_link_is(fh):
    route, phone = f"/characters/{fh.hero}/invite", Client()
    assert "The same person: Pablo" in fh.master.page(route)
    assert "For someone new" in fh.master.browser.post(route, {"anew": "1"}, follow=True).content.decode()
    page = fh.master.browser.post(route, {"same_person": "1"}, follow=True)
    assert "For Pablo alone" in page.content.decode()
    assert "Welcome back, Pablo" in phone.get(link_in(page)).content.decode()
    phone.post(link_in(page), {"name": "Pablo"})
    assert "Your character" in phone.get(f"/characters/{fh.hero}").text
    assert Seat.objects.filter(name="Pablo").count() == 1


def test_it_needs_someone_who_has_played_the_character(fh):
    assert fh.master.refused(f"/characters/{fh.npc}/invites", same_person=True) == (422, "bad_input")
    place = seat_of(fh, fh.player)["id"]
    fh.player.post(f"/seats/{place}/remove")
    again = seat_of(fh, back(fh.master, fh.hero))
    assert (again["id"], again["role"], len(again["characters"])) == (place, "player", 1)


@pytest.mark.parametrize("role", ["master", "spectator"])
def test_someone_with_no_character_is_invited_back_to_their_seat(fh, role):
    before = seat_of(fh, join(fh, role, "Carla"))
    assert fh.player.refused(f"/seats/{before['id']}/invites") == (403, "forbidden")
    page = fh.master.browser.post(f"/seats/{before['id']}/invite", follow=True)
    again = Person(answered(accept(link_in(page).removeprefix("/i/"), "Carla"))["token"])
    assert seat_of(fh, again) == before


def test_a_code_that_would_make_a_master_is_never_a_characters(fh):
    fh.master.post(f"/seats/{seat_of(fh, fh.player)['id']}/role", master=True)
    made = fh.master.post(f"/characters/{fh.hero}/invites", same_person=True)
    assert (made["role"], made["character"]) == ("master", None)
    assert Person(answered(accept(made["code"]))["token"]).get(f"/characters/{fh.hero}")["yours"]


@pytest.mark.parametrize(
    "steps",
    [
        [("remove", {})],
        [("role", {"master": True})],
        [("erase", {"confirm": "Pablo"})],
        [("remove", {}), ("invites", {}), ("erase", {"confirm": "Pablo"})],
    ],
)
def test_it_dies_when_the_person_is_removed_promoted_or_erased(fh, steps):
    place = seat_of(fh, fh.player)["id"]
    code = fh.master.post(f"/characters/{fh.hero}/invites", same_person=True)["code"]
    for step, body in steps:
        code = fh.master.post(f"/seats/{place}/{step}", **body).get("code", code)
    assert refusal(accept(code)) == (404, "not_found")


def test_someone_else_at_the_table_cannot_take_it_and_leaves_it_unused(fh):
    code = fh.master.post(f"/characters/{fh.hero}/invites", same_person=True)["code"]
    assert refusal(accept(code, token=fh.master.token)) == (422, "bad_input")
    assert answered(accept(code, token=fh.outsider.token))["token"] == fh.outsider.token
    assert fh.outsider.get(f"/characters/{fh.hero}")["yours"]


def test_after_an_import_one_invitation_gives_a_player_their_seat_and_all_their_characters(fh):
    fh.player.post(f"/scenes/{fh.scene}/posts", text="Zarandajas")
    fh.master.post(f"/characters/{fh.npc}/player", seat=seat_of(fh, fh.player)["id"])
    copy = imported(fh, fh.master)
    assert "Invited back" in fh.master.page(f"/games/{copy['id']}/people")
    codes = invitations_to(fh.master, copy)
    again = Person(answered(accept(codes[name_of(fh, fh.hero)]))["token"])
    assert names(fh.master, copy["id"]) == ["Pablo", "Rosa", "fanhunter master"]
    assert sum(each["yours"] for each in again.get(f"/games/{copy['id']}")["characters"]) == 2
    assert refusal(accept(codes[name_of(fh, fh.npc)])) == (409, "already_resolved")
    (post,) = again.get(f"/scenes/{copy['scenes'][0]['id']}/entries")["entries"]
    assert post["editable"]


def test_a_game_imported_for_new_players_leaves_the_old_posts_to_their_authors(fh):
    fh.player.post(f"/scenes/{fh.scene}/posts", text="Zarandajas")
    copy = imported(fh, fh.master, "/archives?new_players=true")
    nuria = Person(answered(accept(invitations_to(fh.master, copy)[name_of(fh, fh.hero)], "Nuria"))["token"])
    (post,) = nuria.get(f"/scenes/{copy['scenes'][0]['id']}/entries")["entries"]
    assert (post["author"]["name"], post["editable"]) == ("Pablo", False)


@pytest.mark.parametrize(
    ("importer", "route", "signed", "masters"),
    [
        ("otra", "/archives", "fanhunter master", 3),
        ("otra", "/archives?same_person=true", "otra", 2),
        ("Fanhunter Máster", "/archives", "Fanhunter Máster", 2),
        ("Carla", "/archives", "fanhunter master", 2),
    ],
)
def test_an_imported_award_is_signed_by_whoever_gave_it(fh, importer, route, signed, masters):
    join(fh, "master", "Carla")
    fh.master.post(f"/characters/{fh.hero}/awards", amount=1, reason="Premio")
    other = Person.master(importer)
    copy = imported(fh, other, route)
    award = Seat.objects.get(game=copy["id"], entries__kind="award")
    assert (award.name, copy["role"]) == (signed, "master")
    assert Seat.objects.filter(game=copy["id"], role="master").count() == masters
    assert list(Account.objects.filter(seats__game=copy["id"])) == [other.account]
