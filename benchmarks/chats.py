"""One post to 200 chats through a stand-in for Telegram on loopback, and how pages answer meanwhile.

Run it from the project's folder: uv run python -m benchmarks.chats
"""

import statistics
import tempfile
import time
from pathlib import Path

from tests.support.running import serving
from tests.support.telegram_server import Telegram, User

CHATS = 200
# Telegram's limit, in messages a second.
LIMIT = 30
SHEET = "Nombre: Narizón {}\nReflejos 2\nSigilo 3\nPotra 4"


def page_times(browser, path, until):
    """Fetch a page ten times a second, and return the milliseconds that each took."""
    times = []
    while not until(times):
        began = time.perf_counter()
        browser.get(path).raise_for_status()
        times.append((time.perf_counter() - began) * 1000)
        time.sleep(0.1)
    return times


def main():
    telegram = Telegram()
    telegram.strict = True
    users = [User(telegram, 1000 + number, f"Jugador {number}") for number in range(CHATS)]
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "data", prepared=True, **telegram.variables) as server,
    ):
        api, browser = server.client(server.master_token), server.client()
        browser.get(server.master_link)
        browser.post(server.master_link, data={"csrfmiddlewaretoken": browser.cookies["potra_csrf"]})
        game = api.post("/games", json={"name": "La multitud", "system": "fanhunter"}).json()["id"]
        scene = api.post(f"/games/{game}/scenes", json={"title": "La plaza"}).json()["id"]
        for user in users:
            who = api.post(f"/games/{game}/characters", json={"sheet": SHEET.format(user.id)}).json()["id"]
            user.open(api.post(f"/characters/{who}/invites").json()["telegram_url"])
        api.post(f"/scenes/{scene}/posts", json={"text": "Amanece."})
        telegram.wait(lambda: all("Amanece." in each.read for each in users), 180)
        time.sleep(2)

        # The page of an ordinary game, at another table of the same server.
        other = api.post("/games", json={"name": "La otra mesa", "system": "fanhunter"}).json()["id"]
        quiet = api.post(f"/games/{other}/scenes", json={"title": "El bar"}).json()["id"]
        for number in range(20):
            api.post(f"/scenes/{quiet}/posts", json={"text": f"Mensaje {number}. " * 30})
        page = f"{server.url}/scenes/{quiet}"
        page_times(browser, page, lambda times: len(times) == 5)
        idle = page_times(browser, page, lambda times: len(times) == 50)
        began = time.monotonic()
        api.post(f"/scenes/{scene}/posts", json={"text": "Suenan **las campanas**."}).raise_for_status()
        posting = time.monotonic() - began
        busy = page_times(
            browser, page, lambda times: len(times) > 600 or all("campanas" in e.last.text for e in users)
        )
        took = max(telegram.times[each.id][-1] for each in users) - began
    telegram.close()

    assert all(each.read.count("campanas") == 1 for each in users)
    print(f"The post was answered in {posting * 1000:.0f} ms")
    print(f"It reached {CHATS} chats in {took:.1f} s, {took / (CHATS / LIMIT):.2f} times what the limit allows")
    print(f"Calls refused or over a limit: {len(telegram.faults)}")
    for name, measure in (
        ("Median", statistics.median),
        ("95th percentile", lambda e: statistics.quantiles(e, n=20)[-1]),
    ):
        before, during = measure(idle), measure(busy)
        print(f"{name} page: {before:.1f} ms idle, {during:.1f} ms while sending, {during / before:.2f} times")


if __name__ == "__main__":
    main()
