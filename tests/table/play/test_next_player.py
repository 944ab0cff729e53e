"""A character's next player gets nothing that was the last one's own, or that was never approved."""

import pytest

from potra.table.models import Character
from tests.support import cast
from tests.support.people import holding, join, seat_of
from tests.support.tables import seat

PHONE = "600111222"
FIRST = f"Nombre: Lupe\nJugadora: Nuria\nTeléfono: {PHONE}\nSigilo 2\n"


def all_shown(table, person, character):
    route = f"/characters/{character}"
    pages = [person.page(route + each) for each in ("", "/edit", "/edit/text", "/changes")]
    calls = [person.call("GET", route + each).content.decode() for each in ("", "/sheet-request", "/changes")]
    return " ".join([*pages, *calls, person.page("/news"), person.page(f"/games/{table.game}")])


@pytest.fixture
def nuria(fh):
    nuria = join(fh, "player", "Nuria")
    nuria.character = seat_of(fh, nuria)["characters"][0]["id"]
    nuria.asked = nuria.post(f"/characters/{nuria.character}/sheet", sheet=FIRST)["request"]
    nuria.post(f"/characters/{nuria.character}/description", description="zzlooks")
    return nuria


@pytest.mark.parametrize("turned_down", [True, False])
@pytest.mark.parametrize("by", ["invitation", "reassigning"])
def test_an_unapproved_first_sheet_is_not_offered_to_the_next_player(fh, nuria, turned_down, by):
    if turned_down:
        fh.master.post(f"/sheet-requests/{nuria.asked}/turn-down", reason=f"Quita el {PHONE}")
    assert PHONE in nuria.page(f"/characters/{nuria.character}/edit/text")
    if by == "invitation":
        successor = seat(fh.master, nuria.character, "Berta")
    else:
        successor = fh.rival
        fh.master.post(f"/characters/{nuria.character}/player", seat=seat_of(fh, successor)["id"])
    shown = all_shown(fh, successor, nuria.character)
    assert [each for each in (PHONE, "Lupe", "zzlooks") if each in shown] == []
    assert fh.master.get(f"/games/{fh.game}")["pending"] == []


def test_nor_is_one_that_was_left_there_by_an_earlier_version(fh, nuria):
    Character.objects.filter(pk=nuria.character).update(seat=seat_of(fh, fh.rival)["id"])
    assert PHONE not in all_shown(fh, fh.rival, nuria.character)


def test_a_masters_form_does_not_start_from_the_sheet_that_they_turned_down(fh, nuria):
    fh.master.post(f"/sheet-requests/{nuria.asked}/turn-down")
    assert PHONE not in fh.master.page(f"/characters/{nuria.character}/edit")


def test_the_last_players_request_is_not_the_next_ones(fh):
    fh.player.post(f"/characters/{fh.hero}/sheet", sheet=cast.CHISPAS + "Volar 4")
    berta = seat(fh.master, fh.hero, "Berta")
    assert "Volar" not in all_shown(fh, berta, fh.hero)
    assert fh.master.get(f"/games/{fh.game}")["pending"] == []


@pytest.mark.parametrize("writer", ["player", "master"])
def test_a_players_name_and_phone_move_to_the_masters_notes_until_they_are_erased(fh, writer):
    pablo, route = seat_of(fh, fh.player), f"/characters/{fh.hero}"
    sheet = f"{cast.CHISPAS}Jugador: Pablo Gil\nEdad: 30\nNotas:\nTeléfono: {PHONE}\nTel: sin batería"
    getattr(fh, writer).post(f"{route}/sheet", sheet=sheet)
    fh.master.post(f"{route}/description", master_notes="Miente.")
    shown = all_shown(fh, seat(fh.master, fh.hero, "Berta"), fh.hero)
    assert [each in shown for each in (PHONE, "Pablo Gil", "Edad: 30", "sin batería")] == [False, False, True, True]
    assert fh.master.get(route)["master_notes"] == f"Miente.\n\nJugador: Pablo Gil\nTeléfono: {PHONE}"
    fh.master.post(f"/seats/{pablo['id']}/erase", confirm="Pablo")
    assert (holding(PHONE, "Pablo"), fh.master.get(route)["master_notes"]) == (set(), "Miente.")


def test_a_sheet_that_already_names_the_next_player_keeps_their_phone(fh):
    fh.master.post(f"/characters/{fh.hero}/sheet", sheet=f"{cast.CHISPAS}Jugadora: Berta Ruiz\nTeléfono: {PHONE}")
    assert PHONE in seat(fh.master, fh.hero, "Berta").get(f"/characters/{fh.hero}")["sheet"]
