"""Nothing is lost or doubled, whatever happens to Telegram, to the server or to one chat."""

import time
from datetime import timedelta
from queue import Queue

import pytest
from django.db import OperationalError
from django.utils import timezone

from potra.table import expiry
from potra.table.models.chats import ChatUpdate
from potra.table.models.waiting import Deadline
from tests.support.running import serving
from tests.support.telegram_server import Refused, User, strict_telegram


def post(fh, text):
    fh.master.post(f"/scenes/{fh.scene}/posts", text=text)


def refusing(chat, *answer, **parameters):
    def interfere(method, given):
        if given.get("chat_id") == str(chat):
            raise Refused(*answer, **parameters)

    return interfere


def test_an_update_is_confirmed_only_after_its_commit_and_takes_effect_once(bot, fh, pablo, monkeypatch):
    pablo.then = lambda: None
    pablo.send("Una vez.")
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(ChatUpdate, "save", lambda *_row, **_how: (_ for _ in ()).throw(OperationalError("disk full")))
        bot.poll()
    assert fh.entries(fh.master) == []
    assert bot.poll() == 1
    bot.start()  # killed before the next poll could confirm it
    assert (bot.poll(), bot.poll()) == (1, 0)
    assert [each["text"] for each in fh.entries(fh.master)] == ["Una vez."]


def test_a_bad_update_stalls_nobody(bot, fh, pablo, caplog):
    bot.telegram.push(message={"text": "no chat, no date"})
    bot.telegram.push(something_new={"id": 1})
    pablo.send("Sigo aquí.")
    assert len(fh.entries(fh.master)) == 1
    assert "is skipped" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("answer", [(502, "Bad Gateway"), (403, "Forbidden: bot was blocked by the user")])
def test_what_one_chat_cannot_be_sent_waits_for_it_and_holds_up_no_other(bot, fh, pablo, rosa, answer):
    bot.telegram.interfere = refusing(pablo.id, *answer)
    for text in ("Uno.", "Dos."):
        post(fh, text)
        bot.send(rounds=2)
    assert (len(rosa.messages), pablo.messages) == (2, [])
    bot.telegram.interfere = lambda method, given: None
    bot.start()
    pablo.send("/pending")
    assert pablo.messages[0].text.splitlines()[1:] == ["Narrator", "Uno.", "", "Narrator", "Dos."]


def test_a_deadline_waits_for_the_tap_that_was_made_in_time(bot, fh, pablo, rosa, dice):
    for each in (fh.hero, fh.foe):
        fh.master.post(f"/scenes/{fh.scene}/checks", character=each, trait="Sigilo", difficulty=6, deadline_in=60)
    bot.send()
    query = {"id": "1", "from": pablo.profile, "chat_instance": "1", "data": pablo.message("Your turn").button("2")}
    bot.telegram.push(callback_query=query)
    watch = expiry.Watch()
    watch.look()
    Deadline.objects.update(due=timezone.now() - timedelta(seconds=1))
    watch.look()
    dice(2, 2, 2, 2, 3)
    bot.poll()
    watch.look()
    rolls = [each for each in fh.entries(fh.master) if each["kind"] == "roll"]
    assert [(each["luck_spent"], each["by_deadline"]) for each in rolls] == [(2, False), (0, True)]


def test_a_real_server_explains_a_wrong_token_obeys_a_429_and_goes_on_after_a_kill(tmp_path):
    def wrong_token(method, given):
        refusals.put(method)
        raise Refused(401, "Unauthorized")

    def once(method, given):
        if method == "setMyCommands":
            raise Refused(400, "Bad Request: not today")
        if method == "sendMessage" and not slowed:
            slowed.append(time.monotonic())
            raise Refused(429, "Too Many Requests: retry after 2", retry_after=2)

    def down(method, given):
        if "Truena." in given.get("text", ""):
            refusals.put(method)
            raise Refused(502, "Bad Gateway")

    with strict_telegram() as telegram:
        nuria, slowed, refusals = User(telegram, 7, "Nuria"), [], Queue()
        telegram.interfere = wrong_token
        with serving(tmp_path / "data", prepared=True, quiet=False, **telegram.variables) as server:
            assert [refusals.get(timeout=20) for _each in range(2)] == ["getMe"] * 2
            api = server.client(server.master_token)
            game = api.post("/games", json={"name": "La partida", "system": "fanhunter"}).json()["id"]
            hero = api.post(f"/games/{game}/characters", json={"sheet": "Nombre: Tecla\nSigilo 3"}).json()["id"]
            scene = api.post(f"/games/{game}/scenes", json={"title": "La escena"}).json()["id"]

            telegram.interfere = once
            telegram.wait(lambda: telegram.polls)
            nuria.open(api.post(f"/characters/{hero}/invites").json()["telegram_url"])
            api.post(f"/scenes/{scene}/posts", json={"text": "Llueve."})
            telegram.wait(lambda: "Llueve." in nuria.read)
            assert telegram.times[7][0] - slowed[0] >= 2

            telegram.interfere, refusals = down, Queue()
            api.post(f"/scenes/{scene}/posts", json={"text": "Truena."})
            refusals.get(timeout=20)  # by now it has stored that the one before has gone
            server.process.kill()
        log = server.errors.read_text()
        assert log.count("does not accept the bot's token") == len(log.splitlines()) == 1
        assert "Secret" not in log + server.greeting

        telegram.interfere = lambda method, given: None
        with serving(tmp_path / "data", **telegram.variables):
            telegram.wait(lambda: "Truena." in nuria.read)
        assert nuria.read.count("Llueve.") == 1


def test_a_second_poller_is_shown_to_the_host(bot, fh, caplog):
    type(fh.master.account).objects.update(is_host=True)
    assert "@potra_test_bot is working" in fh.master.page("/host/telegram")

    def conflict(method, given):
        raise Refused(409, "Conflict: terminated by other getUpdates request")

    bot.telegram.interfere = conflict
    with pytest.raises(Exception, match="Conflict") as raised:
        bot.poll()
    bot.run(bot.poller.note_failure(raised.value, introduced=True))
    assert "Another program is fetching" in fh.master.page("/host/telegram")
    assert "Another program is fetching" in caplog.text
    caplog.clear()
