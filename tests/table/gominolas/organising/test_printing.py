import re

import pytest

from tests.formats.kit.paper import pieces
from tests.support.tables import answered, call

CODE = r"\b\w{4}-\w{4}-\w{4}\b"


def printed(live, **body):
    answer = live.master.call("POST", f"{live.path}/kit", body)
    assert answer["Content-Type"] == "application/pdf", answer.content
    return pieces(answer.content)


def card(live, name, **body):
    return printed(live, character=live.ids[name], parts=["cards"], **body)[0]


def test_a_card_seats_its_player_and_a_reprint_has_the_same_code_until_it_is_used(live):
    first = next(each for each in printed(live) if "Begoña" in each.text)
    (code,) = re.findall(CODE, first.text)
    assert code in card(live, "Begoña").text
    answered(call("POST", f"/invites/{code}/accept", {"name": "Ana"}))
    assert code not in card(live, "Íñigo").text
    assert re.findall(CODE, card(live, "Begoña").text) == []
    assert not any(code in each.text for each in printed(live))
    assert "the card will have no code" in live.master.page(f"{live.path}/kit?character={live.ids['Begoña']}")
    again = live.master.post(f"/characters/{live.ids['Begoña']}/invites")["code"]
    assert again in card(live, "Begoña").text


def test_a_revoked_code_is_not_printed_again(live):
    (code,) = re.findall(CODE, card(live, "Begoña").text)
    live.master.browser.post(f"/characters/{live.ids['Begoña']}/revoke")
    assert re.findall(CODE, card(live, "Begoña").text) not in ([], [code])


@pytest.mark.parametrize("url", ["", "http://192.168.1.20:8000", "https://potra.example"])
def test_only_a_public_address_gets_a_qr_code(live, settings, url):
    settings.POTRA_URL = url
    piece = card(live, "Begoña")
    assert piece.scan() == ([f"{url}/i/{re.findall(CODE, piece.text)[0]}"] if "example" in url else [])


def test_an_obstacles_card_opens_it_or_folds_over_its_difficulty(live, settings):
    settings.POTRA_URL = "https://potra.example"
    obstacle = live.obstacle(765)
    (coded,) = printed(live, parts=["obstacles"])
    assert obstacle["code"] in coded.texts
    assert "765" not in coded.texts
    assert obstacle["id"] in live.master.browser.get(coded.scan()[0])["Location"]
    assert "765" in printed(live, parts=["obstacles"], folding=True)[0].texts


def test_the_page_reports_first_and_its_button_prints_in_the_chosen_language(live, filled):
    live.load("Personaje;FUE;Gominolas\n龍;1;0")
    page = live.master.page(f"{live.path}/kit")
    assert "has an empty bag" in page
    assert "the font lacks" in page
    sent = filled(page, "language") | {"language": "es"}
    text = " ".join(x.text for x in pieces(live.master.browser.post(f"{live.path}/kit", sent, follow=True).content))
    assert "Ana Ruiz" in text
    assert "bolsa" in text
    assert len(set(re.findall(CODE, text))) == 3


def test_the_poster_has_the_address_that_phones_reach_or_says_that_there_is_none(live, settings, tmp_path):
    settings.POTRA_ADDRESS_FILE = tmp_path / "address"
    settings.POTRA_ADDRESS_FILE.write_text("http://127.0.0.1:8000")

    def get(page):
        return live.master.browser.get(f"{live.path}/{page}", headers={"Host": "localhost:8000"})

    assert "/host/access" in get("poster").text
    assert get("poster.pdf").status_code == 422
    settings.POTRA_ADDRESS_FILE.write_text("http://192.168.1.20:8000")
    assert "http://192.168.1.20:8000" in get("poster").text
    assert pieces(get("poster.pdf").content)[0].scan() == ["http://192.168.1.20:8000"]


def test_a_phone_on_a_pasted_sheet_is_not_printed_as_the_players_name(live):
    sheet = "Nombre: Zoe\nTeléfono: 600555666\nJugadora: Eva\nFUE 1\nGominolas 5"
    zoe = live.master.post(f"{live.path}/characters", sheet=sheet)["id"]
    text = " ".join(each.text for each in printed(live, character=zoe))
    assert "Eva" in text
    assert "600555666" not in text
