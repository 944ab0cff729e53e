import pytest

from potra.table.audit.verify_game import verify
from potra.table.models import Game
from tests.support.tables import seat


@pytest.fixture
def lupe(fh):
    made = fh.master.post(f"/games/{fh.game}/characters", sheet="Nombre: Lupe\nCombate 2, Sigilo 1\nPotra 1\nPX 70")
    person = seat(fh.master, made["id"], "Nuria")
    person.route = f"/characters/{made['id']}"
    return person


def state(lupe):
    now = lupe.get(lupe.route)
    return now["traits"], now["balance"], now["counters"]["PX"]


def approve(asked):
    return f"/sheet-requests/{asked['request']}/approve"


def test_a_purchase_is_paid_at_the_house_prices_when_the_master_approves(fh, lupe):
    lupe.post(f"{lupe.route}/experience", luck=9)
    asked = lupe.post(f"{lupe.route}/experience", levels={"combate": 3, "Sigilo": 3, "Nadar": 1}, luck=2)
    assert state(lupe) == ({"Combate": 2, "Sigilo": 1}, 1, 70)
    assert "PX −66" in fh.master.page(lupe.route)
    assert lupe.refused(approve(asked)) == (403, "forbidden")
    fh.master.post(approve(asked))
    assert state(lupe) == ({"Combate": 3, "Sigilo": 3, "Nadar": 1}, 3, 70 - 30 - 10 - 15 - 5 - 6)
    assert fh.master.refused(approve(asked)) == (409, "already_resolved")
    assert not verify(Game.objects.get(pk=fh.game)).differences


@pytest.mark.parametrize(
    "body",
    [{}, {"luck": 24}, {"luck": -1}, {"levels": {"Combate": 2}}, {"levels": {"Armadura": 1}}, {"levels": {"": 1}}],
)
def test_what_cannot_be_bought_is_refused(lupe, body):
    assert lupe.refused(f"{lupe.route}/experience", **body) == (422, "bad_input")


@pytest.mark.parametrize(
    ("route", "body"), [("awards", {"amount": -50, "counter": "PX"}), ("sheet", {"sheet": "Nombre: Lupe\nCombate 3"})]
)
def test_a_purchase_whose_price_no_longer_holds_is_not_approved(fh, lupe, route, body):
    asked = lupe.post(f"{lupe.route}/experience", levels={"Combate": 3})
    fh.master.post(f"{lupe.route}/{route}", **body)
    before = state(lupe)
    assert fh.master.refused(approve(asked)) == (422, "bad_input")
    assert state(lupe) == before


def test_an_edit_cannot_strip_the_price_from_a_purchase(fh, lupe):
    asked = lupe.post(f"{lupe.route}/experience", levels={"Combate": 3})
    sheet = "Nombre: Lupe\nCombate 3, Sigilo {}\nNotas: hola"
    assert lupe.refused(f"{lupe.route}/sheet", sheet=sheet.format(2)) == (422, "bad_input")
    assert lupe.post(f"{lupe.route}/sheet", sheet=sheet.format(1))["request"] == asked["request"]


def test_the_page_offers_what_is_within_reach_and_a_master_buys_at_once(fh, lupe):
    assert "Spend 70 PX" in lupe.page(lupe.route)
    assert "Combate 3 · 30 PX" in lupe.page(f"{lupe.route}/experience")
    for _stale in range(2):
        fh.master.browser.post(f"{lupe.route}/experience", {"levels": ["3 Combate"], "other": "Cómics"})
    assert state(lupe) == ({"Combate": 3, "Sigilo": 1, "Cómics": 1}, 1, 35)
