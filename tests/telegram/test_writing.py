from tests.table.play.test_pictures import saved


def written(fh, person=None):
    return [each["text"] for each in fh.entries(person or fh.master)]


def test_a_message_is_a_post_with_its_formatting_which_can_be_edited_and_undone(bot, fh, pablo, rosa):
    bold = [{"type": "bold", "offset": 3, "length": 4}, {"type": "spoiler", "offset": 3, "length": 8}]
    message = pablo.send("🎲 Abro la puerta", entities=bold)
    assert written(fh) == ["🎲 [spoiler][b]Abro[/b] la [/spoiler]puerta"]
    assert pablo.read.endswith("Posted in La partida · La escena as Chispas Muñoz.")
    bot.telegram.push(edited_message=message | {"text": "Cierro la puerta", "entities": []})
    bot.step()
    assert "Cierro la puerta" in rosa.last.text
    undo = pablo.last.button("↩ Undo")
    assert pablo.press("↩ Undo") == "Taken back."
    assert written(fh) == [""]
    assert "puerta" not in rosa.read
    assert "already" in pablo.press("", pablo.last, data=undo)


def test_a_reply_stays_secret_and_a_plain_message_after_a_secret_asks_first(bot, fh, pablo, rosa):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Ves una llave.", recipients=[fh.hero])
    bot.send()
    mine = pablo.send("La cojo.", reply_to=pablo.last.id)
    pablo.send("/roll 1d6", reply_to=mine["message_id"])
    pablo.send("Y la escondo.")
    assert "Y la escondo." not in written(fh)
    pablo.press("🔒 Only for Chispas")
    assert (len(written(fh)), written(fh, fh.rival), rosa.messages) == (4, [], [])
    pablo.send("Vámonos.")
    pablo.press("Everyone")
    pablo.send("Ya.")
    assert written(fh, fh.rival) == ["Vámonos.", "Ya."]
    pablo.send("¿Y esto?", reply_to=9999)
    pablo.press("✕")
    assert "¿Y esto?" not in written(fh)


def test_whispers_go_both_ways_and_a_misspelt_one_is_not_posted(bot, fh, pablo, rosa, marta):
    pablo.send("/susurro Le robo la cartera.")
    pablo.send("/susuro Y el reloj.")
    assert "nothing was posted" in pablo.last.text
    marta.send("Lo consigues.", reply_to=marta.last.id)
    marta.send("/whisper Te falta algo.")
    marta.press("Bigotes")
    assert written(fh, fh.player) == ["Le robo la cartera.", "Lo consigues."]
    assert written(fh, fh.rival) == ["Te falta algo."]


def test_a_whispered_album_is_one_secret_post(bot, fh, pablo, rosa):
    for caption in ({"caption": "/whisper Mirad"}, {}):
        pablo.send(photo=bot.telegram.keep(saved()), media_group_id="77", **caption)
    (post,) = fh.entries(fh.master)
    assert (post["text"], len(post["pictures"]), rosa.messages) == ("Mirad", 2, [])
    pablo.send(photo=bot.telegram.keep(b"not a picture"), caption="/whisper Y esta")
    pablo.send(photo=[{"file_id": "huge", "file_unique_id": "h", "width": 1, "height": 1}], caption="/whisper Y esta")
    pablo.send(voice={"file_id": "v", "file_unique_id": "v", "duration": 1})
    assert (pablo.read.count("⚠"), len(fh.entries(fh.master))) == (3, 1)


def test_when_the_scene_is_in_doubt_it_asks_and_a_reply_needs_no_asking(bot, fh, pablo):
    pablo.send("Aquí.")
    other = fh.master.post(f"/games/{fh.game}/scenes", title="El sótano")["id"]
    fh.master.post(f"/scenes/{other}/posts", text="Huele raro.")
    bot.send()
    news = pablo.last
    assert "El sótano" in news.text
    pablo.send("¿Dónde?")
    pablo.press("La partida · La escena")
    pablo.send("Bajo.", reply_to=news.id)
    pablo.send("Sigo abajo.")
    pablo.send("/escena")
    pablo.press("La partida · La escena")
    pablo.send("Subo.")
    assert written(fh) == ["Aquí.", "¿Dónde?", "Subo."]
    assert [each["text"] for each in fh.master.get(f"/scenes/{other}/entries")["entries"]][1:] == [
        "Bajo.",
        "Sigo abajo.",
    ]


def test_when_everyone_has_nothing_to_add_the_master_is_told(bot, fh, pablo, rosa, marta):
    marta.send("/as ¿Algo más?")
    assert "Guardia\n¿Algo más?" in pablo.last.text
    pablo.send("/paso")
    bot.tell_of_turns()
    assert "Your turn" not in marta.read
    rosa.send("/pass")
    bot.tell_of_turns()
    assert "Your turn in La partida" in marta.last.text
