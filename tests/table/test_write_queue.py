import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from potra.table import write_queue
from potra.table.write_queue import WriteQueue

LONG = 20  # seconds, which only a failing test waits


@pytest.fixture
def queue(tmp_path, monkeypatch):
    monkeypatch.setattr(write_queue, "GIVE_WAY", 2 * LONG)
    return WriteQueue(tmp_path / "write.lock")


@pytest.fixture
def threads():
    with ThreadPoolExecutor(8) as pool:
        yield pool


def one_after_another(queue, threads, second):
    """Two writers, of which `second` is queueing when the first leaves. It is given the first one's future."""
    holding = threading.Event()

    def first():
        with queue.held():
            holding.set()
            while not queue._waiting:
                time.sleep(0.001)
            with queue.held():
                pass

    def then():
        assert holding.wait(LONG)
        with queue.held():
            second(left)

    left = threads.submit(first)
    return left, threads.submit(then)


def test_a_writer_gives_way_until_the_next_commits(queue, threads):
    def second(first):
        with pytest.raises(TimeoutError):
            first.result(0.1)
        queue.let_the_last_go_on()
        first.result(LONG)

    one_after_another(queue, threads, second)[1].result()


def test_or_until_the_next_is_refused(queue, threads):
    first, second = one_after_another(queue, threads, lambda first: 1 / 0)
    assert isinstance(second.exception(LONG), ZeroDivisionError)
    first.result(LONG)
    with queue.held():
        assert not queue._waiting


def test_but_not_for_all_of_a_long_write(queue, threads, monkeypatch):
    monkeypatch.undo()
    one_after_another(queue, threads, lambda first: first.result(LONG))[1].result()


def test_writers_never_overlap_and_none_is_left_waiting(queue, threads):
    steps = []

    def write(number):
        with queue.held():
            steps.append(number)
            time.sleep(0)
            queue.let_the_last_go_on()
            time.sleep(0)
            steps.append(number)

    list(threads.map(write, range(400), timeout=LONG))
    assert steps[::2] == steps[1::2]
    assert sorted(steps[::2]) == list(range(400))


def test_another_process_is_kept_out_until_the_outermost_block_ends(queue, tmp_path):
    def is_free():
        probe = "import filelock, os, sys; print(filelock.lock_descriptor(os.open(sys.argv[1], 2), blocking=False))"
        return subprocess.check_output([sys.executable, "-c", probe, tmp_path / "write.lock"], text=True) == "True\n"

    with queue.held():
        with queue.held():
            pass
        assert not is_free()
    assert is_free()
