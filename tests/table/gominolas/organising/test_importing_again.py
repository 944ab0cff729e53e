"""A second import reads the columns as the first did, and says who is missing from the file."""

import pytest

from potra.table.models import Character, Entry
from potra.table.models.organising import Recipe

SIGN_UPS = "Nombre;Pirata;FUE;Coche;Gominolas\nAna Ruiz;Lola;1;2;10\nLuis Gil;Mauro;2;1;8\n"
MOVED = "Coche;Gominolas;PIRATA;Nombre;FUE\n2;10;Lola;Ana Ruiz;3\n1;8;Mauro;Luis Gil;2\n"
CHOICES = {0: "player", 1: "name", 3: "skip"}


def columns(choices):
    return [{"index": index, "role": role} for index, role in choices.items()]


def traits(name):
    return {each["name"]: each["level"] for each in Character.objects.get(name=name).sheet["traits"]}


@pytest.fixture
def pages(empty, filled):
    class Pages:
        def send(self, **values):
            self.last = empty.master.browser.post(f"{empty.path}/roster", values)
            return self.last

        def press(self, **changes):
            return self.send(**filled(self.last.text, "grid") | changes)

    return Pages()


@pytest.mark.parametrize("first", ["pages", "api"])
@pytest.mark.parametrize("second", ["pages", "api"])
def test_the_columns_are_remembered_by_header(empty, pages, first, second):
    if first == "api":
        empty.load(SIGN_UPS, columns=columns(CHOICES))
    else:
        pages.send(cells=SIGN_UPS)
        pages.press(**{f"column{index}": role for index, role in CHOICES.items()})
        pages.press(save="1")
    ids = empty.ids
    for _time in range(2):
        if second == "api":
            empty.load(MOVED)
        else:
            assert "as you chose in an earlier import" in pages.send(cells=MOVED).text
            assert pages.press(save="1").status_code == 303
        assert (empty.ids, sorted(ids), traits("Lola")) == (ids, ["Lola", "Mauro"], {"FUE": 3})


def test_a_choice_can_be_taken_back_and_a_preview_remembers_nothing(empty, pages):
    empty.master.post(f"{empty.path}/roster/preview", cells=SIGN_UPS, columns=columns(CHOICES))
    assert not Recipe.objects.exists()
    empty.load(SIGN_UPS, columns=columns(CHOICES))
    pages.send(cells=SIGN_UPS)
    pages.press(column3="skill")
    pages.press(save="1")
    empty.load(SIGN_UPS.replace(";1;2;10", ";1;4;10"))
    assert traits("Lola") == {"FUE": 1, "Coche": 4}


def test_another_layout_is_not_spoilt_by_what_is_remembered(empty):
    empty.load(SIGN_UPS, columns=columns(CHOICES))
    empty.load("Nombre;FUE\nLola;4")
    assert (len(empty.ids), traits("Lola")) == (2, {"FUE": 4})
    assert empty.load(SIGN_UPS)["new"] == 0


def test_a_new_choice_takes_the_job_from_a_remembered_one(empty):
    empty.load(SIGN_UPS, columns=columns(CHOICES))
    preview = empty.master.post(f"{empty.path}/roster/preview", cells=SIGN_UPS, columns=columns({0: "name"}))
    assert [each["name"] for each in preview["characters"]] == ["Ana Ruiz", "Luis Gil"]


def test_what_an_archive_brought_in_place_of_choices_is_ignored(live):
    Recipe.objects.update(columns=[1, ["fue 1", "nonsense"], [[], {}]])
    assert live.load()["unchanged"] == 2


RENAMED = "Personaje;Jugador;FUE\nBegoña la Roja;;4\nNuria;;1\n"


@pytest.mark.parametrize(
    ("row", "near"),
    [("Begoña la Roja;", True), ("Vegoña;", True), ("La Trepadora;Ana Ruiz", True), ("Nuria;Eva", False)],
)
def test_the_preview_lists_the_absent_and_offers_a_near_name(live, row, near):
    absent = live.master.post(f"{live.path}/roster/preview", cells=f"Personaje;Jugador\n{row}")["absent"]
    assert absent == [
        {"id": live.ids["Begoña"], "name": "Begoña", "near": row.partition(";")[0] if near else None},
        {"id": live.ids["Íñigo"], "name": "Íñigo", "near": None},
    ]


def test_a_ticked_rename_keeps_the_character_and_happens_once(live, pages, filled):
    begona = live.ids["Begoña"]
    live.seat("Begoña")
    page = pages.send(cells=RENAMED).text
    assert "Begoña, Íñigo" in page
    assert "rename" not in filled(page, "grid")
    ticked = filled(pages.press(rename=f"{begona} Begoña la Roja").text, "grid") | {"save": "1"}
    assert [pages.send(**ticked).status_code for _tap in range(2)] == [303, 303]
    assert (live.ids["Begoña la Roja"], len(live.ids), traits("Begoña la Roja")["FUE"]) == (begona, 3, 4)
    assert Character.objects.get(pk=begona).seat
    assert Entry.objects.filter(kind="roster").count() == 2


def test_the_api_renames_and_refuses_a_rename_that_would_merge_or_lose_someone(live):
    begona, inigo = live.ids["Begoña"], live.ids["Íñigo"]
    for cells, wrong in [
        (RENAMED, [(begona, "Otra")]),
        (RENAMED, [("nobody", "Nuria")]),
        (RENAMED, [(begona, "Nuria"), (inigo, "Nuria")]),
        (RENAMED + "Íñigo;;1", [(begona, "Íñigo")]),
        (RENAMED + "Íñigo;;1", [(inigo, "Nuria")]),
    ]:
        renames = [{"character": each, "name": name} for each, name in wrong]
        assert live.master.refused(f"{live.path}/roster", cells=cells, renames=renames) == (422, "bad_input")
    done = live.load(RENAMED, renames=[{"character": inigo, "name": "Nuria"}])
    assert (done["new"], done["updated"], live.ids["Nuria"]) == (1, 1, inigo)


def test_a_roster_that_would_hold_the_server_up_is_refused(empty, pages):
    cells = "Personaje;FUE\n" + "".join(f"Figurante {number};1\n" for number in range(2_001))
    assert empty.master.refused(f"{empty.path}/roster", cells=cells) == (413, "too_large")
    assert pages.send(cells=cells).status_code == 413
