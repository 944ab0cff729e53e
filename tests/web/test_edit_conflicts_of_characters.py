"""A form that was opened earlier saves only what its sender changed, and a real clash shows both versions."""

import pytest
from bs4 import BeautifulSoup

from tests.support import cast
from tests.support.people import join, seat_of
from tests.support.tables import refusal

STEALTHIER = cast.CHISPAS.replace("Sigilo 2", "Sigilo 3")
WAYS = ["edit", "edit/text"]


class OpenForm:
    """A form as a browser holds it, from when it is opened until it has been saved."""

    def __init__(self, person, route):
        self.person, self.route = person, route
        self._read(person.page(route))

    def _read(self, page):
        form = BeautifulSoup(page, "html.parser").select_one(f"form[action='{self.route}']")
        typed = form.select("input[name]:not([type=checkbox], [type=radio])")
        self.values = {each["name"]: each.get("value", "") for each in typed}
        self.values |= {each["name"]: each.get_text().removeprefix("\n") for each in form.select("textarea")}
        for each in form.select("input[checked]"):
            self.values.setdefault(each["name"], []).append(each.get("value", "on"))
        self.clashes = [
            [each.get_text() for each in one.select(".kicker, .version")] for one in form.select(".clashes .note")
        ]

    def send(self, **changed):
        answer = self.person.browser.post(self.route, self.values | changed)
        if answer.status_code != 303:
            self._read(answer.content.decode())
        return answer.status_code

    def set_level(self, trait, level):
        """Change a skill, in the fields or in the text."""
        if "text" in self.values:
            lines = self.values["text"].split("\n")
            self.values["text"] = "\n".join(f"{trait} {level}" if each.startswith(trait) else each for each in lines)
        else:
            name = next(key for key, value in self.values.items() if value == trait)
            self.values[name.replace("-name", "-level")] = str(level)

    def add_note(self, note):
        field = "text" if "text" in self.values else "notes"
        self.values[field] += f"\nNotas:\n{note}" if field == "text" else f"\n{note}"


def sheet_form(table, person, way):
    return OpenForm(person, f"/characters/{table.hero}/{way}")


def hero(table):
    return table.master.get(f"/characters/{table.hero}")


def ask(table, sheet):
    return table.player.post(f"/characters/{table.hero}/sheet", sheet=sheet)["request"]


def pending(table):
    return [each["id"] for each in table.master.get(f"/games/{table.game}")["pending"]]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("system", "newer", "raised", "other"),
    [("fh", STEALTHIER, "Sigilo", "Rayos"), ("gm", cast.BEGONA.replace("Labia 2", "Labia 3"), "Labia", "Pelea")],
)
def test_a_masters_old_form_keeps_an_approved_level_and_the_players_notes(request, way, system, newer, raised, other):
    table = request.getfixturevalue(system)
    form = sheet_form(table, table.master, way)
    asked = ask(table, newer + "Edad: 31\nNotas:\nLleva linterna")
    table.master.post(f"/sheet-requests/{asked}/approve")
    form.set_level(other, 4)
    assert form.send() == 303
    saved = hero(table)
    assert (saved["traits"][raised], saved["traits"][other]) == (3, 4)
    assert "Lleva linterna" in saved["sheet"]
    assert "Edad: 31" in saved["sheet"]


@pytest.mark.parametrize("way", WAYS)
def test_a_players_old_form_asks_for_nothing_that_they_did_not_change(fh, way):
    form = sheet_form(fh, fh.player, way)
    fh.master.post(f"/characters/{fh.hero}/sheet", sheet=STEALTHIER + "Habilidades: Nadar 1")
    form.add_note("Lleva linterna")
    assert form.send() == 303
    assert (pending(fh), hero(fh)["traits"]["Sigilo"], hero(fh)["traits"]["Nadar"]) == ([], 3, 1)
    assert "Lleva linterna" in hero(fh)["sheet"]


@pytest.mark.parametrize("way", WAYS)
def test_an_old_form_does_not_ask_again_for_what_was_turned_down(fh, way):
    asked = ask(fh, STEALTHIER)
    form = sheet_form(fh, fh.player, way)
    fh.master.post(f"/sheet-requests/{asked}/turn-down")
    form.add_note("Lleva linterna")
    assert (form.send(), pending(fh)) == (303, [])


@pytest.mark.parametrize("way", WAYS)
def test_an_old_form_does_not_take_back_a_request_from_another_device(fh, way):
    form = sheet_form(fh, fh.player, way)
    asked = ask(fh, STEALTHIER)
    form.add_note("Lleva linterna")
    assert (form.send(), pending(fh)) == (303, [asked])


def test_a_characteristic_added_meanwhile_is_no_clash_with_the_zero_that_the_form_showed(gm):
    gm.master.post(f"/characters/{gm.hero}/sheet", sheet="Nombre: Begoña\nFUE 1\nEdad: 30")
    form = sheet_form(gm, gm.master, "edit")
    gm.master.post(f"/characters/{gm.hero}/sheet", sheet="Nombre: Begoña\nFUE 1, SUE 2")
    assert form.send(FUE="2") == 303
    assert hero(gm)["traits"] == {"FUE": 2, "SUE": 2}
    assert "Edad" not in hero(gm)["sheet"]


@pytest.mark.parametrize("way", WAYS)
def test_a_clash_on_a_sheet_shows_both_and_saving_again_keeps_the_form(fh, way):
    form = sheet_form(fh, fh.master, way)
    newer = STEALTHIER.replace("Combate 2", "Combate 1") + "Notas:\nLleva linterna"
    fh.master.post(f"/characters/{fh.hero}/sheet", sheet=newer)
    before = hero(fh)
    form.set_level("Sigilo", 4)
    form.add_note("Teme a las palomas")
    assert form.send() == 409
    assert form.clashes == [["Sigilo", "3", "4"], ["Notes", "Lleva linterna", "Teme a las palomas"]]
    assert hero(fh) == before
    assert form.send() == 303
    assert (hero(fh)["traits"]["Sigilo"], hero(fh)["traits"]["Combate"]) == (4, 1)


def test_an_old_form_does_not_give_away_a_character_that_has_been_made_secret(fh):
    form = OpenForm(fh.master, f"/characters/{fh.npc}/edit")
    fh.master.post(f"/characters/{fh.npc}/sheet", sheet=cast.GUARDIA, hidden=True)
    assert form.send(name="Sargento") == 303
    assert refusal(fh.player.call("GET", f"/characters/{fh.npc}")) == (404, "not_found")
    assert OpenForm(fh.master, f"/characters/{fh.npc}/edit").send(role="npc") == 303
    assert fh.player.get(f"/characters/{fh.npc}")["name"] == "Sargento"


def test_a_first_sheet_keeps_its_potra_through_the_form(fh):
    nuria = join(fh, "player", "Nuria")
    route = f"/characters/{seat_of(fh, nuria)['characters'][0]['id']}"
    nuria.post(f"{route}/sheet", sheet=cast.GUARDIA)
    form = OpenForm(fh.master, f"{route}/edit")
    assert form.send(name="Sargento") == 303
    assert [nuria.get(route)[each] for each in ("name", "balance", "blank")] == ["Sargento", 3, False]


@pytest.mark.parametrize("opened", ['{"traits/0/x": 3}', '{"facts/0/x": []}', '{"name": 1, "role": []}', "[1]", "{"])
def test_a_damaged_record_of_the_opened_sheet_breaks_nothing(fh, opened):
    before = hero(fh)
    assert sheet_form(fh, fh.master, "edit").send(opened=opened) in (303, 409, 422)
    assert hero(fh) == before


def test_approving_from_an_old_page_does_not_put_back_a_newer_level(fh):
    asked, seen = ask(fh, STEALTHIER), hero(fh)["sheet_version"]
    fh.master.post(f"/characters/{fh.hero}/sheet", sheet=cast.CHISPAS.replace("Sigilo 2", "Sigilo 5"))
    route = f"/sheet-requests/{asked}/approve"
    assert fh.master.browser.post(route, {"version": seen}).status_code == 409
    page = BeautifulSoup(fh.master.page(f"/characters/{fh.hero}"), "html.parser")
    assert [each.get_text() for each in page.select("#proposal .note li")] == ["Sigilo: from 2 to 5"]
    fh.master.browser.post(route, {"version": page.select_one("#proposal [name=version]")["value"]})
    assert hero(fh)["traits"]["Sigilo"] == 3


def test_approving_from_an_old_page_is_no_clash_with_another_change(fh):
    asked, seen = ask(fh, STEALTHIER), hero(fh)["sheet_version"]
    fh.master.post(f"/characters/{fh.hero}/sheet", sheet=cast.CHISPAS.replace("Combate 2", "Combate 1"))
    fh.master.post(f"/sheet-requests/{asked}/approve", version=seen)
    assert (hero(fh)["traits"]["Sigilo"], hero(fh)["traits"]["Combate"]) == (3, 1)


@pytest.mark.parametrize(
    ("route", "version", "first", "second"),
    [
        ("sheet", "sheet_version", {"sheet": STEALTHIER}, {"sheet": cast.CHISPAS}),
        ("description", "description_version", {"master_notes": "Miente"}, {"master_notes": "Huye"}),
    ],
)
def test_the_api_refuses_a_version_that_is_out_of_date(fh, route, version, first, second):
    route, seen = f"/characters/{fh.hero}/{route}", hero(fh)[version]
    for _ in range(2):
        fh.master.post(route, "k", version=seen, **first)
    assert fh.master.refused(route, version=seen, **second) == (409, "edit_conflict")
    fh.master.post(route, version=hero(fh)[version], **second)


def test_no_version_betrays_a_change_that_the_caller_may_not_see(fh):
    route = f"/characters/{fh.hero}"
    before = fh.rival.get(route)
    fh.master.post(f"{route}/description", master_notes="Miente")
    fh.master.post(f"{route}/sheet", sheet=STEALTHIER)
    assert fh.rival.get(route) == before


@pytest.mark.parametrize(("page", "part"), [("notes", "master_notes"), ("description", "description")])
def test_a_text_of_a_character_is_not_overwritten_unseen(fh, page, part):
    untouched, form = (OpenForm(fh.master, f"/characters/{fh.hero}/{page}") for _ in range(2))
    join(fh, "master", "Carla").post(f"/characters/{fh.hero}/description", **{part: "Miente"})
    assert (untouched.send(), form.send(**{part: "Huye"}), hero(fh)[part]) == (303, 409, "Miente")
    assert (form.clashes[0][1:], form.values[part]) == (["Miente", "Huye"], "Huye")
    assert (form.send(**{part: "Miente y huye"}), hero(fh)[part]) == (303, "Miente y huye")


def test_retitling_a_scene_does_not_open_what_has_been_limited_and_closed(fh):
    route = f"/scenes/{fh.scene}"
    form = OpenForm(fh.master, f"{route}/settings")
    fh.master.post(f"{route}/edit", cast=[fh.hero], closed=True)
    assert form.send(title="El sótano") == 303
    saved = fh.master.get(route)
    assert (saved["title"], saved["closed"], [each["id"] for each in saved["cast"]]) == ("El sótano", True, [fh.hero])


def test_two_masters_can_each_change_a_scenes_cast_unless_one_opens_it(fh):
    route = f"/scenes/{fh.scene}"
    fh.master.post(f"{route}/edit", cast=[fh.hero])
    adding, opening = (OpenForm(fh.master, f"{route}/settings") for _ in range(2))
    fh.master.post(f"{route}/edit", cast=[])
    assert adding.send(cast=[fh.hero, fh.foe]) == 303
    assert [each["id"] for each in fh.master.get(route)["cast"]] == [fh.foe]
    assert (opening.send(reach="all"), opening.clashes) == (409, [["Who is in it", "Bigotes", "Everyone"]])
    assert (opening.send(), fh.master.get(route)["cast"]) == (303, None)


def test_a_games_new_name_is_not_overwritten_unseen(fh):
    first, untouched, second = (OpenForm(fh.master, f"/games/{fh.game}/rename") for _ in range(3))
    assert [first.send(name="Barnacity"), untouched.send(), second.send(name="Otra")] == [303, 303, 409]
    assert (fh.master.get(f"/games/{fh.game}")["name"], second.clashes[0][1:]) == ("Barnacity", ["Barnacity", "Otra"])


def test_an_obstacles_old_form_keeps_what_changed_meanwhile(gm):
    route = f"/obstacles/{gm.master.post(f'/games/{gm.game}/obstacles', name='Puerta', difficulty=5)['id']}"
    form, clashing = (OpenForm(gm.master, f"{route}/edit") for _ in range(2))
    gm.master.post(route, difficulty=7, withdrawn=True)
    assert (form.send(description="De roble"), clashing.send(difficulty="6")) == (303, 409)
    assert [gm.master.get(route)[each] for each in ("description", "difficulty", "withdrawn")] == ["De roble", 7, True]


def test_a_standing_order_changed_on_another_device_is_kept(fh):
    first, second = (OpenForm(fh.player, f"/characters/{fh.hero}/standing-order") for _ in range(2))
    assert (first.send(luck="2"), second.send(keep="1")) == (303, 303)
    saved = OpenForm(fh.player, first.route).values
    assert (saved["luck"], saved["keep"]) == ("2", "1")
