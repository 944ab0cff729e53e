import io
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import httpx
import psutil
import psycopg
import pytest
from PIL import Image

from potra.table.core.locking import _number
from tests.server.remote import PATIENCE, Remote, ok, stream
from tests.support.effort import thorough
from tests.support.inbox import Inbox
from tests.support.running import potra, serving
from tests.support.telegram_server import User, strict_telegram


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_two_machines_share_tokens_and_live_updates_even_after_losing_the_database(tmp_path, postgres):
    url = postgres.new_database()
    shared = {"POTRA_DATABASE_URL": url, "quiet": False}
    listening = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
    with serving(tmp_path / "one", **shared) as one, serving(tmp_path / "two", **shared) as two:
        remote = Remote(one)

        def a_change_on_one_reaches_two():
            with stream(two, remote.game, remote.token) as page:
                remote.ask()
                return page.next() == "look"

        eventually(lambda: len(postgres.sql(listening, url)) == 2 and a_change_on_one_reaches_two())
        check = remote.ask()
        with stream(two, remote.game, remote.token) as page:
            postgres.stop()
            try:
                refused = remote.roll(check)
                assert (refused.status_code, refused.json()["error"]["code"]) == (503, "unavailable")
                assert httpx.get(f"{one.url}/healthz", trust_env=False).status_code == 503
                assert "database down" in httpx.get(f"{one.url}/sign-in", trust_env=False).text
            finally:
                postgres.start()
            eventually(lambda: page.next() == "end")  # so that the page reconnects and looks
        eventually(lambda: len(postgres.sql(listening, url)) == 2 and a_change_on_one_reaches_two())
        remote.move_to(two)
        assert ok(remote.roll(check))["luck_left"] == 99
    assert "Traceback" not in one.errors.read_text() + two.errors.read_text()


def test_one_games_lock_holds_up_no_other_game(tmp_path, postgres):
    url = postgres.new_database()
    with serving(tmp_path / "data", POTRA_DATABASE_URL=url) as server:
        held, free = Remote(server), Remote(server)
        with psycopg.connect(url) as holder:
            holder.execute("SELECT pg_advisory_xact_lock(%s)", [_number(held.game)])
            waiting = threading.Thread(target=held.ask)
            waiting.start()
            eventually(lambda: postgres.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
            assert free.ask()
            assert waiting.is_alive()
        waiting.join()
        assert len(held.entries()) == 1


def test_a_dead_worker_is_replaced_and_none_outlives_the_server(tmp_path, postgres):
    with serving(tmp_path / "data", "--workers", "2", POTRA_DATABASE_URL=postgres.new_database()) as server:

        def workers():
            children = psutil.Process(server.process.pid).children()
            return [each for each in children if each.status() != "zombie" and "spawn_main" in str(each.cmdline())]

        first, _second = workers()
        first.kill()
        eventually(lambda: len(workers()) == 2 and first not in workers())
        assert Remote(server).ask()
        left = workers()
        server.process.kill()
        eventually(lambda: not any(each.is_running() and each.status() != "zombie" for each in left))


def test_a_given_key_stays_out_of_the_database_and_another_is_refused(tmp_path, postgres):
    url, key = postgres.new_database(), "k" * 40
    token = ("admin", "token", "marta", "--data", tmp_path)
    assert potra(*token, POTRA_DATABASE_URL=url, POTRA_SECRET_KEY=key)[0] == 0
    assert postgres.sql("SELECT name FROM table_setting", url) == [("key_check",)]
    status, answer = potra(*token, POTRA_DATABASE_URL=url)
    assert status == 2
    assert "POTRA_SECRET_KEY" in answer["error"]["message"]


def test_on_several_machines_each_deadline_fires_once_and_pictures_reach_them_all(tmp_path, postgres):
    shared = {"POTRA_DATABASE_URL": postgres.new_database()}
    with serving(tmp_path / "one", "--workers", "2", **shared) as one, serving(tmp_path / "two", **shared) as two:
        remote, picture = Remote(one), io.BytesIO()
        Image.new("RGB", (8, 8), "red").save(picture, "PNG")
        sent = {"content": picture.getvalue(), "headers": {"Content-Type": "image/png"}}
        ok(remote.player.post(f"/characters/{remote.hero}/portrait", **sent))
        ok(remote.player.post(f"/characters/{remote.hero}/standing-order", json={"luck": 1}))
        asked = {"character": remote.hero, "trait": "Sigilo", "difficulty": 8, "deadline_in": 2}
        for _each in range(12):
            remote.post(f"/scenes/{remote.scene}/checks", **asked)
        remote.move_to(two)
        eventually(lambda: not any(each["awaiting"] for each in remote.entries()))
        rolls = [each for each in remote.entries() if each["kind"] == "roll"]
        assert [each["by_deadline"] for each in rolls] == [True] * 12
        assert remote.balance() == 88
        assert Image.open(io.BytesIO(remote.master.get(f"/pictures/{rolls[0]['portrait']}").content)).format == "WEBP"


def test_on_several_machines_each_mail_is_sent_once_and_only_one_bot_polls(tmp_path, postgres):
    inbox, url = Inbox(delay=0.5), postgres.new_database()
    shared = {"POTRA_DATABASE_URL": url, "POTRA_SMTP_URL": f"smtp://127.0.0.1:{inbox.port}"}
    with (
        inbox.open(),
        strict_telegram() as telegram,
        serving(tmp_path / "one", "--workers", "2", **shared, **telegram.variables) as one,
        serving(tmp_path / "two", **shared, **telegram.variables) as two,
        httpx.Client(trust_env=False) as browser,
    ):
        remote, addresses = Remote(one), [f"player{number}@example.org" for number in range(6)]
        seats = [remote.seat(two, f"Nombre: Figurante {number}\nSigilo 2") for number in range(6)]
        remote.post(
            f"/scenes/{remote.scene}/checks", characters=[each for each, _ in seats], trait="Sigilo", difficulty=8
        )
        for (_character, token), address in zip(seats, addresses, strict=True):
            ok(two.client(token).post("/mail", json={"address": address}))
        eventually(lambda: postgres.sql("SELECT DISTINCT state FROM table_mailbox", url) == [("unconfirmed",)])
        for link in [re.search(r"http\S+", each.get_content())[0] for each in inbox]:
            browser.get(link)
            browser.post(link, headers={"X-CSRFToken": browser.cookies["potra_csrf"]}).raise_for_status()
        eventually(lambda: not postgres.sql("SELECT 1 FROM table_mailbox WHERE told = '[]'", url))
        telegram.wait(lambda: telegram.polls)
        nuria = User(telegram, 7, "Nuria")
        nuria.open(ok(remote.player.post("/account/telegram"))["url"])
        telegram.wait(lambda: nuria.messages)
        remote.move_to(two)
        remote.post(f"/scenes/{remote.scene}/posts", text="Llueve.")
        telegram.wait(lambda: "Llueve." in nuria.read)
    assert (nuria.read.count("Llueve."), [each for each, _given in telegram.calls].count("getMe")) == (1, 1)
    assert Counter(each["To"] for each in inbox) == dict.fromkeys(addresses, 2)


def test_a_databases_own_defaults_change_nothing(tmp_path, postgres):
    odd = {"datestyle": "SQL, DMY", "timezone": "Asia/Kathmandu", "default_transaction_isolation": "repeatable read"}
    with serving(tmp_path / "data", POTRA_DATABASE_URL=postgres.new_database(**odd)) as server:
        remote = Remote(server, potra=10)
        with ThreadPoolExecutor(8) as pool:
            answers = pool.map(remote.roll, [remote.ask() for _each in range(20)])
        assert Counter(each.status_code for each in answers) == {200: 10, 409: 10}
        written = datetime.fromisoformat(remote.entries()[-1]["at"])
        assert (written.tzinfo, abs(datetime.now(UTC) - written) < timedelta(minutes=5)) == (UTC, True)


@pytest.mark.parametrize("encoding", ["LATIN1", pytest.param("SQL_ASCII", marks=thorough)])
def test_a_database_that_is_not_in_utf8_is_refused_untouched(tmp_path, postgres, encoding):
    url, backup = postgres.new_database(encoding), tmp_path / "potra.zip"
    for command in (("token", "marta"), ("backup", backup)):
        assert potra("admin", *command, "--data", tmp_path / "sqlite")[0] == 0
    for command in (("token", "marta"), ("restore", backup)):
        status, answer = potra("admin", *command, "--data", tmp_path / "data", POTRA_DATABASE_URL=url)
        assert (status, encoding in answer["error"]["message"]) == (2, True)
    assert postgres.sql("SELECT 1 FROM pg_tables WHERE schemaname = 'public'", url) == []
