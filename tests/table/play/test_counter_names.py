"""No counter can pass for one of the game's own balances."""

import pytest

from potra.table.models import Balance, Movement
from tests.support.playing import soup
from tests.support.tables import lay_table


@pytest.mark.parametrize(
    ("system", "name"),
    [
        *(("fh", name) for name in ("Potra", " pótra: ", "Dados de potra", "Luck dice")),
        *(("gm", name) for name in ("Gominolas", "SWEETS", "hit_points", "Puntos de vida", "Gominolas de la suerte")),
    ],
)
def test_an_award_cannot_make_a_counter_with_a_balances_name(request, db, system, name):
    t = request.getfixturevalue(system)
    for route in (f"/characters/{t.hero}/awards", f"/characters/{t.hero}/corrections", f"/games/{t.game}/awards"):
        assert t.master.refused(route, amount=2, counter=name) == (422, "bad_input")
    page = t.player.browser.post(f"/characters/{t.hero}/counter", {"how": "give", "amount": 2, "other": name})
    assert page.status_code == 422
    assert "give the counter another name" in page.content.decode()


def test_a_fanhunter_character_may_count_sweets(fh):
    fh.player.post(f"/characters/{fh.hero}/awards", amount=2, counter="Gominolas")
    assert fh.player.get(f"/characters/{fh.hero}")["counters"] == {"Gominolas": 2}


def test_on_a_sheet_such_a_counter_is_kept_as_a_note(gm):
    sheet = "Nombre: Lupe\nCON 2\nGominolas 4\nPuntos de vida 99\nPequis 1"
    lupe = gm.master.post(f"/games/{gm.game}/characters", sheet=sheet)["id"]
    assert gm.master.get(f"/characters/{lupe}")["counters"] == {"Pequis": 1}
    assert "Puntos de vida (99)" in gm.master.page(f"/characters/{lupe}")


def test_one_that_is_already_stored_still_opens_and_moves(db):
    t = lay_table("fanhunter")
    t.master.post(f"/characters/{t.hero}/awards", amount=2, counter="Vieja")
    for table in (Balance, Movement):
        table.objects.filter(kind="counter:Vieja").update(kind="counter:Potra")
    t.player.post(f"/characters/{t.hero}/awards", amount=-1, counter="potra")
    own = t.player.get(f"/characters/{t.hero}")
    assert (own["balance"], own["counters"]) == (6, {"Potra": 1})
    assert "Potra" in t.player.page(f"/characters/{t.hero}")
    offered = soup(t.master, f"/games/{t.game}/award").select("[name=counter]")
    assert "Potra" not in [each["value"] for each in offered]
