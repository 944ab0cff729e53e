"""Time the Gominolas console for casts of several sizes, in the server's processor time, against the game's own page.

uv run benchmarks/console.py
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from against_release import browser, post, serving

CASTS = (30, 300)
REQUESTS = 10
AT_ONCE = 30  # rows in one import, to fit in a JSON body
HEADERS = "Personaje;FUE;Gominolas;Facción;Objetos;Trasfondo"
STORY = "Llueve sobre los tejados de la casona, y alguien corre. " * 107  # 6,000 characters
PAGES = {
    "The game's page": "",
    "The console": "/play",
    "One faction": "/play?faction=Bando+1",
    "Its search of story, items and notes": "/mentions?q=tejados",
}


def main():
    with TemporaryDirectory() as folder, serving(Path(folder, "data"), prepared=True) as server:
        api, pages = server.client(server.master_token), browser(server, server.master_link)
        process = psutil.Process(server.process.pid)
        for size in CASTS:
            game = "/games/" + post(api, "/games", name="La casona", system="gominolas")["id"]
            rows = [f"Figurante {n};2;{n % 20};Bando {n % 6};Llave {n};{STORY}" for n in range(size)]
            for start in range(0, size, AT_ONCE):
                post(api, f"{game}/roster", cells="\n".join([HEADERS, *rows[start : start + AT_ONCE]]))
            times = {}
            for name, path in PAGES.items():
                pages.get(server.url + game + path).raise_for_status()
                before = sum(process.cpu_times()[:2])
                for _each in range(REQUESTS):
                    pages.get(server.url + game + path).raise_for_status()
                times[name] = (sum(process.cpu_times()[:2]) - before) / REQUESTS
            for name, seconds in times.items():
                print(f"{size} characters. {name}: {seconds * 1000:.0f} ms, {seconds / times[next(iter(PAGES))]:.1f}×")


if __name__ == "__main__":
    main()
