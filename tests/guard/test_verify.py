"""`potra admin verify` finds what has been altered. tests/stored runs the command itself."""

from copy import deepcopy

import pytest
from django.db.models import F

from potra.table.audit import verify
from potra.table.audit.verify_game import REFUNDS
from potra.table.core.entry_kind import KINDS
from potra.table.models import Balance, Entry, Game, Movement, Turn
from tests.guard.walking import undone

REPLAYED = [name for name, kind in KINDS.items() if kind.replay]


def differences(g):
    return verify(Game.objects.get(pk=g.game)).differences


def first(g, kind):
    return Entry.objects.filter(game=g.game, kind=kind).earliest("number")


def test_the_rich_games_hold_every_kind_of_entry_and_add_up(games):
    assert set(Entry.objects.values_list("kind", flat=True)) == set(KINDS)
    for game in Game.objects.all():
        report = verify(game)
        assert report.differences == []
        assert report.rolls > 8
        assert report.balances == Balance.objects.filter(character__game=game).count()


def test_whatever_can_be_annulled_is_refereed_again():
    assert {name for name, kind in KINDS.items() if kind.annullable} <= set(REPLAYED)


def altered(value):
    if isinstance(value, int):
        return value - 1 if value > 1 else value + 1
    return {"success": "failure", "failure": "success"}.get(value, "success")


@pytest.mark.parametrize(
    ("system", "kind", "path", "named"),
    [
        ("fanhunter", "free_roll", "throws 0", "total"),
        ("fanhunter", "free_roll", "total", "total"),
        ("fanhunter", "roll", "dice 0 0", "total"),
        ("fanhunter", "roll", "total", "total"),
        ("fanhunter", "roll", "outcome", "outcome"),
        ("fanhunter", "roll", "difficulty", "difficulty"),
        ("fanhunter", "roll", "luck_left", "potra"),
        ("fanhunter", "roll", "luck_spent", "cannot be refereed"),
        ("fanhunter", "volunteered_roll", "dice 0 0", "total"),
        ("fanhunter", "judgement", "outcome", "outcome"),
        ("fanhunter", "contest_roll", "sides 1 total", "total"),
        ("fanhunter", "contest_roll", "winner", "winner"),
        ("fanhunter", "award", "amount", "potra"),
        ("fanhunter", "correction", "amount", "potra"),
        ("gominolas", "action", "total", "total"),
        ("gominolas", "action", "eat", "sweets"),
        ("gominolas", "verdict", "outcome", "outcome"),
        ("gominolas", "verdict", "category", "category"),
        ("gominolas", "obstacle_try", "rise", "rise"),
        ("gominolas", "opposed", "winner", "winner"),
        ("gominolas", "blow", "damage", "damage"),
        ("gominolas", "blow", "attack total", "total"),
    ],
)
def test_an_altered_fact_is_named_with_its_entry(games, system, kind, path, named):
    entry = first(games[system], kind)
    facts = holder = deepcopy(entry.facts)
    *way, last = (int(each) if each.isdigit() else each for each in path.split())
    for step in way:
        holder = holder[step]
    holder[last] = altered(holder[last])
    Entry.objects.filter(pk=entry.pk).update(facts=facts)
    found = [each.message for each in differences(games[system]) if each.entry == entry.id]
    assert any(named in each and entry.id in each for each in found), found


def test_every_balance_that_is_altered_is_named_with_its_character(games):
    g = games["gominolas"]
    for balance in Balance.objects.filter(character=g.hero):
        with undone():
            Balance.objects.filter(pk=balance.pk).update(amount=F("amount") + 1)
            (found,) = differences(g)
        assert found.character == g.hero
        assert f"{balance.kind} is stored as {balance.amount + 1}, but works out as {balance.amount}" in found.message


@pytest.mark.parametrize("system", ["fanhunter", "gominolas"])
def test_a_spend_or_a_refund_is_missed_even_when_the_ledger_is_made_to_add_up(games, system):
    g, kinds = games[system], set()
    lines = Movement.objects.filter(character__game=g.game, recount=False, entry__kind__in=[*REPLAYED, *REFUNDS])
    for line in {each.entry.kind: each for each in lines.exclude(change=0).select_related("entry")}.values():
        purse = {"character": line.character_id, "kind": line.kind}
        with undone():
            Movement.objects.filter(pk=line.pk).update(change=F("change") + 1)
            Movement.objects.filter(pk__gte=line.pk, **purse).update(after=F("after") + 1)
            Balance.objects.filter(**purse).update(amount=F("amount") + 1)
            assert line.entry_id in {each.entry for each in differences(g)}, line.entry.kind
        kinds.add(line.entry.kind)
    assert {"annulment", "award"} < kinds


def test_a_lost_movement_and_a_hold_beyond_the_balance_are_named(games):
    g = games["fanhunter"]
    with undone():
        Movement.objects.filter(entry=g.roll).delete()
        assert "change in potra is stored as 0, but works out as -2" in differences(g)[0].message
    Turn.objects.filter(request=g.contest, character=g.foe).update(held=1000)
    assert [each.character for each in differences(g)] == [g.foe]
