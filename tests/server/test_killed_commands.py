"""A backup or a restore is killed at each step that changes a file."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from potra.server import unfinished
from tests.server.test_backups import done
from tests.support.effort import thorough
from tests.support.running import environment

KILLED = 77
# The real program, which dies with no cleaning up just before it renames or removes something for the nth time.
_PROGRAM = f"""
import os, sys
from potra.cli import main

left = int(sys.argv.pop(1))

def die(event, arguments):
    global left
    if event in ("os.rename", "os.rmdir") and "__pycache__" not in str(arguments[0]):
        left -= 1
        if left == 0:
            os._exit({KILLED})

sys.addaudithook(die)
main()
"""


def killed_at(step, *arguments):
    command = [sys.executable, "-c", _PROGRAM, str(step), "admin", *arguments]
    status = subprocess.run(command, env=environment(), capture_output=True).returncode
    assert status in (0, KILLED)
    return status == KILLED


def contents(folder):
    with closing(sqlite3.connect(folder / "potra.sqlite3")) as database:
        return database.execute("SELECT login FROM table_account").fetchall(), (folder / "secret.key").read_text()


def names_in(folder):
    return {each.name for each in folder.iterdir() if each.suffix not in (".lock", ".sqlite3-wal", ".sqlite3-shm")}


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    place = tmp_path_factory.mktemp("killed")
    for name in ("old", "new"):
        done("token", name, "--data", place / name)
    done("backup", place / "new.zip", "--data", place / "new")
    return place


@thorough
def test_a_restore_killed_at_any_step_leaves_the_old_data_or_the_new(folders, tmp_path):
    old, new, outcomes = contents(folders / "old"), contents(folders / "new"), []
    for step in count(1):
        data = shutil.copytree(folders / "old", tmp_path / str(step))
        if not killed_at(step, "restore", folders / "new.zip", "--replace", "--data", data):
            break
        unfinished.recover(data)
        outcomes.append(contents(data))
        assert names_in(data) <= {"potra.sqlite3", "secret.key", "backups"}
        assert [contents(each) for each in data.glob("backups/*")] == ([old] if outcomes[-1] == new else [])
    assert outcomes[:2] == [old, old]
    assert outcomes[2:] == [new] * (len(outcomes) - 2) != []


def test_the_next_command_finishes_a_restore_that_had_moved_the_database_away(folders, tmp_path):
    data = shutil.copytree(folders / "old", tmp_path / "data")
    assert killed_at(4, "restore", folders / "new.zip", "--replace", "--data", data)
    assert not (data / "potra.sqlite3").exists()
    done("login", "new", "--data", data)


def test_the_next_command_deletes_the_draft_of_a_killed_backup_and_nothing_else(folders, tmp_path):
    (tmp_path / ".potra-notes").write_text("mine")
    assert killed_at(1, "backup", tmp_path / "potra.zip", "--data", folders / "old")
    assert len(names_in(tmp_path)) == 2
    done("login", "old", "--data", folders / "old")
    assert names_in(tmp_path) == {".potra-notes"}
    assert names_in(folders / "old") == {"potra.sqlite3", "secret.key"}


def test_the_draft_of_a_backup_under_way_is_left_alone(tmp_path):
    with unfinished.backup_draft(tmp_path, tmp_path / "potra.zip") as draft:
        draft.touch()
        unfinished.recover(tmp_path)
        assert draft.exists()


def test_what_earlier_versions_left_is_cleared_but_no_other_data(tmp_path):
    for path in ("tmpab_12345/potra.sqlite3", ".potra-ab_12345", "tmp12345678/potra.sqlite3", "tmp12345678/secret.key"):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).touch()
    unfinished.recover(tmp_path)
    assert names_in(tmp_path) == {"tmp12345678"}
