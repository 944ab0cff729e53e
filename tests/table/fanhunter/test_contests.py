def call(fh, *sides):
    named = [{"trait": "Sigilo", **(side if isinstance(side, dict) else {"character": side})} for side in sides]
    return fh.master.post(f"/scenes/{fh.scene}/contests", sides=named)["id"]


def ask(fh):
    return fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Sigilo", difficulty=8)["id"]


def test_the_dice_are_thrown_when_the_last_side_has_sealed(fh, dice):
    contest = call(fh, fh.hero, fh.foe, {"character": fh.npc, "luck": 1})
    assert fh.player.post(f"/contests/{contest}/seal", luck=2)["outcome"] == "pending"
    dice(2, 2, 2, 1, 5, 6, 3, 1)
    result = fh.rival.post(f"/contests/{contest}/seal")
    assert (result["outcome"], result["winner"], result["totals"]) == ("won", 2, [6, 5, 9])
    assert [fh.balance(each) for each in (fh.hero, fh.foe, fh.npc)] == [4, 4, 2]


def test_how_much_was_sealed_shows_to_no_rival_and_no_master(fh):
    def seen_after(luck):
        contest = call(fh, fh.hero, fh.foe)
        fh.player.post(f"/contests/{contest}/seal", luck=luck)
        assert fh.player.get(f"/entries/{contest}")["sides"][0]["luck"] == luck
        seen = [
            (person.get(f"/entries/{contest}")["sides"], person.get(f"/characters/{fh.hero}"))
            for person in (fh.rival, fh.master)
        ]
        fh.master.post(f"/entries/{contest}/cancel")
        return seen

    assert seen_after(0) == seen_after(5)


def test_sealed_potra_cannot_be_spent_twice_or_changed(fh):
    contest = call(fh, fh.hero, fh.foe)
    fh.player.post(f"/contests/{contest}/seal", luck=4)
    assert fh.player.refused(f"/checks/{ask(fh)}/roll", luck=3) == (409, "not_enough_luck")
    assert fh.player.refused(f"/contests/{call(fh, fh.hero, fh.foe)}/seal", luck=3) == (409, "not_enough_luck")
    assert fh.player.refused(f"/contests/{contest}/seal", luck=1) == (409, "already_resolved")
    fh.master.post(f"/entries/{contest}/cancel")
    assert fh.player.post(f"/checks/{ask(fh)}/roll", luck=6)["luck_left"] == 0


def test_a_correction_below_a_hold_unseals_the_choice(fh):
    contest = call(fh, fh.hero, fh.foe)
    fh.player.post(f"/contests/{contest}/seal", luck=4)
    fh.master.post(f"/characters/{fh.hero}/corrections", amount=3)
    assert fh.rival.post(f"/contests/{contest}/seal")["outcome"] == "pending"
    assert fh.player.post(f"/contests/{contest}/seal", luck=3)["outcome"] != "pending"
    assert fh.balance(fh.hero) == 0


def test_a_tie_offers_one_more_round_to_those_who_tied(fh, dice):
    contest = call(fh, fh.hero, fh.foe, {"character": fh.npc, "luck": 0})
    fh.player.post(f"/contests/{contest}/seal")
    dice(2, 3, 2, 5)
    assert fh.rival.post(f"/contests/{contest}/seal")["outcome"] == "tie"
    assert fh.rival.refused(f"/contests/{contest}/again") == (403, "forbidden")
    again = fh.player.post(f"/contests/{contest}/again")
    assert (again["round"], [each["id"] for each in again["cast"]]) == (2, [fh.hero, fh.npc])
    assert fh.master.refused(f"/contests/{contest}/again") == (409, "already_resolved")


def test_a_side_without_the_trait_cannot_win_and_pays_nothing(fh, dice):
    contest = call(fh, {"character": fh.hero, "trait": "Volar"}, fh.foe)
    fh.player.post(f"/contests/{contest}/seal", luck=6)
    dice(1)
    assert fh.rival.post(f"/contests/{contest}/seal")["totals"] == [None, 0]
    assert fh.balance(fh.hero) == 6


def test_the_master_enters_a_missing_choice_but_not_with_its_potra(fh):
    contest = call(fh, fh.hero, {"character": fh.npc, "luck": 0})
    assert fh.rival.refused(f"/contests/{contest}/seal", character=fh.hero) == (403, "forbidden")
    assert fh.master.refused(f"/contests/{contest}/seal", character=fh.hero, luck=1) == (409, "not_your_luck")
    assert fh.master.post(f"/contests/{contest}/seal", character=fh.hero)["outcome"] != "pending"


def test_a_contest_goes_on_without_a_side_that_declines_while_two_are_left(fh):
    three = call(fh, fh.hero, fh.foe, {"character": fh.npc, "luck": 0})
    fh.rival.post(f"/entries/{three}/decline")
    assert len(fh.player.post(f"/contests/{three}/seal")["totals"]) == 2
    two = call(fh, fh.hero, fh.foe)
    fh.player.post(f"/contests/{two}/seal", luck=6)
    assert fh.rival.post(f"/entries/{two}/decline")["status"] == "declined"
    assert fh.player.get(f"/characters/{fh.hero}")["held"] == 0


def test_annulling_a_contest_refunds_every_side(fh):
    contest = call(fh, fh.hero, fh.foe)
    fh.player.post(f"/contests/{contest}/seal", luck=2)
    fh.rival.post(f"/contests/{contest}/seal", luck=3)
    fh.master.post(f"/entries/{contest}/annul", reason="Era un sueño")
    assert (fh.balance(fh.hero), fh.balance(fh.foe)) == (6, 4)


def test_a_contest_needs_from_2_to_100_different_sides(fh):
    side = {"character": fh.hero, "trait": "Sigilo"}
    refused = [fh.master.refused(f"/scenes/{fh.scene}/contests", sides=[side] * count) for count in (1, 2, 101)]
    assert refused == [(422, "bad_input"), (422, "bad_input"), (413, "too_large")]
