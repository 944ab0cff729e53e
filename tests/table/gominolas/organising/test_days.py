import pytest

from potra.table.core.command import system_write
from potra.table.gominolas import fights, opposed, vitals
from potra.table.gominolas.action_totals import Effort
from potra.table.gominolas.fight_state import open_fights
from potra.table.models import Character, Turn
from potra.table.models.record import HIT_POINTS
from potra.table.play import awards


def close(live, day=1, key=None, counts=None, **more):
    bags = [{"character": live.ids[name], **count} for name, count in (counts or {}).items()]
    return live.master.post(f"{live.path}/days", key, day=day, bags=bags, **more)


def figures(day, *keys):
    return {each["character"]["name"]: tuple(each[key] for key in keys) for each in day["bags"]}


def award(live, name, amount, counter=None):
    awards.award(live.master.caller, live.ids[name], amount, counter=counter)


def test_closing_recounts_awards_and_fills(live):
    award(live, "Begoña", 3)
    day = close(live, counts={"Begoña": {"left": 4, "pequis": 7}, "Íñigo": {"pequis": 2, "bag": 20}}, ratio=1.5, base=2)
    assert figures(day, "had", "ate", "left", "counted", "bag") == {
        "Begoña": (15, 11, 4, True, 12),
        "Íñigo": (5, 0, 5, False, 20),
    }
    assert (day["summary"]["shopping_total"], day["summary"]["luck_sweets"]) == (32, 3)
    assert day["summary"]["suggested_ratio"] == 1.7  # (11 × 1.25 − 2) / 7
    assert live.balances("Íñigo") == {"sweets": 20, "counter:Pequis": 7}
    second = close(live, 2, counts={"Begoña": {"left": 0, "pequis": 2}})
    assert figures(second, "had", "ate", "bag")["Begoña"] == (12, 12, 5)
    assert [each["day"] for each in live.master.get(f"{live.path}/days")["days"]] == [2, 1]
    assert "Counted at the end of day 2" in live.master.page(f"/characters/{live.ids['Begoña']}")


def test_pequis_awarded_during_the_day_count_once(live):
    award(live, "Begoña", 4, "pequis")
    assert figures(close(live), "pequis", "bag")["Begoña"] == (4, 4)
    assert live.balances("Begoña") == {"sweets": 4, "counter:pequis": 4}
    assert figures(close(live, 2), "pequis")["Begoña"] == (0,)


def test_a_day_closes_once(live):
    first = close(live, key="tap", counts={"Begoña": {"pequis": 7}})
    assert close(live, key="tap", counts={"Begoña": {"pequis": 7}}) == first
    assert live.master.refused(f"{live.path}/days", day=1) == (409, "already_resolved")
    assert live.master.refused(f"{live.path}/days", day=5) == (422, "bad_input")
    assert live.balances("Begoña") == {"sweets": 7, "counter:Pequis": 7}


def test_what_is_pending_is_cancelled_and_yesterday_refunds_nothing_today(live):
    live.act("Begoña", eat=2)
    lucky = live.master.post(f"/obstacles/{live.obstacle()['id']}/luck", character=live.ids["Íñigo"])
    assert figures(close(live, base=6), "left")["Begoña"] == (10,)
    assert not Turn.objects.exists()
    live.master.post(f"/entries/{lucky['id']}/annul", reason="A slip")
    assert (live.balances("Begoña")["sweets"], live.balances("Íñigo")["luck_sweets"]) == (6, 2)


@pytest.mark.parametrize(("heal", "points"), [(False, 4), (True, 22)])
def test_healing_is_the_masters_choice_and_the_dead_get_nothing(live, heal, points):
    with system_write(live.game) as recorder:
        for name, left in (("Begoña", 4), ("Íñigo", -30)):
            vitals.recount(recorder, Character.objects.get(name=name), HIT_POINTS, left)
    assert figures(close(live, base=6, heal=heal), "bag", "luck_sweets") == {"Begoña": (6, 1), "Íñigo": (0, 0)}
    assert (live.balances("Begoña")["hit_points"], live.balances("Íñigo")["hit_points"]) == (points, -30)


def test_a_player_sees_only_their_own_day(live):
    player = live.seat("Begoña")
    close(live)
    (day,) = player.get(f"{live.path}/days")["days"]
    assert (list(figures(day)), day["summary"]) == (["Begoña"], None)
    assert "Íñigo" not in player.page(f"{live.path}/days/1")


def test_closing_ends_a_fight_and_leaves_a_sheet_waiting_for_approval(live):
    player = live.seat("Begoña")
    player.post(f"/characters/{live.ids['Begoña']}/sheet", sheet="Nombre: Begoña\nFUE 4")
    fight = fights.start(live.master.caller, live.game, list(live.ids.values())).value
    assert "A fight is still going on" in live.master.page(f"{live.path}/days/close")
    close(live)
    assert not open_fights(fight.game).exists()
    assert [each.request.kind for each in Turn.objects.all()] == ["sheet_request"]


def test_the_counted_bags_speak_for_the_rest_in_the_suggestion(live):
    summary = close(live, counts={"Begoña": {"left": 4}})["summary"]
    assert (summary["uncounted"], summary["suggested_ratio"], summary["suggested_base"]) == (1, None, 10)


def test_one_counted_bag_is_not_made_to_feed_everyone(live):
    summary = close(live, counts={"Begoña": {"left": 4, "pequis": 5}})["summary"]
    assert summary["suggested_ratio"] == 2  # 8 × 1.25 / 5


def test_a_tie_that_nobody_settled_leaves_the_console_with_its_day(live):
    request = opposed.oppose(live.master.caller, live.ids["Begoña"], live.ids["Íñigo"]).value
    for each in live.ids.values():
        opposed.choose(live.master.caller, request.id, Effort(), character=each)
    assert 'id="waiting"' in live.master.page(f"{live.path}/play")
    close(live)
    assert 'id="waiting"' not in live.master.page(f"{live.path}/play")
