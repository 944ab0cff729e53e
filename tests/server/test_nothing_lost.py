import random
import sqlite3
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import psutil
import pytest

from tests.server.remote import Remote, ok
from tests.support.running import serving


def test_100_racing_spends_of_25_potra_let_exactly_25_through(tmp_path, database):
    with serving(tmp_path / "data", "--workers", "2" if database else "1", prepared=not database, **database) as server:
        remote = Remote(server, potra=25)

        def spend(check):
            answer = remote.roll(check).json()
            return answer["error"]["code"] if "error" in answer else "accepted"

        with ThreadPoolExecutor(16) as pool:
            checks = list(pool.map(lambda _each: remote.ask(), range(100)))
            assert Counter(pool.map(spend, checks)) == {"accepted": 25, "not_enough_luck": 75}
        assert remote.balance() == 0


def test_every_answered_roll_survives_being_killed_again_and_again(tmp_path):
    answered, unsure, remote, chance = {}, set(), None, random.Random(9)

    def roll(check):
        unsure.add(check)
        answered[check] = ok(remote.roll(check, key="k"))["dice"]
        unsure.remove(check)

    def play():
        with suppress(httpx.TransportError):
            for _each in range(200):
                roll(remote.ask())

    for _life in range(4):
        with serving(tmp_path / "data", prepared=not remote) as server, ThreadPoolExecutor(6) as pool:
            remote = remote or Remote(server, potra=5000)
            remote.move_to(server)
            enough = len(answered) + chance.randint(8, 20)
            players = [pool.submit(play) for _each in range(6)]
            while len(answered) < enough and not any(each.done() for each in players):
                time.sleep(0.001)
            server.process.kill()
            for each in players:
                each.result()

    with serving(tmp_path / "data") as server:
        remote.move_to(server)
        for check in list(unsure):
            roll(check)  # as a phone would: it may or may not have landed
        rolls = [each for each in remote.entries() if each["kind"] == "roll"]
        assert len(rolls) == len(answered) >= 32
        assert {each["request"]: each["dice"] for each in rolls} == answered
        assert remote.balance() == 5000 - len(rolls)
        assert "Differences: 0" in server.admin("verify")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a test cap the files of a running process.")
def test_a_full_disk_gives_a_clear_error_and_a_clean_recovery(tmp_path):
    with serving(tmp_path / "data", quiet=False, prepared=True) as server:
        remote = Remote(server)
        check = remote.ask()
        code = remote.post(f"/characters/{remote.hero}/invites")["code"]
        process, unlimited = psutil.Process(server.process.pid), psutil.RLIM_INFINITY
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited))
        refused = remote.roll(check, 2)
        assert (refused.status_code, refused.json()["error"]["code"]) == (503, "unavailable")
        assert "disk may be full" in refused.json()["error"]["message"]
        assert server.client().post(f"/invites/{code}/accept", json={"name": "Rosa"}).status_code == 503
        assert remote.balance() == 100

        process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
        assert ok(remote.roll(check, 2))["luck_left"] == 98
    log = server.errors.read_text()
    assert "Is the disk full" in log
    assert "Traceback" not in log
    assert code not in log
    with closing(sqlite3.connect(server.data / "potra.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved.")
def test_nothing_is_acknowledged_while_the_database_file_is_gone(tmp_path):
    with serving(tmp_path / "data", quiet=False, prepared=True) as server:
        remote = Remote(server)
        check = remote.ask()
        (server.data / "potra.sqlite3").rename(tmp_path / "elsewhere")
        assert remote.roll(check).status_code == 503
        assert not (server.data / "potra.sqlite3").exists()
        (tmp_path / "elsewhere").rename(server.data / "potra.sqlite3")
        assert ok(remote.roll(check))["luck_left"] == 99
