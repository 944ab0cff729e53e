"""Clients that stall hold no thread and are dropped. Those that are only slow are served."""

import json
import os
import shutil
import socket
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from urllib.parse import urlsplit

import psutil
import pytest

from potra.server import front
from tests.server.remote import PATIENCE, Remote, connect, ok, stream
from tests.server.shortened import potra_with
from tests.support.running import serving

SHORT = 1.5  # seconds


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A game whose book is larger than the system's own buffers."""
    folder = tmp_path_factory.mktemp("slow") / "data"
    with serving(folder, prepared=True) as server:
        remote = Remote(server)
        for _each in range(130):
            remote.post(f"/scenes/{remote.scene}/posts", text=os.urandom(24_000).hex())
    return folder, remote


@pytest.fixture(scope="module")
def hasty(data, tmp_path_factory):
    """A server that soon gives up."""
    waits = {f"potra.server.timeouts.{name}": SHORT for name in ("HEADERS_TIMEOUT", "STALL_TIMEOUT")}
    folder = shutil.copytree(data[0], tmp_path_factory.mktemp("hasty") / "data")
    with serving(folder, program=potra_with(waits)) as server:
        yield server


def ask_for_book(server, remote):
    """A connection whose download has begun."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(PATIENCE)
    connection.connect(("127.0.0.1", urlsplit(server.url).port))
    head = f"GET /api/v1/games/{remote.game}/book HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {remote.token}\r\n\r\n"
    connection.sendall(head.encode())
    assert connection.recv(1, socket.MSG_PEEK)
    return connection


def response_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response


def wait_until_dropped(server, connection, meanwhile=lambda: None):
    process, mine = psutil.Process(server.process.pid), connection.getsockname()
    for _each in range(PATIENCE * 5):
        time.sleep(0.2)
        if all(each.raddr != mine for each in process.net_connections()):
            return
        with suppress(ConnectionError):
            meanwhile()
    pytest.fail("The server still holds the connection")


def test_downloads_that_stop_being_read_delay_nobody_and_can_go_on_later(data):
    folder, remote = data
    with serving(folder) as server, ExitStack() as stack:
        remote.move_to(server)
        stalled = [stack.enter_context(ask_for_book(server, remote)) for _each in range(front.THREADS + 1)]
        ok(remote.roll(remote.ask()))
        book = response_on(stalled[0]).read()
    assert len(book) > 6_000_000
    assert book.rstrip().endswith(b"</html>")


def test_a_download_that_stops_being_read_is_dropped(data, hasty):
    with ask_for_book(hasty, data[1]) as connection:
        wait_until_dropped(hasty, connection)


def test_a_request_that_is_never_finished_is_dropped(hasty):
    with connect(hasty, "") as silent:
        wait_until_dropped(hasty, silent)
    with connect(hasty, "GET /healthz HTTP/1.1\nHost: ") as trickling:
        wait_until_dropped(hasty, trickling, lambda: trickling.send(b"x"))
    with connect(hasty, "GET /healthz HTTP/1.1\nHost: x\n\n") as reused:
        assert response_on(reused).read() == b"ok\n"
        reused.sendall(b"GET /heal")
        wait_until_dropped(hasty, reused)
    with connect(hasty, "POST /api/v1/games HTTP/1.1\nHost: x\nContent-Length: 9000000\n\n") as refused:
        assert response_on(refused).status == 413
        refused.sendall(b"more")
        wait_until_dropped(hasty, refused)


def test_an_upload_is_given_up_only_when_it_stops(data, hasty):
    remote, body = data[1], json.dumps({"text": "Despacio"}).encode()
    head = f"POST /api/v1/scenes/{remote.scene}/posts HTTP/1.1\nHost: x\nAuthorization: Bearer {remote.token}\n"
    with connect(hasty, f"{head}Content-Length: {len(body)}\n\n") as slow:
        for byte in body:
            time.sleep(SHORT / 10)
            slow.sendall(bytes([byte]))
        assert json.load(response_on(slow))["kind"] == "post"
    with connect(hasty, f"{head}Content-Length: 2000000\n\n{' ' * 1_000_000}") as stopped:
        assert response_on(stopped).status == 408


def test_an_idle_connection_is_kept_for_a_proxy_to_reuse_and_a_quiet_stream_stays_open(data, hasty):
    remote, request = data[1], "GET /healthz HTTP/1.1\nHost: x\n\n"
    remote.move_to(hasty)
    with connect(hasty, request) as connection, stream(hasty, remote.game, remote.token) as page:
        assert response_on(connection).read() == b"ok\n"
        time.sleep(6)  # past uvicorn's default
        connection.sendall(request.replace("\n", "\r\n").encode())
        assert response_on(connection).read() == b"ok\n"
        remote.ask()
        assert page.next() == "look"
