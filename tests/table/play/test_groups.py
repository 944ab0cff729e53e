import pytest

from tests.guard.games import picture, upload
from tests.support.tables import Person, answered, call, seat

MACUTE = "Nombre: Macute\nDisparo 2, Reflejos 2\nPotra 2\nPupas 8\nNotas: Huele a incienso"


def add(table, count=3, sheet=MACUTE, **more):
    return table.master.post(f"/games/{table.game}/groups", sheet=sheet, count=count, **more)


def names(table, ids):
    return [table.master.get(f"/characters/{each}")["name"] for each in ids]


def test_a_group_is_numbered_npcs_with_balances_of_their_own(fh):
    group = add(fh)
    assert names(fh, group["characters"]) == ["Macute 1", "Macute 2", "Macute 3"]
    fh.master.post(f"/characters/{group['characters'][0]}/awards", amount=-1)
    first, _second, third = (fh.master.get(f"/characters/{each}") for each in group["characters"])
    assert (first["balance"], third["balance"], third["counters"], third["npc"]) == (1, 2, {"Pupas": 8}, True)
    assert "Huele a incienso" in third["sheet"]


def test_a_second_group_numbers_on_but_tells_nothing_of_a_hidden_one(fh):
    add(fh, 2)
    hidden = add(fh, 2, hidden=True)
    assert names(fh, hidden["characters"]) == ["Macute 3", "Macute 4"]
    assert fh.player.call("GET", f"/characters/{hidden['characters'][1]}").status_code == 404
    assert names(fh, add(fh, 1)["characters"]) == ["Macute 3"]


@pytest.mark.parametrize(("count", "refusal"), [(0, (422, "bad_input")), (101, (413, "too_large"))])
def test_a_count_out_of_bounds_adds_nobody(fh, count, refusal):
    assert fh.master.refused(f"/games/{fh.game}/groups", sheet=MACUTE, count=count) == refusal
    assert len(fh.master.get(f"/games/{fh.game}")["characters"]) == 3


def test_a_sheet_too_heavy_to_copy_so_often_is_refused(fh):
    heavy = MACUTE + "\n" + "Una nota larga, de las que no se acaban. " * 1000
    assert fh.master.refused(f"/games/{fh.game}/groups", sheet=heavy, count=100) == (413, "too_large")


@pytest.mark.parametrize("system", ["fh", "gm"])
def test_one_form_makes_a_group_that_lists_show_as_one_line(system, request):
    table = request.getfixturevalue(system)
    sent = table.master.browser.post(
        f"/games/{table.game}/characters/new/npc", {"name": "Macute", "level": 2, "count": 5}
    )
    assert "Macute 5" in table.player.page(sent["Location"])
    listed = table.player.page(f"/games/{table.game}/characters")
    assert "Macute × 5" in listed
    assert "Macute 2" not in listed
    assert "Macute 2" in table.player.page(f"/games/{table.game}/characters?q=macute+2")


def test_a_pasted_sheet_makes_a_group_only_of_npcs(fh):
    address, sent = f"/games/{fh.game}/characters/new", {"text": MACUTE, "count": 2}
    assert fh.master.browser.post(address, sent | {"role": "player"}).status_code == 422
    group = fh.master.browser.post(address, sent | {"role": "hidden"})["Location"]
    assert fh.player.browser.get(group).status_code == 404
    fh.master.browser.post(f"{group}/change", {"hidden": "0"})
    assert "Macute × 2" in fh.player.page(group)


def test_players_count_only_the_members_that_they_know_of(fh):
    group = add(fh)
    fh.master.post(f"/characters/{group['characters'][2]}/sheet", sheet=MACUTE, hidden=True)
    assert "Macute × 2" in fh.player.page(f"/games/{fh.game}/characters")
    assert fh.player.get(f"/groups/{group['id']}")["characters"] == group["characters"][:2]


def test_a_member_who_gets_a_player_leaves_the_group(fh):
    group = add(fh)
    seat(fh.master, group["characters"][0], "Nuria")
    assert fh.master.get(f"/groups/{group['id']}")["characters"] == group["characters"][1:]


def test_a_copy_has_the_originals_words_and_face_but_not_what_it_spent(fh):
    fh.master.post(f"/characters/{fh.npc}/description", description="Bosteza", master_notes="Es un topo")
    upload(fh.master, f"/characters/{fh.npc}/portrait", picture())
    check = fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.npc, trait="Sigilo", difficulty=4)
    fh.master.post(f"/checks/{check['id']}/roll", luck=2)
    made = fh.master.post(f"/characters/{fh.npc}/copies", "once", count=2)
    assert fh.master.post(f"/characters/{fh.npc}/copies", "once", count=2) == made
    assert names(fh, made["characters"]) == ["Guardia 2", "Guardia 3"]
    copy = fh.master.get(f"/characters/{made['characters'][1]}")
    assert (copy["balance"], copy["master_notes"], copy["group"]) == (3, "Es un topo", None)
    fh.master.post(f"/characters/{fh.npc}/portrait/remove")
    assert fh.player.call("GET", f"/pictures/{copy['portrait']}").status_code == 200
    assert fh.master.refused(f"/characters/{fh.hero}/copies") == (422, "bad_input")


def test_a_copy_of_a_wounded_npc_is_unhurt(fh):
    wounded = add(fh, 2, MACUTE.replace("Pupas 8", "Pupas 3/8"))["characters"][1]
    (copy,) = fh.master.post(f"/characters/{wounded}/copies")["characters"]
    assert [fh.master.get(f"/characters/{each}")["counters"]["Pupas"] for each in (wounded, copy)] == [3, 8]


def test_a_members_copy_joins_its_group_unless_told_otherwise(fh):
    group = add(fh, 2)
    route = f"/characters/{group['characters'][0]}/copies"
    (joined,), (_apart,) = fh.master.post(route)["characters"], fh.master.post(route, grouped=False)["characters"]
    assert fh.master.get(f"/groups/{group['id']}")["characters"] == [*group["characters"], joined]
    assert fh.master.refused(route, count=98) == (413, "too_large")


def test_erasing_someone_reaches_their_words_in_copies(fh):
    code = fh.master.post(f"/games/{fh.game}/invites", role="master")["code"]
    other = Person(answered(call("POST", f"/invites/{code}/accept", {"name": "Olga"}))["token"])
    fh.master.post(f"/characters/{fh.npc}/description", description="Bosteza")
    other.post(f"/characters/{fh.npc}/description", description="Bosteza como Olga")
    (copy,) = fh.master.post(f"/characters/{fh.npc}/copies")["characters"]
    fh.master.post(f"/seats/{other.account.seats.get().id}/erase", confirm="Olga")
    assert fh.master.get(f"/characters/{copy}")["description"] == "Bosteza"


def test_one_members_sheet_can_be_given_to_the_rest(fh):
    first, second = add(fh, 2)["characters"]
    fh.master.post(f"/characters/{second}/awards", amount=-1)
    fh.master.post(f"/characters/{first}/sheet", sheet="Nombre: Macute 1\nDisparo 5")
    fh.master.post(f"/characters/{first}/make-alike")
    alike = fh.master.get(f"/characters/{second}")
    assert (alike["name"], alike["traits"]["Disparo"], alike["balance"]) == ("Macute 2", 5, 1)


def test_a_group_that_has_played_is_retired_whole_and_never_half_deleted(fh):
    group = add(fh)
    fh.master.post(f"/scenes/{fh.scene}/posts", text="¡Alto!", character=group["characters"][2])
    assert fh.master.refused(f"/groups/{group['id']}/delete") == (422, "bad_input")
    assert fh.master.get(f"/groups/{group['id']}")["characters"] == group["characters"]
    fh.master.post(f"/groups/{group['id']}/settings", retired=True)
    assert "Macute × 3" in fh.master.page(f"/games/{fh.game}/characters?retired=1")
    assert "Macute" not in fh.master.page(f"/games/{fh.game}/characters")
