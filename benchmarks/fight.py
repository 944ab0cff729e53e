"""Time a declared round of 40 fighters, beside 40 checks asked and rolled. Exits with 1 if the goal is missed.

uv run benchmarks/fight.py [--runs N]

Every fighter attacks with potra and has an extra attack, so a round is 80 attacks. Nobody drops, and nearly all hit.
"""

import argparse
import os
import platform
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from potra.server.data import open_table, start_django

FIGHTERS, MOST_SECONDS = 40, 1
SHEET = """Nombre: {}
Disparo 5, Reflejos 3, Precisión 5, Armadura 1
Potra 900
Pupas 9000
Armas:
Fusil 2d6 (disparo)"""


def processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(runs: int) -> tuple[float, float]:
    """Return the median processor time of the declaration that resolves a round, and of as many checks as fighters."""
    from potra.table.accounts import logins
    from potra.table.core.command import Caller
    from potra.table.fanhunter import checks, declarations, rounds
    from potra.table.play import games, groups, scenes
    from potra.table.systems.registry import FANHUNTER

    master = Caller(logins.master_named("marta"))
    game = games.create_game(master, "La batalla", "fanhunter").value.id
    scene = scenes.create_scene(master, game, "El puente").value.id
    sheets = (FANHUNTER.read(SHEET.format(name)).sheet for name in ("Macute", "Rebelde"))
    sides = [groups.add_group(master, game, sheet, FIGHTERS // 2).value for sheet in sheets]
    members = [tuple(side.members.values_list("id", flat=True)) for side in sides]
    rounds.start_rounds(master, scene, [*members[0], *members[1]], declared=True)

    def fire(side: int) -> int:
        aim = declarations.Aim(members[1 - side], "Fusil")
        done = declarations.declare(master, scene, "attack", aim, group=sides[side].id, luck=1)
        return len(declarations.attacks_made(done) or ())

    def resolve() -> None:
        assert fire(1) == 2 * FIGHTERS

    def roll_checks() -> None:
        for each in (*members[0], *members[1]):
            checks.roll_check(master, checks.ask_check(master, scene, each, "Disparo", 12).value.id, 1)

    timed = []
    for _run in range(runs):
        fire(0)
        timed.append((processor_seconds(resolve), processor_seconds(roll_checks)))
    return median(each[0] for each in timed), median(each[1] for each in timed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    with TemporaryDirectory() as folder:
        os.environ.pop("POTRA_DATABASE_URL", None)
        start_django(Path(folder))
        open_table()
        fight, checks = measure(runs)
    print(f"{platform.platform()}, Python {platform.python_version()}, median of {runs}")
    print(f"A round of {FIGHTERS} fighters: {fight:.3f} s of processor time (goal: under {MOST_SECONDS})")
    print(f"{FIGHTERS} checks, asked and rolled: {checks:.3f} s. The round takes {fight / checks:.2f} times that")
    return fight >= MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main())
