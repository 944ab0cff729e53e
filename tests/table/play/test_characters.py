import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from potra.table.core import command, events
from potra.table.models import Character
from potra.table.play import awards, characters
from potra.table.systems.registry import SYSTEMS
from tests.support import cast
from tests.support.people import seat_of
from tests.support.tables import refusal


def history(table, character):
    lines = table.master.get(f"/characters/{character}/history")["history"]
    return [(each["kind"], each["change"], each["after"]) for each in lines]


def test_adding_a_character_opens_its_balances_once_under_a_key(fh):
    route, sheet = f"/games/{fh.game}/characters", "Nombre: Lupe\nSigilo 2\nPotra 5\nPupas 1"
    added = fh.master.post(route, "k", sheet=sheet)
    fh.master.post(f"/characters/{added['id']}/awards", amount=1)
    assert fh.master.post(route, "k", sheet=sheet) == added
    assert history(fh, added["id"]) == [("potra", 1, 6), ("counter:Pupas", 1, 1), ("potra", 5, 5)]


def test_a_sheet_that_cannot_be_taken_adds_nobody(fh):
    route = f"/games/{fh.game}/characters"
    assert fh.master.refused(route, sheet="Sigilo 2") == (422, "bad_input")
    assert fh.master.refused(route, sheet="Nombre: A\nSigilo 2\nSigilo 3") == (422, "bad_input")
    assert fh.master.refused(route, sheet="x" * 300_000) == (413, "too_large")
    assert fh.player.refused(route, sheet=cast.GUARDIA) == (403, "forbidden")
    assert Character.objects.count() == 3


def test_the_description_is_public_the_sheet_private_and_the_notes_the_masters(fh):
    route = f"/characters/{fh.hero}"
    fh.player.browser.post(f"{route}/description", {"description": "Lleva **gabardina**"})
    fh.master.browser.post(f"{route}/notes", {"master_notes": "Es la traidora"})
    for person, expected in ((fh.master, [1, 1, 1]), (fh.player, [1, 1, 0]), (fh.rival, [1, 0, 0])):
        for shown in (person.page(route), str(person.get(route)), str(person.get(f"/games/{fh.game}"))):
            assert [word in shown for word in ("gabardina", "Conducir", "traidora")] == expected
    assert "traidora" not in fh.master.get(route)["sheet"]
    assert fh.player.refused(f"{route}/description", master_notes="") == (403, "forbidden")
    assert fh.rival.refused(f"{route}/description", description="Fea") == (403, "forbidden")
    assert fh.player.browser.get(f"{route}/notes").status_code == 403


def test_the_masters_notes_wake_no_player(fh):
    heard = []
    stop = events.listen(heard.append)
    fh.master.post(f"/characters/{fh.hero}/description", master_notes="Es la traidora")
    stop()
    assert [each.seats for each in heard] == [{seat_of(fh, fh.master)["id"]}]


def test_awards_and_corrections_go_through_the_ledger(fh):
    route = f"/characters/{fh.hero}"
    assert fh.master.post(f"{route}/awards", amount=2, reason="Buen chiste")["balance"] == 8
    assert fh.master.refused(f"{route}/awards", amount=-9) == (422, "bad_input")
    assert fh.master.refused(f"{route}/awards", amount=0) == (422, "bad_input")
    assert fh.master.refused(f"{route}/corrections", amount=-1) == (422, "bad_input")
    fh.master.browser.post(f"{route}/balance", {"how": "set", "amount": "3"})
    assert history(fh, fh.hero) == [("potra", -5, 3), ("potra", 2, 8), ("potra", 6, 6)]
    assert "Buen chiste" in fh.player.page(route)
    assert refusal(fh.rival.call("GET", f"{route}/history")) == (403, "forbidden")


def test_a_long_history_comes_in_pages_that_miss_nothing(fh):
    for _ in range(55):
        awards.award(fh.master.caller, fh.hero, 1)
    first = fh.player.get(f"/characters/{fh.hero}/history")
    second = fh.player.get(f"/characters/{fh.hero}/history?before={first['before']}")
    assert [each["after"] for each in first["history"] + second["history"]] == list(range(61, 5, -1))
    assert second["before"] is None


def test_a_player_keeps_their_own_counters_but_not_their_potra_or_pequis(fh):
    route = f"/characters/{fh.hero}"
    fh.player.browser.post(f"{route}/counter", {"counter": "Pasta", "how": "give", "amount": "30"})
    fh.player.post(f"{route}/awards", counter="PASTA", amount=-40)
    fh.player.browser.post(f"{route}/counter", {"other": "Balas", "how": "set", "amount": "6"})
    assert fh.player.get(route)["counters"] == {"Pasta": -10, "Balas": 6}
    for how in ("awards", "corrections"):
        for counter in (None, "Pequis", " péquis\x07", "PX"):
            assert fh.player.refused(f"{route}/{how}", amount=1, counter=counter) == (403, "forbidden")
        assert fh.rival.refused(f"{route}/{how}", amount=1, counter="Pasta") == (403, "forbidden")


def test_an_award_for_everyone_reaches_the_party_once_or_nobody(fh):
    route = f"/games/{fh.game}/awards"
    for _ in range(2):
        fh.master.post(route, "k", amount=2)
    assert fh.master.refused(route, amount=-7, characters=[fh.hero, fh.foe]) == (422, "bad_input")
    assert fh.player.refused(route, amount=2) == (403, "forbidden")
    assert [fh.balance(each) for each in (fh.hero, fh.foe, fh.npc)] == [8, 6, 3]


def test_the_award_form_can_leave_someone_out(gm):
    sent = {"counter": "Pequis", "how": "give", "amount": "3", "but": [gm.foe]}
    assert "Begoña" in gm.master.page(f"/games/{gm.game}/award")
    gm.master.browser.post(f"/games/{gm.game}/award", sent)
    assert [gm.master.get(f"/characters/{each}")["counters"] for each in (gm.hero, gm.foe)] == [{"Pequis": 3}, {}]


@pytest.mark.parametrize(("system", "innate", "balance"), [("fh", 8, 0), ("gm", 7, 10)])
def test_a_name_and_a_number_make_a_non_player_character(request, system, innate, balance):
    table = request.getfixturevalue(system)
    made = table.master.post(f"/games/{table.game}/npcs", name="Portero", level=3)
    found = table.master.get(f"/characters/{made['id']}")
    assert (list(found["traits"].values()), found["npc"], found["balance"]) == ([3] * innate, True, balance)

    sent = {"name": "Espía", "level": "2", "skills": "Vigilar, vigilar,", "hidden": "on"}
    route = table.master.browser.post(f"/games/{table.game}/characters/new/npc", sent)["Location"]
    assert table.master.get(route)["traits"]["vigilar"] == 2
    assert table.player.browser.get(route).status_code == 404
    assert "Espía" not in table.player.page(f"/games/{table.game}/characters?q=esp")
    assert table.master.refused(f"/games/{table.game}/npcs", name="Nadie", level=-1) == (422, "bad_input")


def test_a_character_made_by_mistake_is_deleted_with_its_paperwork(fh):
    fh.master.post(f"/games/{fh.game}/awards", amount=1)
    asked = fh.player.post(f"/characters/{fh.hero}/sheet", sheet=cast.CHISPAS + "Volar 9")["request"]
    fh.master.post(f"/sheet-requests/{asked}/approve")
    assert fh.player.refused(f"/characters/{fh.hero}/delete") == (403, "forbidden")
    fh.master.post(f"/characters/{fh.hero}/delete")
    assert not Character.objects.filter(pk=fh.hero).exists()
    assert (seat_of(fh, fh.player)["role"], fh.balance(fh.foe)) == ("spectator", 5)


@pytest.mark.parametrize("part", ["spoke", "was told", "was a target"])
def test_a_character_in_the_story_cannot_be_deleted(gm, part):
    if part == "spoke":
        gm.rival.post(f"/scenes/{gm.scene}/posts", text="Hola")
    elif part == "was told":
        gm.master.post(f"/scenes/{gm.scene}/posts", text="Psst", recipients=[gm.foe])
    else:
        action = gm.player.post(f"/scenes/{gm.scene}/actions", character=gm.hero, characteristic="DES", target=gm.foe)
        gm.master.post(f"/entries/{action['id']}/cancel")
    assert gm.master.refused(f"/characters/{gm.foe}/delete") == (422, "bad_input")
    assert f"/characters/{gm.foe}/delete" not in gm.master.page(f"/characters/{gm.foe}/retire")


def test_a_retired_character_leaves_the_lists_and_can_come_back(fh):
    route, game = f"/characters/{fh.foe}", f"/games/{fh.game}"
    check = fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.foe, trait="Sigilo", difficulty=4)["id"]
    assert fh.master.refused(f"{route}/retire") == (422, "bad_input")
    fh.master.post(f"/entries/{check}/cancel")
    fh.master.browser.post(f"{route}/retire")
    fh.master.post(f"{game}/awards", amount=1)
    assert (route in fh.player.page(game), route in fh.player.page(f"{game}/characters?retired=1")) == (False, True)
    assert fh.rival.get(route)["balance"] == 4
    assert fh.master.refused(f"{route}/invites") == (422, "bad_input")
    fh.master.post(f"{route}/retire", retired=False)
    assert route in fh.player.page(game)


def test_a_crowd_costs_the_game_page_nothing_and_can_be_searched(gm):
    def front():
        with CaptureQueriesContext(connection) as queries:
            return gm.player.page(f"/games/{gm.game}"), len(queries)

    front()
    _page, few = front()
    with command.system_write(gm.game) as recorder:
        for number in range(100):
            characters.enrol(recorder, SYSTEMS["gominolas"].read(f"Nombre: Ángel {number:03}\nFUE 1").sheet)
    page, many = front()
    assert (many, page.count("Ángel"), "Begoña" in page) == (few, 11, True)
    everyone = f"/games/{gm.game}/characters"
    assert gm.master.page(f"{everyone}?q=angel 09").count("Ángel") == 10
    assert "Íñigo" in gm.master.page(f"{everyone}?q=rosa")
    assert [gm.master.page(f"{everyone}?page={each}").count("Ángel") for each in ("x", 2, 3, 99)] == [50, 50, 0, 0]


@pytest.mark.parametrize("system", ["fh", "gm"])
def test_each_page_opens_for_those_it_is_for(request, system):
    table = request.getfixturevalue(system)
    game, hero, place = f"/games/{table.game}", f"/characters/{table.hero}", seat_of(table, table.player)["id"]
    empty = "/characters/" + table.master.post(f"{game}/invites", role="player")["character"]
    everyones = [game, f"{game}/people", f"{game}/characters", hero, empty]
    owners = [f"{hero}/{each}" for each in ("edit", "edit/text", "changes", "description", "counter")]
    masters = [
        *(f"{game}/{each}" for each in ("award", "delete", "characters/new/form", "characters/new/npc")),
        *(f"{hero}/{each}" for each in ("notes", "retire", "invite", "reassign", "balance")),
        *(f"{empty}/edit", f"/seats/{place}", f"/seats/{place}/erase"),
    ]
    people = (table.master, table.player, table.rival, table.outsider)
    for pages, expected in (
        (everyones, [200, 200, 200, 404]),
        (owners, [200, 200, 403, 404]),
        (masters, [200, 403, 403, 404]),
    ):
        for page in pages:
            assert [each.browser.get(page).status_code for each in people] == expected, page
