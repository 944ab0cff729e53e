from datetime import timedelta

import pytest
from django.utils import timezone

from potra.table.expiry import Watch
from potra.table.models import Entry, Turn
from potra.table.models.waiting import Deadline
from potra.table.reads import timeline
from tests.support.fights import ARMED, MACUTE, arm
from tests.support.playing import soup

HIT, MISS = (5, 5, 5, 5), (1, 1)


@pytest.fixture
def g(fh):
    gunfight = arm(fh)
    gunfight.start()
    return gunfight


def told(attacks, *keys):
    return [tuple(each[key] for key in keys) for each in attacks]


def time_is_up():
    Deadline.objects.update(due=timezone.now() - timedelta(seconds=1), watched=timezone.now())
    Watch().look()


def test_f24_choices_come_in_any_order_and_resolve_by_reflejos(g, dice):
    first, second = g.macutes
    assert g.declare(g.rival, "attack", target=second, weapon="bate")["attacks"] is None
    assert g.shoot(first, luck=1)["attacks"] is None
    dice(2, 2, 2, 2, 4, 1, 3, 2, 2, 1, 1, 1, 6, 5, 2, 4, *MISS)
    attacks = g.volley(g.hero, g.foe)["attacks"]
    assert told(attacks, "attacker", "target", "total", "difficulty", "hit", "damage", "pupas_left", "luck_spent") == [
        (g.hero, first, 12, 12, True, 3, 3, 1),
        (g.foe, second, 4, 4, True, 2, 4, 0),
        (first, g.hero, 13, 12, True, 4, 6, 0),
        (second, g.foe, 0, 12, False, 0, 12, 0),
    ]
    assert (g.fight()["round"], g.seen("pupas"), g.balance(g.hero)) == (2, [6, 12, 3, 4], 5)
    assert g.seen("last_choice", g.player)[0]["target"] == first
    page = g.player.page(f"/scenes/{g.scene}")
    assert (page.count('class="entry round_report'), page.count('class="entry attack')) == (1, 0)
    assert "You are wounded: Chispas Muñoz loses 4 pupas." in page
    assert "You are wounded" in g.player.page("/news")
    assert "You are wounded" not in g.rival.page(f"/scenes/{g.scene}") + g.rival.page("/news")


def test_a_stake_is_held_unseen_and_a_changed_choice_frees_it(g):
    g.shoot(g.macutes[0], luck=5)
    assert g.player.refused(g.at("volunteered-rolls"), trait="Sigilo", luck=2) == (409, "not_enough_luck")
    for person in (g.master, g.rival):
        assert told(g.last("declared_round", person)["declarations"][:1], "sealed", "choice") == [(True, None)]
    assert g.balance(g.hero) == 6
    assert g.refused(g.master, character=g.hero) == (409, "already_resolved")
    assert g.refused(g.player, luck=7) == (409, "not_enough_luck")
    assert g.player.get(f"/characters/{g.hero}")["held"] == 5
    g.declare(g.player, luck=6)
    assert g.last("declared_round", g.player)["declarations"][0]["choice"]["action"] == "dodge"


def test_f27_a_dodge_is_thrown_and_paid_once_at_the_first_attack_that_would_hit(g, dice):
    g.declare(g.player, luck=1)
    g.declare(g.rival, luck=2)
    dice(6, 5, 5, 5, 5, 5, 2, 6, 4, 4)
    attacks = g.volley(g.hero)["attacks"]
    assert told(attacks, "total", "defence", "hit") == [(16, 15, True), (14, 15, False)]
    assert (g.balance(g.hero), g.balance(g.foe)) == (5, 4)


def test_f32_the_fallen_do_nothing_and_an_attack_moves_down_the_group_or_lapses_unpaid(fh, dice):
    g = arm(fh)
    first, second = g.macutes
    g.rewrite(g.hero, ARMED["hero"] + "Habilidades: Precisión 3\n")
    g.start()
    g.shoot(first)
    g.declare(g.rival, "attack", target=first, weapon="Bate", luck=1)
    dice(*HIT, 6, 6, *HIT, 5, 6)
    assert told(g.volley(g.hero)["attacks"], "target", "puts_out") == [(first, True), (second, True)]
    assert told(g.last("round_report")["others"], "what") == [("out_first",)]
    assert g.seen("condition", g.rival) == ["unhurt", "unhurt", "out", "out"]
    assert g.refused(g.player, "attack", target=first) == (422, "bad_input")
    assert "One side has nobody left standing" in g.master.page(f"/scenes/{g.scene}")

    g.master.post(g.at("wounds"), character=first, change=6)
    g.shoot(first)
    g.declare(g.rival, "attack", target=first, luck=2)
    dice(*HIT, 6, 6)
    assert len(g.volley(g.hero)["attacks"]) == 1
    assert g.balance(g.foe) == 3


def test_f30_the_extra_attack_comes_last_with_its_own_level_and_no_potra(g, dice):
    g.rewrite(g.hero, ARMED["hero"] + "Habilidades: Precisión 3\n")
    g.shoot(g.macutes[0], luck=1)
    g.declare(g.rival)
    dice(1, 1, 1, 1, 1, *MISS, *MISS, 4, 4, 4, 2, 2)
    attacks = g.volley(g.foe)["attacks"]
    assert told(attacks[::3], "attacker", "extra", "luck_spent", "damage") == [
        (g.hero, False, 1, 0),
        (g.hero, True, 0, 3),
    ]


def test_bad_declarations_are_refused_and_change_nothing(g):
    before = Entry.objects.count()
    aimed = {"action": "attack", "target": g.macutes[0], "text": "¡Toma!"}
    assert [
        g.refused(g.player, **aimed | {"target": g.npc}),
        g.refused(g.player, **aimed | {"target": g.hero}),
        g.refused(g.player, **aimed | {"target": None}),
        g.refused(g.player, **aimed, weapon="Bazuca"),
        g.refused(g.player, **aimed, luck=-1),
        g.refused(g.player, "other", luck=1),
        g.refused(g.master, character=g.npc),
        g.refused(g.master, character=g.hero, group=g.group),
    ] == [(422, "bad_input")] * 8
    assert g.refused(g.player, **aimed, luck=7) == (409, "not_enough_luck")
    assert g.refused(g.player, **aimed, round=2) == (409, "already_resolved")
    assert g.refused(g.player, **aimed | {"target": "a" * 16}) == (404, "not_found")
    for other in ({"character": g.foe}, {"group": g.group}, {"overrule": {"difficulty": 1}}):
        assert g.refused(g.player, **aimed, **other) == (403, "forbidden")
    assert (Entry.objects.count(), Turn.objects.exclude(sealed=None).count()) == (before, 0)


def test_a_repeated_declaration_gets_its_first_answer_and_a_late_one_is_refused(g, dice):
    def send(person, key, **body):
        return person.post(g.at("declarations"), key, **body)

    first = send(g.rival, "a", action="dodge")
    g.all_dodge()
    dice(1, 1, 1, 1)
    last = send(g.player, "b", action="attack", target=g.foe, weapon="Pistola")
    assert send(g.rival, "a", action="dodge") == first
    assert send(g.player, "b", action="attack", target=g.foe, weapon="Pistola") == last
    assert g.refused(g.player, round=1) == (409, "already_resolved")
    assert g.seen("sealed") == [False] * 4


def test_something_else_waits_for_the_master_while_the_fight_goes_on(g):
    g.declare(g.player, "other", words="Vuelco la mesa", text="—¡A cubierto!")
    assert "Vuelco" not in g.master.page(f"/scenes/{g.scene}")
    g.declare(g.rival)
    assert g.all_dodge()["attacks"] == []
    action = g.last("other_action")
    assert (action["text"], action["author"]["name"], action["status"]) == ("Vuelco la mesa", "Pablo", "pending")
    assert g.fight()["round"] == 2
    g.master.post(f"/other-actions/{action['id']}/answer", text="Cae con estruendo.")
    assert [each["text"] for each in g.entries(g.rival) if each["kind"] == "post"] == [
        "—¡A cubierto!",
        "Cae con estruendo.",
    ]


def test_erasing_a_player_takes_their_sealed_words(g):
    g.declare(g.player, "other", words="Vuelco la mesa")
    g.player.post(f"/accounts/{g.player.account.id}/erase", confirm=g.player.account.name)
    assert "Vuelco" not in str(list(Turn.objects.values_list("sealed")))


def test_at_the_deadline_standing_orders_choose_and_an_abandoned_fight_stops_rolling(fh):
    g = arm(fh)
    g.player.post(f"/characters/{g.hero}/standing-order", luck=2, keep=3, in_fight="attack")
    g.start(deadline_in=60)
    time_is_up()
    report = g.last("round_report")
    assert told(report["attacks"], "weapon", "luck_spent", "by_deadline") == [("Pistola", 2, True)]
    assert [each["name"] for each in report["others"][0]["fighters"]] == ["Bigotes", "Macute 1", "Macute 2"]
    for _each in range(4):
        time_is_up()
    assert (g.fight()["round"], Deadline.objects.count()) == (4, 0)
    g.declare(g.rival)
    time_is_up()
    assert g.fight()["round"] == 5


def test_the_master_stands_in_within_the_standing_order_and_the_player_may_still_change_it(g, dice):
    assert g.refused(g.master, character=g.hero, luck=1)[0] == 409
    g.player.post(f"/characters/{g.hero}/standing-order", luck=1)
    g.declare(g.master, "attack", character=g.hero, target=g.foe, weapon="Pistola")
    assert g.player.get(f"/characters/{g.hero}")["held"] == 1
    g.declare(g.player)
    dice(*MISS, *MISS)
    g.volley(g.foe)
    g.master.post(g.at("rounds/resolve"), round=1)
    assert g.master.refused(g.at("rounds/resolve"), round=1) == (409, "already_resolved")
    dice(*MISS, *MISS)
    assert g.master.post(g.at("rounds/resolve"))["fight"]["round"] == 3


@pytest.mark.parametrize("how", ["declines", "is retired", "is put out", "is taken out"])
def test_a_round_does_not_wait_for_someone_who(g, how):
    g.declare(g.player)
    request = g.all_dodge()["id"]
    if how == "declines":
        g.rival.post(f"/entries/{request}/decline")
    elif how == "is retired":
        g.master.post(f"/characters/{g.foe}/retire")
    elif how == "is put out":
        g.master.post(g.at("rounds/out"), character=g.foe)
    else:
        g.master.post(g.at("rounds/order"), characters=[g.hero, *g.macutes])
    assert g.fight()["round"] == 2


def test_whoever_joins_takes_their_place_and_is_asked_too(g):
    g.declare(g.player)
    g.master.post(g.at("rounds/join"), characters=[g.npc])
    assert [each["name"] for each in g.seen("character")][1:4] == ["Bigotes", "Guardia", "Macute 1"]
    assert g.seen("sealed") == [True, False, False, False, False]
    assert "Guardia" in g.rival.page(f"/scenes/{g.scene}")


def test_a_weapon_that_has_left_the_sheet_lapses_and_stalls_nothing(g):
    g.volley(g.hero)
    for each in g.macutes:
        g.rewrite(each, MACUTE.replace("Fusil", "Porra"))
    g.declare(g.rival)
    assert g.declare(g.player)["attacks"] == []


def test_annulling_an_attack_or_its_whole_round_undoes_all_of_it(g, dice):
    first = g.macutes[0]
    g.shoot(first, luck=2)
    g.declare(g.rival, "other", words="Huyo")
    dice(*HIT, 5, 5, 6, 6, 6, 5, 5, 3)
    made = g.volley(g.hero)
    assert (g.seen("pupas"), g.seen("sealed")) == ([7, 12, -5, 6], [False] * 4)
    g.master.post(f"/entries/{made['attacks'][0]['id']}/annul", reason="No tenía balas")
    assert (g.seen("pupas"), g.balance(g.hero)) == ([7, 12, 6, 6], 6)
    assert first in [each["character"]["id"] for each in g.last("declared_round")["awaiting"]]
    assert told(g.master.get(f"/entries/{made['id']}/refund")["returned"], "amount") == [(3,)]
    g.master.post(f"/entries/{made['id']}/annul", reason="Otra vez")
    assert (g.seen("pupas"), g.last("other_action")["status"]) == ([10, 12, 6, 6], "cancelled")
    assert g.rival.page(f"/scenes/{g.scene}").count('class="entry annulment') == 2


@pytest.mark.parametrize("how", ["rounds/end", "rounds/pace", "cancel"])
def test_calling_a_round_off_frees_its_stakes(g, how):
    request = g.shoot(g.foe, luck=6)["id"]
    route = f"/entries/{request}/cancel" if how == "cancel" else g.at(how)
    g.master.post(route, **{"declared": False} if how == "rounds/pace" else {})
    assert (g.player.get(f"/characters/{g.hero}")["held"], g.balance(g.hero)) == (0, 6)
    assert "Round 1 was not played" in g.player.page(f"/scenes/{g.scene}")
    assert how == "rounds/end" or g.fight()["declared"] is False


def test_a_secret_attack_leaves_no_trace_in_the_report_or_the_tracker(g, dice):
    request = g.shoot(g.macutes[0], recipients=[])["id"]
    g.declare(g.master, "other", group=g.group)
    dice(*HIT, 2, 2)
    assert g.declare(g.rival)["attacks"] == []
    secret = g.last("attack", g.player)
    assert g.last("round_report", g.rival)["attacks"] == []
    assert g.rival.call("GET", f"/entries/{secret['id']}").status_code == 404
    assert (g.seen("condition", g.rival)[2], g.seen("condition", g.player)[2]) == ("unhurt", "hurt")
    book = g.rival.call("GET", f"/games/{g.game}/book").getvalue().decode()
    assert "Pistola" not in book + g.rival.page(f"/scenes/{g.scene}") + str(g.rival.get(f"/entries/{request}"))
    assert "Pistola" in g.player.call("GET", f"/games/{g.game}/book").getvalue().decode()
    found = [person.get(f"/games/{g.game}/search?q=pistola")["results"] for person in (g.rival, g.player)]
    assert [[each["entry"]["id"] for each in hits] for hits in found] == [[], [secret["id"]]]


def test_a_page_holds_fewer_reports_the_longer_they_are_and_loses_none(g, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_PARTS", 2)
    for _round in range(3):
        g.master.post(g.at("rounds/resolve"))
    first = next(each["id"] for each in g.entries(g.player) if each["kind"] == "round_report")
    newest = soup(g.player, f"/scenes/{g.scene}")
    earlier = soup(g.player, f"/scenes/{g.scene}{newest.select('.turn-page a')[-1]['href']}")
    assert [len(each.select(".round_report")) for each in (newest, earlier)] == [2, 1]
    assert soup(g.player, f"/entries/{first}").select(f"#e-{first}")
