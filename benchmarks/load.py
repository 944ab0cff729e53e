"""Load the table on loopback, with few games and with ten times as many. Exits with 1 if a goal is missed.

uv run benchmarks/load.py [--postgresql] [--rounds N]
"""

import argparse
import asyncio
import gzip
import json
import re
import secrets
import subprocess
import sys
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from crowd import Line, rush

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))

from tests.support.postgres import Postgres  # noqa: E402
from tests.support.running import environment, serving  # noqa: E402

CLIENTS = 16
GAMES = (20, 200)
WRITES, PAGES = 20, 6  # by each client, in each round
OPEN_PAGES = 1000


def bearer(token):
    return {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}


def keyed(token):
    return {**bearer(token), "Idempotency-Key": secrets.token_hex(8)}


def cookie(token):
    return {"Cookie": f"potra_login={token}", "Accept-Language": "es", "Accept-Encoding": "gzip"}


async def rate(url, errands):
    each_second, answers = await rush(url, errands)
    statuses = Counter(status for client in answers for status, _body in client)
    assert statuses.keys() == {200}, statuses
    return each_second


async def ask(url, tables, count):
    """The ids of `count` new checks at each table."""
    errands = [
        [
            (
                f"/api/v1/scenes/{t['scene']}/checks",
                bearer(t["master"]),
                {"character": t["hero"], "trait": "Sigilo", "difficulty": 12},
            )
        ]
        * count
        for t in tables
    ]
    return [[json.loads(body)["id"] for _status, body in client] for client in (await rush(url, errands))[1]]


def roll(table, check):
    return f"/api/v1/checks/{check}/roll", keyed(table["player"]), {"luck": 1}


async def rolls(url, tables):
    asked = await ask(url, tables, WRITES)
    return await rate(url, [[roll(t, check) for check in checks] for t, checks in zip(tables, asked, strict=True)])


async def pages(url, tables):
    return await rate(url, [[(f"/scenes/{t['scene']}", cookie(t["browsers"][0]))] * PAGES for t in tables])


async def in_turns(rounds, **measures):
    """The median of each, after one round to warm up. They take turns, so that a busy spell slows them alike."""
    taken = [{name: await measure() for name, measure in measures.items()} for _round in range(rounds + 1)]
    return {name: median(each[name] for each in taken[1:]) for name in measures}


async def live(server, tables):
    """Megabytes with all the pages open, and the milliseconds that each roll took to reach all its five players."""
    streams, held = {}, defaultdict(list)
    try:
        for table in tables:
            for token in table["browsers"]:
                line = await Line.to(server.url)
                streams.setdefault(table["game"], []).append(line)
                assert b" 200 " in await line.head(f"/live/{table['game']}", cookie(token))
                await line.chunk()
        assert sum(map(len, streams.values())) == OPEN_PAGES

        async def shown(line, table, token):
            while b"look" not in await line.chunk():
                pass
            headers = {**cookie(token), "Potra-Background": "1", "Potra-Held": " ".join(held[token][-50:])}
            _rate, (((status, page),),) = await rush(server.url, [[(f"/scenes/{table['scene']}", headers)]])
            drawn = re.findall(r'data-digest="(\w+)"', gzip.decompress(page).decode())
            assert status == 200
            held[token] += drawn
            return len(drawn)

        async def all_shown(table):
            """Each browser waits to be told, and then fetches the page. Returns how many entries each was sent."""
            browsers = zip(streams[table["game"]], table["browsers"], strict=True)
            return await asyncio.gather(*(shown(line, table, token) for line, token in browsers))

        delays = []
        for table in tables[-20:]:
            ((check,),) = await ask(server.url, [table], 1)
            await all_shown(table)
            began = time.perf_counter()
            _rate, sent = await asyncio.gather(rate(server.url, [[roll(table, check)]]), all_shown(table))
            delays.append(time.perf_counter() - began)
            assert all(sent), sent
        return psutil.Process(server.process.pid).memory_info().rss / 1e6, [each * 1000 for each in delays]
    finally:
        for line in (line for lines in streams.values() for line in lines):
            line.close()


async def race(url, table):
    await rate(url, [[(f"/api/v1/characters/{table['hero']}/corrections", bearer(table["master"]), {"amount": 100})]])
    asked = await ask(url, [table] * CLIENTS, 400 // CLIENTS)
    _rate, answers = await rush(url, [[roll(table, check) for check in checks] for checks in asked])
    return Counter(status for client in answers for status, _body in client)


async def measure(servers, communities, rounds):
    (small, big), few, many = (each.url for each in servers), communities[0][:CLIENTS], communities[1][:CLIENTS]
    read = await in_turns(
        rounds,
        pages=lambda: pages(small, few),
        big=lambda: pages(big, many),
    )
    wrote = await in_turns(
        2 * rounds,  # they are shorter, and so more easily disturbed
        rolls=lambda: rolls(small, few),
        big=lambda: rolls(big, many),
    )
    megabytes, delays = await live(servers[1], communities[1])
    raced = await race(small, communities[0][-1])

    def grown(work, before, after):
        return (
            work,
            f"{after:.0f}",
            f"a tenth of them: {before:.0f}",
            f"{before / after:.2f}× the time",
            "1.25×",
            before / after <= 1.25,
        )

    return [
        grown(f"Rolls a second among {GAMES[1]} games", wrote["rolls"], wrote["big"]),
        grown(f"Pages a second among {GAMES[1]} games", read["pages"], read["big"]),
        (f"Memory with {OPEN_PAGES:,} live pages", f"{megabytes:.0f} MB", "", "", "150 MB", megabytes < 150),
        ("A roll on five players' pages, median", f"{median(delays):.0f} ms", "", "", "", True),
        ("The same, worst of 20", f"{max(delays):.0f} ms", "", "", "250 ms", max(delays) < 250),
        ("400 racing spends of 100", f"{raced[200]} accepted", "", "", "100", raced == {200: 100, 409: 300}),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="start a PostgreSQL of its own, and use that")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory()))
        cluster = Postgres(durable=True) if options.postgresql else None
        if cluster:
            stack.callback(cluster.remove)
        servers, communities = [], []
        for games in GAMES:
            data = scratch / str(games)
            database = {"POTRA_DATABASE_URL": cluster.new_database()} if cluster else {}
            command = [sys.executable, HERE / "community.py", data, str(games)]
            communities.append(json.loads(subprocess.check_output(command, env=environment(**database))))
            if cluster:
                cluster.sql("ANALYZE", database["POTRA_DATABASE_URL"])  # as autovacuum would have by now
            servers.append(stack.enter_context(serving(data, **database)))
        figures = asyncio.run(measure(servers, communities, options.rounds))
    print("| Work | Potra | Beside | Ratio | Goal |\n|---|---|---|---|---|")
    for *cells, met in figures:
        print(f"| {' | '.join(cells)}{'' if met else ', missed'} |")
    return int(not all(met for *_cells, met in figures))


if __name__ == "__main__":
    sys.exit(main())
