"""Setting a balance never wipes out a change that was made while its form was open."""

import pytest
from bs4 import BeautifulSoup

from tests.support.playing import send, soup


def opened(page, path):
    return page.select_one(f"form[action='{path}'] [name=opened]")["value"]


@pytest.mark.parametrize(("form", "counter"), [("balance", None), ("counter", "Pupas")])
def test_a_change_made_meanwhile_is_shown_and_sending_again_overrules_it(fh, form, counter):
    def amount():
        character = fh.master.get(f"/characters/{fh.hero}")
        return character["counters"][counter] if counter else character["balance"]

    path = f"/characters/{fh.hero}/{form}"
    sent = {"how": "set", "amount": 1, "counter": counter or ""}
    stale = opened(soup(fh.master, f"/characters/{fh.hero}"), path)
    fh.master.post(f"/characters/{fh.hero}/awards", amount=3, counter=counter)
    before = amount()
    refused = fh.master.browser.post(path, {**sent, "opened": stale})
    assert (refused.status_code, amount()) == (409, before)
    send(fh.master, path, **sent, opened=opened(BeautifulSoup(refused.content, "html.parser"), path))
    assert amount() == 1


def test_giving_needs_no_warning(fh):
    path = f"/characters/{fh.hero}/balance"
    stale = opened(soup(fh.master, f"/characters/{fh.hero}"), path)
    for _ in range(2):
        send(fh.master, path, how="give", amount=1, opened=stale)
    assert fh.balance(fh.hero) == 8
