import re

from django.test import Client

from potra.table.accounts import logins
from potra.table.models import Account
from potra.table.models.chats import Chat, Delivery
from tests.support import cast
from tests.support.playing import soup


def invitation(fh):
    character = fh.master.post(f"/games/{fh.game}/characters", sheet="Nombre: Tecla\nSigilo 3\nPotra 2")["id"]
    return character, fh.master.post(f"/characters/{character}/invites")["telegram_url"]


def test_with_no_bot_an_invitation_has_no_telegram_link(fh):
    assert invitation(fh)[1] is None
    assert fh.master.refused(f"/games/{fh.game}/telegram") == (409, "no_bot")


def test_start_takes_the_seat_once_and_the_same_person_can_go_on_to_the_pages(bot, fh):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Llueve.")
    character, url = invitation(fh)
    assert url in fh.master.page(f"/characters/{character}/invite")
    nuria, late = bot.user(7, "Nuria", "es-ES"), bot.user(8, "Luis")
    nuria.open(url)
    late.open(url)
    assert "Llevas a Tecla en «La partida»" in nuria.read
    assert "Llueve." in nuria.last.text
    assert "already been used" in late.read
    nuria.open(url)
    assert "ya estás en «La partida»" in nuria.last.text
    assert fh.master.get(f"/characters/{character}")["player"] == "Nuria"

    nuria.send("/web")
    browser = Client()
    browser.post(re.search(r"/link/\w+", nuria.last.text)[0])
    assert "Sigilo" in browser.get(f"/characters/{character}").text
    assert not Delivery.objects.filter(entry=None).exists()


def test_a_player_links_from_the_account_page_and_a_second_invitation_joins_that_account(bot, fh, gm):
    fh.player.browser.post("/telegram")
    url = soup(fh.player, "/telegram").select_one("a[href*='t.me']")["href"]
    pablo, thief = bot.user(7, "Pablito"), bot.user(8, "Otro")
    pablo.open(url)
    thief.open(url)
    assert "has been used" in thief.read
    assert "Linked to Pablito" in fh.player.page("/telegram")
    pablo.open(gm.master.post(f"/characters/{gm.hero}/invites")["telegram_url"])
    assert {each["id"] for each in fh.player.get("/games")["games"]} == {fh.game, gm.game}

    pablo.open(fh.rival.post("/account/telegram")["url"])
    assert "already plays here as Pablo" in pablo.last.text


def test_unlinking_a_lost_phone_and_erasing_each_end_the_link(bot, fh, pablo, rosa, marta):
    pablo.send("/unlink")
    pablo.press("Unlink")
    assert pablo.last.text == "This chat is no longer linked."
    logins.sign_out_everywhere(fh.master.account)
    seat = fh.rival.account.seats.get().id
    fh.master = type(fh.master).master("fanhunter master")
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Demasiado tarde.")
    fh.master.post(f"/seats/{seat}/erase", confirm="Rosa")
    bot.send()
    assert (Chat.objects.count(), rosa.messages, marta.messages) == (0, [], [])


def test_an_erased_persons_words_leave_the_other_chats(bot, fh, pablo, rosa):
    rosa.send("Vivo en la calle Mayor.")
    assert "calle Mayor" in pablo.read
    fh.master.post(f"/seats/{fh.rival.account.seats.get().id}/erase", confirm="Rosa")
    bot.send()
    assert pablo.last.text.endswith("Erased")


def test_a_new_player_sends_a_sheet_as_text_and_the_master_approves_it(bot, fh, marta):
    nuria = bot.user(7, "Nuria")
    nuria.open(fh.master.post(f"/games/{fh.game}/invites", role="player")["telegram_url"])
    assert "Send your sheet" in nuria.read
    nuria.send("Nombre: Tecla\nSigilo 2\nSigilo 3")
    assert "Sigilo" in nuria.last.text
    nuria.send(cast.CHISPAS.replace("Chispas Muñoz", "Tecla"))
    assert "Conducir (moto)" in marta.message("has brought a sheet").text
    marta.press("Approve")
    assert "The master approved your sheet" in nuria.read
    nuria.send("/ficha")
    assert all(each in nuria.last.text for each in ("Tecla", "Disparo", "Potra"))
    assert fh.entries(fh.master) == []


def test_a_stranger_gets_one_line_and_few_guesses_and_nothing_is_kept(bot, fh):
    accounts, stranger = Account.objects.count(), bot.user(9, "Nadie")
    for text in ("hola", "/start", "/sheet"):
        stranger.send(text)
    assert len(stranger.messages) == 1
    for _each in range(6):
        stranger.send("/start AAAA-AAAA-AAAA")
    stranger.open(invitation(fh)[1])
    assert len(stranger.messages) == 6
    assert (Account.objects.count(), Chat.objects.count()) == (accounts, 0)


def test_the_commands_are_listed_in_both_languages_and_the_chat_can_change_its_own(bot, pablo):
    assert {"sheet", "roll", "whisper", "scene", "pass"} <= bot.telegram.commands[""].keys()
    assert {"ficha", "tirar", "susurro", "escena", "paso"} <= bot.telegram.commands["es"].keys()
    pablo.send("/language")
    pablo.press("Español")
    pablo.send("/help")
    assert "/susurro — Escribir" in pablo.last.text
    assert pablo.last.text.index("/tirar") < pablo.last.text.index("/desvincular")
    assert "/chequeo" not in pablo.last.text


def test_a_groups_invitation_offers_the_free_characters_until_it_runs_out(bot, fh):
    fh.master.post(f"/games/{fh.game}/characters", sheet="Nombre: Tecla\nSigilo 3")
    url = fh.master.post(f"/games/{fh.game}/invites", role="player", uses=2)["telegram_url"]
    nuria, luis, late = bot.user(7, "Nuria"), bot.user(8, "Luis"), bot.user(9, "Tarde")
    nuria.open(url)
    luis.open(url)
    assert list(luis.last.buttons)[:2] == ["Tecla", "A character of my own"]
    nuria.press("Tecla")
    assert luis.press("Tecla")
    luis.press("A character of my own")
    late.open(url)
    assert ("You play Tecla" in nuria.read, "Send your sheet" in luis.read) == (True, True)
    assert ("already been used" in late.read, Chat.objects.count()) == (True, 2)
