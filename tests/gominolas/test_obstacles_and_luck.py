import pytest

from potra.gominolas import Health, Luck, Obstacle, Opposed, Outcome, Sheet, Trait, oppose
from tests.gominolas.refusals import refused


def test_g17_a_miss_by_one_reveals_the_difficulty_and_leaves_it():
    assert Obstacle(8).known_difficulty is None
    assert Obstacle(8).after(7) == Obstacle(8, revealed=True, failures=1)


def test_g17_a_wider_miss_raises_the_difficulty_unseen():
    wall = Obstacle(8).after(6)
    assert (wall.difficulty, wall.known_difficulty, wall.retry) == (9, None, True)
    assert wall.verdict(8).outcome is Outcome.FAILURE
    assert wall.after(9).overcome


def test_g27_every_wide_miss_raises_it_and_what_is_known_stays_known():
    assert Obstacle(8).after(0, 0, 0).difficulty == 11
    assert Obstacle(8).after(7, 2).known_difficulty == 9


def test_g27_the_master_may_reveal_a_difficulty_without_making_a_retry():
    wall = Obstacle(8).reveal()
    assert (wall.known_difficulty, wall.retry) == (8, False)


def test_an_obstacle_is_overcome_once():
    with refused("already_overcome"):
        Obstacle(8).after(8, 9)


@pytest.mark.parametrize("first", [0, 1])
def test_g18_choices_are_revealed_together_or_not_at_all(first):
    half = Opposed().choose(first, 0)
    assert (half.revealed, half.waiting_for) == ((None, None), (1 - first,))
    assert (half.winner, half.tie, half.category) == (None, False, None)
    with refused("already_chosen"):
        half.choose(first, 9)
    done = half.choose(1 - first, -3)
    assert (done.revealed[first], done.winner, done.category) == (0, first, 3)


def test_g19_a_tie_waits_for_the_master():
    tie = oppose(5, 5)
    assert (tie.tie, tie.winner, tie.category) == (True, None, None)
    assert (tie.settle(0).winner, tie.settle(1).winner, tie.settle(0).category) == (0, 1, 0)
    with refused("no_tie"):
        oppose(6, 5).settle(1)
    with refused("no_such_side"):
        tie.settle(2)


def test_g26_a_game_gives_as_many_luck_sweets_as_sue():
    assert (Sheet(traits=(Trait("Suerte", 3),)).luck_sweets, Sheet().luck_sweets) == (3, 0)


def test_g26_a_luck_sweet_buys_a_success_of_category_zero():
    assert Luck(2).usable
    lucky = Luck(2).eat()
    assert (lucky.outcome, lucky.category, lucky.luck_left) == (Outcome.SUCCESS, 0, 1)
    assert Obstacle(99).after(lucky).overcome
    assert (oppose(20, lucky).winner, oppose(20, lucky).category) == (1, 0)
    assert oppose(lucky, Luck(4).eat()).tie


@pytest.mark.parametrize(
    ("luck", "reason"),
    [
        (Luck(1, in_combat=True), "no_luck_in_combat"),
        (Luck(1, retry=True), "no_luck_on_retry"),
        (Luck(0), "no_luck_left"),
        (Luck(1, health=Health(0, 0)), "cannot_act"),
    ],
)
def test_g26_luck_is_neither_offered_nor_accepted_out_of_place(luck, reason):
    assert not luck.usable
    with refused(reason):
        luck.eat()


def test_g26_an_obstacle_itself_refuses_luck_on_a_retry():
    with refused("no_luck_on_retry"):
        Obstacle(8).after(7, Luck(1).eat())
