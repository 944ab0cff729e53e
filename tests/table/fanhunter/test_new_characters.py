import pytest
from bs4 import BeautifulSoup

from potra.fanhunter.creation import Budget
from potra.table.fanhunter import ready_made
from tests.support.people import join

FITTING = "Nombre: Lupe\nCombate 2, Disparo 3, Músculos 2, Reflejos 3, Neuronas 4, Agallas 2, Carisma 2, Empatía 2\n"
FITTING += "Sigilo 4, Conducir (moto) 6, Armadura 1\nPotra 6"


@pytest.fixture
def newcomer(fh):
    person = join(fh, "player", "Nuria")
    person.character = next(each["id"] for each in person.get(f"/games/{fh.game}")["characters"] if each["yours"])
    return person


def filled(html, **typed):
    """What the page's main form would send, with that typed over it."""
    found = {}
    for each in BeautifulSoup(html, "html.parser").select("main form[novalidate] :is(input, textarea)"):
        if each.get("type") not in ("radio", "checkbox") or each.has_attr("checked"):
            found.setdefault(each["name"], []).append(each.get("value", each.text.strip()))
    return found | typed


def words(response):
    return " ".join(BeautifulSoup(response.content, "html.parser").get_text().split())


def test_the_builder_counts_the_masters_points_and_fills_in_the_potra(fh, newcomer):
    fh.master.post(f"/games/{fh.game}/budget", attribute_points=19, skill_points=3, skills=["Cómics"], pupas=12)
    route = f"/characters/{newcomer.character}/build"
    page = newcomer.page(route)
    assert "3 of 19 left" in page
    typed = filled(page, **{"attribute-7": 5, "listed-0": 3})
    assert "Attributes 0 of 19 left Skills 0 of 3 left Potra 15" in words(
        newcomer.browser.post(route, typed | {"preview": 1})
    )
    # The list changes while the page is open, and the level stays with its skill.
    fh.master.post(f"/games/{fh.game}/budget", skills=["Nadar", "Cómics"])
    assert newcomer.browser.post(route, typed | {"name": "Lupe"}).status_code in (302, 303)
    request = fh.master.get(f"/characters/{newcomer.character}/sheet-request")["request"]["id"]
    fh.master.post(f"/sheet-requests/{request}/approve")
    made = newcomer.get(f"/characters/{newcomer.character}")
    assert (made["balance"], made["counters"], list(made["traits"].items())[8:]) == (15, {"Pupas": 12}, [("Cómics", 3)])


@pytest.mark.parametrize(
    ("way", "typed"),
    [
        ("build", {"name": "Lupe", "attribute-0": 5, "attribute-1": 5, "attribute-2": 5, "attribute-3": 3}),
        ("edit/text", {"text": FITTING.replace("Combate 2", "Combate 8")}),
        ("edit", {"name": "Lupe", **{f"attribute-{index}": 3 + (index < 2) for index in range(8)}}),
    ],
)
def test_a_sheet_outside_the_budget_is_warned_of_once_and_never_refused(fh, newcomer, way, typed):
    route = f"/characters/{newcomer.character}/{way}"
    warned = newcomer.browser.post(route, filled(newcomer.page(route), **typed))
    assert "The attributes add up to 26; a new character has 20." in words(warned)
    assert not fh.master.get(f"/games/{fh.game}")["pending"]
    assert newcomer.browser.post(route, filled(warned.content)).status_code in (302, 303)
    assert "add up to 26" in fh.master.page(f"/characters/{newcomer.character}")


def test_a_program_can_check_a_sheet_before_sending_it(fh, newcomer):
    def check(sheet):
        return newcomer.post(f"/games/{fh.game}/budget/check", sheet=sheet)["warnings"]

    assert check(FITTING) == []
    fh.master.post(f"/games/{fh.game}/budget", skills=["Conducir"], skill_points=8)
    sheet = FITTING.replace("Potra 6", "Potra 0")
    assert [each[:24] for each in check(sheet)] == [
        "The skills and powers ad",
        "Not among the master's s",
        "The potra is 0; a new ch",
    ]
    assert newcomer.post(f"/characters/{newcomer.character}/sheet", sheet=sheet)["warnings"] == check(sheet)


def test_two_masters_editing_the_budget_keep_each_others_changes(fh):
    route = f"/games/{fh.game}/new-characters"
    page = fh.master.page(route)
    fh.master.post(f"/games/{fh.game}/budget", skill_points=14, skills=["Nadar"])
    assert "Saved now 14" in words(fh.master.browser.post(route, filled(page, skill_points=6)))
    fh.master.browser.post(route, filled(page, attribute_points=22))
    budget = fh.player.get(f"/games/{fh.game}/budget")
    assert (budget["attribute_points"], budget["skill_points"], budget["skills"]) == (22, 14, ["Nadar"])


def test_every_ready_made_character_fits_the_usual_budget():
    assert [Budget().warnings(each.sheet) for each in ready_made.catalogue()] == [()] * 6


def test_an_empty_seat_takes_a_ready_made_character_instead(fh, newcomer):
    for _twice in range(2):
        fh.master.post(f"/games/{fh.game}/ready-made", names=["Pelusa"])
    (free,) = newcomer.get(f"/games/{fh.game}/free-characters")["characters"]
    route = f"/games/{fh.game}/free-characters/take"
    assert "cat flap" in newcomer.page(f"/games/{fh.game}/free-characters")
    assert newcomer.refused(route, character=fh.npc) == (409, "already_resolved")
    newcomer.post(route, character=free["id"])
    own = [each for each in newcomer.get(f"/games/{fh.game}")["characters"] if each["yours"] and not each["retired"]]
    assert [(each["name"], each["balance"], each["counters"]) for each in own] == [("Pelusa", 6, {"Pupas": 20})]


def test_taking_a_free_character_can_be_repeated_after_a_lost_answer(fh, newcomer):
    fh.master.post(f"/games/{fh.game}/ready-made", names=["Pelusa"])
    (free,) = newcomer.get(f"/games/{fh.game}/free-characters")["characters"]
    first, again = (newcomer.post(f"/games/{fh.game}/free-characters/take", "k", character=free["id"]) for _ in "12")
    assert first == again
