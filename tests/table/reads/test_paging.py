import pytest
from bs4 import BeautifulSoup

from potra.table.reads import timeline


@pytest.fixture
def posts(fh, monkeypatch):
    monkeypatch.setattr(timeline, "PAGE", 3)
    return [fh.master.post(f"/scenes/{fh.scene}/posts", text=f"Mensaje {n}")["id"] for n in range(8)]


def test_cursors_walk_a_scene_both_ways(fh, posts):
    def page(query=""):
        found = fh.player.get(f"/scenes/{fh.scene}/entries?{query}")
        return [each["id"] for each in found["entries"]], found["before"], found["after"]

    assert page() == (posts[5:], posts[5], None)
    assert page(f"before={posts[5]}") == (posts[2:5], posts[2], posts[4])
    assert page(f"at={posts[0]}") == (posts[:3], None, posts[2])
    assert page(f"after={posts[4]}") == (posts[5:], posts[5], None)
    assert page(f"after={posts[7]}") == ([], None, None)


def test_a_link_opens_the_page_that_shows_its_entry(fh, posts, dice):
    asked = {"character": fh.hero, "trait": "sigilo", "difficulty": "normal"}
    rolled, waiting = (fh.master.post(f"/scenes/{fh.scene}/checks", **asked)["id"] for _ in range(2))
    dice(2, 2)
    roll = fh.player.post(f"/checks/{rolled}/roll")["id"]
    for entry, shown in [*((each, f"e-{each}") for each in posts), (rolled, f"e-{roll}"), (waiting, f"p-{waiting}")]:
        address, _, anchor = fh.player.browser.get(f"/entries/{entry}").url.partition("#")
        assert anchor == shown
        assert BeautifulSoup(fh.player.page(address), "html.parser").find(id=anchor)


def test_reading_on_ends_at_the_page_where_one_can_write(fh, posts):
    response = fh.player.browser.get(f"/scenes/{fh.scene}?after={posts[5]}", follow=True)
    assert response.redirect_chain[-1][0] == f"/scenes/{fh.scene}#e-{posts[6]}"


def test_a_web_page_holds_fewer_entries_than_a_page_of_the_api(fh):
    for number in range(51):
        fh.master.post(f"/scenes/{fh.scene}/posts", text=f"Mensaje {number}")
    drawn = BeautifulSoup(fh.player.page(f"/scenes/{fh.scene}"), "html.parser").select("#timeline .entry")
    assert (len(drawn), len(fh.entries(fh.player))) == (20, 50)
