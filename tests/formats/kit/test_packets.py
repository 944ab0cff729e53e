import re
from dataclasses import replace

import pypdfium2
import pytest

from potra.cli import main
from potra.errors import BadInput
from potra.formats.kit import KitCharacter, make_kit
from potra.formats.story import Readers, StoryPart
from potra.gominolas import Sheet
from tests.formats.kit.cast import LONG, TITLE, invented, with_stories
from tests.formats.kit.paper import Mark, pieces


def pages(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def told(name, words, **more):
    story = (
        StoryPart(Readers.PUBLIC, "Descripción", f"Fama de {name}"),
        StoryPart(Readers.PLAYER, "Secreto", " ".join(f"{name}{number}" for number in range(words))),
        StoryPart(Readers.PLAYER, "Facción", "La Cofradía"),
        StoryPart(Readers.MASTERS, "Tramas", f"El robo: sospechoso {name}"),
    )
    return KitCharacter(Sheet(name, bag=5), story=story, **more)


CAST = [told("Ana", 5), told("Bea", 900), told("Cris", 2_200), told("Dani", 40, hidden=True)]


def secrets_in(text):
    return re.findall(r"\b(?:Ana|Bea|Cris|Dani)\d+", text)


@pytest.mark.parametrize("parts", [["packets"], ["rules", "packets"], ["cards", "rules", "packets"]])
def test_each_story_is_whole_and_no_sheet_of_paper_holds_two_printed_on_one_side_or_both(parts):
    printed = pages(make_kit(TITLE, CAST, parts=parts).pdf)
    assert secrets_in(" ".join(printed)) == [word for each in CAST for word in each.story[1].text.split()]
    assert all(printed)
    assert "sospechoso" not in " ".join(printed)
    for front, back in zip(printed[::2], printed[1::2], strict=True):
        owners = {word.rstrip("0123456789") for word in secrets_in(f"{front} {back}")}
        assert len(owners) <= 1
        assert all(f"Packet of {owner}" in side for owner in owners for side in (front, back))


def test_each_packet_has_the_whos_who_without_the_secret_characters():
    lists = [page for page in pages(make_kit(TITLE, CAST, parts=["packets"]).pdf) if "Who's who" in page]
    assert [re.findall(r"Fama de (\w+)", page) for page in lists] == [["Ana", "Bea", "Cris"]] * 4


def test_a_long_whos_who_is_printed_once_and_says_so_but_goes_in_a_single_packet():
    long = (StoryPart(Readers.PUBLIC, "Descripción", "Muy alta.\n" * 200),)
    cast = [KitCharacter(Sheet(f"Persona {number}"), story=long) for number in range(5)]
    together = make_kit(TITLE, cast, parts=["packets"])
    alone = make_kit(TITLE, cast[:1], parts=["packets"], whole_cast=cast)
    assert [each.reason for each in together.notices] == ["whos_who_once"]
    assert [" ".join(pages(each.pdf)).count("Muy alta.") for each in (together, alone)] == [2_000, 1_200]


def test_the_masters_book_has_everything_by_plot_by_faction_and_by_character():
    book = " ".join(pages(make_kit(TITLE, CAST, parts=["book"]).pdf))
    assert "El robo Ana sospechoso Ana Bea sospechoso Bea Cris sospechoso Cris Dani sospechoso Dani" in book
    assert "La Cofradía Ana · Bea · Cris · Dani" in book
    assert len(secrets_in(book)) == 5 + 900 + 2_200 + 40


def test_nothing_leaves_the_page_or_runs_over_anything_else():
    awkward = [StoryPart(readers, LONG, "W" * 300 + "\n\n\nfin") for readers in Readers]
    cast = [replace(with_stories(invented(1))[0], player=LONG), KitCharacter(Sheet(LONG), LONG, story=tuple(awkward))]
    for page in pieces(make_kit(LONG, cast, parts=["packets", "book"]).pdf):
        texts = [each for each in page.marks if each.text]
        assert all(Mark(5, 5, 205, 292).holds(each) for each in texts)
        assert not [(a, b) for at, a in enumerate(texts) for b in texts[:at] if a.touches(b, 0.3)]


def test_a_card_stops_a_long_note_at_a_sentence_and_says_that_the_packet_has_it_whole():
    note = " ".join(f"Esta es la frase {number} de una vida larga." for number in range(60))
    cast = [KitCharacter(Sheet("Ana", bag=3, notes=(note,))), KitCharacter(Sheet("Bea", bag=3))]
    cards, packets = (" ".join(pages(make_kit(TITLE, cast, parts=[part]).pdf)) for part in ("cards", "packets"))
    assert "vida larga. There is more: the whole text is in your packet." in cards
    assert note in packets
    assert "Bea" not in packets


def test_a_kit_with_no_story_has_no_packets_and_asking_for_them_says_what_is_missing():
    assert "Packet" not in " ".join(pages(make_kit(TITLE, invented(1)).pdf))
    with pytest.raises(BadInput) as caught:
        make_kit(TITLE, invented(1), parts=["packets"])
    assert "no story to print" in caught.value.facts["message"]


def test_the_terminal_prints_one_packet_with_everyone_in_its_whos_who(tmp_path):
    roster, pdf = tmp_path / "reparto.csv", tmp_path / "ana.pdf"
    roster.write_text("Personaje;Descripción;Secreto\nAna;Alta;Ana1\nBea;Baja;Bea1", "utf-8")
    assert main(["gominolas", "kit", str(roster), "-o", str(pdf), "--parts", "packets", "--only", "Ana"]) == 0
    text = " ".join(pages(pdf.read_bytes()))
    assert (secrets_in(text), "Baja" in text) == (["Ana1"], True)
