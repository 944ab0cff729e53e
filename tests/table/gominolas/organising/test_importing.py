import base64
from dataclasses import replace
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from potra.formats.roster import read_roster
from potra.table.gominolas import vitals
from potra.table.models import Character, Entry
from tests.table.gominolas.organising.conftest import ROSTER

EXAMPLE = Path(__file__).parents[4] / "examples" / "reparto.csv"


def everything_stored():
    return repr([list(model.objects.values()) for model in apps.get_app_config("table").get_models()])


def upload(live, content, name="reparto.csv"):
    return live.master.browser.post(f"{live.path}/roster", {"file": SimpleUploadedFile(name, content)})


def test_nothing_is_saved_until_the_preview_is_confirmed_and_skipped_columns_never_are(empty, filled):
    preview = upload(empty, ROSTER.encode("cp1252"))
    assert "Teléfono, Alergias" in preview.text
    assert "17 sweets" in preview.text
    assert "no-store" in preview["Cache-Control"]
    assert empty.ids == {}
    for _tap in range(2):
        saved = empty.master.browser.post(f"{empty.path}/roster", filled(preview.text, "grid") | {"save": "1"})
        assert saved.status_code == 303
    assert empty.balances("Íñigo") == {"sweets": 5, "counter:Pequis": 5}
    assert Entry.objects.count() == 1
    stored = everything_stored()
    assert stored.count("Ana Ruiz") == 1
    assert "600111222" not in stored
    assert "cacahuetes" not in stored


def test_a_column_can_be_remapped_and_a_change_is_shown_before_it_is_saved(empty, filled):
    route, browser = f"{empty.path}/roster", empty.master.browser
    first = browser.post(route, {"cells": "Personaje\tFUE\tPremio\nBegoña\t2\t10\nÍñigo\t1\t7\n"})
    changes = {"column2": "pequis", "ratio": "1,5", "base": "2", "save": "1"}
    second = browser.post(route, filled(first.text, "grid") | changes)
    assert "Nothing is saved yet" in second.text
    assert empty.ids == {}
    browser.post(route, filled(second.text, "grid") | {"save": "1"})
    assert (empty.balances("Begoña")["sweets"], empty.balances("Íñigo")["sweets"]) == (17, 12)
    empty.load("Personaje;FUE;Pequis\nNuria;1;4")
    assert empty.balances("Nuria")["sweets"] == 8


def test_all_errors_come_at_once_and_nothing_is_half_imported(empty, filled):
    cells = "Personaje;FUE;DES\nBegoña;9;1\nÍñigo;1;1\nNuria;1;mucha\n"
    page = upload(empty, cells.encode())
    assert "Row 2, column B" in page.text
    assert "Row 4, column C" in page.text
    forced = empty.master.browser.post(f"{empty.path}/roster", filled(page.text, "grid") | {"save": "1"})
    assert forced.status_code == 422
    errors = empty.master.post(f"{empty.path}/roster/preview", cells=cells)["errors"]
    assert [(each["row"], each["column"]) for each in errors] == [(2, 1), (4, 2)]
    assert empty.master.refused(f"{empty.path}/roster", cells=cells) == (422, "bad_input")
    assert empty.ids == {}


@pytest.mark.parametrize(
    ("sent", "said"), [({}, "Choose a file"), ({"grid": "[1"}, "did not come back"), ({"cells": "\0"}, "Null")]
)
def test_a_bad_form_gets_a_message(empty, sent, said):
    answer = empty.master.browser.post(f"{empty.path}/roster", sent)
    assert answer.status_code == 422
    assert said in answer.text


def test_importing_again_updates_by_name_and_resets_no_bag_in_play(live):
    ids = live.ids
    live.act("Begoña", eat=2)
    done = live.load("Personaje;FUE;Gominolas\nBEGOÑA;4;30\ninigo;3;9\nNuria;1;3")
    assert (done["new"], done["updated"], done["bags_in_play"], done["shopping_total"]) == (1, 2, 1, 12)
    assert (live.ids["BEGOÑA"], live.ids["inigo"], len(live.ids)) == (ids["Begoña"], ids["Íñigo"], 3)
    assert live.balances("BEGOÑA")["sweets"] == 10
    assert live.balances("inigo") == {"sweets": 9, "counter:Pequis": 5}


def test_what_the_roster_has_no_column_for_stays_and_a_blank_cell_removes(empty):
    sheet = "Nombre: Begoña\nEdad: 31\nPasta: 40\nGominolas: 9\nFUE 1, DES 3, Pelea 2\nArmas\nNavaja +1/x2"
    who = empty.master.post(f"{empty.path}/characters", sheet=sheet)["id"]
    empty.load("Personaje;FUE\nBegoña;2")
    stored = Character.objects.get(pk=who).sheet
    assert [(each["name"], each["level"]) for each in stored["traits"]] == [("FUE", 2), ("DES", 3), ("Pelea", 2)]
    assert (stored["facts"], stored["weapons"][0]["name"]) == ([["Edad", "31"]], "Navaja")
    assert empty.balances("Begoña") == {"sweets": 9, "counter:Pasta": 40}
    empty.load("Personaje;FUE;Pelea\nBegoña;2;\nNuria;1;1")
    assert [each["name"] for each in Character.objects.get(pk=who).sheet["traits"]] == ["FUE", "DES"]


def test_a_first_game_can_get_its_base_from_a_second_import(empty):
    for base in (0, 10, 8):
        empty.load("Personaje;FUE\nBegoña;2", base=base)
        assert empty.balances("Begoña")["sweets"] == base


def test_a_spent_luck_sweet_stays_spent_when_the_roster_raises_luck(live):
    live.master.post(f"/obstacles/{live.obstacle()['id']}/luck", character=live.ids["Begoña"])
    live.load("Personaje;SUE\nBegoña;3")
    assert vitals.of(Character.objects.get(name="Begoña")).luck == 2


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_export_imports_again_unchanged(empty, ending):
    empty.master.post(f"{empty.path}/roster", file=base64.b64encode(EXAMPLE.read_bytes()).decode())
    exported = empty.master.browser.get(f"{empty.path}/roster.{ending}").content

    def people(source):
        found = read_roster(source).characters
        return {x.sheet.name: (replace(x.sheet, traits=()), set(x.sheet.traits), x.player, x.pequis) for x in found}

    assert people(exported) == people(EXAMPLE.read_bytes())
    again = empty.master.post(f"{empty.path}/roster", file=base64.b64encode(exported).decode())
    assert (again["new"], again["updated"], again["unchanged"]) == (0, 0, 40)


def test_the_template_imports(empty):
    template = empty.master.browser.get(f"{empty.path}/roster/template.xlsx").content
    assert "Example: the guard" in upload(empty, template, "roster.xlsx").text


def test_a_large_roster_takes_few_queries(empty):
    for level in (1, 2):
        with CaptureQueriesContext(connection) as queries:
            empty.load("Personaje;FUE;Pequis\n" + "".join(f"Figurante {n};{level};{level}\n" for n in range(500)))
        assert len(queries) < 70
    assert empty.balances("Figurante 499")["sweets"] == 2


def test_only_the_masters_of_a_gominolas_game_organise(live, fh):
    player = live.seat("Begoña")
    for page in ("roster", "roster.csv", "kit", "kit.pdf", "poster", "poster.pdf", "obstacles", "days/close"):
        assert player.browser.get(f"{live.path}/{page}").status_code == 403
        assert fh.master.browser.get(f"{live.path}/{page}").status_code == 404
        assert fh.master.browser.get(f"/games/{fh.game}/{page}").status_code == 422
    for route, body in {"roster": {"cells": ROSTER}, "roster/preview": {}, "kit": {}, "days": {"day": 1}}.items():
        assert player.refused(f"{live.path}/{route}", **body) == (403, "forbidden")
    for route in ("roster", "kit", "poster", "obstacles"):
        assert player.call("GET", f"{live.path}/{route}").status_code == 403


def test_a_players_name_is_erased_with_or_without_a_seat(live):
    live.seat("Begoña")
    seat = Character.objects.get(name="Begoña").seat
    live.master.post(f"/seats/{seat.id}/erase", confirm=seat.name)
    assert "Ana Ruiz" not in everything_stored()
    assert "Luis Gil" in everything_stored()
    live.master.post(f"/characters/{live.ids['Íñigo']}/erase-player")
    assert "Luis Gil" not in everything_stored()


def test_a_retired_character_is_not_duplicated_exported_or_given_a_bag(live):
    live.master.post(f"/characters/{live.ids['Íñigo']}/retire")
    again = live.load()
    assert (again["new"], again["shopping_total"]) == (0, 12)
    assert "Íñigo" not in live.master.browser.get(f"{live.path}/roster.csv").text
    assert live.master.refused(f"{live.path}/kit", character=live.ids["Íñigo"]) == (404, "not_found")
    assert len(live.master.post(f"{live.path}/days", day=1)["bags"]) == 1


def test_only_the_masters_see_and_search_whom_the_roster_names(live):
    player = live.seat("Begoña")
    assert "For Luis Gil" in live.master.page(live.path)
    assert "Luis Gil" not in player.page(live.path)
    assert "Íñigo" in live.master.page(f"{live.path}/characters?q=gil")
    assert "Íñigo" not in player.page(f"{live.path}/characters?q=gil")
