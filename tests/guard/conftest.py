import pytest
from django.apps import apps

from potra.server import backups, unfinished
from potra.server.smtp import Relay
from potra.server.throttle import Allowance
from potra.table.accounts import logins, telegram_bot
from potra.table.models import Link
from tests.guard.games import both_games, falling
from tests.guard.walking import Walker, undone


@pytest.fixture(scope="session")
def _played(django_db_setup, django_db_blocker):
    """Playing them takes seconds, so it is done once and their rows are kept."""
    with django_db_blocker.unblock(), undone():
        games = both_games()
        tables = apps.get_app_config("table").get_models(include_auto_created=True)
        return games, {model: list(model._base_manager.all()) for model in tables}


@pytest.fixture(scope="module")
def _loaded(_played, django_db_blocker):
    games, rows = _played
    with django_db_blocker.unblock(), undone():
        for model, each in rows.items():
            model._base_manager.bulk_create(each)
        yield games


@pytest.fixture
def games(_loaded, db):
    """The two rich games, by system. Each test's changes are undone."""
    return _loaded


@pytest.fixture
def walker(games, settings, monkeypatch, tmp_path):
    """On a server that sends mail and push and has a bot, and whose rate limits never run out."""
    settings.POTRA_MAIL = Relay("127.0.0.1", 0, False, "", "", "Potra", "potra@example.org")  # no chore runs to use it
    settings.POTRA_HTTPS = True
    settings.POTRA_DATA, settings.POTRA_ADDRESS_FILE = tmp_path, tmp_path / "address"
    settings.POTRA_ADDRESS_FILE.write_text("http://192.168.255.255:0")  # on a network, and nobody's
    settings.POTRA_TELEGRAM_TOKEN = "1:unused"
    telegram_bot.report(username="potra_bot")
    monkeypatch.setattr(Allowance, "wait", lambda self, key: 0)
    with falling(5, 3, 6, 2, 4):
        made = Walker(games)
        made.names["closed_game"] = _game_just_closed(games["gominolas"].master)
        backup = backups.back_up(unfinished.spare_path(tmp_path, "kept", ".zip"))
        made.files["backup"] = backup.read_bytes(), "application/zip"
        made.names |= {"backup": backup.name, "setup_link": logins.issue_link(Link.Purpose.SETUP)}
        yield made


def _game_just_closed(master):
    """A game whose day can be reopened, which the rich game's cannot, since play has gone on."""
    game = master.post("/games", name="Recién cerrada", system="gominolas")["id"]
    master.post(f"/games/{game}/roster", cells="Personaje;FUE;Gominolas\nLola;2;5")
    master.post(f"/games/{game}/days", day=1)
    return game
