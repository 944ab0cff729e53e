import pytest

from potra.server import host_settings, restarting
from tests.support.people import PASSWORD, as_host
from tests.support.tables import Person


@pytest.fixture
def host(db, settings, tmp_path):
    """The host, at the server's own computer, on a data folder of the test's own."""
    settings.POTRA_DATA, settings.POTRA_ADDRESS_FILE = tmp_path, tmp_path / "address"
    settings.POTRA_ADDRESS_FILE.write_text("http://127.0.0.1:0")
    person = as_host(Person.master("marta"))
    person.account.set_password(PASSWORD)
    person.account.save(update_fields=["password"])
    person.browser.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    return person


@pytest.fixture
def stored(host, tmp_path):
    """Gives the stored settings, and whether a restart has been asked for."""
    return lambda: (host_settings.read(tmp_path), restarting.asked() is not None)
