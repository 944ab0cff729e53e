"""The pieces of work that speed.py times. `python workloads.py NAME` does one, once, in a process with cold caches.

Each function imports what it needs and returns the work itself, so that imports are not timed.
"""

import json
import sys
import time
import warnings
from fractions import Fraction

DIFFICULTIES = (4, 8, 12, 18, 26, 36)
FACES = [0, 2, 3, 4, 5, 6]
THROWS = 5_000


def potra_odds(function, *arguments):
    from potra.fanhunter import odds

    return lambda: getattr(odds, function)(*arguments)


def icepool_table():
    import icepool

    def work():
        die = icepool.Die(FACES).explode(depth=5)
        totals = (dice @ die for dice in range(1, 31))
        return [[total.probability(">=", each) for each in DIFFICULTIES] for total in totals]

    return work


def dyce_table():
    from dyce import H, explode_n

    warnings.filterwarnings("ignore", "`explode_n` is experimental")

    def clipped(totals):
        counts = {}
        for total, count in totals.items():
            counts[min(total, 36)] = counts.get(min(total, 36), 0) + count
        return H(counts)

    def work():
        die, totals, rows = explode_n(H(FACES), n=5), H([0]), []
        for _ in range(30):
            totals = clipped(totals + die)
            reaching = (sum(count for total, count in totals.items() if total >= each) for each in DIFFICULTIES)
            rows.append([Fraction(ways, totals.total) for ways in reaching])
        return rows

    return work


def icepool_contest():
    import icepool

    def work():
        side = 30 @ icepool.Die(FACES).explode(depth=9)
        lead = side - side
        return [lead.probability(comparison, 0) for comparison in (">", "==", "<")]

    return work


def mean_of(throw):
    return lambda: sum(throw().total for _ in range(THROWS)) / THROWS


def potra_throws():
    from potra.fanhunter import throw

    return mean_of(lambda: throw(10))


def potra_free_rolls():
    from potra.dice import roll

    return mean_of(lambda: roll("10dFH"))


def d20_throws():
    import d20

    return mean_of(lambda: d20.roll("10d6e6p1"))


WORKLOADS = {
    "potra table": lambda: potra_odds("table", 30),
    "icepool table": icepool_table,
    "dyce table": dyce_table,
    "potra contest": lambda: potra_odds("contest", 30, 30),
    "icepool contest": icepool_contest,
    "potra largest contest": lambda: potra_odds("contest", 1000, 1000),
    "potra longest by_luck": lambda: potra_odds("by_luck", 900, 10_000, 100),
    "potra throws": potra_throws,
    "potra free rolls": potra_free_rolls,
    "d20 throws": d20_throws,
}


def peak_megabytes():
    """Of the whole process, interpreter included. None on Windows."""
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    work = WORKLOADS[sys.argv[1]]()
    # Windows counts processor time in steps of 16 ms, longer than most of this work.
    clock = time.perf_counter if sys.platform == "win32" else time.process_time
    start = clock()
    answer = work()
    seconds = clock() - start
    print(json.dumps({"seconds": seconds, "megabytes": peak_megabytes(), "answer": answer}, default=str))
