import base64
import io

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from potra.outputs import book
from potra.table.play import pictures
from potra.table.reads import search
from tests.table.reads.test_no_trace import PICTURE, STEPS, Story


def write(table, text, **more):
    return table.master.post(f"/scenes/{table.scene}/posts", text=text, **more)["id"]


def found(table, person, query):
    response = person.browser.get(
        f"/api/v1/games/{table.game}/search", {"q": query}, headers={"Authorization": f"Bearer {person.token}"}
    )
    return [each["entry"]["id"] for each in response.json()["results"]]


def book_of(table, person):
    response = person.call("GET", f"/games/{table.game}/book")
    assert (response.status_code, response["Content-Type"]) == (200, "text/html; charset=utf-8")
    return BeautifulSoup(response.getvalue(), "html.parser")


@pytest.mark.parametrize(
    "query", ["canción", "CANCION", "cancio\u0301n", "ÑANDU", "¿pinguino? canc", "100%", "(a+b)", "дом"]
)
def test_search_ignores_accents_and_case(fh, query):
    post = write(fh, "La **CANCIÓN** del ñandú, 100% (a+b) ДОМ", notes="Y un pingüino")
    write(fh, "Nada que ver: 1000 aab")
    assert found(fh, fh.player, query) == [post]


@pytest.mark.parametrize("query", ["culpable", "mayordomo", "mueren culpable"])
def test_search_looks_inside_spoilers_but_does_not_give_them_away(fh, query):
    write(fh, "El culpable es ||el **mayordomo**||.\n\n[spoiler=Final]Todos mueren[/spoiler]", notes="||Veneno||")
    (result,) = fh.player.get(f"/games/{fh.game}/search?q={query}")["results"]
    assert result["excerpt"] == "El culpable es [spoiler]. Final [spoiler] · [spoiler]"
    page = BeautifulSoup(fh.player.page(f"/games/{fh.game}/search?q={query}"), "html.parser").get_text()
    assert result["excerpt"] in page
    assert "Todos" not in page


def test_search_needs_every_word_and_follows_edits(fh):
    both, one = write(fh, "El gato negro"), write(fh, "El gato pardo")
    assert (found(fh, fh.player, "gato"), found(fh, fh.player, "negro gato")) == ([one, both], [both])
    fh.master.post(f"/entries/{both}/edit", text="El perro")
    assert (found(fh, fh.player, "negro"), found(fh, fh.player, "perro")) == ([], [both])


@pytest.mark.parametrize("query", ["[", "]", "^", "\\", "a-z", ".*", "(?", "ß"])
def test_no_query_is_taken_for_a_pattern(fh, query):
    write(fh, "Hola")
    assert found(fh, fh.player, query) == []


def test_search_finds_an_outcome_only_once_it_has_happened(fh, dice):
    terms = {"trait": "sigilo", "difficulty": 4, "success_text": "Pasas", "failure_text": "Alarma"}
    check = fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, **terms)["id"]
    assert found(fh, fh.player, "pasas") == []
    dice(5, 5)
    roll = fh.player.post(f"/checks/{check}/roll")["id"]
    assert (found(fh, fh.player, "pasas"), found(fh, fh.player, "alarma")) == ([roll], [])


def test_results_come_in_pages_and_link_to_their_entries(fh, monkeypatch):
    monkeypatch.setattr(search, "PAGE", 2)
    posts = [write(fh, f"<b>Pista</b> {number}") for number in range(3)]
    page = BeautifulSoup(fh.player.page(f"/games/{fh.game}/search?q=pista"), "html.parser")
    assert [each["href"] for each in page.select(".hit > a")] == [f"/entries/{each}" for each in posts[:0:-1]]
    assert (page.mark.text, page.mark.parent.text) == ("Pista", "<b>Pista</b> 2")
    assert posts[0] in fh.player.page(f"/games/{fh.game}/search{page.select_one('.turn-page a')['href']}")


def test_each_book_has_what_its_seat_may_see_in_order(fh, monkeypatch):
    monkeypatch.setattr(book, "STRETCH", 2)
    for text, recipients in (("Uno", None), ("Dos", [fh.hero]), ("Tres", []), ("Cuatro", None)):
        write(fh, text, recipients=recipients)
    apart = fh.master.post(f"/games/{fh.game}/scenes", title="Prólogo", cast=[fh.foe])["id"]
    fh.master.post(f"/scenes/{apart}/posts", text="Cero")
    fh.master.post(f"/scenes/{apart}/move", before=fh.scene)
    for person, posts, sheets in (
        (fh.master, "Cero Uno Dos Tres Cuatro", ["Bigotes", "Chispas Muñoz", "Guardia"]),
        (fh.player, "Uno Dos Cuatro", ["Chispas Muñoz"]),
        (fh.rival, "Cero Uno Cuatro", ["Bigotes"]),
    ):
        copy = book_of(fh, person)
        assert [each.text for each in copy.select(".entry .story")] == posts.split()
        assert [each.text for each in copy.select(".appendix .heading h2")] == sheets
    assert fh.outsider.call("GET", f"/games/{fh.game}/book").status_code == 404


@pytest.mark.django_db
@pytest.mark.parametrize("system", ["fh", "gm"])
def test_the_book_needs_nothing_but_itself(request, system):
    table = request.getfixturevalue(system)
    story = Story(table, system)
    for step in STEPS:
        getattr(story, step)()
    write(table, "||El mayordomo|| <script>alert(1)</script>\n\n[spoiler=Final]Todos mueren[/spoiler]")
    portrait = pictures.set_portrait(table.player.caller, table.hero, PICTURE).value.portrait
    for person in (table.master, table.player):
        copy = book_of(table, person)
        assert not copy.select("script, form, input, button, link, details.spoiler:not([open])")
        assert all(copy.find(id=link["href"].removeprefix("#")) for link in copy.select("a[href]"))
        embedded = [base64.b64decode(each["src"].partition(",")[2]) for each in copy.select("img")]
        assert {Image.open(io.BytesIO(each)).size for each in embedded} == {(40, 30)}
        assert copy.select(f".entry .portrait-{portrait}")
        assert str(copy).count(f".portrait-{portrait} {{ background-image: url(data:image/webp;base64,") == 1


def test_the_book_tells_a_live_game_that_had_no_scene(gm):
    action = gm.player.post(f"/characters/{gm.hero}/actions", skill="Labia", reason="Convenzo al mayordomo")["id"]
    gm.master.post(f"/actions/{action}/verdict", difficulty=1)
    fight = gm.master.post(f"/games/{gm.game}/fights", fighters=[gm.hero, gm.foe], surprise=True)["id"]
    strike = gm.player.post(f"/fights/{fight}/strikes", character=gm.hero, target=gm.foe, eat=1)["id"]
    gm.rival.post(f"/strikes/{strike}/choice")
    gm.player.post(f"/characters/{gm.hero}/opposed", rival=gm.foe)
    copy = book_of(gm, gm.player)
    assert copy.select(".chapter h2")[-1].text == "Outside the scenes"
    assert [each["class"][1] for each in copy.select(".entry")] == ["verdict", "fight", "blow", "opposition"]
    assert not copy.select("form, button, a[href^='/']")
