"""A real `potra serve`, for tests that need sockets or a browser."""

import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

POTRA = (sys.executable, "-m", "potra")
STARTS_WITHIN = 60


def environment(**more):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("POTRA_", "DJANGO_"))}
    return {**kept, "POTRA_LANG": "en", "PYTHONIOENCODING": "utf-8", **more}


@dataclass
class Server:
    process: subprocess.Popen
    data: Path
    greeting: str
    errors: Path
    env: dict

    @property
    def url(self):
        return (self.data / "address").read_text()

    @property
    def links(self):
        """The one-time links that it printed, in order."""
        return re.findall(r"http\S+/link/\S+", self.greeting)

    def admin(self, *arguments):
        command = [*POTRA, "admin", *arguments, "--data", str(self.data)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=True).stdout.strip()

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, trust_env=False, timeout=30)


@contextmanager
def serving(data, *options, program=POTRA, **variables):
    """Runs until the block ends. Anything that the server logs is a fault, and fails the test."""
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
        yield Server(process, data, greeting, errors, env)
    finally:
        watchdog.cancel()
        process.terminate()
        try:
            process.wait(20)
        finally:
            process.kill()
            process.stdout.close()
            print(errors.read_text())
    assert errors.read_text() == ""
