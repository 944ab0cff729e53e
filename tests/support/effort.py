"""How hard to try. POTRA_TEST_EFFORT=10 generates ten times the cases, and runs every test on either database."""

import os

import pytest
from hypothesis import HealthCheck, settings

EFFORT = int(os.environ.get("POTRA_TEST_EFFORT", "1"))

SECOND_DATABASE = EFFORT == 1 and os.environ.get("POTRA_TEST_DATABASE") == "postgresql"

on_one_database = pytest.mark.skipif(SECOND_DATABASE, reason="slow, and run on SQLite")
thorough = pytest.mark.skipif(EFFORT == 1, reason="slow, and a near relative runs: set POTRA_TEST_EFFORT=2")


def briefly(examples):
    return settings(max_examples=examples * EFFORT, suppress_health_check=list(HealthCheck), phases=["generate"])
