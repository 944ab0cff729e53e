import json
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest

from potra.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def potra(capsys, monkeypatch):
    """Run a command line in English, from the folder of examples."""
    monkeypatch.setenv("POTRA_LANG", "en")
    monkeypatch.chdir(Path(__file__).parents[2] / "examples")

    def run(line, *more):
        status = main([*shlex.split(line), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return run
