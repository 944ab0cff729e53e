"""A scene with many pending requests draws forms for only a few, and reaches all the rest."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.playing import soup


def ask(t, count):
    """Requests that the master or the player must answer, in whichever game it is."""
    if t.master.get(f"/games/{t.game}")["system"] == "gominolas":
        return [
            t.player.post(f"/scenes/{t.scene}/actions", character=t.hero, skill="Labia")["id"] for _ in range(count)
        ]
    terms = {"character": t.hero, "trait": "Sigilo", "difficulty": 5}
    return [t.master.post(f"/scenes/{t.scene}/checks", **terms)["id"] for _ in range(count)]


def work(t, person):
    person.page(f"/scenes/{t.scene}")
    with CaptureQueriesContext(connection) as made:
        page = person.page(f"/scenes/{t.scene}")
    return len(made), page.count("<form")


@pytest.mark.parametrize("system", ["fh", "gm"])
def test_more_requests_take_no_more_queries_or_forms(request, db, system):
    t = request.getfixturevalue(system)
    ask(t, 10)
    few = [work(t, each) for each in (t.master, t.player, t.rival)]
    ask(t, 20)
    assert [work(t, each) for each in (t.master, t.player, t.rival)] == few


def test_the_oldest_owed_have_cards_and_any_other_is_one_link_away(fh):
    checks, scene = ask(fh, 10), f"/scenes/{fh.scene}"
    page = soup(fh.player, scene)
    assert [each["id"] for each in page.select(".pending")] == [f"p-{each}" for each in checks[:3]]
    links = [each["href"] for each in page.select("#also-pending a")]
    assert len(links) == 7
    for person in (fh.player, fh.master):
        for path in (scene + links[-1], f"/entries/{checks[-1]}"):
            assert soup(person, path).select(f".pending form[action='/checks/{checks[-1]}/roll']")
