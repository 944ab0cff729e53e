"""These search the whole database, so a model added later is caught if a journey here puts something in it."""

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from potra.table.core import events
from potra.table.models import Account, Entry, Movement
from potra.table.models.news import Mailbox
from potra.table.models.organising import Casting
from potra.table.news import absences
from potra.table.play import pictures
from potra.table.play.image_encoding import Encoded
from tests.support import cast
from tests.support.people import as_host, database, holding, join, seat_of, signed_in
from tests.support.tables import Person, answered, call, seat

WORDS = ("zacarias", "zzpost", "zznotes", "zzreason", "zzlooks", "zzsheet", "zzcounter")
WORDS += ("zzaway", "zzmail", "zzface", "zzphoto")


@pytest.fixture
def zac(fh, dice):
    """A player who has left something everywhere that a player can."""
    zac = seat(fh.master, fh.hero, "Zacarias")
    character, scene = f"/characters/{fh.hero}", f"/scenes/{fh.scene}"
    fh.master.post(f"{character}/sheet", sheet=cast.CHISPAS + "Jugador: Zacarias Gil")
    zac.post(f"{scene}/posts", text="zzpost", notes="zznotes")
    zac.post(f"{scene}/posts", text="zzpost en secreto", recipients=[])
    zac.post(f"{character}/description", description="zzlooks")
    zac.post(f"{character}/sheet", sheet=cast.CHISPAS + "Volar 4\nJugador: Zacarias Gil\nNotas:\nzzsheet")
    zac.post(f"{character}/awards", amount=3, counter="Pasta", reason="zzcounter")
    check = fh.master.post(f"{scene}/checks", character=fh.hero, trait="Sigilo", difficulty=4, reason="mmasked")["id"]
    dice(3, 4, 5, 2)
    zac.post(f"/checks/{check}/roll", luck=1)
    zac.post(f"{scene}/rolls", expression="1d6", reason="zzreason")
    fh.rival.post(f"{scene}/posts", text="Palabras de Rosa")
    absences.declare(zac.caller, fh.game, timezone.localdate(), note="zzaway")
    Mailbox.objects.create(account=zac.account, address="zzmail@example.org", language="es")
    Casting.objects.create(character_id=fh.hero, player="Zacarias del reparto")
    pictures.set_portrait(zac.caller, fh.hero, Encoded(width=1, height=1, data=b"zzface"))
    pictures.upload(zac.caller, fh.game, Encoded(width=1, height=1, data=b"zzphoto"))
    assert {word for _table, word in holding(*WORDS)} == set(WORDS)
    return zac


def numbers():
    return list(Entry.objects.order_by("number").values_list("id", "facts")), list(Movement.objects.values())


@pytest.mark.parametrize("by", ["master", "master, after they left", "themselves", "themselves, after leaving", "host"])
def test_erasing_a_person_leaves_no_word_of_theirs_and_every_number(fh, zac, by):
    place, (entries, movements) = seat_of(fh, zac)["id"], numbers()
    if "after" in by:
        zac.post(f"/seats/{place}/remove")
    if by.startswith("master"):
        sent = fh.master.browser.post(f"/seats/{place}/erase", {"confirm": "zacarías"})
    elif by == "host":
        sent = as_host(fh.outsider).browser.post(f"/host/accounts/{zac.account.id}/erase", {"confirm": "Zacarias"})
    else:
        sent = zac.browser.post("/account/erase", {"confirm": "Zacarias"})
    assert sent.status_code == 303
    assert holding(*WORDS, zac.account.id) == set()
    assert (numbers()[0][: len(entries)], numbers()[1]) == (entries, movements)
    assert not signed_in(zac.browser)

    roll = next(each for each in fh.entries(fh.rival) if each["kind"] == "roll")
    assert (roll["total"], roll["text"], roll["author"]["name"]) == (12, "mmasked", "")
    assert "Palabras de Rosa" in fh.rival.page(f"/scenes/{fh.scene}")
    assert "Chispas" in fh.master.page(f"/characters/{fh.hero}")
    assert fh.master.get(f"/games/{fh.game}")["pending"] == []


def test_erasing_a_master_takes_the_words_that_rolls_repeated(fh, zac):
    fh.master.post(f"/characters/{fh.hero}/description", master_notes="mmnotes")
    second = join(fh, "master", "Carla")
    fh.master.post(f"/accounts/{fh.master.account.id}/erase", confirm="fanhunter master")
    assert holding("mmasked", "mmnotes", "fanhunter master") == set()
    assert "zzpost" in second.page(f"/scenes/{fh.scene}")


def test_a_sheet_that_was_never_approved_is_erased_too(fh):
    nuria = join(fh, "player", "Nuria")
    place = seat_of(fh, nuria)
    nuria.post(f"/characters/{place['characters'][0]['id']}/sheet", sheet="Nombre: zzname\nSigilo 2\nNotas:\nzzsheet")
    assert holding("zzname", "zzsheet")
    fh.master.post(f"/seats/{place['id']}/erase", confirm="Nuria")
    assert holding("zzname", "zzsheet", "Nuria") == set()


def test_a_master_erases_from_their_own_game_and_no_other(fh, gm, zac):
    code = gm.master.post(f"/characters/{gm.npc}/invites")["code"]
    answered(call("POST", f"/invites/{code}/accept", {"name": ""}, token=zac.token))
    zac.post(f"/scenes/{gm.scene}/posts", text="Aquí sigo")
    route = f"/seats/{seat_of(fh, zac)['id']}/erase"
    assert gm.master.refused(route, confirm="Zacarias") == (404, "not_found")
    assert fh.rival.refused(route, confirm="Zacarias") == (403, "forbidden")
    assert fh.master.refused(route, confirm="Pablo") == (422, "bad_input")
    for _ in range(2):
        fh.master.post(route, "k", confirm="Zacarias")
    assert {word for _table, word in holding(*WORDS)} == {"zacarias", "zzmail"}
    assert [(each["author"]["name"], each["text"]) for each in gm.entries(zac)] == [("Zacarias", "Aquí sigo")]


def test_a_player_who_never_sat_down_is_erased_from_their_sheet(gm):
    added = gm.master.post(f"/games/{gm.game}/characters", sheet="Nombre: Lupe\nJugadora: Zacarias\nEdad: 77\nFUE 1")
    route = f"/characters/{added['id']}"
    assert "Zacarias" in gm.master.page(f"{route}/invite")
    gm.master.browser.post(f"{route}/erase-player")
    assert holding("Zacarias") == set()
    assert "77" in gm.master.get(route)["sheet"]


def test_a_last_master_must_agree_to_lose_the_game_with_the_account(fh):
    assert "La partida" in fh.master.page("/account/erase")
    route = f"/accounts/{fh.master.account.id}/erase"
    assert fh.master.refused(route, confirm="fanhunter master") == (422, "bad_input")
    assert fh.balance(fh.hero) == 6
    fh.master.post(route, confirm="fanhunter master", delete_games=True)
    assert list(Account.objects.all()) == [fh.outsider.account]


def test_deleting_a_game_leaves_no_row_of_it_and_touches_no_other(gm, request):
    Person.master("fanhunter master")
    before = database()
    fh, zac = request.getfixturevalue("fh"), request.getfixturevalue("zac")
    roll = next(each for each in fh.entries(zac) if each["kind"] == "roll")
    fh.master.post(f"/entries/{roll['id']}/annul", "k", reason="Error")
    route = f"/games/{fh.game}/delete"
    assert zac.refused(route, confirm="La partida") == (403, "forbidden")
    assert fh.master.refused(route, confirm="Otra") == (422, "bad_input")
    assert fh.master.browser.post(route, {"confirm": "la partida"})["Location"] == "/"
    after = database()
    assert {table for table in after if sorted(after[table]) != sorted(before[table])} == {"table_token"}


def test_a_guest_who_plays_elsewhere_outlives_the_game(fh, gm):
    code = gm.master.post(f"/characters/{gm.npc}/invites")["code"]
    answered(call("POST", f"/invites/{code}/accept", {"name": ""}, token=fh.player.token))
    heard, places = [], {each["id"] for each in fh.master.get(f"/games/{fh.game}/seats")["seats"]}
    stop = events.listen(heard.append)
    fh.master.post(f"/games/{fh.game}/delete", confirm="La partida")
    stop()
    assert [each.unseated for each in heard] == [places]
    assert [signed_in(each.browser) for each in (fh.master, fh.player, fh.rival)] == [True, True, False]


@pytest.mark.django_db(transaction=True)
def test_erased_words_leave_the_files_on_disk(fh, zac):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL frees its own pages")

    def on_disk():
        written = b"".join(each.read_bytes() for each in settings.POTRA_DATA.glob("*.sqlite3*")).lower()
        return {word for word in WORDS if word.encode() in written}

    assert on_disk() == set(WORDS)
    fh.master.post(f"/seats/{seat_of(fh, zac)['id']}/erase", confirm="Zacarias")
    assert on_disk() == set()
