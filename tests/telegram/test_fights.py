import pytest

PISTOL = "Armas\nPistola 2d6 (disparo)\n"


@pytest.fixture
def thugs(fh):
    sheet = "Nombre: Macute\nCombate 2\nMúsculos 1\nReflejos 1\nPupas 3"
    return fh.master.post(f"/games/{fh.game}/groups", sheet=sheet, count=2)["characters"]


def attacks(fh):
    return [
        (each["attacker"]["name"], each["target"]["name"], each["luck_spent"])
        for each in fh.entries(fh.master)[-2]["attacks"]
    ]


def test_a_declared_round_is_chosen_by_buttons_sealed_and_told_as_one_report(bot, fh, thugs, pablo, rosa, marta):
    marta.send("/fight")
    marta.press("Macute")
    marta.press("⚔ Begin")
    card = pablo.last
    stale = card.button("🛡")
    pablo.press("⚔ Macute 2")
    pablo.press("3")
    assert "sealed already" in pablo.press("", card, data=stale)
    assert "Round 1 · 1 of 4 have chosen" in card.text
    assert card.text.endswith("→ Macute 2 · 3 potra")
    assert "→" not in rosa.read + marta.read
    assert list(card.buttons) == ["Change: Chispas Muñoz"]
    assert not any("Macute 2" in each.text and "3" in each.buttons for each in (*rosa.messages, *marta.messages))
    assert fh.balance(fh.hero) == 6

    rosa.press("🛡")
    assert "no dice for that, so it fails automatically" in rosa.last.text
    rosa.press("✕")
    rosa.send("/otra Corto la cuerda")
    marta.press("⚔ Attack…", marta.message("have chosen"))
    marta.press("Spread")
    assert attacks(fh)[0] == ("Chispas Muñoz", "Macute 2", 3)
    assert [each.text.count("Chispas Muñoz → Macute 2") for each in rosa.messages if "→" in each.text] == [1]
    assert "round is over" in pablo.press("", card, data=stale)
    assert (card.buttons, "not played" in card.text) == ({}, False)

    marta.send("Cae la lámpara.", reply_to=marta.message("Reply to this message").id)
    assert "Cae la lámpara." in pablo.read
    assert [each["kind"] for each in fh.master.get(f"/games/{fh.game}")["pending"]] == ["declared_round"]
    marta.send("/combate")
    marta.press("End the fight")
    assert "The fight is over." in rosa.read


def test_turn_by_turn_whoever_acts_is_told_and_attacks_from_the_chat(bot, fh, pablo, rosa):
    sheet = f"Nombre: Chispas Muñoz\nDisparo 4\nReflejos 3\nPotra 6\n{PISTOL}"
    fh.master.post(f"/characters/{fh.hero}/sheet", sheet=sheet)
    fh.master.post(f"/scenes/{fh.scene}/rounds", characters=[fh.hero, fh.foe])
    bot.tell_of_turns()
    assert "Your turn" not in rosa.read
    for label in ("⚔ Attack…", "Pistola", "In range"):
        pablo.press(label)
    assert "%" in next(iter(pablo.last.buttons))
    pablo.press("1")
    bot.tell_of_turns()
    assert "Chispas Muñoz → Bigotes" in rosa.read
    rosa.press("End the turn")
    assert fh.master.get(f"/scenes/{fh.scene}/rounds")["fight"]["round"] == 2
