"""Erasing a person takes their words out of texts that others wrote in too, and says so beforehand."""

from pathlib import Path

import pytest

from potra.table.models import Character, Content
from potra.table.models.authorship import Passage
from potra.table.models.games import Trace
from potra.table.models.organising import Casting
from tests.support import cast
from tests.support.people import as_host, database, holding, join, seat_of
from tests.support.tables import Person, answered, refusal, seat


def erase(table, place):
    table.master.post(f"/seats/{place['id']}/erase", confirm=place["name"])


def describe(table, person, **texts):
    person.post(f"/characters/{table.hero}/description", **texts)


def write_notes(table, person, notes, facts=""):
    person.post(f"/characters/{table.hero}/sheet", sheet=f"{cast.CHISPAS}{facts}\nNotas:\n{notes}")


def hero(table):
    return Character.objects.get(pk=table.hero)


def quoted(preview):
    return {group["kind"]: [each["words"] for each in group["quotes"]] for group in preview["groups"]}


def test_what_the_next_player_wrote_over_theirs_stays(fh):
    pablo = seat_of(fh, fh.player)
    describe(fh, fh.player, description="Alta y rubia")
    write_notes(fh, fh.player, "Lleva linterna\nTeme a las palomas", "Jugador: Pablo Gil")
    berta = seat(fh.master, fh.hero, "Berta")
    describe(fh, berta, description="Baja y morena")
    write_notes(fh, berta, "Teme a las palomas\nLleva un mapa", "Jugadora: Berta\nTeléfono: 600333444")
    Casting.objects.create(character_id=fh.hero, player="Berta Ruiz")
    erase(fh, pablo)
    left = hero(fh)
    assert (left.description, left.sheet["notes"], left.casting.player) == (
        "Baja y morena",
        ["Lleva un mapa"],
        "Berta Ruiz",
    )
    assert left.sheet["facts"] == [["Jugadora", "Berta"], ["Teléfono", "600333444"]]
    assert holding("Pablo", "palomas") == set()


def test_a_sentence_that_the_next_player_reworded_is_theirs_but_not_one_that_they_added_to(fh):
    pablo = seat_of(fh, fh.player)
    describe(fh, fh.player, description="Es una chica alta con el pelo rubio. Vive en Soria")
    describe(
        fh, seat(fh.master, fh.hero, "Berta"), description="Es una chica alta con el pelo negro. Vive en Soria con Leo"
    )
    erase(fh, pablo)
    assert hero(fh).description == "Es una chica alta con el pelo negro. con Leo"


@pytest.mark.parametrize(
    ("erased", "description", "notes", "facts"),
    [
        ("player", "Cojea.", ["Debe dinero"], [["Peso", "70"]]),
        ("master", "Alta.\nFuma.", ["Lleva linterna"], [["Edad", "30"]]),
    ],
)
def test_a_masters_lines_and_a_players_go_each_with_their_author(fh, erased, description, notes, facts):
    people = {"player": fh.player, "master": join(fh, "master", "Carla")}
    describe(fh, fh.player, description="Alta.\nFuma.")
    write_notes(fh, fh.player, "Lleva linterna", "Edad: 30")
    describe(fh, people["master"], description="Alta. Cojea.\nFuma.")
    write_notes(fh, people["master"], "Lleva linterna\nDebe dinero", "Edad: 30\nPeso: 70")
    erase(fh, seat_of(fh, people[erased]))
    assert (hero(fh).description, hero(fh).sheet["notes"], hero(fh).sheet["facts"]) == (description, notes, facts)


def test_a_co_master_loses_their_notes_everywhere_and_the_other_master_none(gm):
    carla = join(gm, "master", "Carla")
    describe(gm, gm.master, master_notes="Miente.")
    describe(gm, carla, master_notes="Miente.\nzzhuye")
    describe(gm, gm.master, master_notes="Miente.\nzzhuye\nVuelve.")
    carla.post(f"/games/{gm.game}/characters", sheet="Nombre: Lupe\nFUE 1\nEdad: zzmuchos\nNotas:\nzzcoja")
    door = carla.post(f"/games/{gm.game}/obstacles", name="Puerta", difficulty=9, description="zzroble.")["id"]
    gm.master.post(f"/obstacles/{door}", description="zzroble. Chirría.")
    carla.post(f"/characters/{gm.hero}/rulings", difficulty=2, reason="zztapia")
    gm.player.post(f"/characters/{gm.hero}/actions", characteristic="DES")
    erase(gm, seat_of(gm, carla))
    assert holding("zzhuye", "zzmuchos", "zzcoja", "zzroble", "zztapia") == set()
    assert (hero(gm).master_notes, gm.master.get(f"/obstacles/{door}")["description"]) == (
        "Miente.\nVuelve.",
        "Chirría.",
    )


def test_the_notes_of_a_roster_go_with_the_master_who_imported_it(gm):
    carla = join(gm, "master", "Carla")
    carla.post(f"/games/{gm.game}/roster", cells="Nombre;FUE;Notas de la ficha\nLupe;1;zznueva\nMayordomo;2;zzvieja\n")
    assert len({word for _table, word in holding("zznueva", "zzvieja")}) == 2
    erase(gm, seat_of(gm, carla))
    assert holding("zznueva", "zzvieja") == set()


def test_a_masters_words_that_a_players_entries_repeat_outlive_the_player(gm):
    door = gm.master.post(f"/games/{gm.game}/obstacles", name="Puerta", difficulty=9)["id"]
    tried = gm.player.post(f"/obstacles/{door}/tries", character=gm.hero, characteristic="DES")["id"]
    gm.master.post(f"/characters/{gm.hero}/rulings", difficulty=2, reason="La tapia")
    acted = gm.player.post(f"/characters/{gm.hero}/actions", characteristic="DES")["id"]
    erase(gm, seat_of(gm, gm.player))
    assert [Content.objects.get(pk=each).text for each in (tried, acted)] == ["Puerta", "La tapia"]


@pytest.mark.parametrize(("erased", "left"), [("player", "Está vacía."), ("master", "Abro la caja. Miro dentro.")])
def test_a_post_that_a_master_edited_loses_only_the_erased_ones_words(fh, erased, left):
    people = {"player": fh.player, "master": join(fh, "master", "Carla")}
    post = fh.player.post(f"/scenes/{fh.scene}/posts", text="Abro la caja.", notes="Mañana no estoy")["id"]
    people["master"].post(f"/entries/{post}/edit", text="Abro la caja. Está vacía.")
    fh.player.post(f"/entries/{post}/edit", text="Abro la caja. Miro dentro. Está vacía.")
    seen = fh.master.get(f"/entries/{post}")["version"]
    place = seat_of(fh, people[erased])
    (group,) = fh.master.get(f"/seats/{place['id']}/erasure")["groups"]
    assert (group["kind"], {each["doubtful"] for each in group["quotes"]}) == ("edited_post", {False})
    erase(fh, place)
    after = fh.rival.get(f"/entries/{post}")
    assert (after["text"], after["notes"]) == (left, "" if erased == "player" else "Mañana no estoy")
    assert fh.master.refused(f"/entries/{post}/edit", text="Abro la caja.", version=seen) == (409, "edit_conflict")


def test_an_approved_first_sheets_notes_are_its_senders(fh):
    nuria, carla = join(fh, "player", "Nuria"), join(fh, "master", "Carla")
    place = seat_of(fh, nuria)
    asked = nuria.post(f"/characters/{place['characters'][0]['id']}/sheet", sheet=cast.GUARDIA + "Notas:\nzzsheet")
    carla.post(f"/sheet-requests/{asked['request']}/approve")
    erase(fh, seat_of(fh, carla))
    assert holding("zzsheet")
    erase(fh, place)
    assert holding("zzsheet") == set()


def test_an_archive_remembers_who_wrote_what(fh):
    describe(fh, fh.player, description="Alta.")
    describe(fh, fh.master, description="Alta. Cojea.")
    archive = b"".join(fh.master.call("GET", f"/games/{fh.game}/archive").streaming_content)
    copy = answered(fh.master.call("POST", "/archives", archive))["id"]
    erase(fh, next(each for each in fh.master.get(f"/games/{copy}/seats")["seats"] if each["name"] == "Pablo"))
    assert Character.objects.get(game=copy, name=hero(fh).name).description == "Cojea."


def as_released(table, *writers):
    """Keep of the hero's description only what the first release did: who had written in it."""
    Passage.objects.all().delete()
    for each in writers:
        Trace.objects.create(seat_id=each["id"], character_id=table.hero, part="description")


def test_an_old_text_with_several_writers_goes_whole_and_the_preview_says_so(fh):
    pablo = seat_of(fh, fh.player)
    describe(fh, fh.master, description="Alta. Cojea.")
    as_released(fh, pablo, seat_of(fh, fh.master))
    describe(fh, fh.master, description="Alta. Cojea. Fuma.")
    (group,) = fh.master.get(f"/seats/{pablo['id']}/erasure")["groups"]
    assert group["quotes"] == [{"where": "Chispas Muñoz", "words": "Alta. Cojea.", "doubtful": True}]
    erase(fh, pablo)
    assert hero(fh).description == "Fuma."


def test_an_old_text_that_the_next_player_wrote_in_is_taken_for_theirs(fh):
    pablo, berta = seat_of(fh, fh.player), seat_of(fh, seat(fh.master, fh.hero, "Berta"))
    describe(fh, fh.master, description="Baja y morena")
    as_released(fh, pablo, berta)
    erase(fh, pablo)
    assert hero(fh).description == "Baja y morena"
    erase(fh, berta)
    assert hero(fh).description == ""


def test_a_co_masters_old_sheet_note_is_found_by_the_record(fh):
    carla = join(fh, "master", "Carla")
    write_notes(fh, carla, "zzdebe")
    as_released(fh)
    erase(fh, seat_of(fh, carla))
    assert holding("zzdebe") == set()


@pytest.fixture
def pablo(fh):
    describe(fh, fh.player, description="zzalta.")
    describe(fh, fh.master, description="zzalta. mmcojea.")
    post = fh.player.post(f"/scenes/{fh.scene}/posts", text="Borrador", recipients=[])["id"]
    fh.player.post(f"/entries/{post}/edit", text="zzsecreto")
    fh.player.post(f"/characters/{fh.hero}/awards", amount=3, counter="Pasta", reason="zzpaga")
    return seat_of(fh, fh.player)


def test_the_master_and_the_person_read_what_will_go_and_nothing_goes_yet(fh, pablo):
    before = database()
    going = {"description": ["zzalta."], "post": ["zzsecreto"], "reason": ["zzpaga"]}
    assert quoted(fh.master.get(f"/seats/{pablo['id']}/erasure")) == going
    assert list(map(quoted, fh.player.get(f"/accounts/{fh.player.account.id}/erasure")["games"])) == [going]
    for page in (fh.master.page(f"/seats/{pablo['id']}/erase"), fh.player.page("/account/erase")):
        assert [each in page for each in ("zzalta", "zzsecreto", "zzpaga", "mmcojea")] == [True, True, True, False]
    assert database() == before
    assert refusal(fh.rival.call("GET", f"/seats/{pablo['id']}/erasure")) == (403, "forbidden")


@pytest.mark.parametrize("host", ["outsider", "rival"])
def test_a_host_who_is_not_the_games_master_is_told_only_how_much(fh, pablo, host):
    page = as_host(getattr(fh, host)).page(f"/host/accounts/{fh.player.account.id}/erase")
    assert ("Posts: 1" in page, "zzsecreto" in page, "La partida" in page) == (True, False, host == "rival")


def test_a_former_master_is_not_shown_old_notes_that_may_be_anothers(fh):
    carla = join(fh, "master", "Carla")
    place = seat_of(fh, carla)
    describe(fh, fh.master, master_notes="mmsecreto")
    as_released(fh)
    for each in (place, seat_of(fh, fh.master)):
        Trace.objects.create(seat_id=each["id"], character_id=fh.hero, part="master_notes")
    fh.master.post(f"/seats/{place['id']}/role", master=False)
    assert list(map(quoted, carla.get(f"/accounts/{carla.account.id}/erasure")["games"])) == [{"master_notes": []}]


@pytest.mark.parametrize("system", ["fanhunter", "gominolas"])
def test_everyone_in_an_archive_of_the_first_release_can_be_erased(db, system):
    master = Person.master("marta")
    archive = Path(__file__).parents[2] / "stored" / "v1" / f"{system}.potra.zip"
    game = answered(master.call("POST", "/archives", archive.read_bytes()))["id"]
    for place in master.get(f"/games/{game}/seats")["seats"]:
        if not place["yours"]:
            going = quoted(master.get(f"/seats/{place['id']}/erasure"))
            assert (
                len(going.get("post", ()))
                == Content.objects.filter(entry__seat=place["id"], entry__kind="post").exclude(text="").count()
            )
            master.post(f"/seats/{place['id']}/erase", confirm=place["name"])
            assert not Content.objects.filter(entry__seat=place["id"], entry__kind="post").exclude(text="")
