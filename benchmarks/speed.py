"""Time the odds, the thrower and the program's start beside their peers. Exits with 1 if a goal is missed.

uv run --group bench benchmarks/speed.py [--runs N]
"""

import argparse
import json
import platform
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

WORKLOADS = Path(__file__).with_name("workloads.py")


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    goal: str = ""
    met: bool = True


def best(runs: int, *names: str) -> list[dict]:
    """The fastest run of each workload. They take turns, so that a busy spell falls on all alike."""
    rounds = [[json.loads(output(sys.executable, WORKLOADS, name)) for name in names] for _ in range(runs)]
    return [min(samples, key=lambda sample: sample["seconds"]) for samples in zip(*rounds, strict=True)]


def output(*command: str | Path) -> bytes:
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def whole_process(*command: str) -> float:
    start = time.perf_counter()
    output(*command)
    return time.perf_counter() - start


def shown(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def versus(work: str, ours: dict, peer: str, theirs: dict, goal: int) -> Row:
    ratio = theirs["seconds"] / ours["seconds"]
    times = shown(ours["seconds"]), f"{peer}: {shown(theirs['seconds'])}"
    return Row(work, *times, f"{ratio:,.{1 if ratio < 100 else 0}f}×", f"{goal:,}×", ratio > goal)


def agree(same: bool, what: str) -> None:
    if not same:
        sys.exit(f"The answers for {what} differ, so their times cannot be compared.")


def rows(runs: int) -> Iterator[Row]:
    ours, icepool, dyce = best(runs, "potra table", "icepool table", "dyce table")
    agree(ours["answer"] == icepool["answer"] == dyce["answer"], "the table")
    yield versus("Table of 30 × 6", ours, "icepool", icepool, 100)
    yield versus("The same", ours, "dyce", dyce, 10)

    ours, icepool = best(runs, "potra contest", "icepool contest")
    pairs = zip(ours["answer"], icepool["answer"], strict=True)
    agree(all(abs(Fraction(exact) - Fraction(near)) < 1e-6 for exact, near in pairs), "the contest")
    yield versus("Contest of 30 against 30", ours, "icepool", icepool, 2000)

    contest, by_luck = best(runs, "potra largest contest", "potra longest by_luck")
    memory = f", {contest['megabytes']:.0f} MB" if contest["megabytes"] else ""
    met = contest["seconds"] < 0.5 and (contest["megabytes"] or 0) < 100
    yield Row("Contest of 1,000 a side", shown(contest["seconds"]) + memory, goal="0.5 s, 100 MB", met=met)
    yield Row("900 dice against 10,000, for 0 to 100 potra", shown(by_luck["seconds"]))

    throws, free, d20 = best(3 * runs, "potra throws", "potra free rolls", "d20 throws")
    agree(all(abs(each["answer"] - 40) < 1 for each in (throws, free, d20)), "the mean of ten dice")
    yield versus("5,000 throws of 10 Fanhunter dice", throws, "d20", d20, 5)
    yield versus("The same as the free roll `10dFH`", free, "d20", d20, 5)

    potra = shutil.which("potra", path=sysconfig.get_path("scripts")) or "potra"
    commands = (potra, "fanhunter", "check", "3", "normal"), (sys.executable, "-c", "import d20")
    rounds = [[whole_process(*command) for command in commands] for _ in range(3 * runs)]
    ours, d20 = ({"seconds": min(samples)} for samples in zip(*rounds, strict=True))
    yield versus("`potra fanhunter check 3 normal`", ours, "`import d20`", d20, 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=5, help="how many times to run each piece of work (default 5)")
    runs = max(parser.parse_args().runs, 1)
    sys.stdout.reconfigure(errors="replace", line_buffering=True)
    peers = ", ".join(f"{name} {version(name)}" for name in ("icepool", "dyce", "d20"))
    print(f"Python {platform.python_version()}, {peers}; best of {runs}\n")
    print("| Work | Potra | Peer | Faster by | Goal |\n|---|---|---|---|---|")
    missed = False
    for row in rows(runs):
        print("|", " | ".join(row[:5]) + ("" if row.met else " MISSED"), "|")
        missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
