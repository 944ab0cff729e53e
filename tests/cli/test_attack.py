import pytest

SHOT = "fanhunter attack turbina.txt macute.txt --weapon Pistola"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "turbina.txt macute.txt --weapon Pistola --faces 5,5,2,1 --damage-faces 6,1",
            {"hit": True, "total": 12, "difficulty": 12, "defence": None, "damage": 5, "pupas_left": 4},
        ),
        (
            "turbina.txt macute.txt --weapon pistola --faces 5,4,2,1",
            {"hit": False, "total": 11, "damage": 0, "pupas_left": 9},
        ),
        (
            "turbina.txt macute.txt --weapon Pistola --range below --faces 4,4,1,1 --damage-faces 1,1",
            {"hit": True, "difficulty": 8, "damage": 0, "pupas_left": 9},
        ),
        (
            "turbina.txt macute.txt --weapon Bate --faces 6+2,2,2 --damage-faces 3",
            {"hit": True, "total": 12, "difficulty": 12, "damage": 4, "pupas_left": 5},
        ),
        ("turbina.txt macute.txt --faces 3,3,3", {"hit": True, "difficulty": 9, "damage": 0}),
        (
            "turbina.txt macute.txt --weapon Pistola --dodge 0 --faces 5,5,2,2 --dodge-faces 5,5,4 --damage-faces 5,5",
            {"hit": True, "total": 14, "defence": 14, "damage": 8, "pupas_left": 1},
        ),
        (
            "turbina.txt macute.txt --weapon Pistola --dodge 1 --faces 5,5,2,2 --dodge-faces 5,5,3,2",
            {"hit": False, "defence": 15, "damage": 0},
        ),
        ("turbina.txt macute.txt --weapon Pistola --dodge 1 --faces 2,2,2,2", {"hit": False, "defence": None}),
        (
            "macute.txt turbina.txt --dodge 0 --faces 3,3",
            {"hit": True, "difficulty": 6, "defence": None, "damage": 2, "pupas_left": 18},
        ),
        (
            "turbina.txt macute.txt --weapon Pistola --luck 1 --difficulty 15 --faces 5,5,5,1,1 --damage-faces 6,6",
            {"hit": True, "luck_spent": 1, "damage": 10, "pupas_left": -1},
        ),
    ],
)
def test_an_attack_is_refereed(potra, line, expected):
    ran = potra(f"fanhunter attack {line} --json")
    assert (ran.status, {key: ran.json[key] for key in expected}) == (0, expected)


@pytest.mark.parametrize(
    ("more", "status", "code", "says"),
    [
        ("--luck 5", 1, "not_enough_luck", "5"),
        ("--dodge 2 --faces 1,1,1,1", 1, "not_enough_luck", "2"),
        ("--luck 5 --odds", 1, "not_enough_luck", "5"),
        ("--weapon Bazuca", 2, "bad_input", "Pistola, Bate"),
        ("--faces 5,5,5,5 --damage-faces 3", 2, "bad_faces", ""),
        ("--faces 1,1,1,1 --damage-faces 3,3", 2, "bad_faces", "only on a hit"),
        ("--damage mucho", 2, "bad_input", "2d6"),
        ("--dodge 0 --defence 9", 2, "bad_input", "either"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(potra, more, status, code, says):
    ran = potra(f"{SHOT} {more} --json")
    assert (ran.status, ran.json["error"]["code"]) == (status, code)
    assert says in ran.json["error"]["message"]


def test_a_master_overrules_every_number(potra):
    done = potra(f"{SHOT} --dice 1 --difficulty chupao --damage 7 --armour 1 --defence 5 --faces 5 --json").json
    assert (done["hit"], done["difficulty"], done["defence"], done["damage"]) == (True, 4, 5, 6)


def test_a_weapon_with_no_kind_asks_for_one(potra, tmp_path):
    (sheet := tmp_path / "a.txt").write_text("Combate 1\nArmas: Farola 2d6")
    line = "fanhunter attack --weapon farola --json"
    assert "ranged, short, long or huge" in potra(line, sheet, "macute.txt").json["error"]["message"]
    assert potra(f"{line} --kind huge", sheet, "macute.txt").json["difficulty"] == 15


def test_the_odds_are_exact(potra):
    odds = potra("fanhunter attack turbina.txt macute.txt --weapon Bate --odds --json").json
    assert (odds["hit"], odds["mean_damage_of_hit"], odds["mean_damage"]) == ("25/54", "9/2", "25/12")
