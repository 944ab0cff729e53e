from potra.gominolas import Attempt, Bonuses, Fight, Fighter, Health, Sheet, Weapon, damage
from potra.gominolas.fights import gang_bonus
from tests.gominolas.refusals import refused

MISS = damage(0, 1)
PLAIN = Attempt(characteristic=1, skill=1)


def fighter(key, dexterity, points=14, **more):
    return Fighter(key, dexterity, Health(0, points), **more)


ANA, BEA, CID, DAN = fighter("ana", 4), fighter("bea", 3), fighter("cid", 2), fighter("dan", 1)
BRAWL = Fight.duel(DAN, BEA, [ANA, CID])


def test_g21_a_turn_gives_one_attack_and_a_defence_for_each_received():
    fight = BRAWL.strike("ana", "dan", damage(5, 0))
    with refused("not_your_turn"):
        fight.attack("ana", "dan", PLAIN)
    with refused("not_your_turn"):
        fight.strike("cid", "dan", MISS)
    assert fight.defence("dan", PLAIN).eat(4, bag=4).total == 1 + 1 + 4 - 1
    fight = fight.strike("bea", "dan", MISS).pass_turn("cid").pass_turn("dan")
    assert (fight.up, fight.next_turn().up, fight.next_turn().turn) == ((), ("ana",), 2)


def test_g22_the_first_turn_is_one_against_one_and_the_starter_goes_first():
    fight = Fight.start(DAN, BEA, [ANA])
    assert fight.order == (("dan",), ("bea",))
    assert (fight.targets("dan"), fight.targets("ana")) == (("bea",), ())
    with refused("not_a_target"):
        fight.attack("dan", "ana", PLAIN)
    with refused("no_bid_now"):
        fight.bid({"bea": 3})
    assert fight.next_turn().order == (("ana",), ("bea",), ("dan",))


def test_g22_a_duel_goes_by_dexterity_from_the_start():
    assert Fight.duel(DAN, BEA).order == (("bea",), ("dan",))


def test_g22_bids_come_once_as_a_turn_starts():
    assert BRAWL.may_bid
    for late in (BRAWL.bid({}), BRAWL.strike("ana", "bea", MISS), BRAWL.pass_turn("ana").leave("ana")):
        with refused("no_bid_now"):
            late.bid({"dan": 1})
        assert late.next_turn().may_bid


def test_g27_a_bid_is_eaten_capped_and_good_for_one_turn():
    bid = DAN.bidding().eat(4, bag=7)
    assert bid.bag_left == 3
    with refused("over_half_bag"):
        DAN.bidding().eat(5, bag=7)
    fight = BRAWL.bid({"dan": bid, "cid": 1})
    assert fight.order == (("dan",), ("ana",), ("bea", "cid"))
    assert fight.next_turn().order == BRAWL.order


def test_g27_the_master_settles_a_tie_for_initiative():
    fight = BRAWL.bid({"bea": 1, "cid": 2})
    assert set(fight.up) == {"ana", "bea", "cid"}
    with refused("tie_unsettled"):
        fight.attack("ana", "dan", PLAIN)
    fight = fight.settle("cid", "dan").strike("cid", "dan", MISS)
    assert set(fight.up) == {"ana", "bea"}
    assert fight.settle("ana").up == ("ana",)


def test_g27_bare_hands_are_x1_unless_the_sheet_says_otherwise():
    assert Sheet(weapons=(Weapon("Sable", 2, 3),)).unarmed == Weapon("", 0, 1)
    assert Sheet(weapons=(Weapon("SIN ARMAS", 0, 2),)).unarmed.multiplier == 2


def test_g23_each_of_a_gang_gets_one_for_every_companion():
    assert [gang_bonus(count) for count in (1, 2, 3)] == [0, 1, 2]
    fight = BRAWL.aim("bea", "dan").aim("cid", "dan")
    for key in ("ana", "bea", "cid"):
        assert fight.attack(key, "dan", PLAIN).eat(2, bag=9).total == 2 + 2
        fight = fight.strike(key, "dan", MISS)
    assert fight.next_turn().bonuses("ana", "dan").gang == 0


def test_g23_those_who_pass_fall_or_flee_are_no_part_of_the_gang():
    fight = BRAWL.aim("bea", "dan")
    for without in (fight.pass_turn("bea"), fight.leave("bea"), fight.with_health("bea", Health(0, 0))):
        assert without.bonuses("ana", "dan").gang == 0
    assert fight.bonuses("ana", "dan", attackers=4).gang == 3


def test_g23_surprise_helps_only_the_first_attack():
    fight = Fight.start(fighter("eva", 4, points=8, surprise=True), DAN)
    sabre = Weapon("Sable", 2, 3)
    assert fight.bonuses("eva", "dan", sabre) == Bonuses(weapon=2, surprise=1, wounds=-1)
    assert fight.attack("eva", "dan", PLAIN, sabre).eat(1, bag=9).total == 1 + 2 + 1 - 1
    assert fight.strike("eva", "dan", MISS).next_turn().bonuses("eva", "dan").surprise == 0


def test_g25_whoever_falls_loses_their_go_and_can_be_finished_off():
    fight = Fight.start(ANA, DAN).strike("ana", "dan", damage(7, 0, multiplier=2))
    assert (fight.up, fight.decided) == ((), True)
    with refused("cannot_act"):
        fight.attack("dan", "ana", PLAIN)
    assert fight.defence("dan", PLAIN).eat(0, bag=5).total == 0
    fight = fight.next_turn().strike("ana", "dan", damage(7, 0)).next_turn()
    assert fight.fighter("dan").health.condition == "dead"
    with refused("not_a_target"):
        fight.strike("ana", "dan", MISS)


def test_a_newcomer_waits_for_the_next_turn_once_this_one_has_begun():
    fight = Fight.duel(BEA, CID)
    assert fight.join(ANA).up == ("ana",)
    assert fight.pass_turn("bea").join(ANA).up == ("cid",)
    with refused("fighter_twice"):
        fight.join(BEA)


def test_a_fight_goes_on_when_someone_flees():
    fight = Fight.start(ANA, BEA, [CID]).leave("ana")
    assert (fight.up, fight.decided) == (("bea",), False)
    with refused("not_in_fight"):
        fight.fighter("ana")
