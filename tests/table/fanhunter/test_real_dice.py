import pytest

from potra.table.audit import verify
from potra.table.core.command import system_write
from potra.table.core.entry_kind import KINDS
from potra.table.models import Entry, Game


@pytest.fixture
def real(fh, dice):
    """A game that allows real dice, in which any die that Potra throws must be scripted."""
    fh.master.post(f"/games/{fh.game}/settings", real_dice=True)
    return fh


def ask(fh, **terms):
    asked = {"character": fh.hero, "trait": "Sigilo", "difficulty": 12, **terms}
    return fh.master.post(f"/scenes/{fh.scene}/checks", **asked)["id"]


def contest(fh, *characters, **terms):
    sides = [{"character": each, "trait": "Sigilo"} for each in characters]
    return fh.master.post(f"/scenes/{fh.scene}/contests", sides=sides, **terms)["id"]


def due(person, request):
    return [(each["key"], each["dice"]) for each in person.get(f"/entries/{request}/faces")["throws"]]


def time_is_up(fh, request):
    with system_write(fh.game) as recorder:
        entry = Entry.objects.get(pk=request)
        KINDS[entry.kind].on_deadline(recorder, entry)


def test_real_dice_are_off_until_the_master_allows_them_in_sight_of_all(fh):
    check, settings = ask(fh), f"/games/{fh.game}/settings"
    assert fh.player.refused(f"/checks/{check}/roll", faces="5,5") == (409, "real_dice_off")
    assert fh.player.refused(f"/checks/{check}/seal") == (409, "real_dice_off")
    assert fh.player.refused(f"/scenes/{fh.scene}/volunteered-rolls", trait="Sigilo", faces="2,2")[1] == "real_dice_off"
    assert fh.player.refused(settings, real_dice=True) == (403, "forbidden")
    for allowed in (True, True, False):
        assert fh.master.post(settings, real_dice=allowed)["real_dice"] is allowed
    assert [e["real_dice"] for e in fh.entries(fh.rival) if e["kind"] == "settings"] == [True, False]
    assert fh.player.post(f"/checks/{check}/roll")["real_dice"] is False


@pytest.mark.parametrize("faces", ["6+6+3,1,4", [[6, 6, 3], [1], [4]], [[6, 6, 3], 1, 4]])
def test_a_check_takes_real_faces_and_is_marked_wherever_it_shows(real, faces):
    roll = real.player.post(f"/checks/{ask(real)}/roll", luck=1, faces=faces)
    assert (roll["total"], roll["outcome"], roll["luck_left"], roll["real_dice"]) == (19, "success", 5, True)
    assert real.entries(real.rival)[-1]["real_dice"] is True
    for page in (f"/scenes/{real.scene}", f"/games/{real.game}/book"):
        assert b'class="badge real-dice"' in real.rival.browser.get(page).getvalue()
    hits = real.rival.page(f"/games/{real.game}/search?q=real+dice")
    assert hits.count("<mark>real</mark> <mark>dice</mark>") == 1


@pytest.mark.parametrize("faces", ["", "5", "5,5,5", "6,5", "5+2,5", "7,1", "a,b", [[], 5], [0, 5]])
def test_faces_that_cannot_be_the_throw_cost_nothing(real, faces):
    check = ask(real)
    assert real.player.refused(f"/checks/{check}/roll", faces=faces) == (422, "bad_faces")
    assert real.player.get(f"/entries/{check}")["status"] == "pending"


def test_an_absurd_chain_of_sixes_is_too_large(real):
    assert real.player.refused(f"/checks/{ask(real)}/roll", faces="6+" * 5000 + "1,1") == (413, "too_large")


def test_verify_finds_a_real_face_that_was_changed(real):
    roll = real.player.post(f"/checks/{ask(real)}/roll", faces="2,3")
    stored = Entry.objects.filter(pk=roll["id"])
    facts = stored.get().facts
    stored.update(facts=facts | {"dice": [[5], [3]]})
    assert [each.entry for each in verify(Game.objects.get(pk=real.game)).differences] == [roll["id"]]
    stored.update(facts=facts)


def test_potra_that_is_fixed_is_held_and_cannot_change(real):
    check = ask(real)
    real.player.post(f"/checks/{check}/seal", luck=2)
    assert (due(real.player, check), due(real.rival, check)) == ([("roll-1", 4)], [])
    assert real.player.get(f"/characters/{real.hero}")["held"] == 2
    assert real.player.refused(f"/checks/{check}/seal", luck=3) == (409, "luck_fixed")
    assert real.player.refused(f"/checks/{check}/roll", luck=0, faces="5,5") == (409, "luck_fixed")
    assert real.rival.refused(f"/entries/{check}/faces", faces="1,1,1,1") == (403, "forbidden")
    roll = real.player.post(f"/checks/{check}/roll", faces="2,3,4,5")
    assert (roll["total"], roll["luck_spent"], real.balance(real.hero)) == (14, 2, 4)


def test_a_check_that_waits_for_faces_stalls_nothing(real, dice):
    thrown, expired, cancelled = checks = [ask(real) for _each in range(3)]
    for check in checks:
        real.player.post(f"/checks/{check}/seal", luck=1)
    real.master.post(f"/games/{real.game}/settings", real_dice=False)
    assert real.player.refused(f"/entries/{thrown}/faces", faces="2,2,2") == (409, "real_dice_off")
    dice(2, 2, 2, 3, 3, 3)
    real.player.post(f"/entries/{thrown}/faces")
    time_is_up(real, expired)
    real.master.post(f"/entries/{cancelled}/cancel")
    rolls = [(e["total"], e["real_dice"]) for e in real.entries(real.player) if e["kind"] == "roll"]
    assert (rolls, real.balance(real.hero)) == ([(6, False), (9, False)], 4)


def test_the_master_enters_the_potra_said_aloud_but_a_deadline_keeps_to_the_order(real, dice):
    assert real.master.refused(f"/checks/{ask(real)}/roll", luck=7, faces="2") == (409, "not_enough_luck")
    roll = real.master.post(f"/checks/{ask(real)}/roll", luck=2, faces="2,2,2,2")
    assert (roll["luck_spent"], roll["by_master"], roll["real_dice"]) == (2, True, True)
    dice(2, 2, 2, 2)
    real.master.post(f"/checks/{ask(real)}/roll")
    time_is_up(real, ask(real))
    assert real.balance(real.hero) == 4


def test_potra_said_aloud_tells_the_master_nothing_of_a_sealed_stake(real):
    real.player.post(f"/contests/{contest(real, real.hero, real.foe)}/seal", luck=5)
    check = ask(real)
    assert {real.master.refused(f"/checks/{check}/roll", luck=each) for each in (1, 2)} == {(409, "not_your_luck")}


def test_a_contest_takes_faces_only_once_all_have_sealed(real):
    called = contest(real, real.hero, real.foe, real_dice=True)
    real.player.post(f"/contests/{called}/seal", luck=1)
    assert real.player.refused(f"/entries/{called}/faces", faces="5,5,5") == (409, "already_resolved")
    assert real.master.post(f"/contests/{called}/seal", luck=1, character=real.foe)["outcome"] == "pending"
    assert due(real.master, called) == [("roll-1", 3), ("roll-1", 2)]
    real.rival.post(f"/entries/{called}/faces", faces="6+2,1")
    result = real.master.post(f"/entries/{called}/faces", faces="2,2,3")["result"]
    assert (result["totals"], result["winner"], result["real_dice"]) == ([7, 8], 1, True)
    assert [side["by_master"] for side in result["sides"]] == [True, True]
    assert (real.balance(real.hero), real.balance(real.foe)) == (5, 3)


def test_one_side_may_throw_real_dice_against_potras(real, dice):
    called = contest(real, real.hero, real.foe)
    real.rival.post(f"/contests/{called}/seal")
    real.player.post(f"/contests/{called}/seal", real_dice=True)
    dice(4)
    result = real.player.post(f"/entries/{called}/faces", faces="2,3")["result"]
    assert [(side["total"], side["real_dice"]) for side in result["sides"]] == [(5, True), (4, False)]


def test_a_volunteered_roll_is_announced_and_then_thrown(real):
    route = f"/scenes/{real.scene}/volunteered-rolls"
    announced = real.player.post(route, trait="Sigilo", luck=1, text="Me cuelo", real_dice=True)
    assert (announced["total"], real.balance(real.hero)) == (None, 6)
    rolled = real.player.post(f"/entries/{announced['id']}/faces", faces="5,5,2")["resolved_by"]
    assert real.player.get(f"/entries/{rolled}")["post"] == announced["post"]
    judged = real.master.post(f"/volunteered-rolls/{rolled}/judge", difficulty=12)
    assert (judged["outcome"], judged["real_dice"], real.balance(real.hero)) == ("success", True, 5)
    real.master.post(f"/entries/{judged['id']}/annul", reason="Dado montado")
    assert real.balance(real.hero) == 6
    assert real.player.post(route, trait="Sigilo", faces="2,3")["total"] == 5


def test_faces_can_be_typed_with_no_script(real):
    check = ask(real)
    real.player.browser.post(f"/checks/{check}/roll", {"luck": 1, "real_dice": 1})
    address = f"/entries/{check}/faces/{real.hero}/roll-1"
    assert f'action="{address}"' in real.player.page(f"/scenes/{real.scene}")
    refused = real.player.browser.post(address, {"faces": "6 3 4"})
    assert (refused.status_code, b'value="6 3 4"' in refused.content) == (422, True)
    assert real.player.browser.post(address, {"faces": " 6 + 2; 3 4"}).status_code == 303
    assert real.master.browser.post(address, {"faces": "1 1 1"}).status_code == 409
    assert real.entries(real.player)[-1]["dice"] == [[6, 2], [3], [4]]
