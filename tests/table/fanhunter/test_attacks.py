import pytest

from potra.table.audit import verify
from potra.table.models import Entry, Game
from tests.support.fights import ARMED, arm

HIT = (5, 5, 5, 5)


@pytest.fixture
def g(fh):
    return arm(fh)


def attack(g, attacker, target, **body):
    return g.master.post(g.at("attacks"), character=attacker, target=target, **body)


def pupas(g, character):
    return g.master.get(f"/characters/{character}")["counters"]["Pupas"]


def test_outside_a_fight_the_master_attacks_for_anyone_and_annulling_undoes_it_all(g, dice):
    g.player.post(f"/characters/{g.hero}/standing-order", luck=1)
    dice(6, 5, 5, 2, 2, 2, 4)
    made = attack(g, g.macutes[0], g.hero, weapon="Fusil", dodge=1)
    assert (made["hit"], made["defence"], made["damage"], pupas(g, g.hero), g.balance(g.hero)) == (True, 6, 4, 6, 5)
    g.master.post(f"/attacks/{made['id']}/damage", damage=1)
    g.master.post(f"/attacks/{made['id']}/damage", damage=7)
    assert pupas(g, g.hero) == 3
    assert "ruling on its damage" in g.master.page(f"/entries/{made['id']}/annul")
    g.master.post(f"/entries/{made['id']}/annul", reason="Era un sueño")
    assert (pupas(g, g.hero), g.balance(g.hero)) == (10, 6)
    assert g.master.refused(f"/attacks/{made['id']}/damage", damage=2) == (409, "already_resolved")
    assert g.master.refused(g.at("attacks"), character=g.foe, target=g.hero, luck=1)[0] == 409


def test_the_master_overrules_every_number(g, dice):
    dice(3, 2, 8)
    numbers = {"level": 1, "difficulty": 3, "damage": "1d8+2", "armour": 4, "defence_level": 1}
    made = attack(g, g.macutes[0], g.foe, overrule=numbers, dodge=0)
    assert (made["total"], made["difficulty"], made["defence"], made["damage"]) == (3, 3, 2, 6)


def test_f29_a_game_may_have_damage_dice_explode(g, dice):
    g.master.post(f"/games/{g.game}/settings", exploding_damage=True)
    dice(*HIT, 6, 3, 1)
    assert attack(g, g.hero, g.foe, weapon="Pistola")["damage"] == 9


@pytest.mark.parametrize("hidden", [False, True])
def test_nothing_shown_of_an_attack_gives_an_npcs_numbers_away(fh, dice, hidden):
    g = arm(fh, hidden=hidden)
    g.start()
    g.declare(g.rival, "attack", target=g.macutes[0], weapon="Bate")
    g.declare(g.player)
    g.declare(g.master, character=g.macutes[0])
    dice(*HIT, 2, 3, 2, 2)
    g.declare(g.master, "attack", character=g.macutes[1], target=g.foe)
    struck, answered = g.last("round_report", g.rival)["attacks"]
    assert [struck[key] for key in ("difficulty", "armour", "damage", "pupas_left", "full_pupas")] == [None] * 5
    assert (struck["damage_thrown"], struck["defence"]) == (5, None if hidden else 2)
    assert (answered["level"], answered["total"], answered["difficulty"]) == (None, None if hidden else 4, 6)
    assert g.seen("pupas", g.rival) == [None, 12, None, None]
    assert g.seen("condition", g.rival) == ["unhurt", "unhurt", "hurt", "unhurt"]


def test_the_odds_are_shown_only_where_the_difficulty_may_be_known(g):
    def odds(person, attacker, weapon):
        return person.get(g.at(f"attack-odds?character={attacker}&target={g.macutes[0]}&weapon={weapon}"))

    shot = odds(g.player, g.hero, "Pistola")
    assert (shot["difficulty"], len(shot["by_luck"]), shot["mean_damage"]) == (12, 7, None)
    assert odds(g.rival, g.foe, "Bate") == {"dice": 4, "difficulty": None, "by_luck": None, "mean_damage": None}
    assert odds(g.master, g.foe, "Bate")["mean_damage"] == "9/2"
    g.start()
    assert ['class="chance"' in person.page(f"/scenes/{g.scene}") for person in (g.player, g.rival)] == [True, False]


def test_a_weapon_with_no_kind_is_asked_about_once(g):
    g.rewrite(g.hero, ARMED["hero"] + "Tirachinas 1d6\n")
    g.start()
    aimed = {"target": g.foe, "weapon": "Tirachinas"}
    assert g.refused(g.player, "attack", **aimed) == (422, "bad_input")
    g.declare(g.player, "attack", **aimed, weapon_kind="ranged")
    g.declare(g.player, "attack", **aimed)


def test_turn_by_turn_an_attack_is_thrown_at_once_and_passes_the_turn(g, dice):
    g.rewrite(g.hero, ARMED["hero"] + "Habilidades: Precisión 1\n")
    g.start(declared=False)
    assert g.refused(g.rival, "attack", target=g.hero) == (403, "forbidden")
    assert g.declare(g.rival)["attacks"] == []
    dice(*HIT, 6, 6)
    (made,) = g.shoot(g.macutes[0])["attacks"]
    assert (made["puts_out"], g.fight()["acting"]["name"]) == (True, "Macute 2")
    assert g.refused(g.player) == g.refused(g.master, character=g.hero) == (409, "already_resolved")
    assert 'class="entry attack' in g.rival.page(f"/scenes/{g.scene}")
    dice(1, 1, 2)
    assert [each["target"] for each in g.volley(g.foe)["attacks"]] == [g.foe, g.macutes[1]]
    assert (g.fight()["round"], g.fight()["acting"]["id"]) == (2, g.hero)


def test_f31_an_npc_drops_at_0_and_for_a_player_the_master_is_asked(g):
    def wound(character, change):
        g.master.post(g.at("wounds"), character=character, change=change)

    g.start()
    wound(g.macutes[0], -6)
    wound(g.hero, -10)
    assert (g.seen("condition"), g.seen("needs_ruling")[0]) == (["hurt", "unhurt", "out", "unhurt"], True)
    assert "has no pupas left" in g.master.page(f"/scenes/{g.scene}")
    g.master.post(g.at("rounds/out"), character=g.hero, out=False)
    assert g.seen("needs_ruling")[0] is False
    wound(g.hero, -1)
    assert g.seen("needs_ruling")[0] is True
    g.master.post(g.at("rounds/out"), character=g.hero)
    assert g.refused(g.player) == (422, "bad_input")
    wound(g.hero, 50)
    assert (g.seen("pupas")[0], g.seen("condition")[0]) == (10, "unhurt")
    assert g.master.refused(g.at("wounds"), character=g.hero, change=1) == (422, "bad_input")
    g.master.post(f"/characters/{g.macutes[1]}/awards", amount=-6, counter="Pupas")
    assert [each["character"]["id"] for each in g.last("declared_round")["awaiting"]] == [g.foe, g.hero]


def test_f31_a_sheet_with_no_pupas_counts_down_from_0_and_stays_in(g, dice):
    g.master.post(g.at("rounds"), characters=[g.hero, g.npc])
    dice(*HIT, 6, 6)
    assert attack(g, g.hero, g.npc, weapon="Pistola")["pupas_left"] == -12
    assert g.seen("condition") == ["unhurt", "hurt"]


@pytest.mark.parametrize(("key", "value"), [("damage", 1), ("hit", False), ("damage_throws", [1]), ("defence", 3)])
def test_verify_names_an_attack_that_has_been_altered(g, dice, key, value):
    dice(6, 5, 5, 2, 2, 4)
    made = Entry.objects.filter(pk=attack(g, g.macutes[0], g.hero, weapon="Fusil", dodge=0)["id"])
    facts = made.get().facts
    made.update(facts=facts | {key: value})
    assert {each.entry for each in verify(Game.objects.get(pk=g.game)).differences} == {made.get().id}
    made.update(facts=facts)
