import pytest

from potra.gominolas import Allowance, Attempt, Health, Kind, Sheet, Trait, damage
from tests.gominolas.refusals import refused


@pytest.mark.parametrize(("constitution", "full", "dead_at"), [(0, 14, -7), (2, 22, -11), (4, 30, -15)])
def test_g25_constitution_sets_the_hit_points_and_the_point_of_death(constitution, full, dead_at):
    health = Sheet(traits=(Trait("CON", constitution),)).health()
    assert (health.points, health.full, health.dead_at) == (full, full, dead_at)


@pytest.mark.parametrize(
    ("points", "condition", "penalty"),
    [
        (40, "well", 0),
        (11, "well", 0),
        (10, "wounded", -1),
        (6, "wounded", -1),
        (5, "badly_wounded", -3),
        (1, "badly_wounded", -3),
        (0, "unconscious", 0),
        (-8, "unconscious", 0),
        (-9, "dead", 0),
    ],
)
def test_g25_each_wound_step_begins_where_it_should(points, condition, penalty):
    health = Health(1, points)
    assert (health.condition, health.penalty, health.can_act) == (condition, penalty, points > 0)


@pytest.mark.parametrize("kind", Kind)
def test_g25_wounds_come_off_every_total(kind):
    attempt = Attempt(kind, 2, 2, (1,))
    assert Health(1, 4).apply(attempt).eat(2, bag=9).total == attempt.eat(2, bag=9).total - 3
    assert Health.unhurt(1).apply(attempt) == attempt


@pytest.mark.parametrize(("points", "kind"), [(0, Kind.ACT), (0, Kind.ATTACK), (-7, Kind.ACT), (-7, Kind.DEFEND)])
def test_g25_the_unconscious_and_the_dead_cannot_act(points, kind):
    with refused("cannot_act"):
        Health(0, points).apply(Attempt(kind))


def test_g13_someone_unconscious_defends_with_modifiers_alone():
    defence = Health(0, 0).apply(Attempt(Kind.DEFEND, 4, 4, (1,), marks=2, obligatory=3))
    assert defence.allowance(9) == Allowance(0, 0, 0)
    assert defence.eat(0, bag=9).total == 1
    with refused("cannot_act"):
        defence.eat(1, bag=9)


def test_healing_stops_at_full_health_and_never_harms():
    assert [Health(0, points).heal(5).points for points in (-2, 12, 20)] == [3, 14, 20]
    with refused("below_least"):
        Health(0, 3).hurt(-1)


def test_the_greatest_blow_kills_like_any_other():
    assert Health.unhurt(4).hurt(damage(10**6, 0, multiplier=10**6).damage).condition == "dead"
