from potra.table.models import Movement


def act(gm, **terms):
    return gm.player.post(f"/scenes/{gm.scene}/actions", character=gm.hero, **terms)


def refused(gm, **terms):
    return gm.player.refused(f"/scenes/{gm.scene}/actions", character=gm.hero, **terms)


def recounts(gm):
    return list(Movement.objects.filter(character=gm.hero, entry__kind="correction").values_list("after", flat=True))


def test_a_changed_count_is_logged_and_the_cap_follows_it(gm):
    assert act(gm, left=20, shown=9, eat=10)["bag_left"] == 10
    assert (recounts(gm), gm.balance(gm.hero)) == ([20], 10)


def test_a_refused_action_does_not_recount(gm):
    assert refused(gm, left=4, shown=9, eat=3) == (409, "over_half_bag")
    assert (recounts(gm), gm.balance(gm.hero)) == ([], 9)


def test_an_old_form_undoes_no_newer_spending(gm):
    act(gm, eat=4)
    assert act(gm, left=9, shown=9, eat=1)["bag_left"] == 4
    assert refused(gm, left=8, shown=9) == (409, "bag_changed")
    assert refused(gm, left=2, shown=9) == (409, "bag_changed")
    assert act(gm, left=2, shown=4)["bag_left"] == 2
    assert recounts(gm) == [2]


def test_a_form_refused_for_an_old_count_can_be_sent_again(gm):
    act(gm, eat=4)
    path = f"/scenes/{gm.scene}/act/{gm.hero}"
    answer = gm.player.browser.post(path, {"move": "act", "left": "8", "shown": "9"})
    assert answer.status_code == 409
    assert 'name="shown" value="5"' in answer.content.decode()
    assert 'name="left" value="8"' in answer.content.decode()
    assert gm.player.browser.post(path, {"move": "act", "left": "8", "shown": "5"}).status_code < 400
    assert gm.balance(gm.hero) == 8
