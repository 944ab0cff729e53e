"""Set up all that Potra needs, inside the checkout, and run a task. The launchers beside this file all come here.

python scripts/bootstrap.py serve [OPTION...]       run the web table
python scripts/bootstrap.py potra [ARGUMENT...]     run the terminal program
python scripts/bootstrap.py test [OPTION...]        run pytest
python scripts/bootstrap.py platforms [OPTION...]   run the checks under Wine, Firefox and WebKit
python scripts/bootstrap.py lint                    run every other check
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
    if importlib.util.find_spec("ensurepip"):
        import ensurepip

        # pip brings certificates of its own, and python.org's macOS build has none with which to fetch it.
        for wheel in Path(ensurepip.__file__).parent.rglob("pip-*.whl"):
            return [sys.executable, wheel / "pip"]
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
        arguments = ["install", "--quiet", "--only-binary=:all:", "--target", folder / "uv", "-r", folder / "uv.txt"]
        settings = {
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_REQUIRE_VIRTUALENV": "0",
            "PIP_ROOT_USER_ACTION": "ignore",
            "PIP_USER": "0",
        }
        run([*pip(folder), *arguments], {**os.environ, **settings})
        shutil.rmtree(TOOLS / "uv", ignore_errors=True)
        (folder / "uv").rename(TOOLS / "uv")


def get_uv():
    uv = find_uv()
    if not uv:
        install_uv()
        uv = find_uv()
    if not uv:
        raise OSError("uv does not run on this computer")
    return uv


def run(command, environment):
    """Run an installer, showing what it says as it goes. A failure carries those words, for `why_it_failed`."""
    said = b""
    with subprocess.Popen(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE) as process:
        for line in process.stderr:
            said += line
            print(line.decode(errors="replace").rstrip(), file=sys.stderr, flush=True)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command, stderr=said.decode(errors="replace"))


def why_it_failed(said):
    """Return the cause in Spanish and English. Systems translate their errors, so their numbers are looked for too."""
    if re.search(r"No space left|(os error|Errno|WinError) (28|112)\b", said):
        return "El disco está lleno.", "The disk is full."
    if re.search(r"certificate (verify|has expired)|invalid peer certificate", said, re.I):
        return (
            "No se reconoce el certificado de una descarga. Revisa la fecha del ordenador, y el antivirus o el proxy.",
            "A download's certificate is not trusted. Check the computer's date, and any antivirus or proxy.",
        )
    if re.search(r"urlopen error|error sending request|dns error|connect error|Connection\w*Error|timed out", said):
        return "Para eso hace falta conexión a internet.", "That takes an internet connection."
    if re.search(r"Permission denied|Read-only file|(os error|Errno|WinError) (5|13|30|32)\b", said):
        return (
            f"Hace falta poder escribir en {ROOT}. Si otro Potra está abierto, ciérralo.",
            f"That takes permission to write in {ROOT}. If another Potra is open, close it.",
        )
    return "El motivo está aquí arriba.", "The reason is just above."


def source_digest():
    """Return a hash of what a copied install is made from. Dates would not do: an unzipped file keeps an old one."""
    digest = hashlib.sha256()
    for path in [ROOT / "pyproject.toml", *sorted((ROOT / "src").rglob("*"))]:
        if path.is_file() and path.suffix not in (".pyc", ".mo"):
            digest.update(os.fsencode(path.relative_to(ROOT)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def install(uv, groups):
    """Bring .venv up to the lock file and the source. With no dependency groups, Potra is copied into it."""
    # Inexact, so that serving does not take a contributor's tools away.
    sync = [uv, "sync", "--frozen", "--inexact", "--no-default-groups", *(f"--group={each}" for each in groups)]
    if os.environ.get("POTRA_DATABASE_URL"):
        sync += ["--extra", "postgres"]
    if VENV.exists():
        sync += ["--quiet"]
    else:
        say("Preparando Potra. La primera vez tarda un poco.", "Setting Potra up. The first time takes a moment.")
        sync += ["--python", sys.executable]
    # An editable install is a .pth file, which iCloud hides and Python 3.11 misreads under Windows if it holds an ñ.
    editable = groups or shutil.which("pytest", path=str(PROGRAMS))
    note, digest = VENV / "potra-source", "" if editable else source_digest()
    if editable:
        # After `git clean`, uv would reuse its cached build, and only building compiles the translations.
        stale = not any((ROOT / "src" / "potra" / "locale").rglob("*.mo"))
    else:
        sync += ["--no-editable"]
        stale = not note.exists() or note.read_text("ascii") != digest
    if stale:
        sync += ["--reinstall-package", "potra"]
    # OneDrive refuses hard links. The last two are one setting, by its old name and its new.
    run(sync, {"UV_LINK_MODE": "copy", "UV_NATIVE_TLS": "1", "UV_SYSTEM_CERTS": "1", **os.environ})
    note.write_text(digest, "ascii")


def set_up(*groups):
    """Make .venv ready, with those dependency groups, put it on the PATH, and return the uv that did it."""
    os.environ.update(VIRTUAL_ENV=str(VENV), UV_PROJECT_ENVIRONMENT=str(VENV))
    try:
        uv = get_uv()
        install(uv, groups)
    except (OSError, subprocess.CalledProcessError) as error:
        if isinstance(error, OSError):
            print(error, file=sys.stderr)
        spanish, english = why_it_failed(getattr(error, "stderr", None) or str(error))
        stop(f"No se ha podido preparar Potra. {spanish}", f"Potra could not be set up. {english}")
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


def potra(options):
    set_up()
    become("potra", *options)


def serve(options):
    potra(["serve", *options])


def pytest_options(options):
    """Options for a pytest that runs in the checkout's root, where tests named from elsewhere must still be found."""
    meant, picked = [], False
    for previous, option in zip(["", *options], options, strict=False):
        path, colons, test = option.partition("::")
        if previous not in ("-k", "-m") and path and os.path.exists(path):  # noqa: PTH110 (never raises)
            option, picked = f"{Path(path).resolve()}{colons}{test}", True
        picked = picked or option.startswith(("-k", "-s", "--pdb", "--trace", "--lf"))
        meant.append(option)
    # Workers pay for their start only on the whole suite, and are in a debugger's way.
    return meant if picked else ["-n", "3", *meant]


def test(options):
    set_up("dev")
    options = pytest_options(options)
    os.chdir(ROOT)
    become("pytest", *options)


def platforms(options):
    set_up("dev", "platforms")
    os.chdir(ROOT)
    become("pytest", "tests/platforms", "-o", "faulthandler_timeout=600", *options)


def lint(options):
    if options:
        sys.exit("scripts/lint takes no options.")
    uv = set_up("dev")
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
    tasks = {"serve": serve, "potra": potra, "test": test, "platforms": platforms, "lint": lint}
    if not arguments or arguments[0] not in tasks:
        sys.exit(__doc__)
    try:
        tasks[arguments[0]](arguments[1:])
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main(sys.argv[1:])
