"""Begoña has DES 2 and 22 hit points, Íñigo DES 1 (marked) and 26, and the Mayordomo DES 1 and 22."""

import random

import pytest

from potra.table.core.command import system_write
from potra.table.core.entry_kind import KINDS
from potra.table.gominolas import fights
from potra.table.models import Entry
from tests.support.playing import seen, send, soup, state, text, vitals

PAN = {"characteristic": "DES", "skill": "Pelea", "weapon": "Sartén", "eat": 3}


class Brawl:
    def __init__(self, gm, *fighters, **terms):
        self.gm = gm
        self.id = gm.master.post(f"/games/{gm.game}/fights", fighters=fighters, **terms)["id"]
        self.path = f"/fights/{self.id}"

    def seen(self, person=None):
        return (person or self.gm.master).get(self.path)

    @property
    def up(self):
        return [each["id"] for each in self.seen()["fighters"] if each["up"]]

    def strike(self, attacker, target, by=None, **terms):
        terms = {"character": attacker, "target": target, "eat": 1, **terms}
        return (by or self.gm.master).post(f"{self.path}/strikes", **terms)

    def blow(self, attacker, target, **terms):
        return self.gm.master.post(f"/strikes/{self.strike(attacker, target, **terms)['id']}/choice")

    def step(self, step, character, by=None, **terms):
        return (by or self.gm.master).post(f"{self.path}/steps", step=step, character=character, **terms)


def test_attack_and_defence_are_sealed_and_revealed_together(gm):
    fight = Brawl(gm, gm.hero, gm.foe, surprise=True)
    strike = fight.strike(gm.hero, gm.foe, gm.player, **PAN)["id"]
    assert [seen(person, strike)["attack"]["total"] for person in (gm.rival, gm.master)] == [None, None]
    assert gm.balance(gm.hero) == 9
    assert "Defend" in text(gm.rival, f"/games/{gm.game}/play")
    blow = gm.rival.post(f"/strikes/{strike}/choice", skill="Esquivar", eat=1)
    assert (blow["attack"]["total"], blow["defence"]["total"], blow["damage"], blow["hit_points"]) == (6, 3, 6, 20)
    assert (blow["attack"]["weapon"], seen(gm.player, strike)["hit_points"]) == (None, None)
    assert (gm.balance(gm.hero), gm.balance(gm.foe), fight.up) == (6, 5, [gm.foe])
    assert [each["hit_points"] for each in fight.seen(gm.player)["fighters"]] == [22, None]


def test_the_console_says_when_a_fight_waits_for_a_master(gm):
    fight, console = Brawl(gm, gm.hero, gm.npc), f"/games/{gm.game}/play"
    assert "Your turn" not in text(gm.master, console, "#fights")
    fight.strike(gm.hero, gm.npc, gm.player)
    assert "Your turn" in text(gm.master, console, "#fights")


def test_the_starter_goes_first_one_against_one_and_then_it_is_by_dexterity(gm):
    fight = Brawl(gm, gm.npc, gm.foe, gm.hero)
    route = f"{fight.path}/strikes"
    assert gm.rival.refused(route, character=gm.foe, target=gm.npc, eat=1) == (409, "not_your_turn")
    assert gm.master.refused(route, character=gm.npc, target=gm.hero, eat=1) == (409, "not_a_target")
    assert gm.player.refused(route, character=gm.npc, target=gm.foe, eat=1) == (403, "forbidden")
    blow = fight.blow(gm.npc, gm.foe)
    bystander = seen(gm.player, blow["id"])
    assert (bystander["outcome"], bystander["damage"], bystander["attack"]["total"]) == ("success", None, None)
    assert gm.rival.refused(f"{fight.path}/next-turn") == (403, "forbidden")
    fight.step("pass", gm.foe, gm.rival)
    gm.rival.post(f"{fight.path}/next-turn", turn=1)
    assert gm.master.refused(f"{fight.path}/next-turn", turn=1) == (409, "already_resolved")
    assert fight.up == [gm.hero]
    fight.step("pass", gm.hero)
    assert gm.rival.refused(route, character=gm.foe, target=gm.npc, eat=1) == (409, "tie_unsettled")
    assert gm.rival.refused(f"{fight.path}/steps", step="first", character=gm.foe) == (403, "forbidden")
    fight.step("first", gm.foe)
    assert fight.up == [gm.foe]


def test_bids_are_secret_capped_eaten_and_set_the_order(gm):
    fight = Brawl(gm, gm.hero, gm.foe, gm.npc, duel=True)
    bidding = gm.rival.post(f"{fight.path}/biddings")["id"]
    assert gm.rival.refused(f"/biddings/{bidding}/choice", eat=4) == (409, "over_half_bag")
    gm.rival.post(f"/biddings/{bidding}/choice", eat=3)
    assert {bid["eat"] for bid in seen(gm.master, bidding)["bids"]} == {None}
    assert gm.player.refused(f"{fight.path}/steps", step="pass", character=gm.hero) == (409, "fight_waiting")
    gm.player.post(f"/entries/{bidding}/decline")
    assert [bid["eat"] for bid in gm.master.post(f"/biddings/{bidding}/close")["bids"]] == [0, 3, 0]
    assert (fight.up, gm.balance(gm.foe)) == ([gm.foe], 3)
    assert gm.player.refused(f"{fight.path}/biddings") == (409, "no_bid_now")
    assert "Íñigo 3" in text(gm.player, fight.path, "#last-blow")
    gm.master.post(f"/entries/{bidding}/annul", reason="Error")
    assert (fight.up, gm.balance(gm.foe)) == ([gm.hero], 6)


def test_each_of_a_gang_gets_its_bonus(gm):
    fight = Brawl(gm, gm.hero, gm.foe, gm.npc, duel=True)
    fight.step("aim", gm.foe, gm.rival, target=gm.npc)
    assert fight.blow(gm.hero, gm.npc, skill="Pelea")["attack"]["total"] == 2
    assert fight.blow(gm.foe, gm.npc, skill="Pelea")["attack"]["total"] == 4
    assert fight.blow(gm.npc, gm.foe, skill="Pelea", attackers=4)["attack"]["total"] == 5
    assert "Ganging up" in text(gm.master, fight.path)


def test_wounds_then_unconsciousness_then_death(gm):
    state(gm, gm.foe, "hit_points", 5)
    fight = Brawl(gm, gm.hero, gm.foe)
    blow = fight.blow(gm.hero, gm.foe, skill="Pelea", weapon="Sartén")
    assert (blow["defence"]["total"], blow["damage"], blow["condition"]) == (-3, 10, "unconscious")
    assert (fight.seen()["decided"], fight.up) == (True, [])
    gm.master.post(f"{fight.path}/next-turn")
    blow = fight.strike(gm.hero, gm.foe, **PAN, target_modifiers=[1])
    assert (blow["defence"]["total"], blow["hit_points"]) == (1, -13)
    assert fight.seen(gm.player)["fighters"][1]["condition"] == "dead"
    gm.master.post(f"{fight.path}/next-turn")
    assert gm.master.refused(f"{fight.path}/strikes", character=gm.hero, target=gm.foe) == (409, "not_a_target")


def test_annulling_a_blow_gives_back_hit_points_sweets_and_the_go(gm):
    fight = Brawl(gm, gm.hero, gm.foe)
    strike = fight.strike(gm.hero, gm.foe, **PAN)["id"]
    gm.rival.post(f"/strikes/{strike}/choice", eat=2)
    gm.master.post(f"/entries/{strike}/annul", reason="Sin sartén")
    assert (vitals(gm, gm.foe)["hit_points"], gm.balance(gm.hero), gm.balance(gm.foe)) == (26, 9, 6)
    assert fight.up == [gm.hero]


@pytest.mark.parametrize("way", ["decline", "deadline", "master", "cancel", "leave", "next-turn", "end"])
def test_a_silent_defender_cannot_stall_a_fight(gm, way):
    fight = Brawl(gm, gm.hero, gm.foe)
    strike = fight.strike(gm.hero, gm.foe, gm.player, **PAN)["id"]
    assert gm.player.refused(f"{fight.path}/strikes", character=gm.hero, target=gm.foe) == (409, "fight_waiting")
    if way == "deadline":
        with system_write(gm.game) as recorder:
            KINDS["strike"].on_deadline(recorder, Entry.objects.get(pk=strike))
    elif way == "master":
        gm.master.post(f"/strikes/{strike}/choice", skill="Esquivar")
    elif way == "leave":
        fight.step("leave", gm.foe)
    elif way in ("decline", "cancel"):
        (gm.rival if way == "decline" else gm.master).post(f"/entries/{strike}/{way}")
    else:
        gm.master.post(f"{fight.path}/{way}")
    struck = way in ("decline", "deadline", "master")
    assert fight.seen()["pending"] is None
    assert (gm.balance(gm.hero), vitals(gm, gm.foe)["hit_points"]) == ((6, 20) if struck else (9, 26))


def test_an_attack_that_a_recount_unsealed_is_chosen_again(gm):
    fight = Brawl(gm, gm.hero, gm.foe)
    strike = fight.strike(gm.hero, gm.foe, **PAN)["id"]
    state(gm, gm.hero, "sweets", 2)
    assert gm.rival.post(f"/strikes/{strike}/choice")["outcome"] == "pending"
    form = f"/strikes/{strike}/choice/{gm.hero}"
    assert "Seal the attack" in text(gm.player, form)
    send(gm.player, form, target=gm.foe, skill="Pelea", eat="1")
    assert (seen(gm.player, strike)["damage"], gm.balance(gm.hero)) == (1, 1)


def test_the_page_of_a_bid_attack_or_defence_that_is_made_leads_to_the_fight(gm):
    fight = Brawl(gm, gm.hero, gm.foe, duel=True)

    def seal(person, path, **fields):
        assert person.browser.get(path).status_code == 200
        send(person, path, **fields)
        assert person.browser.get(path)["Location"] == fight.path

    bidding = gm.master.post(f"{fight.path}/biddings")["id"]
    seal(gm.player, f"/biddings/{bidding}/choice/{gm.hero}")
    seal(gm.rival, f"/biddings/{bidding}/choice/{gm.foe}")
    seal(gm.player, f"{fight.path}/attack/{gm.hero}", target=gm.foe, eat="1")
    seal(gm.rival, f"/strikes/{fight.seen()['pending']}/choice/{gm.foe}")


def test_joining_fleeing_and_ending(gm):
    fight = Brawl(gm, gm.npc, gm.foe)
    assert gm.player.call("GET", fight.path).status_code == 404
    assert gm.master.refused(f"/games/{gm.game}/fights", fighters=[gm.hero, gm.foe]) == (422, "bad_input")
    gm.master.post(f"{fight.path}/fighters", character=gm.hero)
    assert gm.player.refused(f"/characters/{gm.hero}/luck") == (409, "no_luck_in_combat")
    assert gm.player.refused(f"/characters/{gm.hero}/actions", move="attack", eat=1) == (409, "attack_outside_fight")
    assert gm.player.refused(f"{fight.path}/steps", step="leave", character=gm.hero) == (403, "forbidden")
    gm.master.post(f"{fight.path}/next-turn")
    fight.step("leave", gm.hero, gm.player)
    assert gm.player.post(f"/characters/{gm.hero}/luck")["outcome"] == "success"
    assert gm.player.get(f"/games/{gm.game}/fights") == {"fights": []}
    assert gm.rival.refused(f"{fight.path}/end") == (403, "forbidden")
    gm.master.post(f"{fight.path}/end")
    assert gm.master.refused(f"{fight.path}/end") == (409, "already_resolved")
    assert (vitals(gm, gm.foe)["fight"], gm.master.get(f"/games/{gm.game}/fights")) == (None, {"fights": []})


def test_a_master_runs_it_alone_and_a_killing_blow_can_be_sent_twice(gm):
    state(gm, gm.npc, "hit_points", 1)
    fight = send(gm.master, f"/games/{gm.game}/fights/new", starter=gm.hero, target=gm.npc, opening="duel")
    attack = soup(gm.master, fight).find("a", string="Attack")["href"]
    assert "total 3" in text(gm.master, attack, ".taps")
    defence = send(gm.master, attack, target=gm.npc, skill="Pelea", tapped="1", turn="1")
    assert "Defence against Begoña" in text(gm.master, defence)
    assert send(gm.master, defence, tapped="0") == fight
    send(gm.master, f"{fight}/step/next-turn", turn="1")
    for _ in range(2):
        assert send(gm.master, attack, target=gm.npc, **PAN, turn="2", key="once") == fight
    assert (vitals(gm, gm.npc)["condition"], gm.balance(gm.hero)) == ("dead", 5)


def test_whatever_is_done_in_whatever_order_the_fight_can_still_be_read_and_ended(gm):
    chance = random.Random(5)
    cast = [gm.hero, gm.foe, gm.npc]
    fight, made = Brawl(gm, *cast, duel=True), []
    for _ in range(80):
        who, whom = chance.sample(cast, 2)
        now = fight.seen()
        pending, up = now["pending"] or fight.id, next((each["id"] for each in now["fighters"] if each["up"]), who)
        target = next(each for each in (whom, who) if each != up)
        strike = {"character": up, "target": target, "eat": 1, "left": 5, "modifiers": [3]}
        answers = [(f"/strikes/{pending}/choice", {}), (f"/biddings/{pending}/close", {})]
        route, body = chance.choice(
            [
                *[(f"{fight.path}/strikes", strike)] * 3,
                (f"{fight.path}/biddings", {}),
                (f"{fight.path}/steps", {"step": chance.choice(["first", "pass", "leave"]), "character": who}),
                (f"{fight.path}/steps", {"step": "aim", "character": who, "target": whom}),
                *[(f"{fight.path}/fighters", {"character": who}), (f"{fight.path}/next-turn", {})] * 2,
                (f"/entries/{chance.choice(made or [pending])}/annul", {"reason": "x"}),
                (f"/characters/{who}/recounts", {"resource": "hit_points", "amount": chance.choice([0, 3, 20, 20])}),
                *(answers * 5 if now["pending"] else ()),
            ]
        )
        answer = gm.master.call("POST", route, body)
        if answer.status_code == 200 and answer.json().get("resolved_by"):
            made.append(answer.json()["id"])
    assert len(made) > 3
    assert "Turn" in text(gm.player, fight.path)
    gm.master.post(f"{fight.path}/end")
    assert "The fight is over" in text(gm.player, fight.path)


def test_an_attack_starts_from_the_fighters_last_one(gm):
    fight = Brawl(gm, gm.hero, gm.npc)

    def picked():
        page = soup(gm.player, f"{fight.path}/attack/{gm.hero}")
        return [page.select_one(f"[name={name}][checked]")["value"] for name in ("characteristic", "weapon")]

    assert picked() == ["DES", ""]
    fight.blow(gm.hero, gm.npc, **{**PAN, "characteristic": "FUE"})
    fights.next_turn(gm.master.caller, fight.id)
    assert picked() == ["FUE", "Sartén"]
