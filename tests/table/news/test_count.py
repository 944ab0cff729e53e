"""The number beside News agrees with the page, and costs the same queries however many games there are."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from potra.table.models import Scene
from potra.table.news import digest, unread_count
from potra.table.reads import recent_entries
from tests.support import cast
from tests.support.effort import EFFORT


def join_a_game(master, player):
    game = master.post("/games", name="Otra", system="fanhunter")["id"]
    hero = master.post(f"/games/{game}/characters", sheet=cast.CHISPAS)["id"]
    player.post(f"/invites/{master.post(f'/characters/{hero}/invites')['code']}/accept", name="Pablo")
    talk, rolls = (master.post(f"/games/{game}/scenes", title=title)["id"] for title in ("Charla", "Tiradas"))
    Scene.objects.filter(pk=talk).update(limited=True)
    Scene.objects.get(pk=talk).cast.add(hero)
    master.post(f"/scenes/{talk}/posts", text="Psst.", recipients=[hero])
    master.post(f"/scenes/{rolls}/checks", character=hero, trait="Sigilo", difficulty=5)
    master.post(f"/characters/{hero}/awards", amount=1)


def test_more_games_take_no_more_queries(fh):
    def queries(person):
        with CaptureQueriesContext(connection) as made:
            person.page("/news/count")
        return len(made)

    join_a_game(fh.master, fh.player)
    few = [queries(each) for each in (fh.master, fh.player)]
    for _ in range(4):
        join_a_game(fh.master, fh.player)
    assert ">15<" in fh.player.page("/news/count")
    assert [queries(each) for each in (fh.master, fh.player)] == few


@pytest.mark.parametrize("seed", range(EFFORT))
def test_the_count_is_that_of_the_page_whatever_is_played(fh, monkeypatch, seed):
    monkeypatch.setattr(unread_count, "RECENT", 2)
    monkeypatch.setattr(recent_entries, "MOST_RECENT", 6)
    chance, people = random.Random(seed), [fh.master, fh.player, fh.rival]
    aside = fh.master.post(f"/games/{fh.game}/scenes", title="Aparte")["id"]
    Scene.objects.filter(pk=aside).update(limited=True)
    Scene.objects.get(pk=aside).cast.add(fh.hero)
    checks, counts = [], set()
    for _ in range(45):
        who, character = chance.choice(people), chance.choice([fh.hero, fh.foe, fh.npc])
        scene = f"/scenes/{chance.choice([fh.scene, fh.scene, aside])}"
        secret = chance.choice([{}, {}, {"recipients": [fh.hero]}, {"recipients": []}])
        # Some of these are refused, which is as good a move as any.
        match chance.choice(["post", "post", "ask", "roll", "pass", "read", "read", "award"]):
            case "post":
                who.call("POST", f"{scene}/posts", {"text": "Algo.", **secret})
            case "ask":
                terms = {"character": character, "trait": "Sigilo", "difficulty": 5, **secret}
                checks.append(fh.master.call("POST", f"{scene}/checks", terms).json().get("id"))
            case "roll" if checks:
                fh.master.call("POST", f"/checks/{checks.pop()}/roll", {})
            case "pass":
                who.call("POST", f"{scene}/pass", {})
            case "read":
                who.post(f"/games/{fh.game}/read")
            case "award":
                fh.master.post(f"/characters/{character}/awards", amount=1)
        for person in people:
            page = digest.of_account(person.account)
            count = unread_count.count(person.account)
            assert count == (len(page), any(each.owed for each in page))
            counts.add(count)
    assert len(counts) > 3
