import ast
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import bootstrap
from tests.support import needs
from tests.support.running import environment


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
    assert bootstrap.pytest_options(options) == ["-n", "3"] * shared + options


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


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("Failed to download `django`\n error sending request for url\n dns error", "internet"),
        ("<urlopen error [Errno -3] Temporary failure in name resolution>", "internet"),
        ("error sending request for url\n invalid peer certificate: UnknownIssuer", "certificate"),
        ("failed to remove file `potra.exe`: Acceso denegado. (os error 5)", "permission"),
        ("Failed to download `pillow`\n No space left on device (os error 28)", "disk"),
        ("failed to hardlink file: The cloud operation cannot be performed (os error 396)", "just above"),
    ],
)
def test_the_internet_is_blamed_only_when_it_is_the_cause(said, cause):
    assert cause in bootstrap.why_it_failed(said)[1]


@pytest.mark.skipif(os.name == "nt", reason="Windows has Potra.cmd.")
def test_a_double_click_serves_from_a_copy_that_follows_the_source_whatever_its_date(tmp_path):
    folder = tmp_path / "Begoña Ruiz"
    for name in ("src", "scripts"):
        shutil.copytree(bootstrap.ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.mo"))
    for name in ("pyproject.toml", "uv.lock", "README.md", "LICENSE", "Potra.sh", "Potra.command"):
        shutil.copy(bootstrap.ROOT / name, folder)
    uv = bootstrap.find_uv() or needs.missing("This test installs Potra with uv, which is not on the PATH.")
    variables = environment(DISPLAY="", WAYLAND_DISPLAY="", PATH=f"{Path(uv).parent}:{os.environ['PATH']}")

    def double_click():
        done = subprocess.run([folder / "Potra.sh", "--help"], env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "Run the web table" in double_click()
    (site,) = (folder / ".venv").glob("lib/*/site-packages")
    assert {(site / name / "__init__.py").stat().st_nlink for name in ("potra", "django")} == {1}
    changed = folder / "src" / "potra" / "cli" / "serve.py"
    changed.write_text(changed.read_text("utf-8").replace("Run the web", "Run the newer"), "utf-8")
    os.utime(changed, (1e9, 1e9))
    assert "Run the newer table" in double_click()
