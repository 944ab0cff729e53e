import ast
import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import bootstrap


def test_an_old_python_can_read_the_bootstrap():
    assert ast.parse(Path(bootstrap.__file__).read_text("utf-8"), feature_version=(3, 6)).body


@pytest.mark.parametrize(("language", "words"), [("en", "needs Python 9.0 or later"), ("es", "necesita Python 9.0")])
def test_too_old_a_python_is_told_which_one_is_needed(monkeypatch, capsys, language, words):
    monkeypatch.setattr(bootstrap, "OLDEST_PYTHON", (9, 0))
    monkeypatch.setenv("POTRA_LANG", language)
    with pytest.raises(SystemExit, match="1"):
        bootstrap.main(["serve"])
    assert words in capsys.readouterr().err


def test_a_download_must_match_the_lock_file(tmp_path):
    source = tmp_path / "pip.whl"
    source.write_bytes(b"whole")
    (folder := tmp_path / "fetched").mkdir()
    wheel = {"url": source.as_uri(), "hash": "sha256:" + hashlib.sha256(b"whole").hexdigest()}
    assert bootstrap.fetch(wheel, folder).read_bytes() == b"whole"
    source.write_bytes(b"who")
    with pytest.raises(OSError, match="does not match"):
        bootstrap.fetch(wheel, folder)


def test_the_lock_file_has_a_pip_for_any_machine_and_a_uv_that_is_new_enough():
    assert bootstrap.locked("pip")["wheels"][0]["url"].endswith("-none-any.whl")
    assert tuple(map(int, bootstrap.locked("uv")["version"].split("."))) >= bootstrap.OLDEST_UV


def test_tests_named_from_another_folder_are_found_from_the_root(monkeypatch):
    here = Path(__file__).resolve()
    monkeypatch.chdir(here.parent.parent)
    options = bootstrap.pytest_options([f"project/{here.name}::test_one", "-k", "project"])
    assert options == [f"{here}::test_one", "-k", "project"]


@pytest.mark.parametrize(("options", "shared"), [([], True), (["-q"], True), (["--pdb"], False), (["-k", "f1"], False)])
def test_only_the_whole_suite_is_shared_between_two_workers(options, shared):
    assert bootstrap.pytest_options(options) == ["-n", "2"] * shared + options


@pytest.mark.skipif(os.name == "nt", reason="Windows has no exec.")
def test_the_task_takes_over_the_process_and_stays_in_the_users_folder(tmp_path):
    script = (
        "import sys, pathlib, bootstrap; python = pathlib.Path(sys.executable); bootstrap.PROGRAMS = python.parent;"
        "bootstrap.become(python.name, '-c', 'import os; print(os.getpid(), os.getcwd()); exit(7)')"
    )
    environment = {**os.environ, "PYTHONPATH": str(bootstrap.ROOT / "scripts")}
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, stdout=subprocess.PIPE
    ) as task:
        assert task.communicate()[0].decode().strip() == f"{task.pid} {tmp_path.resolve()}"
    assert task.returncode == 7
