"""Time a scene of 100,000 entries against one of 1,000, and novedades with each. Exits with 1 if a goal is missed.

uv run benchmarks/size.py [--system fanhunter|gominolas] [--runs N]
"""

import argparse
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

SIZES = (1_000, 100_000)
MOST_RATIO = 1.5

# Each size has a process and a database of its own. In a shared one, a scan of a whole table would slow both alike.
_long = None


def lay(folder: str, system: str, size: int) -> list[tuple[str, str]]:
    global _long
    from potra.server.data import open_table, start_django

    os.environ.pop("POTRA_DATABASE_URL", None)
    start_django(Path(folder))
    open_table()
    from tests.support.long_scenes import long_scene

    _long = long_scene(system, size)
    return [(who, what) for who, what, _path, _upto in _long.visits()]


def visit(index: int) -> tuple[float, int]:
    """Processor time and queries."""
    from django.db import connection

    who, _what, path, upto = list(_long.visits())[index]
    _long.read(who, upto)
    queries = []
    with connection.execute_wrapper(lambda execute, *query: queries.append(query) or execute(*query)):
        start = time.process_time()
        response = _long.people[who].browser.get(path)
        took = time.process_time() - start
    assert response.status_code in (200, 302), (path, response.status_code)
    return took, len(queries)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=["fanhunter", "gominolas"], default="fanhunter")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    missed = False
    with ExitStack() as stack:
        folders = [stack.enter_context(TemporaryDirectory()) for _ in SIZES]
        tables = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in SIZES]
        laid = [
            each.submit(lay, *where) for each, *where in zip(tables, folders, [options.system] * 2, SIZES, strict=True)
        ]
        visits, _same = (each.result() for each in laid)
        print(f"| Who | What | {SIZES[0]:,} | {SIZES[1]:,} | Ratio | Queries |\n|---|---|---|---|---|---|")
        for index, (who, what) in enumerate(visits):
            runs = [[table.submit(visit, index).result() for table in tables] for _ in range(options.runs)]
            (short, few), (long, many) = map(min, zip(*runs, strict=True))
            missed |= long / short > MOST_RATIO or few != many
            times = f"{short * 1000:.1f} ms | {long * 1000:.1f} ms | {long / short:.2f}×"
            print(f"| {who} | {what} | {times} | {few} and {many} |", flush=True)
    print(f"\nThe goal is at most {MOST_RATIO}×, with equal queries: {'missed' if missed else 'met'}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
