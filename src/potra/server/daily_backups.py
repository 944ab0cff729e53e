"""One backup a day, read back to verify it, with the older ones thinned out."""

import logging
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings

from potra.errors import PotraError
from potra.server import backups, unfinished
from potra.table.core import locking
from potra.table.models import Account
from potra.wording import explain

logger = logging.getLogger(__name__)

DAILY = "daily"
DAYS, WEEKS, MONTHS = 7, 4, 6
# Seconds. The first look waits, so that starting stays quick.
FIRST_LOOK, LOOK_EVERY = 120, 900


@dataclass(frozen=True)
class Saved:
    """A backup in the data's `backups` folder."""

    path: Path
    made: datetime
    size: int

    @property
    def is_daily(self) -> bool:
        """Whether `make` wrote it, and so verified it."""
        return self.path.name.startswith(DAILY)


def saved() -> list[Saved]:
    """Return the backups in the folder, the newest first, with those that were put there by hand."""
    found = []
    for path in (settings.POTRA_DATA / "backups").glob("*.zip"):
        with suppress(OSError):  # it has just been thinned out
            status = path.stat()
            found.append(Saved(path, datetime.fromtimestamp(status.st_mtime, UTC), status.st_size))
    return sorted(found, key=lambda each: each.made, reverse=True)


def make() -> Path:
    """Make and verify a backup, delete the daily ones that are no longer kept, and return its path."""
    path = backups.back_up(unfinished.spare_path(settings.POTRA_DATA, DAILY, ".zip"), verify=True)
    dailies = [each for each in saved() if each.is_daily]
    for each in {each.path for each in dailies} - _kept(dailies) - {path}:
        with suppress(OSError):  # Windows will not delete one that is being downloaded
            each.unlink()
    return path


def _kept(newest_first: list[Saved]) -> set[Path]:
    """Return the last backup of each of the latest days, weeks and months that have one."""
    periods: list[tuple[int, Callable[[datetime], Hashable]]] = [
        (DAYS, lambda made: made.date()),
        (WEEKS, lambda made: made.isocalendar()[:2]),
        (MONTHS, lambda made: (made.year, made.month)),
    ]
    kept = set()
    for count, period in periods:
        last_of = {period(each.made): each.path for each in reversed(newest_first)}
        kept.update(list(last_of.values())[-count:])
    return kept


class DailyBackups:
    """Makes a backup if there is none from the last day, each time it is called."""

    def __init__(self) -> None:
        self._next_look = time.monotonic() + FIRST_LOOK

    def __call__(self) -> None:
        if not settings.POTRA_BACKUPS or time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + LOOK_EVERY
        # One dated ahead was made by a wrong clock, and must not hold the rest up.
        recent = any(each.is_daily and abs(datetime.now(UTC) - each.made) < timedelta(days=1) for each in saved())
        if not recent and locking.is_only_one("backups") and Account.objects.exists():
            try:
                make()
            except PotraError as error:
                logger.error("The daily backup failed: %s", explain(error))
