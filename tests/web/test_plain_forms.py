"""The pages with no JavaScript: each form is read from its page, and sent as a browser would send it."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from tests.support.cast import CHISPAS


class Visitor:
    def __init__(self, person=None):
        self.client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "es"})
        if person:
            self.client.cookies = person.browser.cookies

    def _arrive(self, response, status):
        self.page = BeautifulSoup(response.content, "html.parser")
        assert response.status_code == status, self.text
        return self

    @property
    def text(self):
        return " ".join(self.page.main.get_text().split())

    def open(self, path):
        return self._arrive(self.client.get(path, follow=True), 200)

    def follow(self, name):
        return self.open(next(each for each in self.page.select("a") if name in each.text)["href"])

    def press(self, name, status=200, /, **typed):
        button = next(each for each in self.page.select("form button") if name in each.text)
        form, sent = button.find_parent("form"), {}
        for field in form.select("input[name]:not([type=file]), textarea, select"):
            if field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
                sent.setdefault(field["name"], []).append(_value(field))
        assert all(form.select(f'[name="{each}"]') for each in typed)
        if button.has_attr("name"):
            sent[button["name"]] = button["value"]
        action = button.get("formaction", form["action"])
        return self._arrive(self.client.post(action, sent | typed, follow=True), status)


def _value(field):
    if field.name == "select":
        return (field.select_one("[selected]") or field.option)["value"]
    return field.text.removeprefix("\n") if field.name == "textarea" else field.get("value", "")


@pytest.fixture
def master(fh):
    return Visitor(fh.master).open(f"/scenes/{fh.scene}")


@pytest.fixture
def player(fh):
    return Visitor(fh.player).open(f"/scenes/{fh.scene}")


def test_from_a_new_game_to_a_guests_first_roll(master, dice):
    master.follow("Partidas").follow("Nueva partida").press("Crear la partida", name="Barnacity")
    master.follow("Añadir un personaje").press("Vista previa", text=CHISPAS)
    assert "Lo que ha entendido Potra" in master.text
    master.press("Añadir el personaje").press("Invitar a su jugador")
    link = master.page.select_one("input[readonly]")["value"]
    master.follow("Barnacity").follow("Primera escena").follow("Pedir chequeo").press("Pedir el", trait="Sigilo")

    dice(5, 4, 3)
    guest = Visitor().open(link).press("Sentarme", name="Pablo").press("Tirar", luck="1")
    assert "= 12" in guest.text
    assert "gasta 1 de potra, se queda con 5 Éxito" in guest.text


def test_a_post_is_previewed_and_then_sent_in_secret(fh, player):
    player.press("Vista previa", text="Miento *mucho*.", recipients="masters")
    assert player.page.select_one(".proof em").text == "mucho"
    assert fh.entries(fh.master) == []
    player.press("Enviar")
    assert [each["text"] for each in fh.entries(fh.master)] == ["Miento *mucho*."]
    assert fh.entries(fh.rival) == []


def test_a_refused_roll_comes_back_as_it_was_typed(player, dice):
    player.follow("Tirada libre").press("Tirar", 422, expression="2d6+hola", reason="Pasta")
    assert "«hola»" in player.text
    dice(2, 3)
    assert "Pasta" in player.press("Tirar", expression="2d6").page.select_one(".entry").text


def test_a_roll_is_volunteered_judged_and_annulled(fh, master, player, dice):
    dice(6, 6, 2, 3, 1)
    player.press("Añadir una tirada", text="Me escurro.").press("Enviar y tirar", trait="Sigilo", luck="1")
    assert fh.balance(fh.hero) == 5
    assert "Éxito" in master.open(f"/scenes/{fh.scene}").press("Resolver la tirada").text
    master.follow("Anular").press("Anular y devolver", reason="Era otra puerta")
    assert fh.balance(fh.hero) == 6


def test_a_tied_contest_goes_to_another_round(fh, master, player, dice):
    boxes = [each["name"] for each in master.follow("Competición").page.select(".entrant [type=checkbox]")]
    master.press("Empezar", trait="Reflejos", **dict.fromkeys(boxes[:2], "on"))
    dice(*[1] * 5)
    for person in (fh.player, fh.rival):
        player = Visitor(person).open(f"/scenes/{fh.scene}").press("Sellar mi elección")
    assert "Empate" in player.text
    assert "¿Cuánta potra gastas?" in player.press("Otro asalto").text


def test_a_check_for_several_takes_one_line_for_each_of_the_others(fh, master, player):
    master.follow("Pedir chequeo").press("Pedir el", character=[fh.hero, fh.foe], trait="Reflejos")
    player.open(f"/scenes/{fh.scene}")
    assert [each.b.text for each in player.page.select(".brief > summary")] == ["Bigotes"]
    assert len(player.page.select(".pending.owed form [name=luck][checked]")) == 1
    assert "ha cancelado lo pendiente de" in master.press("Cancelar").text


def test_the_buttons_for_potra_stop_where_more_buys_nothing_and_any_amount_can_still_be_typed(fh, master, player, dice):
    master.open(f"/characters/{fh.hero}").press("Apuntar", how="set", amount="60")
    master.open(f"/scenes/{fh.scene}/check").press("Pedir el", character=fh.hero, trait="Sigilo")
    chances = [each.text for each in player.open(f"/scenes/{fh.scene}").page.select(".amounts .chance")]
    assert [each for each in chances if each.startswith(">")] == chances[-1:]
    dice(*[2] * 52)
    assert player.press("Tirar", more="50").page.select_one(".heap > summary").text == "52 dados"
    assert fh.balance(fh.hero) == 10
