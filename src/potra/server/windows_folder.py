"""The data folder on Windows.

The Microsoft Store's Python redirects what it writes under AppData into its own package, where other Pythons do not
look and which is deleted with it. So new data goes in the user's profile, which every Python sees alike.
"""

from pathlib import Path

_IN_THE_STORE = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/potra"


def usual() -> Path:
    """Return where new data goes."""
    return Path.home() / ".potra"


def find(local_app_data: Path) -> Path:
    """Return the usual folder, unless only older places have data: then the one of those that was written last."""
    older = [each for each in (local_app_data / "potra", *local_app_data.glob(_IN_THE_STORE)) if _written(each)]
    return usual() if _written(usual()) or not older else max(older, key=_written)


def is_in_the_store(folder: Path) -> bool:
    """Return whether the folder would be deleted with the Store's Python."""
    return folder.match(_IN_THE_STORE)


def _written(folder: Path) -> float:
    """Return when a database, key or address was last written there, or 0 if it has none."""
    files = [file for name in ("potra.sqlite3", "secret.key", "address") for file in folder.glob(name)]
    return max((file.stat().st_mtime for file in files), default=0)
