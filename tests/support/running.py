"""A real `potra serve`, for tests that need sockets or a browser."""

import atexit
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx

POTRA = (sys.executable, "-m", "potra")
STARTS_WITHIN = 60


def environment(**more):
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("POTRA_", "DJANGO_", "PYTHONDONTWRITE"))
    }
    return {**kept, "POTRA_LANG": "en", "PYTHONIOENCODING": "utf-8", **more}


def potra(*arguments, **variables):
    """The exit status and the JSON of a whole run of the program."""
    done = subprocess.run(
        [*POTRA, *arguments, "--json"], env=environment(**variables), capture_output=True, timeout=120
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done.returncode, json.loads(done.stdout)


@cache
def _prepared_folder():
    folder = Path(tempfile.mkdtemp(prefix="potra-prepared-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    token = potra("admin", "token", "marta", "--data", folder)[1]["token"]
    link = potra("admin", "login", "marta", "--data", folder)[1]["url"]
    return folder, token, urlsplit(link).path


def prepare(data):
    """Make `data` a migrated folder with the account marta. It is a copy, which saves seconds of starting programs."""
    return shutil.copytree(_prepared_folder()[0], data, dirs_exist_ok=True)


@dataclass
class Server:
    process: subprocess.Popen
    data: Path
    greeting: str
    errors: Path
    env: dict
    prepared: bool

    @property
    def url(self):
        return (self.data / "address").read_text()

    @property
    def links(self):
        """The one-time links that it printed, in order."""
        return re.findall(r"http\S+/link/\S+", self.greeting)

    @property
    def master_token(self):
        """An API token for marta, who can create games."""
        return _prepared_folder()[1] if self.prepared else self.admin("token", "marta")

    @property
    def master_link(self):
        """A link that signs marta in to a prepared server, once."""
        assert self.prepared
        return self.url + _prepared_folder()[2]

    def start_afresh(self):
        """Put the prepared data back under the running server, which is seconds quicker than starting another."""
        with (
            closing(sqlite3.connect(_prepared_folder()[0] / "potra.sqlite3")) as prepared,
            closing(sqlite3.connect(self.data / "potra.sqlite3")) as live,
        ):
            prepared.backup(live)

    def admin(self, *arguments):
        done = subprocess.run([*POTRA, "admin", *arguments, "--data", self.data], env=self.env, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.decode().strip()

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, trust_env=False, timeout=30)


@contextmanager
def serving(data, *options, program=POTRA, quiet=True, prepared=False, **variables):
    """Runs until the block ends. Anything that a `quiet` server logs is a fault, and fails the test.

    A `prepared` server starts on the folder that `prepare` makes.
    """
    if prepared:
        prepare(data)
    env = environment(**variables)
    errors = data.with_name(f"{data.name}.log")
    command = [*program, "serve", "--data", str(data), "--port", "0", *options]
    with errors.open("w") as log:
        process = subprocess.Popen(command, env=env, cwd=data.parent, stdout=subprocess.PIPE, stderr=log)
    watchdog = threading.Timer(STARTS_WITHIN, process.kill)
    watchdog.start()
    try:
        greeting = ""
        while "Ctrl+C" not in greeting:
            line = process.stdout.readline().decode()
            assert line, f"The server did not start: {errors.read_text()}"
            greeting += line
        watchdog.cancel()
        yield Server(process, data, greeting, errors, env, prepared)
    finally:
        watchdog.cancel()
        process.terminate()
        try:
            process.wait(20)
        finally:
            process.kill()
            process.stdout.close()
            print(errors.read_text())
    assert not (quiet and errors.read_text())
