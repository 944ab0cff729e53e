"""Time `potra gominolas kit` on 100 and 1,000 characters, and their packets. Exits with 1 if a goal is missed.

uv run benchmarks/kit.py [--runs N]
"""

import argparse
import platform
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from potra.formats.kit import make_kit
from potra.formats.roster import Character, write_roster_csv

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.formats.kit.cast import TITLE, invented, with_stories

SIZES = (100, 1_000)
MOST_SECONDS, MOST_RATIO = 5, 12
MOST_FOR_PACKETS = 3  # times the kit of as many characters with no story


def command(folder: Path, size: int, *, packets: bool = False) -> Callable[[], object]:
    roster, cast = folder / f"{size}-{packets}.csv", with_stories(invented(size)) if packets else invented(size)
    roster.write_bytes(write_roster_csv([Character(each.sheet, each.player, story=each.story) for each in cast]))
    words = [sys.executable, "-m", "potra", "gominolas", "kit", roster, "-o", folder / "kit.pdf"]
    words += ["--parts", "packets"] * packets
    return partial(subprocess.run, words, check=True, stdout=subprocess.DEVNULL)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    print(f"Python {platform.python_version()}, {platform.machine()}, best of {runs}")
    met = True
    with TemporaryDirectory() as folder:
        ways = {
            "The whole command": [command(Path(folder), size) for size in SIZES],
            "make_kit, with QR codes": [partial(make_kit, TITLE, invented(size, online=True)) for size in SIZES],
            "Packets of 6,000 characters": [command(Path(folder), size, packets=True) for size in SIZES],
        }
        for name, works in ways.items():
            # The sizes take turns, so that a busy spell falls on both alike.
            small, large = map(min, zip(*([seconds(work) for work in works] for _ in range(runs)), strict=True))
            print(f"{name}: {small:.2f} s for 100, {large:.2f} s for 1,000, {large / small:.1f} times as long")
            met &= small < MOST_SECONDS and large / small <= MOST_RATIO
        pair = [ways[name][0] for name in ("The whole command", "Packets of 6,000 characters")]
        kit, packets = map(min, zip(*([seconds(work) for work in pair] for _ in range(runs)), strict=True))
        print(f"100 packets take {packets / kit:.2f} times the kit for 100")
        met &= packets / kit <= MOST_FOR_PACKETS
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
