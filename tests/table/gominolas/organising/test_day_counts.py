"""Counting the bags together, confirming the closing, and reopening the day."""

import io

import pytest

from potra.table.archive.importing import import_game
from potra.table.audit import verify
from potra.table.models import Entry, Game
from tests.support.people import join
from tests.table.gominolas.organising.test_days import award, close, figures
from tests.web.test_plain_forms import Visitor

SAVE, REVIEW, CLOSE = "Guardar", "Revisar y cerrar", "Cerrar la jornada y llenar"


@pytest.fixture(autouse=True)
def _adds_up_afterwards(db):
    yield
    assert [each.message for game in Game.objects.all() for each in verify(game).differences] == []


def counting(live, person=None):
    return Visitor(person or live.master).open(f"{live.path}/days/close")


def box(live, kind, name):
    return f"{kind}-{live.ids[name]}"


def typed(live, page, kind, name):
    return page.page.select_one(f"[name={box(live, kind, name)}]")["value"]


def save(live, name, **count):
    return live.master.post(f"{live.path}/days/counts", day=1, bags=[{"character": live.ids[name], **count}])


def reopen(live, day=1):
    return live.master.post(f"{live.path}/days/{day}/reopen")


def test_saved_counts_and_terms_survive_a_reload_and_close_nothing(live):
    counting(live).press(SAVE, **{box(live, "left", "Begoña"): "3"}, ratio="1,5", base="2", heal="on")
    page = counting(live)
    assert (typed(live, page, "left", "Begoña"), page.page.select_one("#ratio")["value"]) == ("3", "1,5")
    assert page.page.select_one("[name=heal]").has_attr("checked")
    assert (live.master.get(f"{live.path}/days")["today"], live.balances("Begoña")["sweets"]) == (1, 12)
    assert figures(close(live), "left", "bag")["Begoña"] == (3, 2)


def test_two_masters_share_the_counting(live):
    first, second = counting(live), counting(live, join(live, "master", "Marta"))
    first.press(SAVE, **{box(live, "left", "Begoña"): "3"}, base="4")
    second.press(REVIEW, **{box(live, "left", "Íñigo"): "1", box(live, "pequis", "Begoña"): "2"}).press(CLOSE)
    (day,) = live.master.get(f"{live.path}/days")["days"]
    assert figures(day, "left", "bag") == {"Begoña": (3, 6), "Íñigo": (1, 4)}


def test_a_clash_shows_both_numbers_and_saves_the_other_boxes(live):
    first, second = counting(live), counting(live)
    first.press(SAVE, **{box(live, "left", "Begoña"): "3"})
    second.press(REVIEW, 409, **{box(live, "left", "Begoña"): "4", box(live, "left", "Íñigo"): "1"})
    assert "ha guardado 3 aquí, así que tu 4" in second.text
    assert [typed(live, counting(live), "left", name) for name in ("Begoña", "Íñigo")] == ["3", "1"]
    second.press(REVIEW, 409).press(SAVE)
    assert typed(live, counting(live), "left", "Begoña") == "4"


def test_a_mistyped_box_comes_back_and_the_rest_are_saved(live):
    page = counting(live).press(
        REVIEW, 422, **{box(live, "left", "Begoña"): "tres", box(live, "pequis", "Begoña"): "9"}
    )
    assert (typed(live, page, "left", "Begoña"), typed(live, counting(live), "pequis", "Begoña")) == ("tres", "9")


def test_figures_that_would_overfill_a_bag_are_not_saved(live):
    page = counting(live).press(SAVE, 422, **{box(live, "pequis", "Begoña"): "900000"}, ratio="2")
    assert (typed(live, page, "pequis", "Begoña"), typed(live, counting(live), "pequis", "Begoña")) == ("900000", "")


def test_the_api_checks_what_was_last_read_and_null_empties_a_box(live):
    save(live, "Begoña", left=3, pequis=2)
    route, who = f"{live.path}/days/counts", live.ids["Begoña"]
    for stale in ({"was": {"left": None}}, {"shown": 15}):
        assert live.master.refused(route, day=1, bags=[{"character": who, "left": 4, **stale}]) == (
            409,
            "edit_conflict",
        )
    assert live.master.refused(route, day=1, bags=[{"character": who, "left": -1}]) == (422, "bad_input")
    assert live.master.refused(route, day=1, base=-1) == (422, "bad_input")
    assert save(live, "Begoña", left=None, was={"left": 3})["bags"][0]["saved"] == {
        "left": None,
        "pequis": 2,
        "bag": None,
    }


def test_what_is_eaten_or_awarded_after_a_count_is_added_to_it(live):
    before = live.act("Begoña", eat=1)
    save(live, "Begoña", left=10, pequis=5)
    live.act("Begoña", eat=3)
    award(live, "Begoña", 2, "Pequis")
    live.master.post(f"/entries/{before['id']}/cancel")
    assert "Gominolas al acabar: 7 · Pequis: 7" in counting(live).text
    assert figures(close(live), "left", "pequis")["Begoña"] == (7, 7)


def test_a_later_recount_replaces_a_saved_count(live):
    save(live, "Begoña", left=10)
    live.act("Begoña", left=6, eat=2)
    assert figures(close(live), "left", "counted")["Begoña"] == (4, True)


def test_a_count_typed_on_a_page_older_than_an_action_is_questioned(live):
    page = counting(live)
    live.act("Begoña", eat=3)
    assert "ha cambiado a 9" in page.press(SAVE, 409, **{box(live, "left", "Begoña"): "10"}).text
    assert typed(live, page.press(SAVE), "left", "Begoña") == "10"


def test_closing_asks_first_and_again_if_the_figures_have_changed(live):
    page = counting(live).press(REVIEW, **{box(live, "left", "Begoña"): "3"})
    assert "Sin contar: Íñigo" in page.text
    save(live, "Íñigo", left=2)
    assert "Sin contar" not in page.press(CLOSE, 409).text
    assert not Entry.objects.filter(kind="day_closed").exists()
    stale = counting(live)
    assert '<rect class="ate" height="1" width="9"' in str(page.press(CLOSE).page)
    stale.press(REVIEW, 409)


def test_a_double_tap_on_the_confirmation_closes_one_day(live, filled):
    route = f"{live.path}/days/confirm"
    sent = filled(live.master.page(route), "version")
    assert [live.master.browser.post(route, sent).status_code for _tap in range(2)] == [303, 303]
    assert live.master.browser.post(route, sent | {"key": "another master"}).status_code == 409
    assert live.master.get(f"{live.path}/days")["today"] == 2


def test_a_large_cast_is_counted_in_one_form(empty):
    empty.load("Personaje;FUE;Gominolas\n" + "\n".join(f"Invitado {n};1;10" for n in range(400)))
    page = counting(empty).press(REVIEW, **{box(empty, "left", "Invitado 399"): "3"}, base="2")
    assert "800 gominolas" in page.text
    assert '<rect class="ate" height="1" width="7"' in str(page.press(CLOSE).page)


def test_reopening_puts_back_every_balance_and_count_and_adds_to_the_record(live):
    live.act("Begoña", eat=2)
    live.master.post(f"/characters/{live.ids['Íñigo']}/luck")
    live.master.post(f"/characters/{live.ids['Íñigo']}/recounts", resource="hit_points", amount=4)

    def standing():
        return [live.balances(name) for name in live.ids], live.master.call("GET", f"{live.path}/roster").content

    before = standing()
    first = close(live, counts={"Begoña": {"left": 4, "pequis": 7}, "Íñigo": {"bag": 20}}, ratio=1.5, heal=True)
    recorded = set(Entry.objects.values_list("id", flat=True))
    page = Visitor(live.master).open(f"{live.path}/days/1").follow("Reabrir").press("Reabrir")
    assert standing() == before
    assert recorded < set(Entry.objects.values_list("id", flat=True))
    assert live.master.get(f"{live.path}/days") == {"today": 1, "days": [], "reopenable": None}
    assert (typed(live, page, "left", "Begoña"), typed(live, page, "bag", "Íñigo")) == ("4", "20")
    assert "Put back on reopening day 1" in live.master.page(f"/characters/{live.ids['Begoña']}")
    assert close(live)["bags"] == first["bags"]


def test_an_action_of_a_reopened_day_is_refunded_again(live):
    action = live.act("Begoña", eat=2)["id"]
    live.master.post(f"/actions/{action}/verdict", difficulty=1)
    close(live, base=6)
    reopen(live)
    live.master.post(f"/entries/{action}/annul", reason="A slip")
    assert live.balances("Begoña")["sweets"] == 12


@pytest.mark.parametrize("then", [lambda live: live.act("Begoña"), lambda live: award(live, "Íñigo", 1)])
def test_a_day_stays_closed_once_someone_has_acted(live, then):
    close(live, base=6)
    then(live)
    assert live.master.refused(f"{live.path}/days/1/reopen") == (409, "next_day_begun")
    assert "Reopen" not in live.master.page(f"{live.path}/days/1")


def test_only_a_master_reopens_and_only_the_last_day_and_once(live):
    close(live)
    close(live, 2)
    assert live.seat("Begoña").refused(f"{live.path}/days/2/reopen") == (403, "forbidden")
    assert live.master.refused(f"{live.path}/days/1/reopen") == (422, "bad_input")
    assert reopen(live, 2) == {"day": 2}
    assert live.master.refused(f"{live.path}/days/2/reopen") == (409, "already_resolved")


def test_an_archive_keeps_a_reopened_day_and_its_counts(live):
    close(live, counts={"Begoña": {"left": 4, "pequis": 7}}, ratio=1.5)
    reopen(live)
    archive = live.master.call("GET", f"{live.path}/archive").getvalue()
    copy = import_game(live.master.caller, io.BytesIO(archive)).value
    day = live.master.post(f"/games/{copy.id}/days", day=1)
    assert figures(day, "left", "bag")["Begoña"] == (4, 10)
    assert live.master.post(f"/games/{copy.id}/days/1/reopen") == {"day": 1}
