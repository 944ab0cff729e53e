import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from potra import BadInput
from potra.dice import SYSTEM

# The system's randomness takes no seed, so each bound here fails by chance less than once in a thousand million runs.


def long_face():
    return tuple(SYSTEM.face(2**32) for _ in range(4))


@pytest.mark.parametrize("sides", [1, 2, 6, 100])
def test_every_face_comes_up_about_as_often(sides):
    seen = Counter(SYSTEM.face(sides) for _ in range(1000 * sides))
    assert set(seen) == set(range(1, sides + 1))
    assert all(760 < times < 1240 for times in seen.values())


def test_low_faces_are_not_favoured_where_a_plain_remainder_would_double_them():
    low = sum(SYSTEM.face(3 * 2**30) <= 2**30 for _ in range(9000))
    assert 2650 < low < 3350


@pytest.mark.parametrize("sides", [0, -6, 2**32 + 1])
def test_a_die_that_cannot_be_thrown_is_refused(sides):
    with pytest.raises(BadInput):
        SYSTEM.face(sides)


def test_threads_never_get_the_same_faces():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as threads:
            batches = list(threads.map(lambda _: [SYSTEM.face(2**32) for _ in range(2500)], range(8)))
    finally:
        sys.setswitchinterval(interval)
    faces = [face for batch in batches for face in batch]
    assert len(faces) - len(set(faces)) < 7  # 20,000 words of 32 bits repeat 0.05 times by chance


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_does_not_repeat_its_parent():
    for _ in range(2):  # the buffer may happen to be spent at one fork, but not at both
        SYSTEM.face(6)
        read, write = os.pipe()
        if not (child := os.fork()):
            try:
                os.write(write, repr(long_face()).encode())
            finally:
                os._exit(0)
        os.close(write)
        with os.fdopen(read) as pipe:
            from_child = pipe.read()
        os.waitpid(child, 0)
        assert from_child.count(",") == 3
        assert from_child != repr(long_face())
