"""Set up all that Potra needs, inside the checkout, and run a task. The launchers beside this file all come here.

python scripts/bootstrap.py serve [OPTION...]   run the web table
python scripts/bootstrap.py test [OPTION...]    run pytest
python scripts/bootstrap.py lint                run every other check
"""

# Only the standard library, and syntax that an old Python can read far enough to say that it is too old.
import hashlib
import importlib.util
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

OLDEST_PYTHON = (3, 11)
OLDEST_UV = (0, 8)

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")


def say(spanish, english):
    """Masters read these too, and the catalogue is not installed yet."""
    languages = (os.environ.get(name) for name in ("POTRA_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    language = next(filter(None, languages), None)
    # Windows sets none of those, so it gets both.
    lines = [spanish, english] if language is None else [spanish if language.startswith("es") else english]
    print(*lines, sep="\n", file=sys.stderr, flush=True)


def stop(spanish, english):
    say(spanish, english)
    sys.exit(1)


def usable(uv):
    """A uv on the PATH may be too old for the lock file, or a version manager's shim with nothing behind it."""
    try:
        answer = subprocess.run([uv, "--version"], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return False
    return tuple(map(int, re.findall(rb"\d+", answer)[:2])) >= OLDEST_UV


def find_uv():
    places = [shutil.which("uv"), *(shutil.which("uv", path=str(TOOLS / "uv" / each)) for each in ("bin", "Scripts"))]
    return next((place for place in places if place and usable(place)), None)


def locked(name):
    import tomllib

    lock = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))
    return next(package for package in lock["package"] if package["name"] == name)


def fetch(wheel, folder):
    with urllib.request.urlopen(wheel["url"], timeout=60) as answer:
        content = answer.read()
    if "sha256:" + hashlib.sha256(content).hexdigest() != wheel["hash"]:
        raise OSError(f"{wheel['url']} does not match its hash in uv.lock")
    path = folder / wheel["url"].rpartition("/")[2]
    path.write_bytes(content)
    return path


def pip(folder):
    """Debian's Python comes with neither pip nor ensurepip, but pip runs straight from its wheel."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    return [sys.executable, fetch(locked("pip")["wheels"][0], folder) / "pip"]


def install_uv():
    say(f"Instalando uv en {TOOLS}, solo esta vez.", f"Installing uv in {TOOLS}, just this once.")
    uv = locked("uv")
    TOOLS.mkdir(exist_ok=True)
    # Moved into place when whole, so that an interrupted download leaves nothing to trip over.
    with tempfile.TemporaryDirectory(dir=TOOLS) as name:
        folder = Path(name)
        hashes = " ".join("--hash=" + wheel["hash"] for wheel in uv["wheels"])
        (folder / "uv.txt").write_text(f"uv=={uv['version']} {hashes}\n", "utf-8")
        install = ["install", "--quiet", "--only-binary=:all:", "--target", folder / "uv", "-r", folder / "uv.txt"]
        settings = {
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_REQUIRE_VIRTUALENV": "0",
            "PIP_ROOT_USER_ACTION": "ignore",
            "PIP_USER": "0",
        }
        subprocess.run([*pip(folder), *install], check=True, env={**os.environ, **settings})
        shutil.rmtree(TOOLS / "uv", ignore_errors=True)
        (folder / "uv").rename(TOOLS / "uv")


def set_up(dev):
    """Bring .venv up to the lock file, put it on the PATH, and return the uv that did it."""
    os.environ.update(VIRTUAL_ENV=str(VENV), UV_PROJECT_ENVIRONMENT=str(VENV))
    try:
        uv = find_uv()
        if not uv:
            install_uv()
            uv = find_uv()
        if not uv:
            raise OSError("uv does not run on this computer")
        # Inexact, so that serving does not take a contributor's tools away.
        sync = [uv, "sync", "--frozen", "--inexact", "--dev" if dev else "--no-dev"]
        if os.environ.get("POTRA_DATABASE_URL"):
            sync += ["--extra", "postgres"]
        if VENV.exists():
            sync += ["--quiet"]
        else:
            say("Preparando Potra. La primera vez tarda un poco.", "Setting Potra up. The first time takes a moment.")
            sync += ["--python", sys.executable]
        if not any((ROOT / "src" / "potra" / "locale").rglob("*.mo")):
            # After `git clean`, uv would reuse its cached build, and only building compiles the translations.
            sync += ["--reinstall-package", "potra"]
        subprocess.run(sync, check=True, cwd=ROOT)
    except (OSError, subprocess.CalledProcessError) as error:
        if isinstance(error, OSError):
            print(error, file=sys.stderr)
        stop(
            f"No se ha podido preparar Potra. Hace falta conexión a internet y poder escribir en {ROOT}.",
            f"Potra could not be set up. That takes an internet connection, and permission to write in {ROOT}.",
        )
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), *os.get_exec_path()])
    return uv


def become(program, *options):
    """Hand this process over to one of .venv's programs, so that Ctrl-C and SIGTERM go straight to it."""
    command = [str(PROGRAMS / program), *options]
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows has no real exec, but its console sends Ctrl-C to the child too.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def serve(options):
    set_up(dev=False)
    become("potra", "serve", *options)


def pytest_options(options):
    """Options for a pytest that runs in the checkout's root, where tests named from elsewhere must still be found."""
    meant, picked = [], False
    for previous, option in zip(["", *options], options, strict=False):
        path, colons, test = option.partition("::")
        if previous not in ("-k", "-m") and path and os.path.exists(path):  # noqa: PTH110 (never raises)
            option, picked = f"{Path(path).resolve()}{colons}{test}", True
        picked = picked or option.startswith(("-k", "-s", "--pdb", "--trace", "--lf"))
        meant.append(option)
    # Two workers pay for their start only on the whole suite, and are in a debugger's way.
    return meant if picked else ["-n", "2", *meant]


def test(options):
    set_up(dev=True)
    options = pytest_options(options)
    os.chdir(ROOT)
    become("pytest", *options)


def lint(options):
    if options:
        sys.exit("scripts/lint takes no options.")
    uv = set_up(dev=True)
    python = PROGRAMS / "python"
    checks = {
        "lock file": [uv, "lock", "--check"],
        "ruff check": [PROGRAMS / "ruff", "check"],
        "ruff format": [PROGRAMS / "ruff", "format", "--check"],
        "types": [PROGRAMS / "mypy"],
        "imports": [PROGRAMS / "lint-imports"],
        "templates": [python, ROOT / "scripts" / "template_format.py"],
        "translations": [python, ROOT / "scripts" / "translations.py"],
        "migrations": [python, "-m", "django", "makemigrations", "--check", "--dry-run"],
    }
    failed = []
    with tempfile.TemporaryDirectory() as data:
        environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "potra.server.settings", "POTRA_DATA": data}
        environment.pop("POTRA_DATABASE_URL", None)
        Path(data, "potra.sqlite3").touch()
        for name, command in checks.items():
            print(f"== {name}", flush=True)
            if subprocess.call(command, cwd=ROOT, env=environment):
                failed.append(name)
    if failed:
        sys.exit("Failed: " + ", ".join(failed))
    print("Every check passed.")


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        needed, found = (".".join(map(str, each[:2])) for each in (OLDEST_PYTHON, sys.version_info))
        example = subprocess.list2cmdline([f"python{needed}", *sys.argv])
        stop(
            f"Potra necesita Python {needed} o posterior, y este es el {found}. Instala uno y ejecuta: {example}",
            f"Potra needs Python {needed} or later, and this is {found}. Install one and run: {example}",
        )
    tasks = {"serve": serve, "test": test, "lint": lint}
    if not arguments or arguments[0] not in tasks:
        sys.exit(__doc__)
    try:
        tasks[arguments[0]](arguments[1:])
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main(sys.argv[1:])
