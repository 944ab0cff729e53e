from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from potra.formats import posts
from potra.outputs.styled_text import from_html
from potra.table.play import image_encoding, pictures
from potra.telegram import markup
from tests.support.telegram_server import shown
from tests.table.play.test_pictures import saved


def post(fh, text, **more):
    return fh.master.post(f"/scenes/{fh.scene}/posts", text=text, **more)["id"]


def test_a_post_keeps_its_speaker_and_formatting_and_typed_tags_stay_text(bot, fh, pablo):
    post(
        fh,
        "**Alto** & <b>quieto</b> ||trampa *fina*||\n\n> dijo [esto](https://example.org/?a=1&b=2)",
        character=fh.npc,
    )
    bot.send()
    assert pablo.last.html == (
        "<i>📖 La partida · La escena</i>\n<b>Guardia\nAlto</b> &amp; &lt;b&gt;quieto&lt;/b&gt; "
        "<tg-spoiler>trampa <i>fina</i></tg-spoiler>\n\n"
        '<blockquote>dijo <a href="https://example.org/?a=1&amp;b=2">esto</a></blockquote>'
    )


PIECES = ["**", "*", "||", "[quote=Ana]", "[/quote]", "[spoiler]", "[/spoiler]", "\n", "\n\n", "\n> ", " ", "<i>", "&"]
PIECES += ["https://example.org/a ", "dado ", "🎲" * 700, "x" * 2100, "*a* **b** ||c|| " * 25]


@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_post_is_split_into_messages_that_telegram_takes_and_none_of_it_is_lost(text):
    spans = from_html(posts.render(text))[0]
    messages = [shown(markup.as_html(each), "HTML", 4096) for each in markup.split(spans)]
    assert "".join("".join(messages).split()) == "".join(posts.plain(text).split())


def test_a_long_post_is_split_between_words_and_its_edit_reaches_every_part(bot, fh, pablo):
    words = [f"palabra{n}" for n in range(1000)]
    entry = post(fh, f"||{' '.join(words)}||")
    post(fh, "Después.")
    bot.send()
    assert [each for each in pablo.read.split() if each.startswith("palabra")] == words
    assert [each.html.count("<tg-spoiler>") for each in pablo.messages] == [1, 1, 1, 0]
    fh.master.post(f"/entries/{entry}/edit", text="Corto.")
    bot.send()
    assert [each.text.splitlines()[-2:] for each in pablo.messages] == [["Corto.", "Edited"], ["Narrator", "Después."]]


def test_a_backlog_is_joined_in_order_but_never_a_secret_with_what_is_open(bot, fh, pablo, rosa):
    for number in range(6):
        post(fh, f"Frase {number}", recipients=[fh.hero] if number == 3 else None)
    bot.send()
    assert [[line[-1] for line in each.text.splitlines() if "Frase" in line] for each in pablo.messages] == [
        ["0", "1", "2"],
        ["3"],
        ["4", "5"],
    ]
    assert "Only for Chispas Muñoz and the master" in pablo.messages[1].text
    assert (len(rosa.messages), rosa.read.count("Frase")) == (1, 5)


def test_rights_are_those_of_the_moment_of_sending(bot, fh, pablo, rosa):
    aside = fh.master.post(f"/games/{fh.game}/scenes", title="Aparte", cast=[fh.hero, fh.foe])["id"]
    fh.master.post(f"/scenes/{aside}/posts", text="Entre nosotros.")
    fh.master.post(f"/scenes/{aside}/edit", cast=[fh.hero])
    secret = post(fh, "La llave.", recipients=[fh.hero])
    bot.send()
    assert "Entre nosotros" in pablo.read
    assert rosa.messages == []
    fh.master.post(f"/entries/{secret}/widen", recipients=None)
    bot.send()
    assert "La llave." in rosa.last.text
    assert "Only for" not in pablo.last.text


def test_a_picture_is_uploaded_once_even_if_it_is_too_narrow_for_telegram(bot, fh, pablo, rosa):
    picture = pictures.upload(
        fh.master.caller, fh.game, image_encoding.encode(saved(Image.new("RGB", (900, 10))))
    ).value.id
    post(fh, "El mapa.", pictures=[picture])
    bot.send()
    assert pablo.last.photo == rosa.last.photo == (900, 46)
    assert [type(given["photo"]) for method, given in bot.telegram.calls if method == "sendPhoto"] == [bytes, str]


def test_an_annulment_marks_the_roll_and_is_told(bot, fh, pablo, dice):
    dice(4, 2)
    roll = fh.master.post(f"/scenes/{fh.scene}/rolls", expression="2d6+1")["id"]
    bot.send()
    assert "[4] [2] + 1 = 7" in pablo.last.text
    fh.master.post(f"/entries/{roll}/annul", reason="Se cayó")
    bot.send()
    assert "Annulled: Se cayó" in pablo.messages[0].text
    assert "annulled an earlier roll: Se cayó" in pablo.messages[1].text


def test_only_when_it_is_my_turn_holds_the_story_until_then(bot, fh, pablo):
    pablo.send("/alerts")
    pablo.press("Only when")
    pablo.messages.clear()
    fh.rival.post(f"/scenes/{fh.scene}/posts", text="Yo vigilo.")
    bot.tell_of_turns()
    assert pablo.messages == []
    post(fh, "¿Y tú?")
    bot.tell_of_turns()
    bot.tell_of_turns()
    story, turn = pablo.messages
    assert story.text.index("Yo vigilo.") < story.text.index("¿Y tú?")
    assert "Your turn in La partida · La escena: a reply" in turn.text


def test_in_a_live_game_a_player_sees_their_card_and_hears_of_an_award(bot, gm):
    pablo = bot.link(gm.player, 101)
    gm.master.post(f"/characters/{gm.hero}/awards", amount=2, reason="Por valiente")
    pablo.send("/sheet")
    assert "Sweets +2 Por valiente" in pablo.messages[0].text
    assert all(each in pablo.last.text for each in ("Begoña", "Atletismo", "11", "Hit points", "Luck sweets"))


def test_an_announcement_reaches_only_those_that_it_is_for_and_the_masters_learn_who_read_it(bot, gm):
    pablo, rosa = bot.link(gm.player, 101), bot.link(gm.rival, 102)
    route = f"/games/{gm.game}/announcements"
    gm.master.post(route, text="Sube al desván.", character=gm.hero)
    bot.send()
    assert ("Sube al desván." in pablo.last.text, rosa.messages) == (True, [])
    pablo.press("Got it")
    assert [each["id"] for each in gm.master.get(route)["entries"][0]["reach"]["seen"]] == [gm.hero]


def test_revealed_material_comes_with_its_picture_and_goes_when_it_is_taken_back(bot, fh, pablo):
    picture = pictures.upload(fh.master.caller, fh.game, image_encoding.encode(saved())).value.id
    text = "# Precios\n\n- Sopa\n- Pan\n\n| Cosa | Pasta |\n|---|---|\n| Cama | 3 |"
    page = fh.master.post(f"/games/{fh.game}/material", title="La posada", text=text, pictures=[picture])["id"]
    fh.master.post(f"/scenes/{fh.scene}/reveals", material=page)
    bot.send()
    lines = [each for each in pablo.messages[0].text.splitlines()[1:] if each]
    assert lines == ["Material: La posada", "Precios", "• Sopa", "• Pan", "Cosa · Pasta", "Cama · 3"]
    assert pablo.last.photo
    fh.master.post(f"/material/{page}/take-back")
    bot.send()
    assert [each.text.endswith("has taken it back.") for each in pablo.messages] == [True]
