"""Stopping or restarting the server from one of its pages. The request is a file, which any of its processes sees."""

import json
import os
import secrets
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from django.conf import settings

from potra.server.folder import write_whole

RUN_HEADER = "Potra-Run"

_RUN, _PORT, _RESTORE = "POTRA_RUN", "POTRA_RESTARTED_ON", "POTRA_RESTARTED_TO_RESTORE"
# Names the file in which a server leaves the variables of its next run, for `run_until_stopped`.
_NOTE = "POTRA_NEXT_RUN"


class Step(StrEnum):
    """What follows once the server has stopped."""

    STOP = "stop"
    RESTART = "restart"
    RESTORE = "restore"  # from `file_to_restore`, and then start


def ask(step: Step) -> None:
    """Have the server finish the requests that it has, and take that step."""
    write_whole(_request(), step.encode())


def asked() -> Step | None:
    """Return the step that has been asked for, if any."""
    with suppress(OSError, ValueError):
        return Step(_request().read_text("ascii"))
    return None


def file_to_restore() -> Path:
    """Return where a checked backup waits for the restart that restores it."""
    return Path(settings.POTRA_DATA, "restore.zip")


def begin_run() -> bool:
    """Name this run of the server and forget old requests. Return whether it must first restore `file_to_restore`."""
    os.environ[_RUN] = secrets.token_urlsafe(9)
    _request().unlink(missing_ok=True)
    return bool(os.environ.pop(_RESTORE, ""))


def run_name() -> str:
    """Return what tells this run from any other server's, or from its own next one."""
    return os.environ.get(_RUN, "")


def previous_port() -> int | None:
    """Return the port that the server had before it restarted, or None on a first start."""
    return int(os.environ[_PORT]) if _PORT in os.environ else None


def restart_if_asked(port: int) -> None:
    """Run this same command again if that was asked. A new process keeps nothing of the old settings or data."""
    step = asked()
    _request().unlink(missing_ok=True)
    if step in (Step.RESTART, Step.RESTORE):
        variables = {_PORT: str(port), _RESTORE: "yes" if step is Step.RESTORE else ""}
        os.environ.update(variables)
        if _NOTE in os.environ:
            Path(os.environ[_NOTE]).write_text(json.dumps(variables), "ascii")
        elif os.name == "nt":  # whose exec does not quote its arguments
            subprocess.Popen(_same_command())
        else:
            os.execv(sys.executable, _same_command())


def is_waited_for() -> bool:
    """Return whether this process was started by `run_until_stopped`."""
    return _NOTE in os.environ


def run_until_stopped() -> int:
    """Run this same command in a child, again after each restart, and return the last one's exit status.

    Windows has no exec. Without a process that outlasts the restarts, the window would close on a later run's error.
    """
    signal.signal(signal.SIGINT, lambda *_: None)  # the console sends Ctrl+C to the child too
    note = Path(tempfile.gettempdir(), f"potra-{secrets.token_hex(8)}")
    variables: dict[str, str] = {}
    while True:
        status = subprocess.call(_same_command(), env={**os.environ, **variables, _NOTE: str(note)})
        if not note.exists():
            return status
        variables = json.loads(note.read_bytes())
        note.unlink()


def _same_command() -> list[str]:
    return [sys.executable, *sys.orig_argv[1:]]


def _request() -> Path:
    return Path(settings.POTRA_DATA, "next-step")
