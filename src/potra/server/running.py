"""Listening, in one process or several, and stopping cleanly."""

import errno
import multiprocessing
import multiprocessing.connection
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess

from django.conf import settings

from potra.server import data, restarting
from potra.server.environment import cannot_start
from potra.server.folder import file_errors
from potra.wording.catalogue import gettext as _


@contextmanager
def listening(host: str, port: int) -> Iterator[socket.socket]:
    """Open the listening socket and save its address, before the host is told that Potra is running."""
    from potra.table.accounts import server_address

    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port {port} is in use by another program. Choose another with --port.")
        else:
            message = _("Potra cannot listen on {host}, port {port}: {why}. Check --host and --port.")
        raise cannot_start(message.format(host=host, port=port, why=getattr(error, "strerror", error))) from error
    with listener:
        # Connections inherit it. asyncio sets it only on sockets that it made; without it each answer waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with file_errors(settings.POTRA_DATA):
            settings.POTRA_ADDRESS_FILE.write_text(server_address.origin_of(host, listener.getsockname()[1]), "utf-8")
        yield listener


def free_port(host: str, first: int) -> int:
    """Return the first port from `first` that no other program has, or 0 for any."""
    for port in range(first, first + 20):
        with suppress(OSError), socket.create_server((host, port)):
            return port
    return 0


def run(listener: socket.socket, workers: int, ready: Callable[[], None]) -> None:
    """Serve until told to stop. `ready` is called once requests are being answered."""
    from potra.server.worker import Worker

    _allow_many_connections()
    with suppress(KeyboardInterrupt):
        if workers == 1:
            Worker(ready).run([listener])
        else:
            _supervise(listener, workers, ready)


def _allow_many_connections() -> None:
    """Raise the limit on open files, usually 256 or 1,024: each open page takes one."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _supervise(listener: socket.socket, count: int, ready: Callable[[], None]) -> None:
    """Run `count` worker processes, replacing any that dies, until told to stop."""
    context = multiprocessing.get_context("spawn")
    started, starting = context.Pipe(duplex=False)

    def start() -> BaseProcess:
        process = context.Process(target=_run_worker, args=(listener, starting))
        process.start()
        return process

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers, up = [start() for _each in range(count)], 0
    try:
        while True:
            multiprocessing.connection.wait([started, *(each.sentinel for each in workers)])
            while started.poll():
                up += started.recv()
                if up == count:
                    ready()
            if not all(each.is_alive() for each in workers):
                if restarting.asked():
                    return
                time.sleep(1)  # one that cannot start must not spin
                workers = [each if each.is_alive() else start() for each in workers]
    finally:
        for each in workers:
            each.terminate()
        for each in workers:
            each.join()


def _run_worker(listener: socket.socket, starting: "multiprocessing.connection.Connection[int, int]") -> None:
    with suppress(KeyboardInterrupt):
        data.start_django(None)
        data.open_table()

        from potra.server.worker import Worker

        def ready() -> None:
            with suppress(BrokenPipeError):  # the parent has died meanwhile, and this one is about to follow
                starting.send(1)

        worker = Worker(ready)

        def leave_with_parent() -> None:
            if parent := multiprocessing.parent_process():
                parent.join()
            worker.should_exit = True

        threading.Thread(target=leave_with_parent, daemon=True).start()
        worker.run([listener])
