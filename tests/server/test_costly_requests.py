"""Bodies within the size limit that would cost too much to check are refused first."""

import json

import httpx
import pytest

from potra.server.form_limits import PartCounter
from tests.server.remote import Remote
from tests.support.running import serving
from tests.table.play.test_phone_photos import large_jpeg


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("costly") / "data", prepared=True) as running:
        yield running


@pytest.fixture(scope="module")
def remote(server):
    return Remote(server)


@pytest.fixture(scope="module")
def browser(server, remote):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        link = server.master_link
        client.get(link)
        client.post(link, headers={"X-CSRFToken": client.cookies["potra_csrf"]})
        client.get("/")
        client.headers["X-CSRFToken"] = client.cookies["potra_csrf"]
        yield client


BODIES = {
    "wrong items": (lambda: {"text": "a", "recipients": [1] * 900_000}, "5000 items"),
    "ids": (lambda: {"text": "a", "recipients": ["a" * 16] * 5001}, "5000 items"),
    "keys": (lambda: dict.fromkeys(range(150_000), 1), "5000 items"),
    "lists of lists": (lambda: {"text": [[1] * 900] * 900}, "30000 values"),
    "passed off as a file": (lambda: {"text": [[]] * 1_000_000}, "2 MB"),
}


@pytest.mark.parametrize("name", BODIES)
def test_json_with_too_many_values_is_refused_unchecked(remote, name):
    make, cause = BODIES[name]
    body = json.dumps(make(), separators=(",", ":"))
    refused = remote.player.post(f"/scenes/{remote.scene}/posts", content=body, headers={"Content-Type": "text/plain"})
    assert refused.status_code == 413
    assert cause in refused.json()["error"]["message"]


def test_json_nested_without_end_is_bad_input(remote):
    body = '{"text": ' + "[" * 500_000 + "]" * 500_000 + "}"
    assert remote.player.post(f"/scenes/{remote.scene}/posts", content=body).status_code == 422


def test_a_form_has_room_for_four_large_photos_but_not_for_as_much_text_or_as_many_fields(browser, remote):
    route = f"/scenes/{remote.scene}/post"
    photos = [("uploads", (f"{number}.jpg", large_jpeg())) for number in range(4)]
    assert browser.post(route, data={"text": "Mirad"}, files=photos).status_code == 303
    assert len(remote.entries()[-1]["pictures"]) == 4
    for fields, cause in (([("text", (None, "<" * 3_000_000))], "2 MB"), ([("a", (None, "1"))] * 1001, "1000 fields")):
        refused = browser.post(route, files=fields)
        assert (refused.status_code, cause in refused.text) == (413, True)


@pytest.mark.parametrize("size", [1, 3, 1000])
def test_parts_are_counted_however_the_body_is_cut(size):
    body, counter = b"--xyz\r\na\r\n" * 7, PartCounter(b'multipart/form-data; boundary="xyz"')
    for start in range(0, len(body), size):
        counter.add(body[start : start + size])
    assert counter.count == 7
