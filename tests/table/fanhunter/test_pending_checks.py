import json

import pytest

from potra.table.core import events
from tests.support.tables import Person, answered, call


def ask(fh, *characters, **terms):
    asked = {"characters": characters, "trait": "Sigilo", "difficulty": 1, "success_text": "La puerta cede", **terms}
    return [each["id"] for each in fh.master.post(f"/scenes/{fh.scene}/checks", **asked)["checks"]]


def second_master(fh):
    code = fh.master.post(f"/games/{fh.game}/invites", role="master")["code"]
    return Person(answered(call("POST", f"/invites/{code}/accept", {"name": "Olga"}))["token"])


def test_an_edited_text_comes_out_for_all_who_had_yet_to_roll(fh, dice):
    rolled, waiting, other = ask(fh, fh.hero, fh.foe, fh.npc)
    (apart,) = ask(fh, fh.foe)
    dice(5, 5, 5, 5)
    first = fh.player.post(f"/checks/{rolled}/roll")["id"]
    fh.master.post(f"/checks/{other}/texts", success_text="La puerta chirría")
    assert fh.rival.post(f"/checks/{waiting}/roll")["outcome_text"] == "La puerta chirría"
    assert fh.rival.post(f"/checks/{apart}/roll")["outcome_text"] == "La puerta cede"
    assert fh.player.get(f"/entries/{first}")["outcome_text"] == "La puerta cede"
    assert fh.master.refused(f"/checks/{rolled}/texts", success_text="Tarde") == (409, "already_resolved")


def test_an_edit_leaves_players_no_trace(fh, monkeypatch):
    (check,) = ask(fh, fh.hero)
    before, changes = fh.entries(fh.player), []
    monkeypatch.setattr(events, "_listeners", [changes.append])
    fh.master.post(f"/checks/{check}/texts", success_text="", failure_text="Salta la alarma")
    assert fh.entries(fh.player) == before
    assert [each.seats for each in changes] == [{fh.master.account.seats.get().id}]


def test_two_masters_never_overwrite_each_other_unseen(fh):
    (check,) = ask(fh, fh.hero)
    version, address = fh.master.get(f"/entries/{check}")["texts_version"], f"/checks/{check}/texts"
    opened = {"success_text": "La puerta cede", "failure_text": ""}
    second_master(fh).post(address, failure_text="Salta la alarma", version=version)
    assert fh.master.refused(address, failure_text="Nada", version=version) == (409, "edit_conflict")
    form = opened | {"opened": json.dumps(opened)}
    clash = fh.master.browser.post(address, form | {"failure_text": "Nada"})
    assert (clash.status_code, b"Salta la alarma" in clash.content) == (409, True)
    fh.master.browser.post(address, form | {"success_text": "Entras"})
    saved = fh.master.get(f"/entries/{check}")
    assert (saved["success_text"], saved["failure_text"]) == ("Entras", "Salta la alarma")


@pytest.mark.parametrize(
    ("erased", "written", "reason", "left"),
    [
        ("Olga", "La puerta cede con estruendo", "Forzarla", ("Forzarla", "La puerta cede")),
        ("asker", "La puerta cede con estruendo", "Forzarla", ("", "con estruendo")),
        ("asker", "Todo mío", "", ("", "Todo mío")),
        ("Pablo", "Todo mío", "Forzarla", ("Forzarla", "Todo mío")),
    ],
)
def test_erasing_takes_only_that_persons_words_from_a_text_and_its_roll(fh, dice, erased, written, reason, left):
    (check,), olga = ask(fh, fh.hero, reason=reason), second_master(fh)
    olga.post(f"/checks/{check}/texts", success_text=written)
    dice(5, 5)
    roll = fh.player.post(f"/checks/{check}/roll")["id"]
    person, by = {"Olga": (olga, fh.master), "asker": (fh.master, olga), "Pablo": (fh.player, olga)}[erased]
    seat = person.account.seats.get()
    by.post(f"/seats/{seat.id}/erase", confirm=seat.name)
    asked, rolled = by.get(f"/entries/{check}"), by.get(f"/entries/{roll}")
    assert (asked["text"], asked["success_text"]) == (rolled["text"], rolled["outcome_text"]) == left


def test_a_check_asked_of_several_is_cancelled_at_once(fh):
    checks = [*ask(fh, fh.hero, fh.foe, fh.npc), *ask(fh, fh.hero, fh.foe)]
    fh.player.post(f"/checks/{checks[0]}/roll")
    assert "Cancel it for all 2" in fh.master.page(f"/scenes/{fh.scene}")
    fh.master.post(f"/checks/{checks[2]}/cancel-all")
    statuses = [fh.master.get(f"/entries/{each}")["status"] for each in checks]
    assert statuses == ["resolved", "cancelled", "cancelled", "pending", "pending"]
    assert fh.master.refused(f"/checks/{checks[1]}/cancel-all") == (409, "already_resolved")
