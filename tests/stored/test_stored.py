"""What earlier versions wrote opens whole. Each folder here holds the rich games as make.py left them.

If one of these fails, mend the code or add a migration. Never change the files.
"""

import json
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.guard.views import NOT_CARRIED, lost, seen_by
from tests.server.remote import ok
from tests.support.effort import thorough
from tests.support.running import POTRA, environment, potra, serving

VERSIONS = sorted(each.parent for each in Path(__file__).parent.glob("*/seen.zip"))


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def stored(request):
    return request.param


def games_in(stored):
    with zipfile.ZipFile(stored / "seen.zip") as file:
        games = json.loads(file.read("seen.json"))
    return games | {"gominolas": _without_the_one_phone_stake(games["gominolas"])}


def _without_the_one_phone_stake(game):
    """The hero has a choice sealed on a phone that the rival will hold, so `held` must now be hidden."""

    def hidden(value):
        if isinstance(value, list):
            return [hidden(each) for each in value]
        if not isinstance(value, dict):
            return value
        if value.get("id") == game["ids"]["hero"] and "held" in value:
            return value | {"held": None}
        return {key: hidden(each) for key, each in value.items()}

    return hidden(game)


def unpacked(stored, folder):
    with zipfile.ZipFile(stored / "data.zip") as file:
        file.extractall(folder)
    # Upgraded here, so that the notice of it is not taken for a server's complaint.
    assert potra("admin", "verify", "--data", folder)[0] == 0
    return folder


def must_be_as_it_was(server, games):
    """Every seat's token still opens what it did, and what was left waiting can be settled."""
    for game in games.values():
        for role, token in game["tokens"].items():
            with server.client(token) as client:
                assert list(lost(game["seen"][role], seen_by(client.get, game["ids"]["game"]))) == [], role
    for system, pending, route, choice in (
        ("fanhunter", "contest", "/contests/{contest}/seal", {"luck": 1}),
        ("gominolas", "strike", "/strikes/{strike}/choice", {"characteristic": "FUE", "eat": 1}),
    ):
        ids = games[system]["ids"]
        with server.client(games[system]["tokens"]["player"]) as player, server.client() as guest:
            ok(player.post(route.format_map(ids), json=choice))
            assert ok(player.get(f"/entries/{ids[pending]}"))["status"] == "resolved"
            ok(guest.post(f"/invites/{ids['code']}/accept", json={"name": "Nuria"}))


def imported(client, archive, game):
    """Imports it, and gives the new game's own archive."""
    copy = ok(client.post("/archives", content=archive, headers={"Content-Type": "application/zip"}))["id"]
    assert list(lost(game["seen"]["master"], seen_by(client.get, copy), NOT_CARRIED, {})) == []
    return client.get(f"/games/{copy}/archive").content


def test_there_is_something_to_open():
    assert VERSIONS


def test_an_old_data_folder_opens_whole_and_takes_old_archives(stored, tmp_path):
    games = games_in(stored)
    with serving(unpacked(stored, tmp_path / "data")) as server:
        must_be_as_it_was(server, games)
        for system, game in games.items():
            with server.client(game["tokens"]["master"]) as master:
                imported(master, (stored / f"{system}.potra.zip").read_bytes(), game)
        assert "Differences: 0" in server.admin("verify")


@pytest.mark.parametrize("stored", [*VERSIONS[:-1], pytest.param(VERSIONS[-1], marks=thorough)], ids=lambda v: v.name)
def test_an_old_backup_opens_whole_on_postgresql_and_archives_go_there_and_back(stored, tmp_path, postgres):
    games, big = games_in(stored), {"POTRA_DATABASE_URL": postgres.new_database()}
    assert potra("admin", "restore", stored / "backup.zip", "--data", tmp_path / "big", **big)[0] == 0
    with serving(tmp_path / "big", **big) as server, serving(unpacked(stored, tmp_path / "small")) as small:
        must_be_as_it_was(server, games)
        for system, game in games.items():
            token = game["tokens"]["master"]
            with server.client(token) as there, small.client(token) as back:
                imported(back, imported(there, (stored / f"{system}.potra.zip").read_bytes(), game), game)


def test_verify_exits_with_1_and_names_a_roll_that_was_altered_in_the_file(tmp_path):
    data, roll = unpacked(VERSIONS[0], tmp_path / "data"), games_in(VERSIONS[0])["fanhunter"]["ids"]["roll"]
    with closing(sqlite3.connect(data / "potra.sqlite3")) as database, database:
        database.execute("UPDATE table_entry SET facts = json_set(facts, '$.total', 99) WHERE id = ?", [roll])
        database.execute("UPDATE table_game SET name = ?", ["Mesa \x1b[2J\u202e[bold]"])
    done = subprocess.run([*POTRA, "admin", "verify", "--data", data], env=environment(), capture_output=True)
    said = " ".join(done.stdout.decode().split())
    assert done.returncode == 1
    assert f"{roll}: total is stored as 99" in said
    assert ("[bold]" in said, "\x1b" in said, "\u202e" in said) == (True, False, False)
