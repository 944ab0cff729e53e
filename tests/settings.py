"""The server's own settings, on data that goes away afterwards. POTRA_TEST_DATABASE=postgresql chooses that."""

import atexit
import os
import shutil
import tempfile

for name in [each for each in os.environ if each.startswith("POTRA_") and not each.startswith("POTRA_TEST_")]:
    del os.environ[name]
os.environ["POTRA_DATA"] = tempfile.mkdtemp(prefix="potra-tests-")
atexit.register(shutil.rmtree, os.environ["POTRA_DATA"], ignore_errors=True)

ON_POSTGRESQL = os.environ.get("POTRA_TEST_DATABASE") == "postgresql"
if ON_POSTGRESQL:
    from tests.support import postgres

    if not postgres.programs():
        raise SystemExit(postgres.MISSING)
    _cluster = postgres.Postgres()
    atexit.register(_cluster.remove)
    os.environ["POTRA_DATABASE_URL"] = _cluster.new_database()

from potra.server.settings import *  # noqa: E402, F403
from potra.server.settings import DATABASES, POTRA_DATA  # noqa: E402

if not ON_POSTGRESQL:
    # A file, as in real life, so that threads have connections of their own.
    POTRA_DATABASE_FILE = POTRA_DATA / "test.sqlite3"
    DATABASES["default"]["TEST"] = {"NAME": str(POTRA_DATABASE_FILE)}
POTRA_TELEGRAM_API = "http://127.0.0.1:0"  # no test may reach Telegram itself
WHITENOISE_AUTOREFRESH = True  # or each new test client would list the static files again
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
