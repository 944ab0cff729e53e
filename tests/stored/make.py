"""Writes the data that every later version must open: `uv run python -m tests.stored.make FOLDER`.

Run it once for each release that changes a format, into a new folder beside this file. Never run it again for a format
that has been released: the point is that an old version wrote it.
"""

import json
import os
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from potra.server.data import open_table, start_django


def make(target, data):
    for name in [each for each in os.environ if each.startswith("POTRA_")]:
        del os.environ[name]
    start_django(data)
    open_table()

    from django.db import connection

    from potra.server.backups import back_up
    from tests.guard.games import both_games
    from tests.guard.views import seen_by

    record = {}
    for system, g in both_games().items():
        (target / f"{system}.potra.zip").write_bytes(g.master.call("GET", f"/games/{g.game}/archive").getvalue())
        record[system] = {
            "ids": g.ids,
            "tokens": {role: person.token for role, person in g.seats.items()},
            "seen": {role: seen_by(partial(person.call, "GET"), g.game) for role, person in g.seats.items()},
        }
    with zipfile.ZipFile(target / "seen.zip", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("seen.json", json.dumps(record, ensure_ascii=False, indent=1))
    back_up(target / "backup.zip")
    connection.close()
    with zipfile.ZipFile(target / "data.zip", "w", zipfile.ZIP_DEFLATED) as file:
        for name in ("potra.sqlite3", "secret.key"):
            file.write(data / name, name)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    if folder.exists():
        sys.exit(f"{folder} is there already. What a released version wrote must stay as it is.")
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        make(folder, Path(scratch))
