"""Stopping or restarting the server from one of its pages. The request is a file, which any of its processes sees."""

import os
import secrets
import subprocess
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from django.conf import settings

from potra.server.folder import write_whole

RUN_HEADER = "Potra-Run"

_RUN, _PORT, _RESTORE = "POTRA_RUN", "POTRA_RESTARTED_ON", "POTRA_RESTARTED_TO_RESTORE"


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
        os.environ.update({_PORT: str(port), _RESTORE: "yes" if step is Step.RESTORE else ""})
        command = [sys.executable, *sys.orig_argv[1:]]
        if os.name == "nt":  # whose exec does not quote its arguments
            subprocess.Popen(command)
        else:
            os.execv(sys.executable, command)


def _request() -> Path:
    return Path(settings.POTRA_DATA, "next-step")
