"""Compare a scene page and a roll with a release's, in the server's processor time. Exits with 1 if one is too slow.

uv run benchmarks/against_release.py [--release COMMIT] [--rounds N]
"""

import argparse
import os
import secrets
import shutil
import subprocess
import sys
import tarfile
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import psutil

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.support.running import POTRA, environment, serving  # noqa: E402

PLAYERS, ROLLS = 5, 20
REQUESTS = 40  # in each timed batch
STORY = "Llueve sobre los tejados de la ciudad, y alguien corre.\n\n**—¿Quién anda ahí?** —La puerta *cruje*. " * 3
# Just under what the plain ORM reaches. The aims of 1.5 for a page and 0.3 for a roll are not met.
FLOORS = {"A scene page, for a player": 0.6, "A scene page, for the master": 0.75, "A refereed roll": 0.22}


def install(commit, folder):
    """Install that commit of Potra with its own locked libraries, and return the command that runs it."""
    with tarfile.open(fileobj=BytesIO(subprocess.check_output(["git", "archive", commit], cwd=ROOT))) as source:
        source.extractall(folder, filter="data")
    own = {"UV_PROJECT_ENVIRONMENT": str(folder / "venv"), "VIRTUAL_ENV": str(folder / "venv")}
    sync = ["uv", "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable]
    subprocess.run(sync, cwd=folder, env=environment(**own), check=True)
    return shutil.which("python", path=os.pathsep.join(map(str, (folder / "venv").iterdir()))), "-m", "potra"


def post(client, route, **body):
    answer = client.post(route, json=body, headers={"Idempotency-Key": secrets.token_hex(8)})
    return answer.raise_for_status().json()


class Table:
    """A running server with a scene of 60 posts and 20 rolls, set up through routes that every release has."""

    def __init__(self, server, program):
        self.process = psutil.Process(server.process.pid)

        def admin(command):
            arguments = [*program, "admin", command, "marta", "--data", server.data]
            return subprocess.check_output(arguments, env=server.env, cwd=server.data, text=True).strip()

        self.master = server.client(admin("token"))
        game = post(self.master, "/games", name="La partida", system="fanhunter")["id"]
        self.scene, self.spare = (post(self.master, f"/games/{game}/scenes", title=each)["id"] for each in "AB")
        sheets = (f"Nombre: Narizón {each}\nReflejos 3\nPotra 100000" for each in range(PLAYERS + 1))
        self.cast = [post(self.master, f"/games/{game}/characters", sheet=each)["id"] for each in sheets]
        *codes, reader = (post(self.master, f"/characters/{each}/invites") for each in self.cast)
        joined = (post(server.client(), f"/invites/{each['code']}/accept", name="Alguien") for each in codes)
        self.players = [server.client(each["token"]) for each in joined]
        for number in range(ROLLS):
            seat = number % PLAYERS
            for writer in (self.master, self.players[seat], self.players[seat - 1]):
                post(writer, f"/scenes/{self.scene}/posts", text=f"{number}. {STORY}")
            post(self.players[seat], f"/checks/{self.ask(self.scene, seat)}/roll", luck=1)
        self.browsers = {"player": browser(server, reader["url"]), "master": browser(server, admin("login"))}

    def ask(self, scene, seat):
        terms = {"character": self.cast[seat], "trait": "Reflejos", "difficulty": 12}
        return post(self.master, f"/scenes/{scene}/checks", **terms)["id"]

    def milliseconds(self, requests):
        """Return the server's processor time for each of those requests."""
        began = sum(self.process.cpu_times()[:2])
        for request in requests:
            request()
        return (sum(self.process.cpu_times()[:2]) - began) * 1000 / len(requests)

    def measure(self):
        """Return a figure for each of FLOORS."""
        pages = [
            self.milliseconds([lambda each=each: each.get(f"/scenes/{self.scene}").raise_for_status()] * REQUESTS)
            for each in self.browsers.values()
        ]
        checks = [self.ask(self.spare, 0) for _ in range(REQUESTS)]
        rolls = [lambda each=each: post(self.players[0], f"/checks/{each}/roll", luck=1) for each in checks]
        return *pages, self.milliseconds(rolls)


def browser(server, link):
    """Return a client that has come in by an invitation or a one-time link."""
    client = httpx.Client(base_url=server.url, headers={"Accept-Language": "es"}, trust_env=False, timeout=30)
    client.get(link)
    client.post(link, data={"name": "Alguien", "csrfmiddlewaretoken": client.cookies["potra_csrf"]})
    return client


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", default="5a33014")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory()))
        programs = {"now": POTRA, "then": install(options.release, scratch / "release")}
        tables = [
            Table(stack.enter_context(serving(scratch / name, program=program)), program)
            for name, program in programs.items()
        ]
        # They take turns, so that a busy spell slows them alike. The first round warms up.
        taken = [[table.measure() for table in tables] for _round in range(options.rounds + 1)][1:]
    print(f"| Work | Now | {options.release} | Speed | At least |\n|---|---|---|---|---|")
    missed = False
    for index, (work, floor) in enumerate(FLOORS.items()):
        now, then = (median(each[side][index] for each in taken) for side in (0, 1))
        missed |= then / now < floor
        print(f"| {work} | {now:.1f} ms | {then:.1f} ms | {then / now:.2f}× | {floor}× |")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
