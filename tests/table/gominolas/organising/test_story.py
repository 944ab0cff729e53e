"""A live game's story, from the spreadsheet to the lifted secrets."""

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from potra.table.models import Character, Seat
from tests.guard.games import upload
from tests.support.people import database
from tests.support.tables import Person, answered

ROSTER = """Personaje;Jugador;FUE;Gominolas;Descripción;Trasfondo;Secreto;Tramas;Miedos;Teléfono
Ana;Eva;2;9;Alta y pálida;"Nació en Cádiz.

Huyó.";Es la condesa;El robo: culpable;Arañas;600111222
Bea;Luz;1;9;Bajita;Del norte;Es espía;El robo: testigo;Nada;600333444
"""
FEARS = [{"index": 8, "role": "player_story"}]


@pytest.fixture
def told(empty):
    empty.load(ROSTER, columns=FEARS)
    empty.ana, empty.bea = (f"/characters/{empty.ids[name]}" for name in ("Ana", "Bea"))
    return empty


def story(person, character):
    return person.get(f"{character}/story")["story"]


def book(person, game):
    return person.call("GET", f"{game.path}/book").getvalue().decode()


def text_form(game, filled, header):
    page = game.master.page(f"{game.ana}/story")
    address = page.partition(f"<h2>{header}</h2>")[2].partition('href="')[2].partition('"')[0]
    return address, filled(game.master.page(address), "opened")


def test_a_player_reads_the_public_part_and_their_own_once_it_is_released_and_never_the_masters(told):
    eva = told.seat("Ana")
    assert story(eva, told.ana) == {"public": {"Descripción": "Alta y pálida"}, "player": None, "masters": None}
    assert "My story" not in eva.page(f"{told.path}/play")
    told.master.post(f"{told.path}/story/release", released=True)
    own = {"Trasfondo": "Nació en Cádiz.\n\nHuyó.", "Secreto": "Es la condesa", "Miedos": "Arañas"}
    assert story(eva, told.ana) == {"public": {"Descripción": "Alta y pálida"}, "player": own, "masters": None}
    assert story(eva, told.bea) == {"public": {"Descripción": "Bajita"}, "player": None, "masters": None}
    assert "My story" in eva.page(f"{told.path}/play")
    assert "<p>Nació en Cádiz.</p><p>Huyó.</p>" in eva.page(f"{told.ana}/story")
    page = eva.page(told.bea)
    assert ("Bajita" in page, "Es espía" in page) == (True, False)
    assert "600111222" not in str(database())


def test_search_finds_only_what_the_searcher_may_read(told):
    def found(person, word):
        return [each["character"]["name"] for each in person.get(f"{told.path}/search?q={word}")["characters"]]

    eva = told.seat("Ana")
    words = ("palida", "condesa", "espia", "culpable")
    assert [found(eva, each) for each in words] == [["Ana"], [], [], []]
    told.master.post(f"{told.path}/story/release", released=True)
    assert [found(eva, each) for each in words] == [["Ana"], ["Ana"], [], []]
    assert [found(told.master, each) for each in words] == [["Ana"], ["Ana"], ["Bea"], ["Ana"]]


def test_the_preview_says_who_will_read_what_and_the_game_remembers_a_placed_column(told):
    page = told.master.browser.post(f"{told.path}/roster", {"cells": ROSTER}).content.decode()
    assert "Its player and the masters</b></dt><dd>Trasfondo, Secreto, Miedos</dd>" in page
    assert "Only the masters</b></dt><dd>Tramas</dd>" in page
    assert told.load(ROSTER)["unchanged"] == 2


def test_the_preview_shows_how_each_list_of_items_is_split(told):
    cells = "Personaje\tObjetos\nAna\tLlave, Revólver +2/x3"
    page = told.master.browser.post(f"{told.path}/roster", {"cells": cells}).content.decode()
    assert strip_tags(page.partition("data-items>")[2]).split()[:4] == ["Items:", "«Llave»", "«Revólver»", "+2/×3"]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_export_has_what_was_written_on_the_site_and_reads_the_same_in_any_game(told, filled, ending):
    told.master.post(f"{told.ana}/story", header="Pistas", text=" =1+1\r\n\r\n- El\xa0pozo ", readers="masters")
    told.master.post(f"{told.path}/story/columns", header="secreto", readers="masters")
    file = told.master.browser.get(f"{told.path}/roster.{ending}").content
    other = told.master.post("/games", name="Otra", system="gominolas")["id"]
    for path in (told.path, f"/games/{other}"):
        page = told.master.browser.post(f"{path}/roster", {"file": SimpleUploadedFile("r", file)}).content
        assert b"changes</span>" not in page
        assert told.master.browser.post(f"{path}/roster", filled(page, "grid") | {"save": "1"}).status_code == 303
    here, there = (told.master.get(f"{path}/story")["characters"] for path in (told.path, f"/games/{other}"))
    assert [each["story"] for each in here] == [each["story"] for each in there]
    assert here[0]["story"]["masters"]["Pistas"] == "=1+1\n\n- El pozo"


def test_importing_again_replaces_only_the_columns_that_the_file_has(told):
    assert told.load("Personaje;FUE;Secreto\nAna;2;\nBea;1;Es agente doble")["updated"] == 2
    assert story(told.master, told.ana)["player"].keys() == {"Trasfondo", "Miedos"}
    assert story(told.master, told.bea)["player"]["Secreto"] == "Es agente doble"


def test_an_old_file_does_not_give_back_to_the_players_a_column_that_was_taken_from_them(told):
    told.master.post(f"{told.path}/story/columns", header="Secreto", readers="masters")
    assert told.load(ROSTER)["story_columns"]["masters"] == ["Secreto", "Tramas"]


def test_an_import_never_replaces_a_text_written_on_the_site_unseen(told, filled):
    def send(values):
        return told.master.browser.post(f"{told.path}/roster", values)

    preview = filled(send({"cells": ROSTER}).content, "grid")
    told.master.post(f"{told.ana}/story", header="Secreto", text="Es la duquesa")
    again = send(preview | {"save": "1"})
    assert (again.status_code, b"<li>Ana: Secreto</li>" in again.content) == (200, True)
    assert story(told.master, told.ana)["player"]["Secreto"] == "Es la duquesa"
    assert send(filled(again.content, "grid") | {"save": "1"}).status_code == 303
    assert story(told.master, told.ana)["player"]["Secreto"] == "Es la condesa"


def test_two_edits_of_one_text_clash_and_show_both_while_edits_of_two_texts_do_not(told, filled):
    (secret, opened), (plots, other) = (text_form(told, filled, header) for header in ("Secreto", "Tramas"))
    version = told.master.get(f"{told.ana}/story")["version"]
    told.master.post(f"{told.ana}/story", header="Secreto", text="Es la duquesa", version=version)
    assert told.master.refused(f"{told.ana}/story", header="Secreto", text="x", version=version) == (
        409,
        "edit_conflict",
    )
    assert told.master.browser.post(plots, other | {"text": "El robo: inocente"}).status_code == 303
    clash = told.master.browser.post(secret, opened | {"text": "Es la reina"})
    assert (clash.status_code, b"Es la duquesa" in clash.content, b"Es la reina" in clash.content) == (409, True, True)
    told.master.browser.post(secret, filled(clash.content, "opened") | {"text": "Es la reina"})
    assert story(told.master, told.ana)["player"]["Secreto"] == "Es la reina"


def test_a_text_is_refused_if_it_is_too_long_or_its_readers_are_unclear(told):
    route = f"{told.ana}/story"
    assert told.master.refused(route, header="Secreto", text="a" * 20_001) == (413, "too_large")
    assert told.master.refused(route, header="Pistas", text="El pozo") == (422, "bad_input")
    assert told.master.refused(route, header="Secreto", text="Nada", readers="masters") == (422, "bad_input")


def test_a_deleted_column_is_gone_from_the_database(told):
    assert len(told.master.post(f"{told.path}/story/columns/delete", header="miedos")["columns"]) == 4
    assert "Arañas" not in str(database())


def test_a_single_packet_has_its_story_and_the_whos_who_but_no_secret_npc(told):
    Character.objects.filter(pk=told.ids["Bea"]).update(npc=True, hidden=True)
    pdf = pypdfium2.PdfDocument(told.master.browser.get(f"{told.ana}/packet.pdf").content)
    text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    assert [word in text for word in ("condesa", "Who's who", "culpable", "Bea")] == [True, True, False, False]


def test_an_epilogue_is_for_its_player_and_the_masters_until_the_secrets_are_lifted(told):
    eva, luz = told.seat("Ana"), told.seat("Bea")
    told.master.post(f"{told.path}/story/release", epilogues_asked=True)
    assert "Write the epilogue" in eva.page(f"{told.path}/play")
    eva.post(f"{told.ana}/epilogue", text="Volvió al mar.")
    assert [each.get(f"{told.ana}/story")["epilogue"] for each in (told.master, luz)] == ["Volvió al mar.", None]
    assert told.master.refused(f"{told.path}/story/lift", confirm=False) == (422, "bad_input")
    told.master.post(f"{told.path}/story/lift", confirm=True)
    assert all(words in book(luz, told) for words in ("Volvió al mar.", "Es la condesa", "culpable"))
    told.master.post(f"{told.path}/story/shut")
    assert not any(words in book(luz, told) for words in ("Volvió al mar.", "Es la condesa", "culpable"))


SECRETS = {
    "play": ["Forzar el cofre", "El Fantasma"],
    "messages": ["Te lo susurro", "En el desván"],
    "sheets": ["Cetrería"],
    "notes": ["Apunte del máster", "Ojo con ella"],
}


@pytest.mark.parametrize("opened", [*SECRETS, "all but Ana's"])
def test_the_book_tells_what_was_lifted_and_nothing_that_stays_shut(told, opened):
    master, luz, ana = told.master, told.seat("Bea"), told.ids["Ana"]
    told.load("Personaje;Cetrería\nAna;2")
    scene = master.post(f"{told.path}/scenes", title="El patio")["id"]
    master.post(
        f"/scenes/{scene}/actions", character=ana, characteristic="FUE", reason="Forzar el cofre", recipients=[]
    )
    master.post(f"{told.path}/npcs", name="El Fantasma", level=1, hidden=True)
    master.post(f"/scenes/{scene}/posts", text="Te lo susurro", recipients=[ana])
    attic = master.post(f"{told.path}/scenes", title="Aparte", cast=[ana])["id"]
    master.post(f"/scenes/{attic}/posts", text="En el desván")
    master.post(f"/scenes/{scene}/posts", text="Apunte del máster", recipients=[])
    master.post(f"{told.ana}/description", master_notes="Ojo con ella")
    if opened in SECRETS:
        shut = {"shut_secrets": [each for each in SECRETS if each != opened], "shut_columns": ["TRAMAS"]}
        expected = {*SECRETS[opened], "Es la condesa"}
    else:
        shut, expected = {"shut_secrets": [], "shut_characters": [ana]}, {"El Fantasma", "Apunte del máster", "testigo"}
    master.post(f"{told.path}/story/lift", confirm=True, **shut)
    words, read = [*sum(SECRETS.values(), []), "Es la condesa", "culpable", "testigo"], book(luz, told)  # noqa: RUF017
    assert {each for each in words if each in read} == expected
    assert luz.get(f"/scenes/{scene}/entries")["entries"] == []


def test_lifting_from_a_stale_page_opens_nothing_that_its_master_has_not_seen(told, filled):
    route = f"{told.path}/story/lift"
    opened = filled(told.master.page(route), "version") | {"confirm": "on"}
    told.master.post(f"{told.ana}/story", header="Secuela", text="Vuelve", readers="masters")
    assert told.master.refused(route, confirm=True, shut_columns=["Secuelas"]) == (422, "bad_input")
    stale = told.master.browser.post(route, opened)
    assert (stale.status_code, told.master.get(f"{told.path}/story")["lifted"]) == (409, False)
    told.master.browser.post(route, filled(stale.content, "version") | {"shut_columns": "Secuela", "confirm": "on"})
    now = told.master.get(f"{told.path}/story")
    assert (now["lifted"], now["shut_columns"], now["shut_secrets"]) == (
        True,
        ["Secuela"],
        ["messages", "notes", "sheets"],
    )


def test_an_archive_keeps_the_story_and_what_stays_shut(told):
    told.master.post(f"{told.ana}/epilogue", text="Volvió al mar.")
    told.master.post(f"{told.path}/story/lift", confirm=True, shut_characters=[told.ids["Bea"]])
    archive = told.master.call("GET", f"{told.path}/archive").getvalue()
    copy = answered(upload(told.master, "/archives", archive, "application/zip"))["id"]
    was, now = (told.master.get(f"{path}/story") for path in (told.path, f"/games/{copy}"))
    assert [each["version"] for each in now["characters"]] == [each["version"] for each in was["characters"]]
    assert now["shut_characters"] == [now["characters"][1]["id"]]


def test_erasing_a_person_takes_their_words_from_the_story_and_no_others(told):
    eva, helper = told.seat("Ana"), Person.master("Teo")
    helper.post(f"/invites/{told.master.post(f'{told.path}/invites', role='master')['code']}/accept", name="Teo")
    helper.post(f"{told.ana}/story", header="Secreto", text="Es la condesa\nTiene un gemelo malvado.")
    eva.post(f"{told.ana}/epilogue", text="Volvió al mar.")
    for person, kind in ((helper, "story"), (eva, "epilogue")):
        seat = Seat.objects.get(account=person.account, game=told.game)
        assert kind in [each["kind"] for each in told.master.get(f"/seats/{seat.id}/erasure")["groups"]]
        told.master.post(f"/seats/{seat.id}/erase", confirm=seat.name)
    assert story(told.master, told.ana)["player"]["Secreto"] == "Es la condesa"
    assert not any(words in str(database()) for words in ("gemelo", "al mar"))
