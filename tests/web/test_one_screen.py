"""A game's tabs and front page, the party beside a scene, and the sheet as a control."""

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.guard.games import picture, upload
from tests.guard.walking import _as_drawn
from tests.support.tables import answered


def read(person, path):
    return BeautifulSoup(person.page(path), "html.parser")


def words(element):
    return " ".join(element.text.split())


def tap(table, person, character, trait):
    return read(person, f"/scenes/{table.scene}/sheets/{character}?trait={trait}").select_one("#tray form")


def send(person, form, **pressed):
    answer = person.browser.post(form["action"], _as_drawn(str(form), form["action"]) | pressed)
    assert answer.status_code in (302, 303), answer.content


def test_every_page_of_a_game_marks_its_tab_and_only_a_master_has_the_last(fh, gm):
    for table in (fh, gm):
        game = f"/games/{table.game}"
        pages = {game: game, f"/scenes/{table.scene}": game, f"/characters/{table.hero}/edit": f"{game}/characters"}
        for path, tab in (pages | {f"{game}/export": f"{game}/master"}).items():
            assert read(table.master, path).select_one(".game-tabs [aria-current]")["href"] == tab
        assert f"{game}/master" not in table.player.page(game)


def test_the_party_shows_each_viewer_only_the_numbers_and_notes_that_are_theirs(fh):
    fh.master.post(f"/scenes/{fh.scene}/notes", master_notes="La puerta es un mímico")
    fh.master.post(f"/games/{fh.game}/npcs", name="Espía", level=2, hidden=True)
    master, player = (read(each, f"/scenes/{fh.scene}").select_one("#party") for each in (fh.master, fh.player))
    members = [words(each) for each in player.select(".members li")]
    assert members == ["Chispas Muñoz Potra 6", "Bigotes unhurt", "GuardiaNPC unhurt"]
    assert all(each in words(master) for each in ("Bigotes Potra 4", "Espía", "mímico"))
    assert "mímico" not in player.text
    assert not read(fh.player, f"/scenes/{fh.scene}/sheets/{fh.foe}?trait=Sigilo").select(".traits, #tray, .gauges")


def test_a_larger_party_costs_no_more_queries_and_all_of_it_can_be_opened(fh):
    def queries():
        with CaptureQueriesContext(connection) as made:
            return read(fh.master, f"/scenes/{fh.scene}"), len(made)

    queries()
    few = queries()[1]
    for number in range(15):
        fh.master.post(f"/games/{fh.game}/npcs", name=f"Extra {number}", level=1)
    page, many = queries()
    assert many == few
    assert len(page.select("#members a[data-panel]")) == 18


def test_a_players_tap_volunteers_a_roll_unless_that_trait_has_been_asked_for(fh):
    send(fh.player, tap(fh, fh.player, fh.hero, "sigilo"), luck="1")
    fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Sigilo", difficulty=8)
    send(fh.player, tap(fh, fh.player, fh.hero, "Sigilo"), luck="2")
    assert [each["kind"] for each in fh.entries(fh.player)] == ["volunteered_roll", "check", "roll"]
    assert fh.balance(fh.hero) == 3


def test_a_trait_with_no_dice_is_asked_for_at_once_after_its_warning(fh):
    zero = fh.master.post(f"/games/{fh.game}/characters", sheet="Nombre: Torpe\nCombate 0\nSigilo 1")["id"]
    form = tap(fh, fh.master, zero, "Combate")
    assert "fails automatically" in form.text
    send(fh.master, form, difficulty="12")
    assert fh.entries(fh.master)[-1]["kind"] == "check"


@pytest.mark.parametrize(("asked", "reader", "kept_out"), [("hero", "player", "rival"), ("foe", "rival", "player")])
def test_a_tap_during_a_secret_conversation_is_secret_and_joins_nobody_to_it(fh, asked, reader, kept_out):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Psst.", recipients=[fh.hero])
    send(fh.master, tap(fh, fh.master, getattr(fh, asked), "Sigilo"), difficulty="12")
    check = fh.entries(getattr(fh, reader))[-1]
    assert (check["kind"], len(check["recipients"])) == ("check", 1)
    assert check["id"] not in [each["id"] for each in fh.entries(getattr(fh, kept_out))]


def test_nothing_can_be_tapped_in_a_closed_scene_or_for_someone_who_is_not_in_it(fh):
    fh.master.post(f"/scenes/{fh.scene}/edit", cast=[fh.hero])
    assert tap(fh, fh.master, fh.foe, "Sigilo") is None
    fh.master.post(f"/scenes/{fh.scene}/edit", closed=True)
    assert tap(fh, fh.player, fh.hero, "Sigilo") is None


def test_a_gominolas_difficulty_tapped_by_the_master_settles_the_action_that_the_player_taps(gm):
    send(gm.master, tap(gm, gm.master, gm.hero, "Labia"), tapped="5")
    link, none = (
        read(each, f"/scenes/{gm.scene}").select_one("#pending [data-panel]") for each in (gm.player, gm.rival)
    )
    assert none is None
    send(gm.player, read(gm.player, link["href"]).select_one("#tray form"), characteristic="PRE", eat="1")
    last = gm.entries(gm.player)[-1]
    assert (last["difficulty"], last["total"], last["outcome"]) == (5, 6, "success")


def test_a_game_opens_on_the_last_that_each_viewer_may_read(fh):
    other = fh.master.post(f"/games/{fh.game}/scenes", title="El sótano", cast=[fh.hero])["id"]
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Llueve.", recipients=[])
    fh.master.post(f"/scenes/{other}/posts", text="Gotea.")
    now = {who: words(read(getattr(fh, who), f"/games/{fh.game}").select_one("#now")) for who in ("player", "rival")}
    assert all(each in now["player"] for each in ("El sótano", "Gotea."))
    assert "La escena" in now["rival"]
    assert not any(each in now["rival"] for each in ("Llueve", "sótano"))


def test_a_cover_picture_is_for_the_whole_game_until_a_drawing_is_chosen(fh):
    route = f"/games/{fh.game}/cover"
    fh.master.browser.post(route, {"synopsis": "Arde *todo*.", "picture": SimpleUploadedFile("a.png", picture())})
    for _each in range(21):  # pictures that wait for a post are thinned out
        answered(upload(fh.master, f"/games/{fh.game}/pictures", picture()))
    send(fh.master, read(fh.master, route).select_one("main form"))
    page = read(fh.player, f"/games/{fh.game}")
    source = page.select_one(".cover-art")["src"]
    assert page.select_one("#synopsis em").text == "todo"
    assert [each.browser.get(source).status_code for each in (fh.player, fh.outsider)] == [200, 404]
    send(fh.master, read(fh.master, route).select_one("main form"), drawing="space")
    assert "space.svg" in read(fh.player, f"/games/{fh.game}").select_one(".cover-art")["src"]
    assert fh.master.browser.get(source).status_code == 404
    assert fh.master.refused(route, drawing="../logo") == (422, "bad_input")


@pytest.mark.parametrize(
    ("route", "part"), [("/games/{game}/cover", "synopsis"), ("/scenes/{scene}/notes", "master_notes")]
)
def test_a_synopsis_and_notes_are_not_overwritten_unseen_and_go_with_their_author(fh, route, part):
    route = route.format_map(vars(fh))
    code = fh.master.post(f"/games/{fh.game}/invites", role="master")["code"]
    fh.outsider.post(f"/invites/{code}/accept", name="Otra")
    version = fh.master.post(route, **{part: "Llueve."})["version"]
    form = read(fh.master, route).select_one("main form")
    fh.outsider.post(route, **{part: "Llueve. Truena."})
    assert fh.master.browser.post(route, _as_drawn(str(form), route) | {part: "Nieva."}).status_code == 409
    assert fh.master.refused(route, version=version, **{part: "Nieva."}) == (409, "edit_conflict")
    seat = next(each for each in fh.outsider.get(f"/games/{fh.game}/seats")["seats"] if each["yours"])
    fh.master.post(f"/seats/{seat['id']}/erase", confirm=seat["name"])
    assert fh.master.get(route)[part] == "Llueve."


def test_a_characters_page_has_its_numbers_first_its_settings_last_and_traits_that_lead_to_a_roll(fh, gm):
    for table, trait in ((fh, "Sigilo"), (gm, "Labia")):
        page = read(table.player, f"/characters/{table.hero}")
        parts = [each["id"] for each in page.select("[data-live] > [id]")]
        assert (parts[1], parts[-1]) == ("balance", "more")
        form = read(table.player, page.find("a", string=trait)["href"]).select_one("main form[id]")
        assert trait in [each["value"] for each in form.select("[type=hidden][value], [checked][value]")]


def test_one_face_stands_for_a_group_and_each_of_its_members_can_still_be_opened(fh):
    fh.master.post(f"/games/{fh.game}/groups", sheet="Nombre: Macute\nCombate 2", count=5)
    page = read(fh.master, f"/scenes/{fh.scene}")
    assert [len(page.select(each)) for each in ("#face-row a", "#members a")] == [4, 8]
