def ask(bot, fh, **terms):
    terms = {"character": fh.hero, "trait": "Sigilo", "difficulty": 10} | terms
    check = fh.master.post(f"/scenes/{fh.scene}/checks", **terms)["id"]
    bot.send()
    return check


def test_one_tap_rolls_and_a_second_or_someone_elses_does_nothing(bot, fh, pablo, rosa, marta, dice):
    ask(bot, fh)
    request = pablo.last
    odds = fh.master.get("/odds/check?level=2&difficulty=10")["success"]
    assert (odds, next(iter(request.buttons))) == ("31/108", "0 · 28.7%")
    assert [label.split()[0] for label in request.buttons] == [*"0123456", "Decline"]
    assert not rosa.last.buttons
    one = request.button("1")
    for other in (rosa, marta, bot.user(9, "Nadie")):
        assert other.press("", request, data=one)
    assert fh.entries(fh.master)[-1]["status"] == "pending"

    dice(6, 3, 1, 4)
    assert pablo.press("1") == ""
    assert "[6+3] [<s>1</s>] <u>[🍀4]</u> <b>= 13</b>" in pablo.last.html
    assert "Success" in rosa.last.text
    assert "potra" not in rosa.read
    assert (request.buttons, marta.messages[0].buttons) == ({}, {})
    assert "already been settled" in pablo.press("", request, data=one)
    assert fh.balance(fh.hero) == 5


def test_a_hidden_difficulty_has_no_odds_and_a_large_pool_has_more(bot, fh, pablo):
    ask(bot, fh, hide_difficulty=True)
    request = pablo.last
    assert "10" not in request.text
    assert list(request.buttons)[:2] == ["0 · 2 dice", "1 · 3 dice"]
    fh.master.post(f"/characters/{fh.hero}/awards", amount=20)
    bot.send()
    pablo.press("More", request)
    pablo.press("More", request)
    assert [label.split()[0] for label in request.buttons] == ["24", "25", "26", "‹", "Decline"]
    stale = request.button("26")
    fh.master.post(f"/characters/{fh.hero}/awards", amount=-20)
    assert "26" in pablo.press("", request, data=stale)
    pablo.press("Decline", request)
    assert "Declined" in request.text


def test_a_contest_is_sealed_until_the_last_has_chosen(bot, fh, pablo, rosa, marta, dice):
    marta.send("/contest El pulso")
    for label in ("Chispas", "Músculos", "Bigotes", "Sigilo"):
        marta.press(label)
    assert pablo.press("2") == "Sealed."
    assert "sealed: 2 potra" in pablo.last.text
    assert all("Músculos (sealed)" in each.message("El pulso").text for each in (rosa, marta))
    dice(2, 2, 2, 2, 5)
    rosa.press("0")
    assert "Chispas Muñoz wins" in rosa.last.text


def test_a_master_narrates_asks_for_a_check_and_judges_a_roll(bot, fh, pablo, marta, dice):
    marta.send("La puerta cruje.")
    assert "Narrator\nLa puerta cruje." in pablo.last.text
    marta.send("/check sigilo muy chungo # Pasar")
    marta.press("Chispas")
    asked = fh.entries(fh.master)[-1]
    assert (asked["trait"], asked["difficulty"], asked["text"]) == ("Sigilo", 26, "Pasar")
    marta.press("Cancel it")
    pablo.send("/check")
    assert "Only the master" in pablo.last.text

    pablo.send("/tirar sigil")
    assert "Did you mean “Sigilo”?" in pablo.last.text
    pablo.send("/tirar")
    pablo.press("Sigilo")
    dice(5, 4, 3)
    question, again = pablo.last, pablo.last.button("1")
    pablo.press("1")
    assert "answered already" in pablo.press("", question, data=again)
    marta.press("Normal")
    assert "Success" in pablo.last.text
    assert fh.balance(fh.hero) == 5


def test_real_dice_that_were_announced_on_the_pages_can_be_given_in_the_chat(bot, fh, pablo):
    fh.master.post(f"/games/{fh.game}/settings", real_dice=True)
    fh.player.post(f"/checks/{ask(bot, fh)}/seal", luck=1)
    bot.send()
    assert list(pablo.message("throw 3d6").buttons) == ["Let Potra throw them"]
    pablo.send("/caras 6+3,1,4")
    assert all(each in pablo.last.text for each in ("= 13", "real dice"))
