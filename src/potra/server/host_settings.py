"""The settings that the host's page stores with the data. Each stands in for an unset environment variable."""

import os
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from potra.server.environment import cannot_start
from potra.server.folder import write_whole
from potra.wording.catalogue import gettext as _

FILE = "settings.json"
# Giving any variable of a group fixes all of it, so that nothing stored can mix with what was given.
ACCESS = ("POTRA_HOST", "POTRA_URL", "POTRA_ACCESS", "POTRA_NETWORK_ADDRESS")
MAIL = ("POTRA_SMTP_URL", "POTRA_MAIL_FROM")
TELEGRAM = ("POTRA_TELEGRAM_TOKEN",)

Group = tuple[str, ...]

# Names the variables that came from the file, for workers and restarts, which inherit them.
_FROM_FILE = "POTRA_FROM_FILE"
_VALUES = TypeAdapter(dict[str, str])


def load(folder: Path) -> None:
    """Put the stored settings in the environment. Call it before Django's settings are read."""
    for name in os.environ.pop(_FROM_FILE, "").split():
        os.environ.pop(name, None)
    open_names = [name for group in (ACCESS, MAIL, TELEGRAM) if not is_fixed(group) for name in group]
    values = {name: value for name, value in read(folder).items() if name in open_names}
    os.environ.update(values, **{_FROM_FILE: " ".join(values)})


def is_fixed(group: Group) -> bool:
    """Return whether a flag or an environment variable decides that group, so that the page cannot."""
    from_file = os.environ.get(_FROM_FILE, "").split()
    return any(os.environ.get(name, "").strip() for name in group if name not in from_file)


def read(folder: Path) -> dict[str, str]:
    """Return what is stored, by variable."""
    try:
        return _VALUES.validate_json((folder / FILE).read_bytes())
    except FileNotFoundError:
        return {}
    except ValidationError:
        message = _("{file} is damaged. Delete it, and set Potra up again from the host's page. No game is in it.")
        raise cannot_start(message.format(file=folder / FILE)) from None


def save(folder: Path, group: Group, **values: str) -> None:
    """Replace a group's stored settings with `values`. They take effect at the next start."""
    kept = {name: value for name, value in read(folder).items() if name not in group}
    write_whole(folder / FILE, _VALUES.dump_json(kept | values, indent=2))
