"""The shelf of material: who has what, revealing it, and its place in search, the book and erasing."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from potra.table.core import events
from potra.table.models import Seat
from potra.table.models.material import Material
from potra.table.models.pictures import Picture
from potra.table.play import material
from tests.guard.games import picture, upload
from tests.support.tables import Person


def add(table, title="El plano", text="Hay un túnel", *, by=None, drawn=False, **more):
    by = by or table.master
    pictures = [upload(by, f"/games/{table.game}/pictures", picture()).json()["id"]] if drawn else []
    return by.post(f"/games/{table.game}/material", title=title, text=text, pictures=pictures, **more)


def reveal(table, made, scene=None, **more):
    return table.master.post(f"/scenes/{scene or table.scene}/reveals", material=made["id"], **more)


def who_has(table, made):
    """Those who can fetch it, which must be the same in every way that it can be fetched."""
    found = set()
    for name in ("master", "player", "rival"):
        person = getattr(table, name)
        ways = [
            person.call("GET", f"/material/{made['id']}").status_code == 200,
            made["id"] in json.dumps(person.get(f"/games/{table.game}/material")),
            made["id"] in json.dumps(person.get(f"/games/{table.game}/search?q=TUNEL")["material"]),
            "túnel" in person.call("GET", f"/games/{table.game}/book").getvalue().decode(),
            *(person.browser.get(f"/pictures/{each['id']}").status_code == 200 for each in made["pictures"]),
        ]
        assert len(set(ways)) == 1, (name, ways)
        found |= {name} if True in ways else set()
    return found


def second_master(table):
    other = Person.master("otra")
    other.post(
        f"/invites/{table.master.post(f'/games/{table.game}/invites', role='master')['code']}/accept", name="Eva"
    )
    return other


def test_it_is_private_until_it_is_given_to_some_or_to_all(gm):
    made = add(gm, drawn=True)
    assert who_has(gm, made) == {"master"}
    gm.master.post(f"/material/{made['id']}/edit", readers=[gm.hero])
    assert who_has(gm, made) == {"master", "player"}
    theirs = gm.player.get(f"/material/{made['id']}")
    assert (theirs["secret"], theirs["readers"], theirs["for_all"]) == (True, None, None)
    gm.master.post(f"/material/{made['id']}/edit", readers="everyone")
    assert who_has(gm, made) == {"master", "player", "rival"}


def test_whoever_can_read_a_reveal_has_it_until_it_is_taken_back(fh):
    made = add(fh, drawn=True)
    aside = fh.master.post(f"/games/{fh.game}/scenes", title="Aparte", cast=[])["id"]
    entry = reveal(fh, made, aside)
    assert (entry["kind"], entry["title"], entry["pictures"]) == ("reveal", "El plano", made["pictures"])
    fh.master.post(f"/scenes/{aside}/edit", cast=[fh.hero])
    assert who_has(fh, made) == {"master", "player"}
    whispered = reveal(fh, made, recipients=[fh.hero])
    fh.master.post(f"/entries/{whispered['id']}/widen", recipients=[fh.foe])
    assert [each["title"] for each in fh.rival.get(f"/material/{made['id']}")["revealed_in"]] == ["La escena"]
    fh.master.post(f"/material/{made['id']}/take-back", scene=fh.scene)
    assert who_has(fh, made) == {"master", "player"}
    (gone,) = fh.entries(fh.rival)
    assert (gone["material"], gone["title"], gone["text"], gone["pictures"]) == (None, None, "", [])


def test_a_reveal_shows_the_material_as_it_is_now_and_nothing_once_it_is_deleted(fh):
    made = add(fh, drawn=True)
    reveal(fh, made)
    fh.master.post(f"/material/{made['id']}/edit", text="* uno\n* dos")
    assert "<li>uno</li>" in fh.player.page(f"/scenes/{fh.scene}")
    fh.master.post(f"/material/{made['id']}/delete")
    assert "taken it back" in fh.player.page(f"/scenes/{fh.scene}")
    assert not Picture.objects.exists()


def test_one_tap_reveals_once_and_a_closed_scene_refuses(fh):
    sent = {"material": add(fh)["id"], "at_once": 1, "key": "k"}
    for _again in range(2):
        assert fh.master.browser.post(f"/scenes/{fh.scene}/reveal", sent).status_code == 303
    assert [each["recipients"] for each in fh.entries(fh.rival)] == [None]
    fh.master.post(f"/scenes/{fh.scene}/edit", closed=True)
    assert fh.master.refused(f"/scenes/{fh.scene}/reveals", material=sent["material"]) == (403, "forbidden")


def test_play_in_another_scene_does_not_change_where_an_open_shelf_reveals(fh):
    add(fh)
    other = fh.master.post(f"/games/{fh.game}/scenes", title="Otra")["id"]
    shelf = fh.master.browser.get(f"/games/{fh.game}/material")["Location"]
    fh.player.post(f"/scenes/{other}/posts", text="Hola")
    assert f"/scenes/{fh.scene}/reveal" in fh.master.page(shelf)
    assert other in fh.master.browser.get(f"/games/{fh.game}/material")["Location"]


def test_what_is_pinned_is_beside_the_scene_for_those_who_have_it(fh, monkeypatch):
    private = add(fh, "Solo mío", pinned=True)
    add(fh, "De Pablo", pinned=True, readers=[fh.hero])
    loose = add(fh, "Suelto", readers="everyone")
    for person, titles in ((fh.master, ["Solo mío", "De Pablo"]), (fh.player, ["De Pablo"]), (fh.rival, [])):
        page = person.page(f"/scenes/{fh.scene}")
        assert [each for each in ("Solo mío", "De Pablo", "Suelto") if each in page] == titles
    reveal(fh, private, recipients=[fh.foe])
    for person in (fh.player, fh.rival):
        assert ("Solo mío" in person.page(f"/scenes/{fh.scene}").partition('id="party"')[2]) == (person is fh.rival)
    monkeypatch.setattr(material, "MOST_PINNED", 2)
    assert fh.master.refused(f"/material/{loose['id']}/pin", pinned=True) == (413, "too_large")


def test_a_change_refreshes_only_the_pages_that_it_changes(fh):
    made, heard = add(fh, readers=[fh.foe]), []
    names = dict(Seat.objects.filter(role="player").values_list("id", "name"))
    stop = events.listen(lambda change: heard.append(sorted(names[each] for each in change.seats & names.keys())))
    for change in ({"text": "Otro"}, {"readers": [fh.foe, fh.hero]}, {"readers": [fh.hero]}, {"title": "Otro"}):
        fh.master.post(f"/material/{made['id']}/edit", **change)
    stop()
    assert heard == [["Rosa"], ["Pablo"], ["Rosa"], ["Pablo"]]


def test_two_masters_keep_each_others_changes_and_are_shown_a_clash(fh):
    made = add(fh)
    route, opened = f"/material/{made['id']}/edit", material.editable_parts(Material.objects.get())
    form = {"title": "El plano", "text": "Hay un túnel", "reach": "private", "opened": json.dumps(opened)}
    fh.master.post(route, text="Hay dos", readers=[fh.hero])
    assert fh.master.refused(route, text="Tarde", version=made["version"]) == (409, "edit_conflict")
    assert fh.master.browser.post(route, form | {"title": "El mapa"}).status_code == 303
    now = fh.player.get(f"/material/{made['id']}")
    assert (now["title"], now["text"]) == ("El mapa", "Hay dos")
    clash = fh.master.browser.post(route, form | {"text": "Hay tres", "reach": "all"})
    assert clash.status_code == 409
    assert all(each in clash.content.decode() for each in ("Hay dos", "Hay tres", "Yours, not saved"))


def test_a_refused_form_keeps_its_words_and_its_picture(fh):
    sent = {"title": "", "text": "Mucho trabajo", "reach": "all", "uploads": SimpleUploadedFile("a.png", picture())}
    page = fh.master.browser.post(f"/games/{fh.game}/material/new", sent).content.decode()
    assert "Mucho trabajo" in page
    assert Picture.objects.get().id in page


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"text": " "}, (422, "bad_input")),
        ({"title": " "}, (422, "bad_input")),
        ({"readers": "all"}, (422, "bad_input")),
        ({"readers": ["a" * 16]}, (404, "not_found")),
        ({"pictures": ["a" * 16]}, (422, "bad_input")),
        ({"text": "|a" * 2001}, (413, "too_large")),
    ],
)
def test_bad_material_is_refused_and_leaves_nothing(fh, body, refusal):
    assert fh.master.refused(f"/games/{fh.game}/material", **{"title": "T", "text": "x", **body}) == refusal
    assert not Material.objects.exists()


def test_its_pictures_are_its_own_and_outlast_later_uploads(fh):
    (shown,) = (each["id"] for each in add(fh, drawn=True)["pictures"])
    assert fh.master.refused(f"/scenes/{fh.scene}/posts", text="x", pictures=[shown]) == (422, "bad_input")
    assert fh.master.refused(f"/games/{fh.game}/material", title="x", pictures=[shown]) == (422, "bad_input")
    Picture.objects.update(created="2001-01-01T00:00Z")
    add(fh, drawn=True)
    assert Picture.objects.count() == 2


def test_erasing_a_master_takes_their_words_and_pictures_and_leaves_the_others(fh):
    eva = second_master(fh)
    made = add(fh, text="Palabras de Eva", by=eva, drawn=True)
    fh.master.post(f"/material/{made['id']}/edit", text="Palabras de Eva\ny las mías")
    seat = Seat.objects.get(account=eva.account)
    assert "Palabras de Eva" in json.dumps(fh.master.get(f"/seats/{seat.id}/erasure"))
    fh.master.post(f"/seats/{seat.id}/erase", confirm=seat.name)
    left = fh.master.get(f"/material/{made['id']}")
    assert (left["text"].strip(), left["pictures"]) == ("y las mías", [])


def test_search_covers_spoilers_and_the_book_holds_a_picture_once(fh):
    reveal(fh, add(fh, text="Fue ||el mayordomo||", drawn=True))
    (hit,) = fh.player.get(f"/games/{fh.game}/search?q=plano mayordomo")["material"]
    assert hit["excerpt"] == "El plano · Fue [spoiler]"
    assert "Fue [spoiler]" in fh.player.page(f"/games/{fh.game}/search?q=mayordomo")
    assert fh.player.call("GET", f"/games/{fh.game}/book").getvalue().count(b"data:image/webp") == 1


def test_more_reveals_and_pins_cost_a_scene_no_more_queries(fh):
    def queries():
        reveal(fh, add(fh, drawn=True, pinned=True))
        fh.player.page(f"/scenes/{fh.scene}")
        with CaptureQueriesContext(connection) as made:
            fh.player.page(f"/scenes/{fh.scene}")
        return len(made)

    assert queries() == queries() == queries()
