from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pypdfium2
import pytest

from potra import gominolas
from potra.errors import BadInput, TooLarge
from potra.formats.kit import KitCharacter, KitObstacle, make_kit, make_poster
from potra.formats.story import Readers, StoryPart
from potra.gominolas import Sheet, Trait, Weapon
from potra.wording import LANGUAGES, explain, language
from tests.formats.kit.cast import AWKWARD, LONG, MODIFIERS, OBSTACLES, SKILLS, THIRTY, TITLE, WEAPONS, invented
from tests.formats.kit.paper import pieces

CAST = invented(12, online=True)


def printed(part, characters=CAST, obstacles=(), **more):
    return pieces(make_kit(TITLE, characters, obstacles, parts=[part], **more).pdf)


def card_of(sheet, **more):
    (card,) = printed("cards", [KitCharacter(sheet)], **more)
    return card


def figure(text):
    return int(text.replace("−", "-"))


@pytest.fixture(scope="module")
def cards():
    found = printed("cards")
    return [(each, card) for each in CAST for card in found if each.code in card.texts]


def test_each_card_scans_to_its_own_invitation(cards):
    assert [card.scan() for _, card in cards] == [[each.url] for each in CAST]


def test_the_longest_address_still_scans_and_no_address_prints_no_qr_code():
    assert printed("cards", AWKWARD[1:2])[0].scan() == [AWKWARD[1].url]
    (card,) = printed("cards", [replace(CAST[0], url=None)])
    assert (card.scan(), CAST[0].code in card.texts) == ([], True)


def test_printed_attacks_equal_the_rules(cards):
    for character, card in cards:
        sheet = character.sheet
        levels = sorted(filter(None, map(sheet.level, ("Pelea", "Esgrima", "Armas de fuego"))), reverse=True)
        for weapon in (Weapon(""), *sheet.weapons):
            label = f"{weapon.name} {weapon.modifier:+}".replace("-", "−") if weapon.name else "Unarmed"
            *cells, multiplier = card.after(label, len(levels) + 2)
            assert multiplier == f"×{weapon.multiplier}"
            assert [[figure(each) for each in cell.split(" / ")] for cell in cells] == [
                [
                    gominolas.attack(sheet.level("DES"), level, modifiers=[weapon.modifier], eat=eat, bag=9).total
                    for eat in (1, 2)
                ]
                for level in (*levels, 0)
            ]


def test_printed_traits_defence_health_and_sweets_equal_the_rules(cards):
    for character, card in cards:
        sheet = character.sheet
        for trait in sheet.traits:
            assert card.after(trait.name, 1) == [f"{trait.level}{'*' * trait.marked}"]
        defence = gominolas.defend(sheet.level("DES"), sheet.level("Esquivar"), bag=0)
        assert figure(card.after("Defence", 2)[1]) == defence.total
        assert ("after" in card.text) == bool({"DES", "Esquivar"} & set(sheet.marked))
        full = 14 + 4 * sheet.level("CON")
        track = [*map(str, range(full, 5, -1)), "−1", *"54321", "−3", "0", "Unconscious"]
        assert card.after(f"Hit points: {full}", len(track) + 2)[1:] == [*track, f"Dead at −{full // 2}"]
        assert {f"Bag: {sheet.bag}", f"Luck sweets: {sheet.level('SUE')}"} <= set(card.texts)


def test_a_marked_defence_comes_with_the_free_one():
    card = card_of(Sheet("Ana", (Trait("DES", 3), Trait("Esquivar", 2, marked=True))))
    assert "5 DES + Esquivar, after 1 obligatory sweet 3 Free" in card.text


@pytest.mark.parametrize("bag", [1, 24, 25, 72, 73, 999, 10**6])
def test_the_table_of_caps_reaches_the_whole_bag_and_equals_the_rules(bag):
    texts = card_of(Sheet("Ana", bag=bag)).texts
    cells = [each for each in texts[texts.index("At most") : texts.index("Luck sweets: 0")] if each[0].isdigit()]
    table = {
        int(left): int(most) for lefts, most in zip(cells[::2], cells[1::2], strict=True) for left in lefts.split("–")
    }
    assert bag in table
    assert bag > 72 or set(range(1, bag)) <= table.keys()
    assert all(most == gominolas.Attempt().allowance(left).most for left, most in table.items())


def test_the_organiser_can_name_the_skills_that_attack():
    sheet = Sheet("Ana", (Trait("DES", 1), Trait("Pelea", 4), Trait("Ceporrojutsu", 2), Trait("Armaduras", 3)))
    assert card_of(sheet).after("Unarmed", 2) == ["4 / 5", "0 / 1"]
    assert card_of(sheet, attack_skills=["ceporrojutsu"]).after("Unarmed", 2) == ["2 / 3", "0 / 1"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_thirty_skills_and_a_long_name_fit_one_card(code):
    character = replace(CAST[0], sheet=Sheet(LONG, THIRTY, 20, MODIFIERS[:1], WEAPONS[:1]))
    with language(code):
        (card,) = printed("cards", [character])
    assert LONG in card.text
    assert all(skill in card.text for skill in SKILLS)


def test_a_sheet_too_long_for_one_card_goes_on_to_another_and_loses_nothing():
    first, second = printed("cards", AWKWARD[3:4])
    assert ("Secret 1/2" in first.texts, "Secret 2/2" in second.texts) == (True, True)
    assert all(f"Arma {n} +{n}" in first.texts + second.texts for n in range(1, 26))


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(("title", "cast"), [(TITLE, CAST[:5]), (LONG, AWKWARD)], ids=["ordinary", "awkward"])
def test_nothing_spills_out_of_its_piece_or_over_other_text(code, title, cast):
    with language(code):
        found = pieces(make_kit(title, cast, OBSTACLES).pdf) + pieces(
            make_poster(cast[1].url, title, network=title).pdf
        )
    for piece in found:
        assert [each for each in piece.marks if not piece.edge.holds(each, margin=1)] == []
        words = [each for each in piece.marks if each.text]
        assert [pair for pair in combinations(words, 2) if pair[0].touches(pair[1], slack=0.15)] == []


def test_badges_and_labels_are_the_same_whatever_the_secrets():
    bare = [KitCharacter(Sheet(each.sheet.name, bag=each.sheet.bag), each.player) for each in CAST]
    public = ["badges", "labels"]
    assert make_kit(TITLE, CAST, parts=public).pdf == make_kit(TITLE, bare, parts=public).pdf
    bagless = [replace(each, sheet=Sheet(each.sheet.name)) for each in bare]
    assert make_kit(TITLE, CAST, parts=["badges"]).pdf == make_kit(TITLE, bagless, parts=["badges"]).pdf


def test_in_a_whole_kit_an_invitation_is_on_its_owners_card_and_nowhere_else():
    found = pieces(make_kit(TITLE, CAST[:4], OBSTACLES).pdf)
    for character in CAST[:4]:
        (card,) = [piece for piece in found if character.code in piece.text]
        assert [each for each in CAST[:4] if each.sheet.name in card.text] == [character]
        named = [piece for piece in found if character.sheet.name in piece.text and piece is not card]
        public = [piece.text for piece in named if "For the masters only" not in piece.texts]
        about = f"{character.sheet.name} {character.player}"
        assert public == [f"{about} {TITLE}", f"{about} {character.sheet.bag} sweets"]


def test_an_obstacle_with_a_code_keeps_its_difficulty_off_the_card():
    coded = OBSTACLES[1:3]
    harder = [replace(each, difficulty=99) for each in coded]
    assert make_kit(TITLE, [], coded, parts=["obstacles"]).pdf == make_kit(TITLE, [], harder, parts=["obstacles"]).pdf
    scanned, typed = printed("obstacles", obstacles=coded)
    assert (scanned.scan(), typed.scan(), coded[1].code in typed.texts) == ([coded[0].url], [], True)


def test_a_folding_obstacles_difficulty_closes_onto_its_patch():
    (card,) = printed("obstacles", obstacles=OBSTACLES[:1])
    (difficulty,) = [each for each in card.marks if each.text == "17"]
    (fold,) = [each.top + each.bottom for each in card.marks if each.text and each.text.startswith("1. Fold")]
    folded = difficulty._replace(top=fold - difficulty.bottom, bottom=fold - difficulty.top)
    assert any(each.holds(folded) for each in card.marks if each.text is None)


def test_the_masters_lists_have_everyone_with_the_sweets_to_buy():
    cast = invented(40)
    roster = " ".join(page.text for page in printed("roster", cast, OBSTACLES))
    recount = printed("recount", cast)
    for each in cast:
        assert each.sheet.name in roster
        assert f"{each.sheet.name} {each.player} {each.sheet.bag} " in " ".join(page.text for page in recount) + " "
    assert "La tapia 9XWQ-2M 29" in roster
    totals = [sum(each.sheet.bag for each in cast), sum(each.sheet.level("SUE") for each in cast)]
    assert recount[-1].after("All the bags", 2) == list(map(str, totals))


@pytest.mark.parametrize(("code", "heading"), [("es", "Cómo se juega"), ("en", "How to play")])
def test_the_rules_take_one_a4_page(code, heading):
    with language(code):
        printout = make_kit(TITLE, [], parts=["rules"])
    (page,) = pypdfium2.PdfDocument(printout.pdf)
    assert [round(each) for each in page.get_size()] == [595, 842]
    assert heading in page.get_textpage().get_text_range()


def test_a_reprinted_card_is_the_one_that_was_lost(cards):
    character, card = cards[7]
    assert printed("cards", [character])[0].texts == card.texts


def test_a_letter_that_many_stories_have_and_the_font_lacks_is_reported_once():
    story = (StoryPart(Readers.PLAYER, "Secreto", "Huye 🐉"),)
    cast = [KitCharacter(Sheet(name, (), 5), story=story) for name in ("Ana", "Bea")]
    (notice,) = make_kit("", cast, parts=["packets"]).notices
    assert explain(notice).startswith("Ana and Bea: the font lacks “🐉”")


def test_a_letter_that_the_font_lacks_is_reported_and_left_as_a_gap():
    name = "Łucja Жанна 李 🐉\ufe0f n\u0303 ﬁ\x00\u202e"
    printout = make_kit("", [KitCharacter(Sheet(name, (Trait("Tai 氣", 1),), 5))], parts=["badges"])
    (notice,) = printout.notices
    assert (notice.reason, notice.facts["letters"]) == ("missing_letters", ("李", "🐉", "氣"))
    assert "U+674E" in explain(notice)
    assert pieces(printout.pdf)[0].text.startswith("Łucja Жанна _ _ ñ")


def test_empty_bags_and_cut_text_are_reported():
    cast = [KitCharacter(Sheet("Ana", bag=3, notes=("palabra " * 900,))), KitCharacter(Sheet("Bea"))]
    empty, notes, description = make_kit(TITLE, cast, OBSTACLES).notices
    assert (empty.reason, empty.facts["names"]) == ("empty_bags", ("Bea",))
    assert [(each.reason, each.facts["name"]) for each in (notes, description)] == [
        ("text_cut", "Ana"),
        ("text_cut", LONG),
    ]
    assert make_kit(TITLE, CAST, parts=["labels"]).notices == ()


def test_every_font_is_embedded():
    pdf = make_kit(TITLE, CAST[:1]).pdf
    assert pdf.count(b"/BaseFont") == pdf.count(b"/FontFile2") > 0


def test_progress_only_rises_and_ends_complete():
    seen = []
    make_kit(TITLE, CAST[:3], OBSTACLES, progress=lambda done, total: seen.append(done / total))
    assert (seen, seen[-1], len(seen) > 10) == (sorted(set(seen)), 1, True)


def test_kits_made_at_the_same_time_do_not_mix():
    def make(character):
        return make_kit(TITLE, [character], parts=["cards"]).pdf

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(make, CAST)) == list(map(make, CAST))


def test_the_poster_scans_to_the_address_that_it_shows():
    address = "http://192.168.1.20:8000/"
    (poster,) = pieces(make_poster(address, TITLE, network="Regaliz").pdf)
    assert (poster.scan(), address in poster.texts, "“Regaliz”" in poster.text) == ([address], True, True)


@pytest.mark.parametrize(
    ("error", "make"),
    [
        (BadInput, lambda: make_kit(TITLE, [], parts=["cards"])),
        (BadInput, lambda: make_kit(TITLE, CAST, parts=["maps"])),
        (BadInput, lambda: make_poster("")),
        (BadInput, lambda: make_poster("http://a\n")),
        (TooLarge, lambda: make_poster("http://" + "a" * 144)),
        (TooLarge, lambda: make_kit("a" * 201, CAST)),
        (TooLarge, lambda: KitObstacle("La tapia", 8, code="A" * 25)),
    ],
)
def test_what_cannot_be_printed_is_refused_in_words(error, make):
    with pytest.raises(error) as caught:
        make()
    assert " " in explain(caught.value)
