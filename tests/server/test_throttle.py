from django.test import Client

from potra.table.accounts import logins
from potra.table.models import Link

PASSWORD = "tebeos a medianoche"


def accept(client, code):
    return client.post(f"/api/v1/invites/{code}/accept", {"name": "Alguien"}, content_type="application/json")


def test_a_hundred_guests_behind_one_address_all_get_in_despite_their_slips(fh):
    venue, slips = Client(), []
    for _guest in range(100):
        code = fh.master.post(f"/characters/{fh.npc}/invites")["code"]
        slips.append(accept(venue, "AAAA-AAAA-AAAA"))
        assert accept(venue, code).status_code == 200
    refused = next(each for each in slips if each.status_code == 429)
    assert refused.json()["error"]["code"] == "rate_limited"
    assert int(refused["Retry-After"]) > 0


def test_a_flood_of_guesses_shuts_its_address_out_and_no_other(fh, monkeypatch):
    monkeypatch.setattr("potra.server.throttle.monotonic", lambda: 0)
    code = fh.master.post(f"/characters/{fh.npc}/invites")["code"]
    client = Client()
    for _guess in range(1000):
        accept(client, "A")
    assert client.get(f"/i/{code}").status_code == 429
    assert client.get(f"/i/{code}", REMOTE_ADDR="192.0.2.7").status_code == 200
    monkeypatch.setattr("potra.server.throttle.monotonic", lambda: 1)
    assert client.get(f"/i/{code}").status_code == 200


def test_guessing_a_password_is_stopped_without_shutting_out_its_owner_or_the_neighbours(db):
    for login in ("marta", "pablo"):
        logins.sign_up_by_link(logins.issue_link(Link.Purpose.MASTER), login, login, PASSWORD)
    client = Client()

    def sign_in(login, password=PASSWORD, **where):
        return client.post("/sign-in", {"login": login, "password": password}, **where).status_code

    assert [sign_in("marta", "no") for _each in range(11)] == [401] * 10 + [429]
    assert sign_in(" MARTA") == 429
    assert sign_in("pablo") == 303
    assert sign_in("marta", REMOTE_ADDR="192.0.2.7") == 303
