import pytest
from bs4 import BeautifulSoup

from tests.support import cast
from tests.support.tables import refusal

STEALTHIER = cast.CHISPAS.replace("Sigilo 2", "Sigilo 3")


def send(table, person, sheet):
    return person.post(f"/characters/{table.hero}/sheet", sheet=sheet)["request"]


def traits(table):
    return table.master.get(f"/characters/{table.hero}")["traits"]


def pending(table, person):
    return [each["id"] for each in person.get(f"/games/{table.game}")["pending"]]


def log(table):
    page = BeautifulSoup(table.player.page(f"/characters/{table.hero}/changes"), "html.parser")
    return [each.get_text() for each in page.select(".amendments li")]


def resend(person, route, **changed):
    """Send the sheet's form as it was drawn, but for the `changed` fields."""
    form = BeautifulSoup(person.page(route), "html.parser").select_one(f"form[action='{route}']")
    values = {each["name"]: each.get("value", "") for each in form.select("input:not([type=checkbox], [type=radio])")}
    values |= {each["name"]: each.get("value", "on") for each in form.select("input[checked]")}
    values |= {each["name"]: each.get_text() for each in form.select("textarea")}
    assert person.browser.post(route, values | changed).status_code == 303


def test_a_masters_change_is_made_at_once_and_logged_in_words(fh):
    sheet = STEALTHIER.replace("Muñoz", "Ruiz").replace("Rayos 1", "Volar 2").replace("Potra 6", "Potra 50")
    assert send(fh, fh.master, sheet + "Notas:\nLleva linterna") is None
    assert fh.balance(fh.hero) == 6
    assert log(fh) == [
        "Name: Chispas Muñoz → Chispas Ruiz",
        "Sigilo: from 2 to 3",
        "Removes Rayos 1",
        "Adds Volar 2",
        "The notes have changed",
    ]
    assert refusal(fh.rival.call("GET", f"/characters/{fh.hero}/changes")) == (403, "forbidden")


def test_a_players_level_waits_for_the_master_and_their_notes_do_not(fh):
    asked = send(fh, fh.player, STEALTHIER + "Notas:\nLleva linterna")
    assert traits(fh)["Sigilo"] == 2
    assert "linterna" in fh.master.get(f"/characters/{fh.hero}")["sheet"]
    assert (pending(fh, fh.master), pending(fh, fh.rival)) == ([asked], [])
    assert "Sigilo: from 2 to 3" in fh.master.page(f"/characters/{fh.hero}")
    assert "Sigilo" not in fh.rival.page(f"/characters/{fh.hero}")
    assert refusal(fh.rival.call("GET", f"/characters/{fh.hero}/sheet-request")) == (404, "not_found")
    assert fh.player.refused(f"/sheet-requests/{asked}/approve") == (403, "forbidden")

    fh.master.browser.post(f"/sheet-requests/{asked}/approve")
    assert traits(fh)["Sigilo"] == 3
    assert fh.master.refused(f"/sheet-requests/{asked}/approve") == (409, "already_resolved")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("FUE 1*", "FUE 1", "FUE: from 1* to 1"),
        ("Garfio +1", "Garfio +2", "Garfio: from +1 to +2"),
        ("+1/x2", "+1/x3", "Sartén: from +1/×2 to +1/×3"),
        ("+1/x2", "+1/x2, Hacha +2/x4", "Adds Hacha +2/×4"),
    ],
)
def test_whatever_alters_an_action_waits(gm, old, new, words):
    before = gm.master.get(f"/characters/{gm.hero}")["sheet"]
    asked = send(gm, gm.player, cast.BEGONA.replace(old, new))
    assert gm.master.get(f"/characters/{gm.hero}")["sheet"] == before
    proposed = gm.master.get(f"/characters/{gm.hero}/sheet-request")["sheet"]
    gm.master.post(f"/sheet-requests/{asked}/approve")
    assert gm.master.get(f"/characters/{gm.hero}")["sheet"] == proposed != before
    assert log(gm) == [words]


def test_approving_keeps_what_the_master_changed_meanwhile(fh):
    asked = send(fh, fh.player, STEALTHIER)
    send(fh, fh.master, cast.CHISPAS.replace("Combate 2", "Combate 1"))
    fh.master.post(f"/sheet-requests/{asked}/approve")
    assert (traits(fh)["Sigilo"], traits(fh)["Combate"]) == (3, 1)


def test_a_second_edit_builds_on_the_first_and_replaces_its_request(fh):
    first = send(fh, fh.player, STEALTHIER)
    resend(fh.player, f"/characters/{fh.hero}/edit", **{"attribute-0": "5"})
    assert fh.master.refused(f"/sheet-requests/{first}/approve") == (409, "already_resolved")
    (second,) = pending(fh, fh.master)
    fh.master.post(f"/sheet-requests/{second}/approve")
    assert (traits(fh)["Sigilo"], traits(fh)["Combate"]) == (3, 5)


def test_a_request_can_be_turned_down_or_taken_back(fh):
    fh.master.browser.post(f"/sheet-requests/{send(fh, fh.player, STEALTHIER)}/turn-down", {"reason": "Aún no"})
    assert "Aún no" in fh.player.page(f"/characters/{fh.hero}")
    asked = send(fh, fh.player, STEALTHIER)
    assert fh.rival.refused(f"/sheet-requests/{asked}/turn-down") == (404, "not_found")
    assert fh.player.post(f"/sheet-requests/{asked}/turn-down")["status"] == "declined"
    assert (traits(fh)["Sigilo"], pending(fh, fh.master)) == (2, [])


def test_a_player_edits_no_other_sheet_and_hides_nobody(fh):
    assert fh.rival.refused(f"/characters/{fh.hero}/sheet", sheet=STEALTHIER) == (403, "forbidden")
    assert fh.rival.browser.get(f"/characters/{fh.hero}/edit").status_code == 403
    assert fh.player.refused(f"/characters/{fh.hero}/sheet", sheet=STEALTHIER, hidden=True) == (403, "forbidden")


@pytest.mark.parametrize("system", ["fh", "gm"])
@pytest.mark.parametrize("way", ["edit", "edit/text"])
def test_saving_a_form_untouched_changes_nothing(request, system, way):
    table = request.getfixturevalue(system)
    sheet = "Nombre: Lupe\nJugador: Pablo\nEdad: 30\nSigilo 2\nNotas:\nTeme a: las palomas\n"
    send(table, table.master, sheet + ("Potra 4/6" if system == "fh" else ""))
    before = log(table)
    resend(table.player, f"/characters/{table.hero}/{way}")
    assert (log(table), pending(table, table.master)) == (before, [])
