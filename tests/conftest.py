import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture
def fh(db):
    """A Fanhunter game with the fixed cast."""
    from tests.tables import lay_table

    return lay_table("fanhunter")


@pytest.fixture
def gm(db):
    """A Gominolas game with the fixed cast."""
    from tests.tables import lay_table

    return lay_table("gominolas")


@pytest.fixture
def dice(monkeypatch):
    """`dice(6, 3, 1)` scripts the table's next throws. Any left unthrown fail the test."""
    from potra.table.pen import Pen
    from tests.tables import Script

    script = Script()
    monkeypatch.setattr(Pen, "dice", script)
    yield script
    assert script.faces == []
