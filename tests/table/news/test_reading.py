import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from potra.table.news import digest
from potra.table.reads import recent_entries, timeline


def say(t, person, **more):
    return person.post(f"/scenes/{t.scene}/posts", text="Algo pasa.", **more)["id"]


def unread(person):
    return [(each["unread"], each["first_unread"]) for each in person.get("/news")["news"] if each["unread"]]


@pytest.mark.parametrize("system", ["fh", "gm"])
def test_what_others_wrote_is_unread_until_its_page_is_opened(request, db, system):
    t = request.getfixturevalue(system)
    say(t, t.player)
    say(t, t.master, recipients=[t.foe])
    first = say(t, t.master)
    t.entries(t.player)
    assert unread(t.player) == [(1, first)]
    assert "1 unread" in t.player.page("/news")
    t.player.page(f"/scenes/{t.scene}")
    assert unread(t.player) == []


def test_a_background_refresh_reads_and_writes_only_if_there_is_something_new(fh):
    say(fh, fh.master)
    writes = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            fh.player.browser.get(f"/scenes/{fh.scene}", headers={"Potra-Background": "1"})
        writes.append(any(not each["sql"].startswith("SELECT") for each in queries))
    assert writes == [True, False]


def test_the_jump_opens_the_page_of_the_first_unread_and_reads_only_that_page(fh, monkeypatch):
    monkeypatch.setattr(timeline, "PAGE", 3)
    read = say(fh, fh.master)
    fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.foe, trait="Reflejos", difficulty=5)
    posts = [say(fh, fh.master) for _ in range(8)]
    fh.player.post(f"/scenes/{fh.scene}/read", upto=read)
    response = fh.player.browser.get(f"/scenes/{fh.scene}/unread", follow=True)
    assert response.redirect_chain[-1][0].endswith(f"#e-{posts[0]}")
    assert unread(fh.player) == [(5, posts[3])]


def test_a_bookmark_never_goes_back_nor_to_what_cannot_be_seen(fh):
    first, secret = say(fh, fh.master), say(fh, fh.master, recipients=[fh.foe])
    say(fh, fh.master)
    assert fh.player.refused(f"/scenes/{fh.scene}/read", upto=secret) == (404, "not_found")
    fh.player.post(f"/games/{fh.game}/read")
    fh.player.post(f"/scenes/{fh.scene}/read", upto=first)
    assert unread(fh.player) == []


def test_the_count_looks_past_ones_own_posts_and_stops_at_its_limit(fh, monkeypatch):
    monkeypatch.setattr(recent_entries, "MOST_RECENT", 3)
    monkeypatch.setattr(digest, "MOST_COUNTED", 2)
    for person in [fh.master] * 3 + [fh.player] * 4:
        say(fh, person)
    assert "2+ unread" in fh.player.page("/news")


def test_with_nothing_new_the_page_says_so(fh):
    assert "You are up to date" in fh.player.page("/news")
    assert fh.player.page("/news/count").strip() == ""


def test_a_secret_that_is_opened_later_is_news_to_those_let_in(fh):
    secret = say(fh, fh.master, recipients=[fh.foe])
    say(fh, fh.master)
    for person in (fh.player, fh.rival):
        person.page(f"/scenes/{fh.scene}")
    fh.master.post(f"/entries/{secret}/widen", recipients=None)
    assert (unread(fh.player), unread(fh.rival)) == ([(1, secret)], [])
    fh.player.page(f"/scenes/{fh.scene}")
    assert unread(fh.player) == []


def test_viewing_as_a_player_reads_nothing_and_offers_no_pass(fh):
    say(fh, fh.rival)
    say(fh, fh.master)
    before = unread(fh.player), unread(fh.master)
    fh.master.browser.post(f"/games/{fh.game}/view-as", {"character": fh.hero})
    page = fh.master.page(f"/scenes/{fh.scene}")
    assert "<b>You</b>" in page
    assert "Nothing to add" not in page
    assert (unread(fh.player), unread(fh.master)) == before
