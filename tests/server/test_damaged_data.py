"""A data folder that has lost something is refused, by name and with a cure that works."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.server.remote import Remote
from tests.server.test_backups import done, refusal
from tests.server.test_serve import refusal as refusal_to_serve
from tests.stored.test_stored import unpacked
from tests.support.effort import thorough
from tests.support.running import POTRA, environment, potra, serving


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    with serving(folder / "data", prepared=True) as server:
        remote = Remote(server)
        remote.post(f"/scenes/{remote.scene}/posts", text="Hola")
        server.admin("backup", folder / "potra.zip")
    with closing(sqlite3.connect(folder / "data" / "potra.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return folder, remote


@pytest.fixture
def data(played, tmp_path):
    return Path(shutil.copytree(played[0] / "data", tmp_path / "data"))


def must_still_sign_in(data, remote):
    with serving(data) as server:
        remote.move_to(server)
        assert remote.balance() == 100


@pytest.mark.parametrize("length", [None, 0, 10, 63])
def test_a_key_that_is_missing_or_cut_is_refused(data, length):
    key = data / "secret.key"
    if length is None:
        key.unlink()
    else:
        os.truncate(key, length)
    said = " ".join(refusal_to_serve("--data", data, "--port", 0).split())
    assert "secret.key" in said
    assert "potra admin key" in said
    assert key.stat().st_size == length if key.exists() else length is None


def test_a_cut_key_is_refused_in_data_from_before_keys_were_checked(tmp_path):
    data = unpacked(Path(__file__).parents[1] / "stored" / "v1", tmp_path)
    os.truncate(data / "secret.key", 40)
    assert "secret.key" in refusal("token", "marta", "--data", data)


def test_a_lost_key_goes_into_no_backup_and_comes_back_from_one(played, data, tmp_path):
    (data / "secret.key").unlink()
    assert "secret.key" in refusal("backup", tmp_path / "new.zip", "--data", data)
    others = Path(__file__).parents[1] / "stored" / "v1" / "backup.zip"
    assert "another key" in refusal("key", others, "--data", data)
    done("key", played[0] / "potra.zip", "--data", data)
    must_still_sign_in(data, played[1])


def test_a_new_key_is_made_only_when_asked_for_and_the_old_one_is_kept(data):
    old = (data / "secret.key").read_text()
    assert "--new" in refusal("key", "--data", data)
    done("key", "--new", "--data", data)
    done("login", "marta", "--data", data)
    assert (data / "secret.key").read_text() != old
    assert [each.read_text() for each in data.glob("backups/*/secret.key")] == [old]


@pytest.mark.parametrize(
    "loss", ["no bytes", *(pytest.param(each, marks=thorough) for each in ("deleted", "no tables"))]
)
def test_a_lost_database_is_refused_until_a_backup_is_restored(played, data, loss):
    file = data / "potra.sqlite3"
    file.unlink()
    if loss != "deleted":
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA journal_mode=WAL" if loss == "no tables" else "SELECT 1")
    for _again in range(2):
        said = refusal("token", "marta", "--data", data)
        assert str(file) in said
        assert "potra admin restore" in said
    done("restore", played[0] / "potra.zip", "--data", data)
    done("login", "marta", "--data", data)


def test_a_first_command_that_fails_leaves_a_folder_that_still_starts(tmp_path):
    (tmp_path / "bad.zip").write_text("no")
    assert "damaged" in refusal("restore", tmp_path / "bad.zip", "--data", tmp_path / "data")
    done("token", "marta", "--data", tmp_path / "data")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("name", [".", "potra.sqlite3", "server.lock", "address"])
def test_what_is_read_only_is_named(data, name):
    as_a_user = ["setpriv", "--bounding-set", "-dac_override"] if os.getuid() == 0 else []
    (data / name).chmod(0o500)
    command = [*as_a_user, *POTRA, "serve", "--data", data, "--port", "0"]
    ran = subprocess.run(command, env=environment(), capture_output=True, encoding="utf-8", timeout=60)
    (data / name).chmod(0o700)
    assert (ran.returncode, "Traceback" in ran.stderr) == (2, False)
    assert (data / name).name in ran.stderr


@pytest.mark.parametrize("table", ["table_content", "table_token", "sqlite_autoindex_table_token_1"])
def test_verify_finds_a_zeroed_page_that_refereeing_never_reads(data, table):
    with closing(sqlite3.connect(data / "potra.sqlite3")) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    with (data / "potra.sqlite3").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    status, report = potra("admin", "verify", "--data", data)
    assert status == 1
    assert "potra.sqlite3) failed, and is damaged" in report["differences"][0]["message"]
