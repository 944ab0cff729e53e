import os
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest

from tests.server.remote import Remote, connect, ok, stream
from tests.support.running import POTRA, environment, potra, prepare, serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("serve") / "datos de Ñ") as running:
        yield running


@pytest.fixture(scope="module")
def remote(server):
    return Remote(server)


def refusal(*options, **variables):
    command = [*POTRA, "serve", *map(str, options)]
    done = subprocess.run(command, env=environment(**variables), capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return done.stderr


def test_it_makes_its_folder_and_key_and_listens_on_loopback(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert httpx.get(f"{server.url}/healthz", trust_env=False).status_code == 200
    assert len(server.links) == 1
    assert os.name == "nt" or (server.data / "secret.key").stat().st_mode & 0o077 == 0


def test_what_keeps_it_from_starting_is_named(server, tmp_path):
    (tmp_path / "file").touch()
    assert "in use" in refusal("--data", tmp_path / "a", "--port", server.url.rpartition(":")[2])
    assert "cannot be used" in refusal("--data", tmp_path / "file")
    assert "POTRA_URL" in refusal("--data", tmp_path / "a", POTRA_URL="rol.example.org")
    assert "needs PostgreSQL" in refusal("--data", tmp_path / "a", "--workers", 2)
    assert "hunter2" not in refusal("--data", tmp_path / "a", POTRA_DATABASE_URL="mysql://me:hunter2@localhost/x")
    assert "already running" in refusal("--data", server.data, "--port", 0)


def test_data_from_a_newer_version_is_refused_untouched(tmp_path):
    prepare(tmp_path)
    with closing(sqlite3.connect(tmp_path / "potra.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (99, 'table', '9999_later', '2030-01-01')")
    before = (tmp_path / "potra.sqlite3").read_bytes()
    assert "newer Potra" in refusal("--data", tmp_path, "--port", 0)
    assert (tmp_path / "potra.sqlite3").read_bytes() == before


def test_admin_login_gives_a_link_to_the_running_server(server, remote):
    url = server.admin("login", "Marta")
    assert url.startswith(f"{server.url}/link/")
    assert "marta" in httpx.get(url, trust_env=False).text
    status, answer = potra("admin", "login", "nadie", "--data", server.data)
    assert (status, answer["error"]["code"]) == (2, "bad_input")


def test_a_stream_tells_only_those_who_may_see_and_says_nothing_more(server, remote):
    _foe, rival = remote.seat(server, "Nombre: Bigotes")
    with stream(server, remote.game, remote.token) as players, stream(server, remote.game, rival) as rivals:
        remote.post(f"/scenes/{remote.scene}/posts", text="Hola")
        assert (players.next(), rivals.next()) == ("look", "look")
        remote.post(f"/scenes/{remote.scene}/posts", text="Psst", recipients=[remote.hero])
        remote.post(f"/characters/{remote.hero}/awards", amount=1)
        assert players.next() == "look"
        assert rivals.is_silent()


def test_a_stream_needs_a_seat_and_ends_when_that_is_revoked(server, remote):
    with stream(server, remote.game, "nonsense") as refused:
        assert refused.status == 401
    foe, rival = remote.seat(server, "Nombre: Fugaz")
    with stream(server, remote.game, rival) as rivals:
        remote.post(f"/characters/{foe}/revoke")
        assert rivals.next() == "end"
    with stream(server, remote.game, rival) as refused:
        assert refused.status == 404


def test_fifty_stalled_uploads_delay_nobody(server, remote):
    head = f"POST /api/v1/games HTTP/1.1\nHost: x\nAuthorization: Bearer {remote.token}\nContent-Length: 999\n\n{{"
    with ExitStack() as stalled:
        for _each in range(50):
            stalled.enter_context(connect(server, head))
        assert remote.ask()


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    for kind in ("application/json", "multipart/form-data; boundary=x"):
        head = f"POST /api/v1/games HTTP/1.1\nHost: x\nContent-Type: {kind}\nContent-Length: 3000000\n\n"
        with connect(server, head) as connection:
            assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_arrives_whole_and_has_the_same_limit(remote):
    route, headers = f"/scenes/{remote.scene}/posts", {"Content-Type": "application/json"}
    posted = ok(remote.master.post(route, content=iter([b'{"text": "a tro', b'zos"}']), headers=headers))
    assert ok(remote.master.get(f"/entries/{posted['id']}"))["text"] == "a trozos"
    refused = remote.master.post(route, content=(b" " * 100_000 for _each in range(30)), headers=headers)
    assert (refused.status_code, refused.json()["error"]["code"]) == (413, "too_large")


def test_a_double_tap_rolls_once(remote):
    check, before = remote.ask(), remote.balance()
    with ThreadPoolExecutor(8) as pool:
        first, *rest = pool.map(lambda _each: ok(remote.roll(check, key="k")), range(8))
    assert rest == [first] * 7
    assert remote.balance() == before - 1


def test_no_token_or_code_is_stored(server, remote):
    stored = b"".join(path.read_bytes() for path in server.data.glob("potra.sqlite3*"))
    assert b"Chispas" in stored
    for secret in (remote.token, remote.code, remote.code.replace("-", ""), server.links[0].rpartition("/")[2]):
        assert secret.encode() not in stored


def test_it_stops_cleanly_with_a_stream_open_and_keeps_everything(tmp_path):
    with serving(tmp_path / "data", prepared=True) as first:
        remote = Remote(first)
        ok(remote.roll(remote.ask(), 3))
        with stream(first, remote.game, remote.token) as open_page:
            first.process.terminate()
            assert open_page.next() == "end"
    with serving(tmp_path / "data") as second:
        remote.move_to(second)
        assert remote.balance() == 97


def test_behind_https_links_are_public_cookies_secure_and_the_proxy_believed(tmp_path):
    with serving(tmp_path / "data", POTRA_URL="https://Rol.example.org/") as server:
        assert server.links[0].startswith("https://rol.example.org/link/")
        assert "█" in server.greeting
        remote = Remote(server)
        assert remote.post(f"/characters/{remote.hero}/invites")["url"].startswith("https://rol.example.org/i/")
        page = httpx.get(f"{server.url}/sign-in", headers={"X-Forwarded-Proto": "https"}, trust_env=False)
        assert "Secure" in page.headers["set-cookie"]
        assert "max-age" in page.headers["strict-transport-security"]

        def guess(address):
            sent = {"json": {"name": "x"}, "headers": {"X-Forwarded-For": address}}
            return remote.master.post("/invites/AAAA-AAAA-AAAA/accept", **sent).status_code

        assert 429 in [guess("192.0.2.1") for _each in range(40)]
        assert guess("192.0.2.2") == 404


def test_without_https_a_forwarded_header_is_not_believed(server, remote):
    headers = {"X-Forwarded-Proto": "https"}
    assert ok(remote.master.post(f"/characters/{remote.hero}/invites", headers=headers))["url"].startswith("http://")
    assert "Secure" not in httpx.get(f"{server.url}/sign-in", headers=headers, trust_env=False).headers["set-cookie"]
