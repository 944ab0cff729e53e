"""Both games, refereed from the command line."""

import io
import shutil

import pytest

from potra.cli.fanhunter import split_side


def test_a_check_shows_its_chains_its_discarded_ones_and_its_potra(potra):
    ran = potra("fanhunter check 5 chungo --divide 2 --modifier 1 --luck 1 --pool 4 --faces 6+6+3,1,4,2")
    assert ran.out.splitlines() == [
        "5 dice against Chungo (tough) 18",
        "Dice: level 5 ÷ 2 + 1 modifier + 1 potra = 4",
        "Thrown: 6+6+3, 1, 4; potra: 2 (the 1 is discarded)",
        "Total: 15 + 0 + 4 + 2 = 21",
        "Potra: 1 spent, 3 left",
        "Success: 21 against 18",
    ]


def test_a_check_takes_its_level_and_pool_from_a_sheet(potra):
    assert potra("fanhunter check MUSCULOS facil --sheet chispas.txt --luck 1 --faces 6+1,1,2 --json").json == {
        "outcome": "success",
        "dice": [[6, 1], [1], [2]],
        "total": 8,
        "difficulty": 8,
        "luck_spent": 1,
        "luck_left": 5,
        "hints": {},
        "warnings": [],
    }


def test_a_refusal_exits_with_1(potra):
    ran = potra("fanhunter check Sigilo 8 --sheet chispas.txt --pool 1 --luck 2 --json")
    assert (ran.status, ran.json["error"]["code"]) == (1, "not_enough_luck")


def test_a_trait_that_is_nearly_there_gets_a_hint(potra):
    line = "fanhunter check Sijilo 8 --sheet chispas.txt --luck 9"
    result = potra(f"{line} --json").json
    assert (result["outcome"], result["luck_left"], result["hints"]) == ("automatic_failure", 6, {"Sijilo": "Sigilo"})
    assert "Did you mean “Sigilo”?" in potra(line).out
    result = potra("gominolas act --sheet begona.txt --skill atletsmo --json").json
    assert (result["total"], result["hints"]) == (0, {"atletsmo": "Atletismo"})


def test_a_contest_names_its_winner_or_those_who_tie(potra):
    assert "Side 1 (Chispas Muñoz: Rayos) wins with 5." in potra("fanhunter contest chispas.txt:rayos 0 --faces 5").out
    assert "Side 1 and Side 3 tie at 4." in potra("fanhunter contest 1 1 1 --faces 4 --faces 2 --faces 4").out
    assert "Nobody wins" in potra("fanhunter contest 0 0+2").out


def test_a_side_may_have_a_plus_in_its_path_and_a_colon_in_its_trait(potra, tmp_path):
    path = tmp_path / "a+1 b.txt"
    path.write_text("Potra 2\nHabilidades\nIdioma: Inglés 1")
    result = potra("fanhunter contest --json --faces 2,3 --faces 4", f"{path}:idioma: ingles+1", 1).json
    assert (result["totals"], result["sides"][0]["luck_left"]) == ([5, 4], 1)


def test_a_drive_letter_does_not_part_a_side():
    assert split_side(r"C:\fichas\a+b.txt:Sigilo") == (r"C:\fichas\a+b.txt", "Sigilo")
    assert split_side(r"C:\fichas\a.txt") == (None, r"C:\fichas\a.txt")


def test_an_action_is_summed_term_by_term_with_the_obligatory_sweets_apart(potra):
    line = "gominolas act --sheet begona.txt --characteristic fuerza --skill atletismo --modifier -1 --eat 5"
    assert potra(f"{line} --difficulty 4").out.splitlines() == [
        "Begoña la Trepadora: Action",
        "Total: 1 (FUE) + 2 (Atletismo) - 1 (modifier) + 3 (sweets) = 5",
        "Apart: 2 obligatory sweets, which add nothing",
        "Bag: 9 - 5 = 4",
        "Success: 5 against 4, category 1",
    ]


def test_spanish_has_its_plurals(potra):
    assert potra("--lang es fanhunter check 1 4").out.startswith("1 dado contra")
    assert potra("--lang es fanhunter check 2 4").out.startswith("2 dados contra")


def test_an_attack_says_what_its_first_two_sweets_do(potra):
    assert "leaves the characteristic out" in potra("gominolas attack --characteristic 3 --eat 1 --bag 4").out
    result = potra("gominolas attack --skill 2 --eat 2 --bag 4 --json").json
    assert (result["total"], result["outcome"], len(result["warnings"])) == (2, "pending", 1)


def test_totals_may_be_negative(potra):
    assert potra("gominolas damage -1 -3 --multiplier 2 --json").json == {"hit": True, "category": 2, "damage": 4}


def test_a_sheet_may_come_from_standard_input(potra, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("Nombre: Íñigo\nFUE 1*".encode("utf-16"))))
    result = potra("gominolas sheet - --json").json
    assert (result["name"], result["traits"], result["marked"], result["bag"]) == ("Íñigo", {"FUE": 1}, ["FUE"], 0)


def test_a_roll_leaves_the_sheet_as_it_was(potra, tmp_path):
    path = shutil.copy("chispas.txt", tmp_path / "copy.txt")
    before = path.read_bytes()
    assert potra("fanhunter check Sigilo 4 --luck 2 --sheet", path).status == 0
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("markup", "thrown"),
    [("bbcode", "Thrown: [b]6[/b]+3, [s]1[/s]"), ("markdown", "Thrown: **6**+3, ~~1~~")],
)
def test_forum_text_shows_the_same_working(potra, markup, thrown):
    assert thrown in potra(f"fanhunter check 2 8 --faces 6+3,1 --format {markup}").out


@pytest.mark.parametrize(
    ("markup", "dangers"),
    [
        ("text", []),
        ("bbcode", ["[url", "<i>", "@everyone", "://"]),
        ("markdown", [" [url", " <i>", " **x**", "@everyone", "://"]),
    ],
)
def test_what_users_type_stays_text(potra, markup, dangers):
    name = "Ana [url=http://example.org] <i> **x** @everyone \x1b[2J\u202e\n# Success"
    ran = potra(f"fanhunter check --sheet chispas.txt --format {markup}", name, 4)
    assert "Ana" in ran.out
    assert not [each for each in (*dangers, "\x1b", "\u202e", "\n#") if each in ran.out]


def test_forum_text_says_when_the_dice_were_real(potra):
    for line in ("fanhunter check 2 8", "fanhunter contest 2 0", "roll 2d6"):
        assert potra(f"{line} --faces 3,4 --format bbcode").out.endswith("[i]real dice[/i]\n")
        assert "real dice" not in potra(f"{line} --format bbcode").out
