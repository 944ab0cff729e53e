"""The server's own settings, on a data folder that goes away afterwards."""

import atexit
import os
import shutil
import tempfile

os.environ["POTRA_DATA"] = tempfile.mkdtemp(prefix="potra-tests-")
os.environ.pop("POTRA_URL", None)
atexit.register(shutil.rmtree, os.environ["POTRA_DATA"], ignore_errors=True)

from potra.server.settings import *  # noqa: E402, F403
from potra.server.settings import DATABASES, POTRA_DATA  # noqa: E402

# A file, as in real life, so that threads have connections of their own.
DATABASES["default"]["TEST"] = {"NAME": str(POTRA_DATA / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
