"""Build, on Linux, a zip with all that Potra needs on Windows, Python included.

scripts/package-windows FILE.zip
"""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import distributions
from pathlib import Path

from scripts import bootstrap

PYTHON = "3.11"  # 3.12 crashes Debian 12's Wine, which checks the package
MOST_BYTES = 80_000_000
OWN_FILES = Path(__file__).parent / "windows"
SITE = Path("python", "Lib", "site-packages")

# What is taken from each of conda-forge's packages, besides Python's own. Windows 10 has the rest of the C runtime.
LIBRARIES = {
    "bzip2": ["libbz2.dll"],
    "libexpat": ["libexpat.dll"],
    "libffi": ["ffi-8.dll"],
    "liblzma": ["liblzma.dll"],
    "libsqlite": ["sqlite3.dll"],
    "libzlib": ["zlib.dll"],
    "openssl": ["libcrypto-3-x64.dll", "libssl-3-x64.dll"],
    "vc14_runtime": ["vcruntime140.dll", "vcruntime140_1.dll"],
}
# Windows unzips slowly, file by file.
UNUSED = [
    "**/__pycache__",
    "DLLs/_t[ek]*",
    *(f"Lib/{name}" for name in ("ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo", "venv")),
    "Lib/site-packages/bin",
    "Lib/site-packages/*.dist-info/direct_url.json",
    *(f"Lib/site-packages/django/contrib/{name}" for name in ("admin", "admindocs", "gis")),
]
# pillow-heif's wheel names these licences and does not hold them. Other wheels do.
GNU_TEXTS = {
    "GPL-2.0.txt": "reportlab/fonts/DarkGarden-copying-gpl.txt",
    "GPL-3.0.txt": "python_telegram_bot-*/licenses/LICENSE",
    "LGPL-3.0.txt": "python_telegram_bot-*/licenses/LICENSE.lesser",
}


def run(*command: str | Path) -> None:
    """Run a program from the checkout's root, and stop if it fails."""
    if subprocess.call(command, cwd=bootstrap.ROOT, stdout=subprocess.DEVNULL):
        sys.exit(f"The package was not built: {Path(command[0]).name} failed, as it says above.")


def add_python(package: Path, scratch: Path) -> list[str]:
    """Add conda-forge's Python and its libraries, with their licences. Return a line of credit for each."""
    conda, python = scratch / "conda", package / "python"
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", "--quiet", "--yes", "--no-pyc", "--prefix", conda, *source, f"python={PYTHON}")
    for folder in ("DLLs", "Lib"):
        shutil.copytree(conda / folder, python / folder, ignore=shutil.ignore_patterns("site-packages"))
    libraries = [conda / "Library" / "bin" / name for names in LIBRARIES.values() for name in names]
    for file in (conda / "python.exe", *conda.glob("python3*.dll"), *libraries):
        shutil.copy(file, python)
    # With this file, Python ignores the registry, every PYTHON variable, the user's packages and the current folder.
    (python / "python._pth").write_text("DLLs\nLib\nLib\\site-packages\n", "ascii")

    lines = []
    for record in sorted((conda / "conda-meta").glob("*.json")):
        about = json.loads(record.read_bytes())
        if about["name"] in ("python", *LIBRARIES):
            if about["name"] != "libsqlite":  # which is in the public domain
                texts = Path(about["extracted_package_dir"], "info", "licenses")
                shutil.copytree(texts, package / "licences" / about["name"])
            lines.append(f"{about['name']} {about['version']}: {about['license']}")
    return lines


def add_wheels(site: Path, scratch: Path) -> None:
    """Install Windows' wheels of the lock file's packages in `site`."""
    uv, pins = bootstrap.get_uv(), scratch / "pins.txt"
    run(uv, "export", "--quiet", "--frozen", "--no-emit-project", "--no-default-groups", "--output-file", pins)
    # Whatever else has no wheel would be compiled for Linux. http-ece is plain Python.
    _install(site, "--only-binary=:all:", "--no-binary=http-ece", "--require-hashes", "--requirement", pins)


def add_potra(site: Path, scratch: Path) -> None:
    """Build the checkout's wheel, and install it in `site`."""
    run(bootstrap.get_uv(), "build", "--quiet", "--wheel", "--out-dir", scratch)
    _install(site, "--no-deps", *scratch.glob("potra-*.whl"))


def _install(site: Path, *what: str | Path) -> None:
    target = ["--python", sys.executable, "--python-platform=windows", f"--python-version={PYTHON}", "--target", site]
    run(bootstrap.get_uv(), "pip", "install", "--quiet", "--link-mode=copy", *target, *what)


def prune(python: Path) -> None:
    """Delete what Potra never loads, such as Django's other languages."""
    languages = python.glob("Lib/site-packages/django/**/locale/*/")
    unused = [each for each in languages if each.name not in ("en", "es")]
    for path in [*unused, *(path for pattern in UNUSED for path in python.glob(pattern))]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def add_licences(package: Path, lines: list[str]) -> None:
    """Gather each wheel's licence texts, and list everything under the notice that says where the source is."""
    site, licences = package / SITE, package / "licences"
    for name, pattern in GNU_TEXTS.items():
        (text,) = site.glob(pattern)
        shutil.copy(text, licences / name)
    for wheel in sorted(distributions(path=[str(site)]), key=lambda each: each.name.lower()):
        folder, about = licences / wheel.name, wheel.metadata
        for file in wheel.files or ():
            named = any(word in file.name.lower() for word in ("licen", "copying", "notice"))
            if (named or "licenses" in file.parts) and file.suffix != ".py" and file.locate().is_file():
                target = folder.joinpath(*(part for part in file.parts[1:] if part != "licenses"))
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), target)
        if not folder.exists():
            sys.exit(f"{wheel.name} has no licence text. Put one in {OWN_FILES / 'licences' / wheel.name}.")
        licence = about.get("License-Expression") or about.get("License", "").partition("\n")[0]
        lines.append(f"{wheel.name} {wheel.version}: {licence or 'see its folder'}")
    with (licences / "README.txt").open("a", encoding="utf-8") as notice:
        notice.writelines(f"{line}\n" for line in lines)


def build(target: Path) -> None:
    """Write the zip, which holds one folder, Potra."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        package = shutil.copytree(OWN_FILES, scratch / "Potra")
        lines = add_python(package, scratch)
        add_wheels(package / SITE, scratch)
        add_potra(package / SITE, scratch)
        prune(package / "python")
        add_licences(package, lines)
        draft = scratch / "potra.zip"
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
            for path in sorted(filter(Path.is_file, package.rglob("*"))):
                bundle.write(path, path.relative_to(scratch))
        if draft.stat().st_size > MOST_BYTES:
            sys.exit(f"The package would take {draft.stat().st_size:,} bytes, and the most is {MOST_BYTES:,}.")
        shutil.copy(draft, target)


def main(arguments: list[str]) -> None:
    """Check the arguments and the tools, and build."""
    if len(arguments) != 1 or not arguments[0].lower().endswith(".zip"):
        sys.exit(__doc__)
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on the PATH, to fetch Windows' Python: https://mamba.readthedocs.io")
    target = Path(arguments[0])
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        build(target)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The package was not built: {error}")
    print(f"{target}: {target.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
