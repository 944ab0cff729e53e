import os

import pytest
from django.db import transaction

from potra.server.smtp import Relay
from potra.server.throttle import Allowance
from tests.guard.games import both_games, falling
from tests.guard.walking import Walker


@pytest.fixture(scope="module")
def _built(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield both_games()
        transaction.set_rollback(True)


@pytest.fixture
def games(_built, db):
    """The two rich games, by system. They are built once for a module, and each test's changes are undone."""
    return _built


@pytest.fixture
def walker(games, settings, monkeypatch):
    """On a server that sends mail, and whose rate limits never run out."""
    settings.POTRA_MAIL = Relay("127.0.0.1", 0, False, "", "", "Potra", "potra@example.org")  # no chore runs to use it
    monkeypatch.setattr(Allowance, "wait", lambda self, key: 0)
    with falling(5, 3, 6, 2, 4):
        yield Walker(games)


@pytest.fixture
def effort():
    """POTRA_TEST_EFFORT=20 tries twenty times as many generated cases."""
    return int(os.environ.get("POTRA_TEST_EFFORT", "1"))
