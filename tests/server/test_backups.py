import json
import zipfile

import pytest

from tests.server.remote import Remote, ok
from tests.support.effort import thorough
from tests.support.running import potra, prepare, serving


def refusal(*arguments, **variables):
    status, answer = potra("admin", *arguments, **variables)
    assert status == 2, answer
    return answer["error"]["message"]


def done(*arguments, **variables):
    status, answer = potra("admin", *arguments, **variables)
    assert status == 0, answer
    return answer


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup taken while the server ran, and the game as it was then."""
    folder = tmp_path_factory.mktemp("saved")
    with serving(folder / "data", prepared=True) as server:
        remote = Remote(server)
        ok(remote.roll(remote.ask(), 4))
        remote.post(f"/scenes/{remote.scene}/posts", text="—¡Ñam! 🎲\u2028fin", recipients=[remote.hero])
        pending = remote.ask()
        server.admin("backup", folder / "potra.zip")
        assert "already running" in refusal("restore", folder / "potra.zip", "--data", server.data, "--replace")
        return folder / "potra.zip", remote, remote.entries(), pending


def rewritten(backup, target, name, change):
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(target, "w") as copy:
        for each in source.namelist():
            copy.writestr(each, change(source.read(each)) if each == name else source.read(each))
    return target


def tables(backup):
    with zipfile.ZipFile(backup) as file:
        return {
            name: sorted(json.dumps(json.loads(line), sort_keys=True) for line in file.read(name).splitlines())
            for name in file.namelist()
            if name.startswith("tables/")
        }


@thorough
def test_a_backup_goes_to_postgresql_and_back_whole_and_play_goes_on(saved, tmp_path, postgres):
    backup, remote, entries, pending = saved
    big = {"POTRA_DATABASE_URL": postgres.new_database()}
    done("restore", backup, "--data", tmp_path / "big", **big)
    done("backup", tmp_path / "again.zip", "--data", tmp_path / "other machine", **big)
    assert tables(tmp_path / "again.zip") == tables(backup)
    done("restore", tmp_path / "again.zip", "--data", tmp_path / "small")
    for folder, variables in (("small", {}), ("big", big)):
        with serving(tmp_path / folder, **variables) as server:
            remote.move_to(server)
            assert remote.entries() == entries
            assert ok(remote.roll(pending))["luck_left"] == 95


def test_restoring_overwrites_nothing_unasked_and_keeps_what_it_replaces(saved, tmp_path, database):
    place = ("--data", tmp_path)
    done("token", "antes", *place, **database)
    assert "--replace" in refusal("restore", saved[0], *place, **database)
    kept = done("restore", saved[0], "--replace", *place, **database)["replaced"]
    assert "marta" in refusal("login", "antes", *place, **database)
    if database:
        assert "antes" in tables(kept)["tables/account.jsonl"][0]
    else:
        done("login", "antes", "--data", kept)


def test_a_bad_file_is_refused_and_the_data_stays(saved, tmp_path):
    backup, data = saved[0], tmp_path / "data"
    done("token", "antes", "--data", prepare(data))
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-300])

    def newer(manifest):
        return json.dumps({**json.loads(manifest), "migrations": ["0001_initial", "9999_later"]})

    def loose(rows):
        return rows.replace(b'"id": "', b'"id": "x')

    bad = {
        tmp_path / "cut.zip": "damaged",
        rewritten(backup, tmp_path / "short.zip", "tables/movement.jsonl", lambda rows: b""): "damaged",
        rewritten(backup, tmp_path / "loose.zip", "tables/game.jsonl", loose): "damaged",
        rewritten(backup, tmp_path / "newer.zip", "manifest.json", newer): "newer Potra",
        tmp_path / "absent.zip": "cannot be read",
    }
    for file, cause in bad.items():
        assert cause in refusal("restore", file, "--replace", "--data", data)
    done("login", "antes", "--data", data)


def test_a_wrecked_database_can_be_restored_over(saved, tmp_path):
    (tmp_path / "potra.sqlite3").write_bytes(b"not a database" * 100)
    assert "failed" in refusal("login", "marta", "--data", tmp_path)
    assert "--replace" in refusal("restore", saved[0], "--data", tmp_path)
    done("restore", saved[0], "--replace", "--data", tmp_path)
    done("login", "marta", "--data", tmp_path)


def test_a_backup_needs_data_and_replaces_no_other_file(saved, tmp_path):
    assert "no Potra data" in refusal("backup", tmp_path / "a.zip", "--data", tmp_path / "typo")
    assert not (tmp_path / "typo").exists()
    (tmp_path / "thesis.txt").write_text("years of work")
    assert "already exists" in refusal("backup", tmp_path / "thesis.txt", "--data", saved[0].parent / "data")
    assert (tmp_path / "thesis.txt").read_text() == "years of work"
