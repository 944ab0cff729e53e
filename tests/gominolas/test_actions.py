from dataclasses import FrozenInstanceError

import pytest

from potra.errors import BadInput, Refusal, TooLarge
from potra.gominolas import Attempt, Kind, Outcome, act, attack, defend

# how, characteristic, skill, terms -> total, obligatory sweets, sweets left
EXAMPLES = {
    "G1 Gule trains the dog": (act, 1, 2, {"modifiers": [1], "eat": 3, "bag": 5}, 7, 0, 2),
    "G2 levels reach 4": (act, 4, 4, {"bag": 1}, 8, 0, 1),
    "G4 an action needs no sweets": (act, 2, 2, {"bag": 0}, 4, 0, 0),
    "G4 Riocavi's obligatory sweets add nothing": (act, 1, 2, {"obligatory": 2, "eat": 5, "bag": 9}, 6, 2, 4),
    "G6 half an even bag": (act, 0, 0, {"eat": 2, "bag": 4}, 2, 0, 2),
    "G6 half an odd bag rounds up": (act, 0, 0, {"eat": 3, "bag": 5}, 3, 0, 2),
    "G6 the last sweet may be eaten": (act, 0, 0, {"eat": 1, "bag": 1}, 1, 0, 0),
    "G7 a defence may empty the bag": (defend, 1, 1, {"eat": 6, "bag": 6}, 8, 0, 0),
    "G9 a total may be negative": (act, 0, 1, {"modifiers": [-3, 1], "bag": 4}, -1, 0, 4),
    "G10 Narchla with one sweet": (attack, 0, 2, {"modifiers": [1], "eat": 1, "bag": 10}, 3, 1, 9),
    "G10 Narchla with two": (attack, 0, 2, {"modifiers": [1], "eat": 2, "bag": 10}, 3, 2, 8),
    "G10 Narchla with three": (attack, 0, 2, {"modifiers": [1], "eat": 3, "bag": 10}, 4, 2, 7),
    "G10 one sweet leaves out the characteristic": (attack, 3, 1, {"eat": 1, "bag": 1}, 1, 1, 0),
    "G10 the second brings it in": (attack, 3, 1, {"eat": 2, "bag": 3}, 4, 2, 1),
    "G12 a free attack has its characteristic": (attack, 3, 1, {"obligatory": 0, "bag": 0}, 4, 0, 0),
    "G12 a cheaper attack": (attack, 3, 1, {"obligatory": 1, "eat": 2, "bag": 3}, 5, 1, 1),
    "G12 a dearer attack": (attack, 3, 1, {"obligatory": 3, "eat": 3, "bag": 5}, 4, 3, 2),
    "G13 the unconscious defend with modifiers alone": (defend, 0, 0, {"modifiers": [1], "bag": 0}, 1, 0, 0),
}

REFUSALS = {
    "G2 a skill of 5": (act, {"skill": 5, "bag": 3}, "out_of_range"),
    "G2 a characteristic of -1": (defend, {"characteristic": -1, "bag": 3}, "out_of_range"),
    "G4 obligatory sweets must be eaten": (act, {"obligatory": 2, "eat": 1, "bag": 9}, "obligatory_unpaid"),
    "G6 over half": (act, {"eat": 3, "bag": 4}, "over_half_bag"),
    "G6 obligatory sweets count towards the half": (act, {"obligatory": 2, "eat": 5, "bag": 8}, "over_half_bag"),
    "G8 not even a defence eats on credit": (defend, {"eat": 7, "bag": 6}, "not_enough_sweets"),
    "G8 the range comes first": (act, {"skill": 5, "obligatory": 9, "eat": 5, "bag": 4}, "out_of_range"),
    "G8 then the bag": (act, {"obligatory": 9, "eat": 5, "bag": 4}, "not_enough_sweets"),
    "G8 then the half": (act, {"obligatory": 9, "eat": 3, "bag": 4}, "over_half_bag"),
    "G11 an attack with no sweet": (attack, {"skill": 2, "bag": 10}, "obligatory_unpaid"),
    "G11 a full attack needs a bag of 3": (attack, {"eat": 2, "bag": 2}, "over_half_bag"),
    "G12 a cost of 2 set by the master": (attack, {"obligatory": 2, "eat": 1, "bag": 9}, "obligatory_unpaid"),
}


@pytest.mark.parametrize("rule", EXAMPLES)
def test_an_action_follows(rule):
    how, characteristic, skill, terms, *expected = EXAMPLES[rule]
    action = how(characteristic, skill, **terms)
    assert [action.total, action.obligatory, action.bag_left] == expected


@pytest.mark.parametrize("rule", REFUSALS)
def test_an_action_is_refused_by(rule):
    how, terms, code = REFUSALS[rule]
    with pytest.raises(Refusal) as refusal:
        how(**terms)
    assert refusal.value.code == code


def test_g2_a_modifier_above_two_is_warned_of_and_counts():
    action = act(modifiers=[2, 3, -4], bag=0)
    assert action.total == 1
    assert [(each.reason, each.facts) for each in action.warnings()] == [("rare_modifier", {"value": 3})]


@pytest.mark.parametrize(
    ("difficulty", "outcome", "category"),
    [(4, Outcome.SUCCESS, 3), (7, Outcome.SUCCESS, 0), (8, Outcome.FAILURE, None)],
)
def test_g3_the_difficulty_meets_a_fixed_total_and_g20_the_margin_is_the_category(difficulty, outcome, category):
    verdict = act(1, 2, modifiers=[1], eat=3, bag=5).against(difficulty)
    assert (verdict.total, verdict.outcome, verdict.category) == (7, outcome, category)


def test_g9_a_fixed_total_is_neither_topped_up_nor_refunded():
    action = act(1, 2, eat=2, bag=4)
    assert action.against(6).outcome is Outcome.FAILURE
    with pytest.raises(FrozenInstanceError):
        action.eaten = 3
    assert (action.total, action.bag_left) == (5, 2)


@pytest.mark.parametrize(("characteristic", "eat", "told"), [(0, 1, False), (0, 2, True), (0, 3, True), (1, 2, False)])
def test_g11_the_player_is_told_when_the_second_sweet_bought_nothing(characteristic, eat, told):
    reasons = [each.reason for each in attack(characteristic, 2, eat=eat, bag=9).warnings()]
    assert reasons == ["second_sweet_adds_nothing"] * told


@pytest.mark.parametrize(("kind", "bag", "marks"), [(Kind.ATTACK, 0, 0), (Kind.ACT, 2, 2), (Kind.DEFEND, 1, 2)])
def test_the_allowance_says_when_no_choice_of_sweets_would_do(kind, bag, marks):
    attempt = Attempt(kind, marks=marks)
    assert not attempt.allowance(bag).possible
    assert attempt.allowance(bag + 1).possible


@pytest.mark.parametrize(
    ("terms", "error"),
    [
        ({"eat": -1}, BadInput),
        ({"bag": -1}, BadInput),
        ({"obligatory": -1}, BadInput),
        ({"skill": 1.0}, BadInput),
        ({"modifiers": ["1"]}, BadInput),
        ({"modifiers": [-1_000_001]}, TooLarge),
        ({"bag": 1_000_001}, TooLarge),
    ],
)
def test_malformed_terms_are_bad_input_and_not_a_refusal(terms, error):
    with pytest.raises(error):
        act(**{"bag": 5, **terms})
