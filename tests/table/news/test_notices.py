"""Awards, corrections and decisions on a sheet are news to that player until they have seen them."""

import re

import pytest

from tests.support import cast
from tests.support.playing import send, state, text
from tests.support.tables import seat


def notices(person):
    return [each for news in person.get("/news")["news"] for each in news["notices"]]


def award(t, amount=2, **more):
    return t.master.post(f"/characters/{t.hero}/awards", amount=amount, **more)


def ask_for_a_level(fh):
    fh.player.post(f"/characters/{fh.hero}/sheet", sheet=cast.CHISPAS.replace("Sigilo 2", "Sigilo 3"))
    (news,) = fh.master.get("/news")["news"]
    return news["requests"][0]["id"]


def test_an_award_reaches_its_player_and_nobody_else(fh):
    award(fh, reason="Por el plan")
    (notice,) = notices(fh.player)
    assert (notice["kind"], notice["amount"], notice["text"]) == ("award", 2, "Por el plan")
    assert "Chispas Muñoz · Potra +2 Por el plan" in text(fh.player, "/news")
    assert ">1<" in fh.player.page("/news/count")
    for other in (fh.master, fh.rival):
        assert other.get("/news")["news"] == []
        assert other.page("/news/count").strip() == ""


def test_an_award_to_everyone_reaches_each_with_their_own(fh):
    fh.master.post(f"/games/{fh.game}/awards", amount=5, counter="PX")
    assert [[each["character"]["id"] for each in notices(who)] for who in (fh.player, fh.rival)] == [
        [fh.hero],
        [fh.foe],
    ]


def test_corrections_and_healing_are_news_but_ones_own_are_not(gm):
    gm.player.post(f"/characters/{gm.hero}/awards", amount=1, counter="Monedas")
    gm.master.post(f"/characters/{gm.hero}/corrections", amount=4)
    state(gm, gm.hero, "hit_points", 7)
    assert [(each["resource"], each["amount"]) for each in notices(gm.player)] == [("sweets", 4), ("hit_points", 7)]
    assert "Hit points set to 7" in text(gm.player, "/news")


def test_a_rejected_change_is_news_with_its_reason(fh):
    fh.master.post(f"/sheet-requests/{ask_for_a_level(fh)}/turn-down", reason="Aún no")
    assert "turned down your sheet or your change to it Aún no" in text(fh.player, "/news")
    book = fh.player.browser.get(f"/games/{fh.game}/book").getvalue().decode()
    assert re.search("(?s)Turned down by the master.*Aún no", book)


def test_an_approved_change_is_news(fh):
    fh.master.post(f"/sheet-requests/{ask_for_a_level(fh)}/approve")
    assert "The master approved a change Sigilo" in text(fh.player, "/news")


@pytest.mark.parametrize("way", ["character", "button", "everything", "api", "game"])
def test_a_notice_stays_until_it_is_seen(fh, way):
    award(fh)
    fh.player.page("/news")
    fh.master.page(f"/characters/{fh.hero}")
    fh.player.page(f"/characters/{fh.foe}")
    assert len(notices(fh.player)) == 1
    {
        "character": lambda: fh.player.page(f"/characters/{fh.hero}"),
        "button": lambda: send(fh.player, f"/games/{fh.game}/notices/read"),
        "everything": lambda: send(fh.player, "/news/read"),
        "api": lambda: fh.player.post(f"/games/{fh.game}/notices/read"),
        "game": lambda: fh.player.post(f"/games/{fh.game}/read"),
    }[way]()
    assert fh.player.get("/news")["news"] == []
    assert fh.player.page("/news/count").strip() == ""


def test_one_that_came_after_the_page_was_drawn_stays(fh):
    award(fh, 1)
    (first,) = notices(fh.player)
    award(fh, 3)
    send(fh.player, f"/games/{fh.game}/notices/read", upto=first["id"])
    assert [each["amount"] for each in notices(fh.player)] == [3]


def test_the_next_player_of_the_character_is_not_told(fh):
    award(fh)
    assert notices(seat(fh.master, fh.hero, "Nuria")) == []
