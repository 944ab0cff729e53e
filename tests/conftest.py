import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

# Every route, and what leans most on the database: locks, bulk writes, deletions, searches and queues.
REPEATED_ON_POSTGRESQL = (
    *("guard/test_walk", "guard/test_fuzz", "api/", "host/", "server/", "telegram/test_delivery"),
    *("table/archive/", "table/core/", "table/erase/", "table/reads/test_search", "table/test_"),
)


def pytest_collection_modifyitems(config, items):
    """The run on PostgreSQL repeats only tests that use Django's database, and all of them only when asked."""
    from tests.settings import ON_POSTGRESQL
    from tests.support.effort import SECOND_DATABASE

    if ON_POSTGRESQL:
        items[:] = [
            item
            for item in items
            if {"db", "transactional_db"}.intersection(item.fixturenames) or item.get_closest_marker("django_db")
        ]
    if SECOND_DATABASE and not config.getoption("file_or_dir"):
        items[:] = [item for item in items if item.nodeid.removeprefix("tests/").startswith(REPEATED_ON_POSTGRESQL)]


@pytest.fixture(scope="session")
def django_db_modify_db_settings_parallel_suffix():
    """Each worker has data of its own already, and the database must stay where the settings say."""


@pytest.fixture(scope="session")
def postgres():
    from tests.support import needs, postgres

    if not postgres.programs():
        needs.missing(postgres.MISSING)
    cluster = postgres.Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """The variables that put a server on each database in turn."""
    if request.param == "sqlite":
        return {}
    return {"POTRA_DATABASE_URL": request.getfixturevalue("postgres").new_database()}


def _played(system):
    """Whatever a test does in its game must still add up afterwards."""
    from potra.table.audit import verify
    from potra.table.models import Game
    from tests.support.tables import quick_table

    table = quick_table(system)
    yield table
    for game in Game.objects.filter(pk=table.game):
        assert [each.message for each in verify(game).differences] == []


@pytest.fixture
def fh(db):
    """A Fanhunter game with the fixed cast."""
    yield from _played("fanhunter")


@pytest.fixture
def gm(db):
    """A Gominolas game with the fixed cast."""
    yield from _played("gominolas")


@pytest.fixture
def dice(monkeypatch):
    """`dice(6, 3, 1)` scripts the table's next throws. Any left unthrown fail the test."""
    from potra.table.core.recorder import Recorder
    from tests.support.tables import Script

    script = Script()
    monkeypatch.setattr(Recorder, "dice", script)
    yield script
    assert script.faces == []
