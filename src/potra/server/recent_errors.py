"""The last things that this process logged, kept for the host's page."""

import logging
from collections import deque
from dataclasses import dataclass
from datetime import UTC, datetime


@dataclass(frozen=True)
class Logged:
    """One line of the log. `source` is its logger's name."""

    at: datetime
    source: str
    text: str


RECENT: deque[Logged] = deque(maxlen=10)


class Remember(logging.Handler):
    """Keeps each record in `RECENT`, with the name of its exception and nothing that it held."""

    def emit(self, record: logging.LogRecord) -> None:
        cause = record.exc_info and record.exc_info[0]
        text = f"{record.getMessage()} ({cause.__name__})" if cause else record.getMessage()
        RECENT.appendleft(Logged(datetime.fromtimestamp(record.created, UTC), record.name, text[:500]))
