import io

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from potra.table.models import Character
from potra.table.models.pictures import Picture
from potra.table.play import image_encoding, pictures
from tests.support import cast
from tests.support.tables import answered, refusal


def saved(image=None, kind="PNG", **options):
    out = io.BytesIO()
    (image or Image.new("RGB", (40, 30), "red")).save(out, kind, **options)
    return out.getvalue()


def send(person, route, data):
    return Client().post(f"/api/v1{route}", data, "image/png", headers={"Authorization": f"Bearer {person.token}"})


def who_gets(table, picture):
    people = {"master": table.master, "player": table.player, "rival": table.rival, "outsider": table.outsider}
    by_api = {name for name, each in people.items() if each.call("GET", f"/pictures/{picture}").status_code == 200}
    assert by_api == {
        name for name, each in people.items() if each.browser.get(f"/pictures/{picture}").status_code == 200
    }
    return by_api


def test_a_photo_is_turned_upright_scaled_and_stripped():
    photo = Image.new("RGB", (3000, 1500), "blue")
    photo.paste("red", (0, 0, 1500, 1500))
    notes = Image.Exif()
    notes[0x0112], notes[0x010E] = 6, "Calle del Pez"
    encoded = image_encoding.encode(saved(photo, "JPEG", exif=notes, comment="Calle del Pez") + b"Calle del Pez")
    kept = Image.open(io.BytesIO(encoded.data))
    assert kept.size == (encoded.width, encoded.height) == (1000, 2000)
    assert kept.getpixel((900, 100))[0] > 200 > kept.getpixel((100, 1900))[0]
    assert b"Pez" not in encoded.data
    assert not kept.getexif()


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (0, 0, 0, 0)),
        ("I;16", 32768, "PNG", (128, 128, 128, 255)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0, 255)),
        ("P", (0, 0, 255), "GIF", (0, 0, 255, 255)),
        ("1", 1, "BMP", (255, 255, 255, 255)),
    ],
)
def test_every_kind_of_picture_keeps_its_colour(mode, colour, kind, expected):
    kept = Image.open(io.BytesIO(image_encoding.encode(saved(Image.new(mode, (9, 9), colour), kind)).data))
    assert kept.convert("RGBA").getpixel((4, 4)) == pytest.approx(expected, abs=4)


def test_bombs_and_other_files_are_refused(fh):
    route = f"/games/{fh.game}/pictures"
    for data in (b"", b"<svg xmlns='http://www.w3.org/2000/svg'/>", saved()[:60], saved(kind="EPS")):
        assert refusal(send(fh.player, route, data)) == (422, "bad_input")
    for data in (saved(Image.new("1", (8000, 5001))), saved().ljust(image_encoding.MAX_BYTES + 1)):
        assert refusal(send(fh.player, route, data)) == (413, "too_large")
    assert not Picture.objects.exists()


def test_a_picture_is_served_only_to_those_who_see_its_post(fh):
    picture = answered(send(fh.player, f"/games/{fh.game}/pictures", saved()))["id"]
    assert who_gets(fh, picture) == {"player"}
    assert fh.rival.refused(f"/scenes/{fh.scene}/posts", text="Mía", pictures=[picture]) == (422, "bad_input")
    post = fh.player.post(f"/scenes/{fh.scene}/posts", text="", pictures=[picture], recipients=[])["id"]
    assert who_gets(fh, picture) == {"player", "master"}
    assert fh.rival.browser.get(f"/pictures/{picture}", headers={"If-None-Match": f'"{picture}"'}).status_code == 404
    fh.player.post(f"/entries/{post}/widen", recipients=None)
    assert who_gets(fh, picture) == {"player", "master", "rival"}
    assert fh.entries(fh.rival)[0]["pictures"] == [{"id": picture, "width": 40, "height": 30}]
    fh.player.post(f"/entries/{post}/edit", text="Mejor sin foto", pictures=[])
    assert who_gets(fh, picture) == set()


def test_one_bad_file_loses_neither_the_words_nor_the_other_pictures(fh):
    files = [SimpleUploadedFile("mapa.png", saved()), SimpleUploadedFile("ficha.pdf", b"%PDF-1.4")]
    response = fh.player.browser.post(f"/scenes/{fh.scene}/post", {"text": "Mirad", "uploads": files})
    page = BeautifulSoup(response.content, "html.parser")
    assert (response.status_code, fh.entries(fh.master)) == (422, [])
    assert page.select_one(".problem").text.startswith("ficha.pdf: That file is not a picture")
    again = {"text": page.textarea.text, "pictures": page.select_one("[name=pictures][checked]")["value"]}
    assert fh.player.browser.post(f"/scenes/{fh.scene}/post", again).status_code == 303
    assert [(e["text"], len(e["pictures"])) for e in fh.entries(fh.rival)] == [("Mirad", 1)]


def test_a_form_with_pictures_sent_twice_posts_once(fh):
    for _ in range(2):
        sent = {"text": "Mirad", "key": "k", "uploads": SimpleUploadedFile("mapa.png", saved())}
        assert fh.player.browser.post(f"/scenes/{fh.scene}/post", sent).status_code == 303
    assert (len(fh.entries(fh.master)), Picture.objects.count()) == (1, 1)


def test_a_portrait_is_its_players_to_set_and_goes_when_they_are_erased(fh):
    route = f"/characters/{fh.hero}/portrait"
    assert refusal(send(fh.rival, route, saved())) == (403, "forbidden")
    first = answered(send(fh.player, route, saved()))["portrait"]
    fh.player.browser.post(route, {"picture": SimpleUploadedFile("yo.png", saved())})
    fh.player.post(f"/scenes/{fh.scene}/posts", text="Hola")
    kept = Picture.objects.get()
    assert (kept.width, kept.height, who_gets(fh, first)) == (30, 30, set())
    assert f'src="/pictures/{kept.id}"' in fh.rival.page(f"/scenes/{fh.scene}")
    pictures.erase(kept.seat)
    assert (Picture.objects.count(), Character.objects.get(pk=fh.hero).portrait) == (0, "")


def test_a_secret_character_shows_its_face_to_those_who_meet_it(fh):
    spy = fh.master.post(f"/games/{fh.game}/characters", sheet=cast.GUARDIA, npc=True, hidden=True)["id"]
    portrait = answered(send(fh.master, f"/characters/{spy}/portrait", saved()))["portrait"]
    assert who_gets(fh, portrait) == {"master"}
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Psst", character=spy, recipients=[fh.hero])
    assert who_gets(fh, portrait) == {"master", "player"}
