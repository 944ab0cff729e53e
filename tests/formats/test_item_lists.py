from dataclasses import astuple

import pytest

from potra.formats.item_lists import items_in, read_items
from potra.formats.story import Readers, StoryPart


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Llave, carta de amor; un mechero", ["Llave", "Carta de amor", "Un mechero"]),
        ("Una llave, una carta, y un reloj.", ["Una llave", "Una carta", "Un reloj"]),
        ("Pañuelo, ganzúas +1 y un mapa", ["Pañuelo", "Ganzúas", "Un mapa"]),
        ("Pañuelo, foto de Ana y Luis", ["Pañuelo", "Foto de Ana y Luis"]),
        ("Un reloj, parado a las 3, una carta, firmada por él, espada", ["Un reloj", "Una carta", "Espada"]),
        ("Llevas encima:\r\n- Llave\r\n\r\n• Carta, rota y sucia\r\n3. Reloj", ["Llave", "Carta", "Reloj"]),
        ("Una llave, que abre el sótano, un reloj", ["Una llave", "Un reloj"]),
        ("Carta: dice «ven, sola; de noche»; Reloj (de oro, parado)", ["Carta", "Reloj"]),
        ("Llave: abre el sótano; nadie lo sabe", ["Llave"]),
        ("Bate +1, x2, Ganzúas +1", ["Bate", "Ganzúas"]),
        ("1,5 litros de vino", ["1,5 litros de vino"]),
        ("Ninguno.", []),
        (" - ", []),
    ],
)
def test_a_list_is_split_as_people_write_it(text, names):
    assert [each.name for each in read_items(text)] == names


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Ganzúas +1", ("Ganzúas", "", 1, None)),
        ("Ganzúas (+2): viejas", ("Ganzúas", "viejas", 2, None)),
        ("Ganzúas +1 a abrir puertas", ("Ganzúas", "+1 a abrir puertas", 1, None)),
        ("+1 Ganzúas", ("Ganzúas", "", 1, None)),
        ("Bota rota −1", ("Bota rota", "", -1, None)),
        ("Revólver +2/x3: le quedan dos balas", ("Revólver", "le quedan dos balas", 2, 3)),
        ("Revólver: +2 / ×3", ("Revólver", "", 2, 3)),
        ("Candelabro 0/X2 — de plata", ("Candelabro", "de plata", 0, 2)),
        ("Balas x6", ("Balas x6", "", 0, None)),
        ("Fusil AK-47", ("Fusil AK-47", "", 0, None)),
        ("Nota: llama al +34 600 000 000", ("Nota", "llama al +34 600 000 000", 0, None)),
        ("Pagaré: vence en 1920-21", ("Pagaré", "vence en 1920-21", 0, None)),
    ],
)
def test_an_items_numbers_and_description_are_read(text, item):
    assert list(map(astuple, read_items(text))) == [item]


def test_prose_is_one_item_that_keeps_every_word():
    prose = "Guardas en el forro del abrigo la fotografía que tu hermana te dio antes de marcharse, doblada en cuatro."
    (item,) = read_items(prose)
    assert (item.name, item.description) == ("Guardas en el forro del abrigo la fotografía que tu hermana…", prose)


def test_a_list_that_only_the_masters_read_deals_nothing():
    story = (StoryPart(Readers.MASTERS, "Objetos", "Veneno"), StoryPart(Readers.PLAYER, "Items", "Key"))
    assert [each.name for each in items_in(story)] == ["Key"]
