import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.long_scenes import long_scene


def queries(long):
    counts = {}
    for who, what, path, upto in long.visits():
        long.read(who, upto)
        with CaptureQueriesContext(connection) as made:
            assert long.people[who].browser.get(path).status_code in (200, 302)
        counts[who, what] = len(made)
    return counts


@pytest.mark.parametrize("system", ["fanhunter", "gominolas"])
def test_a_longer_scene_takes_the_same_queries(db, system):
    assert queries(long_scene(system, 400)) == queries(long_scene(system, 1_200))
