import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from potra.table.core.locking import sqlite_write_lock


def test_writers_never_overlap_and_none_is_left_waiting():
    steps = []

    def write(number):
        with sqlite_write_lock():
            steps.append(number)
            time.sleep(0)
            steps.append(number)

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(write, range(400), timeout=20))
    assert steps[::2] == steps[1::2]
    assert sorted(steps[::2]) == list(range(400))


def test_another_process_is_kept_out_until_the_outermost_block_ends():
    def is_free():
        probe = "import filelock, sys; filelock.FileLock(sys.argv[1]).acquire(blocking=False)"
        tried = subprocess.run([sys.executable, "-c", probe, settings.POTRA_DATA / "write.lock"], capture_output=True)
        return tried.returncode == 0

    with sqlite_write_lock():
        with sqlite_write_lock():
            pass
        assert not is_free()
    assert is_free()
