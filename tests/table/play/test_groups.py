import pytest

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
