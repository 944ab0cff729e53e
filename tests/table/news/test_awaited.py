from datetime import timedelta

import pytest
from django.utils import timezone

from potra.table.core import events
from potra.table.expiry import Watch
from potra.table.fanhunter import rounds
from potra.table.models import Character, Entry, Scene, Seat
from potra.table.models.news import Absence
from potra.table.models.waiting import Deadline
from potra.table.reads import recent_entries


@pytest.fixture(params=["fh", "gm"])
def t(request, db):
    return request.getfixturevalue(request.param)


def say(t, person, **more):
    return person.post(f"/scenes/{t.scene}/posts", text="Algo pasa.", **more)["id"]


def state(t, person):
    return person.get(f"/scenes/{t.scene}/awaited")


def awaited(t, person):
    return {each["characters"][0]["id"] if each["characters"] else "master" for each in state(t, person)["awaited"]}


def name(character):
    return Character.objects.get(pk=character).name


def test_players_owe_after_the_masters_post_and_the_master_after_theirs(t):
    assert awaited(t, t.master) == set()
    say(t, t.master)
    assert awaited(t, t.master) == {t.hero, t.foe}
    say(t, t.player)
    assert awaited(t, t.rival) == {t.foe, "master"}
    say(t, t.rival)
    assert awaited(t, t.player) == {"master"}
    say(t, t.master)
    assert awaited(t, t.player) == {t.hero, t.foe}


def test_a_wait_runs_from_the_first_unanswered_post(t):
    Seat.objects.update(created=timezone.now() - timedelta(days=9))
    Entry.objects.filter(pk=say(t, t.master)).update(created=timezone.now() - timedelta(days=3))
    say(t, t.master)
    assert f"{name(t.hero)}: a reply (3 days)" in state(t, t.master)["reminder"]
    assert "3 days" in t.rival.page(f"/scenes/{t.scene}")


def test_nobody_is_awaited_from_before_they_sat_down(t):
    Entry.objects.filter(pk=say(t, t.master)).update(created=timezone.now() - timedelta(days=3))
    assert "days" not in state(t, t.master)["reminder"]


def test_a_free_roll_is_no_reply(t):
    say(t, t.master)
    t.player.post(f"/scenes/{t.scene}/rolls", expression="1d6")
    assert awaited(t, t.master) == {t.hero, t.foe}


def test_once_everyone_has_nothing_to_add_the_master_is_awaited(t):
    say(t, t.master)
    t.player.post(f"/scenes/{t.scene}/pass")
    assert awaited(t, t.master) == {t.foe}
    assert t.rival.browser.post(f"/scenes/{t.scene}/pass").status_code == 303
    assert awaited(t, t.master) == {"master"}
    t.master.post(f"/scenes/{t.scene}/pass")
    assert awaited(t, t.player) == set()


def test_passing_does_not_cover_a_post_that_came_meanwhile(t):
    first = say(t, t.master)
    assert f'name="upto" value="{first}"' in t.player.page(f"/scenes/{t.scene}")
    say(t, t.master)
    t.player.post(f"/scenes/{t.scene}/pass", upto=first)
    assert t.hero in awaited(t, t.master)


def test_a_roll_is_owed_by_its_player_and_then_the_master_goes_on(fh):
    check = fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Reflejos", difficulty=5)["id"]
    fh.player.post(f"/scenes/{fh.scene}/pass")
    assert awaited(fh, fh.rival) == {fh.hero}
    assert "You owe a roll" in fh.player.page("/news")
    assert [each["id"] for each in fh.player.get("/news")["news"][0]["requests"]] == [check]
    fh.player.post(f"/checks/{check}/roll", luck=0)
    assert awaited(fh, fh.rival) == {"master"}
    assert fh.rival.get("/news")["news"][0]["unread"] == 1


def test_an_action_awaits_the_master_until_its_verdict(gm):
    action = gm.player.post(f"/scenes/{gm.scene}/actions", character=gm.hero, characteristic="FUE", eat=3)["id"]
    assert "The master: 1 action to settle" in state(gm, gm.player)["reminder"]
    assert "You have an action to settle" in gm.master.page("/news")
    gm.master.post(f"/actions/{action}/verdict", difficulty=3)
    assert awaited(gm, gm.player) == set()


def test_secrets_change_nothing_for_another_player_nor_in_the_reminder(t):
    say(t, t.master)

    def seen():
        return state(t, t.rival), t.rival.get("/news"), state(t, t.master)["reminder"], state(t, t.player)["reminder"]

    before = seen()
    say(t, t.player, recipients=[])
    assert awaited(t, t.master) == {t.foe, "master"}
    assert seen() == before
    say(t, t.master, recipients=[t.hero])
    assert awaited(t, t.master) == {t.hero, t.foe}
    assert seen() == before


def test_secrets_do_not_push_a_post_out_of_anothers_stretch(t, monkeypatch):
    monkeypatch.setattr(recent_entries, "MOST_RECENT", 3)
    say(t, t.master)
    before = state(t, t.rival), state(t, t.master)["reminder"]
    for _ in range(4):
        say(t, t.master, recipients=[t.hero])
    assert (state(t, t.rival), state(t, t.master)["reminder"]) == before


def test_passing_on_a_whisper_stirs_no_other_player(t):
    say(t, t.master, recipients=[t.hero])
    heard = []
    stop = events.listen(heard.append)
    t.player.post(f"/scenes/{t.scene}/pass")
    stop()
    assert Character.objects.get(pk=t.foe).seat_id not in heard[0].seats
    assert awaited(t, t.rival) == set()


def test_a_limited_scene_awaits_its_cast_and_its_reminder_names_nothing(t):
    scene = Scene.objects.get(pk=t.scene)
    scene.cast.set([t.hero])
    Scene.objects.filter(pk=t.scene).update(limited=True)
    say(t, t.master)
    assert awaited(t, t.master) == {t.hero}
    page = state(t, t.master)["reminder"]
    assert not any(each in page for each in (scene.title, scene.id, name(t.hero)))
    assert t.rival.get("/news") == {"news": []}
    assert t.rival.refused(f"/scenes/{t.scene}/pass") == (404, "not_found")


def test_a_closed_scene_awaits_no_reply(t):
    say(t, t.master)
    Scene.objects.update(closed=True)
    assert awaited(t, t.master) == set()
    assert t.player.get("/news")["news"][0]["unread"] == 1


def test_someone_away_is_shown_so_and_not_reminded_until_it_lapses(t):
    say(t, t.master)
    until = (timezone.localdate() + timedelta(days=3)).isoformat()
    t.player.post(f"/games/{t.game}/absences", until=until, note="<b>Exámenes</b>")
    assert "&lt;b&gt;Exámenes" in t.rival.page(f"/scenes/{t.scene}")
    assert name(t.hero) not in t.master.page(f"/scenes/{t.scene}/reminder")
    t.rival.post(f"/scenes/{t.scene}/pass")
    assert "master" in awaited(t, t.master)
    Absence.objects.update(until=timezone.localdate() - timedelta(days=1))
    assert name(t.hero) in t.master.page(f"/scenes/{t.scene}/reminder")


def test_only_a_master_declares_anothers_absence(fh):
    route, today = f"/games/{fh.game}/absences", timezone.localdate().isoformat()
    seat = Character.objects.get(pk=fh.hero).seat_id
    assert fh.rival.refused(route, until=today, seat=seat) == (403, "forbidden")
    assert fh.master.browser.post(route, {"until": today, "seat": seat}).status_code == 303
    assert [each["seat"]["name"] for each in fh.rival.get(route)["absences"]] == ["Pablo"]
    assert "Away until" in fh.master.page(route)
    fh.player.browser.post(f"{route}/end")
    assert fh.rival.get(route) == {"absences": []}


@pytest.mark.parametrize("until", ["2001-01-01", "9999-12-31", "mañana", ""])
def test_an_absence_ends_on_a_day_within_the_year(fh, until):
    assert fh.player.refused(f"/games/{fh.game}/absences", until=until) == (422, "bad_input")
    assert fh.player.browser.post("/news/away", {"until": until}).status_code == 422


def test_one_absence_and_one_page_cover_all_of_someones_games(fh, gm):
    code = gm.master.post(f"/characters/{gm.foe}/invites")["code"]
    fh.player.post(f"/invites/{code}/accept", name="Pablo")
    say(gm, gm.master)
    say(fh, fh.master)
    assert [each["game"]["id"] for each in fh.player.get("/news")["news"]] == [gm.game, fh.game]
    assert ">2<" in fh.player.page("/news/count")
    fh.player.browser.post("/news/away", {"until": timezone.localdate().isoformat(), "key": "k"})
    assert Absence.objects.count() == 2
    fh.player.browser.post("/news/read", {"key": "k"})
    assert [each["unread"] for each in fh.player.get("/news")["news"]] == [0, 0]


def test_after_a_missed_deadline_the_master_is_awaited(fh):
    fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Reflejos", difficulty=5, deadline_in=3600)
    Deadline.objects.update(due=timezone.now() - timedelta(seconds=1))
    Watch().look()
    assert awaited(fh, fh.rival) == {"master"}


def test_a_fight_awaits_whoever_has_the_turn(fh):
    rounds.start_rounds(fh.master.caller, fh.scene, [fh.hero, fh.npc], by_reflejos=False)
    assert awaited(fh, fh.rival) == {fh.hero}
    assert "It is your turn in the fight" in fh.player.page("/news")
    rounds.next_turn(fh.player.caller, fh.scene)
    assert [each["fight_turn"] for each in fh.master.get("/news")["news"]] == [True]


def test_a_retired_character_is_not_awaited(fh):
    Character.objects.filter(pk=fh.foe).update(retired=True)
    say(fh, fh.master)
    assert awaited(fh, fh.master) == {fh.hero}


def test_the_lists_of_games_and_scenes_show_turns_and_what_is_unread(t):
    say(t, t.master)
    for path in ("/", f"/games/{t.game}"):
        assert all(each in t.player.page(path) for each in ("Your turn", "1 unread"))
        assert "Your turn" not in t.master.page(path)


def test_a_change_of_sheet_is_news_for_the_master_alone(fh):
    fh.player.post(f"/characters/{fh.hero}/sheet", sheet="Nombre: Chispas\nReflejos 9\nPotra 6")
    assert "Something awaits your approval" in fh.master.page("/news")
    assert [each["scene"] for each in fh.master.get("/news")["news"]] == [None]
    assert fh.rival.get("/news") == {"news": []}
