import pytest
from bs4 import BeautifulSoup


@pytest.fixture
def route(fh):
    """A fight between Chispas (Reflejos 3), then the guard and Bigotes (2 each)."""
    fh.master.post(f"/scenes/{fh.scene}/rounds", characters=[fh.npc, fh.foe, fh.hero])
    return f"/scenes/{fh.scene}/rounds"


def turn(answer):
    return answer["fight"]["round"], answer["fight"]["acting"]["name"]


def test_the_order_is_by_reflejos_and_players_see_only_their_own_number(fh, route):
    order = fh.rival.get(route)["fight"]["order"]
    assert [(each["character"]["id"], each["reflejos"]) for each in order] == [
        (fh.hero, None),
        (fh.npc, None),
        (fh.foe, 2),
    ]
    assert "Chispas Muñoz to act" in fh.rival.page(f"/scenes/{fh.scene}")
    assert fh.rival.browser.get(route).status_code == 403


def test_the_turn_goes_round_and_only_its_player_or_the_master_ends_it(fh, route):
    assert fh.rival.refused(f"{route}/next") == (403, "forbidden")
    turns = [turn(person.post(f"{route}/next")) for person in (fh.player, fh.master, fh.rival)]
    assert turns == [(1, "Guardia"), (1, "Bigotes"), (2, "Chispas Muñoz")]
    assert fh.master.post(f"{route}/end") == {"fight": None}
    assert [(each["round"], each["over"]) for each in fh.entries(fh.player)] == [(1, False), (2, False), (2, True)]


def test_two_people_ending_one_turn_do_not_skip_the_next(fh, route):
    ending = {"character": fh.hero, "round": 1}
    statuses = [person.browser.post(f"{route}/next", ending).status_code for person in (fh.player, fh.master)]
    assert (statuses, turn(fh.master.get(route))) == ([303, 409], (1, "Guardia"))


def test_the_master_overrules_the_order_and_a_fighter_who_leaves_passes_the_turn(fh, route):
    assert turn(fh.master.post(f"{route}/order", characters=[fh.foe, fh.hero, fh.npc])) == (1, "Chispas Muñoz")
    assert turn(fh.master.post(f"{route}/order", characters=[fh.foe, fh.npc])) == (1, "Guardia")
    assert turn(fh.master.post(f"{route}/order", characters=[fh.foe, fh.hero])) == (2, "Bigotes")
    assert fh.master.refused(f"{route}/order", characters=[fh.foe, fh.hero], acting=fh.npc) == (422, "bad_input")
    assert fh.player.refused(f"{route}/order", characters=[fh.hero, fh.foe]) == (403, "forbidden")


def test_the_masters_page_moves_a_fighter_up(fh, route):
    form = BeautifulSoup(fh.master.page(route), "html.parser").find_all("button", string="Move up")[-1].parent
    fh.master.browser.post(form["action"], {each["name"]: each["value"] for each in form("input")})
    assert [each["character"]["id"] for each in fh.master.get(route)["fight"]["order"]] == [fh.hero, fh.foe, fh.npc]


@pytest.mark.parametrize(
    ("suggestion", "trait", "filled"),
    [
        ("long", "Combate", {"exact": "8", "hide_difficulty": "on"}),
        ("beyond", "Disparo", {"difficulty": "18"}),
        ("innate", "Músculos", {"divide": "2"}),
    ],
)
def test_a_house_suggestion_only_fills_in_the_form(fh, suggestion, trait, filled):
    sent = {"suggest": suggestion, "target": fh.npc, "innate": "Músculos", "difficulty": 12, "character": fh.hero}
    page = BeautifulSoup(fh.master.browser.post(f"/scenes/{fh.scene}/check", sent).content, "html.parser")
    fields = {each["name"]: each.get("value", "on") for each in page.select("input[type=text], input[checked]")}
    assert page.select_one("[name=trait] [selected]")["value"] == trait
    assert filled.items() <= fields.items()
    assert "House suggestion" in page.select_one("[role=status].note").text
    assert fh.entries(fh.master) == []


def test_suggestions_come_from_a_sheet_so_rivals_cannot_read_them(fh):
    route = f"/characters/{fh.hero}/suggestions"
    found = fh.master.get(route)
    assert (found["melee"], found["starting_pool"]) == ({"short": 9, "long": 12, "huge": 15}, 6)
    assert fh.rival.call("GET", route).status_code == 403
