"""Who can get in, e-mail and Telegram, as the host's page stores and tests them."""

import logging
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from aiosmtpd.smtp import AuthResult
from django.test import Client

from potra.errors import BadInput
from potra.host import access
from potra.server import host_settings, recent_errors, smtp
from potra.table.accounts import server_address
from tests.support.inbox import Inbox
from tests.support.telegram_server import TOKEN, Telegram

NOTHING = ({}, False)


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ({"access": "network", "url": "https://left.example.org"}, {"POTRA_NETWORK_ADDRESS": ""}),
        ({"access": "everywhere", "url": " Casa.example.org/ "}, {"POTRA_URL": "https://casa.example.org"}),
        ({"access": "computer", "url": "https://left.example.org"}, {}),
    ],
)
def test_a_choice_of_who_gets_in_is_stored_alone_and_restarts(host, stored, sent, expected):
    assert host.browser.post("/host/access", sent)["Location"].startswith("/host/restarting")
    assert stored() == ({"POTRA_ACCESS": sent["access"], **expected}, True)


@pytest.mark.parametrize("url", ["", "http://casa.example.org", "https://casa.example.org/rol", "https://"])
def test_a_public_address_is_https_with_no_path(host, stored, url):
    assert "Write an HTTPS address" in host.browser.post("/host/access", {"access": "everywhere", "url": url}).text
    assert stored() == NOTHING


def test_opening_up_needs_a_password(host, stored):
    host.account.set_unusable_password()
    host.account.save(update_fields=["password"])
    assert "Set a password" in host.browser.post("/host/access", {"access": "network"}).text
    assert stored() == NOTHING


@pytest.mark.parametrize(
    "elsewhere", [{"REMOTE_ADDR": "192.168.1.7"}, {"HTTP_HOST": "192.168.1.2"}, {"HTTP_X_FORWARDED_FOR": "192.0.2.1"}]
)
def test_nobody_closes_the_way_that_they_came_in_by(host, stored, elsewhere):
    assert "lock yourself out" in host.browser.post("/host/access", {"access": "computer"}, **elsewhere).text
    assert stored() == NOTHING


def test_a_closed_server_refuses_a_tunnel_that_was_left_on(host, settings):
    settings.POTRA_ACCESS = "computer"
    assert Client().get("/sign-in", HTTP_X_FORWARDED_FOR="192.0.2.1").status_code == 403
    assert Client().get("/sign-in").status_code == 200


def test_under_https_the_hosts_own_computer_gets_cookies_that_it_can_keep(host, settings):
    settings.POTRA_HTTPS = True
    secure = [
        Client().get("/sign-in", HTTP_HOST=name).cookies["potra_csrf"]["secure"] for name in ("localhost", "a.org")
    ]
    assert secure == ["", True]


def test_what_was_given_at_the_start_wins_and_shows_as_fixed(host, stored, tmp_path):
    host_settings.save(tmp_path, host_settings.ACCESS, POTRA_URL="https://a.example.org")
    host_settings.save(tmp_path, host_settings.TELEGRAM, POTRA_TELEGRAM_TOKEN=TOKEN)
    with patch.dict(os.environ, POTRA_HOST="0.0.0.0"):
        host_settings.load(tmp_path)
        assert (os.environ.get("POTRA_URL"), os.environ["POTRA_TELEGRAM_TOKEN"]) == (None, TOKEN)
        assert ["This is fixed" in host.page(f"/host/{each}") for each in ("access", "telegram")] == [True, False]
        assert host.browser.post("/host/access", {"access": "computer"}).status_code == 422
        host_settings.save(tmp_path, host_settings.TELEGRAM)
        host_settings.load(tmp_path)
        assert "POTRA_TELEGRAM_TOKEN" not in os.environ
    assert stored() == ({"POTRA_URL": "https://a.example.org"}, False)


def test_a_damaged_settings_file_is_named(tmp_path):
    (tmp_path / "settings.json").write_text("{")
    with pytest.raises(BadInput, match=r"settings\.json"):
        host_settings.read(tmp_path)


def test_the_default_routes_address_comes_before_a_virtual_adapters_unless_another_is_chosen(settings, monkeypatch):
    ips = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", "192.168.56.1", "10.0.0.5")]
    monkeypatch.setattr(server_address.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(server_address, "_default_route_address", lambda: "10.0.0.5")
    for chosen, given in (("", "10.0.0.5"), ("192.168.56.1", "192.168.56.1"), ("192.168.9.9", "10.0.0.5")):
        settings.POTRA_NETWORK_ADDRESS = chosen
        assert server_address.origin_of("0.0.0.0", 8000) == f"http://{given}:8000"


def test_the_test_of_an_address_names_what_is_wrong(host, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert "Nothing answers" in host.browser.post("/host/access/test").text
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as other:
        threading.Thread(target=other.serve_forever, args=(0.01,), daemon=True).start()
        assert "does not lead to this Potra" in access.problem_reaching(f"http://127.0.0.1:{other.server_port}")
        assert "certificate" in access.problem_reaching(f"https://127.0.0.1:{other.server_port}")
        other.shutdown()


def test_a_mail_password_is_never_shown_and_is_kept_only_for_the_same_server(host, stored, settings):
    login = {"server": "Mail.example.org", "port": "465", "user": "ana@example.org"}
    refused = host.browser.post("/host/mail", {**login, "password": "cla/ve#1", "sender": "nadie"})
    assert "not an e-mail address" in refused.text and "ve#1" not in refused.text
    host.browser.post("/host/mail", {**login, "password": "cla/ve#1"})
    url = stored()[0]["POTRA_SMTP_URL"]
    relay = settings.POTRA_MAIL = smtp.parse_relay(url, "", "")
    assert (relay.host, relay.tls_from_the_start, relay.password) == ("mail.example.org", True, "cla/ve#1")
    assert "ve#1" not in host.page("/host/mail") + host.page("/host/server")
    assert host.browser.post("/host/mail", login).status_code == 303
    assert host.browser.post("/host/mail", {**login, "server": "other.example.org"}).status_code == 422
    assert stored()[0]["POTRA_SMTP_URL"] == url
    host.browser.post("/host/mail", {"server": ""})
    assert stored()[0] == {}


def test_the_test_of_mail_sends_a_message_or_names_what_is_wrong(host, settings):
    inbox = Inbox()

    def tried(login=""):
        settings.POTRA_MAIL = smtp.parse_relay(f"smtp://{login}127.0.0.1:{inbox.port}", "ana@example.org", "")
        return host.browser.post("/host/mail/test").text

    assert "No mail server answers" in tried()
    with inbox.open(authenticator=lambda *_given: AuthResult(success=False)):
        assert "no password was sent" in tried("ana:clave@")
        assert ("It works" in tried(), [each["To"] for each in inbox]) == (True, ["ana@example.org"])
        inbox.refusal = "554 5.7.1 Relay access denied"
        assert "will not send from that address" in tried()


def test_a_token_is_taken_from_botfathers_message_tested_and_never_shown(host, stored, settings):
    assert "not a token" in host.browser.post("/host/telegram", {"token": "potra_bot"}).text
    host.browser.post("/host/telegram", {"token": f"Use this token to access the HTTP API: {TOKEN} Keep it safe"})
    assert stored() == ({"POTRA_TELEGRAM_TOKEN": TOKEN}, True)
    telegram = Telegram()
    settings.POTRA_TELEGRAM_API = telegram.url
    for token, verdict in ((TOKEN, "It works"), ("4242:another_secret", "does not accept")):
        settings.POTRA_TELEGRAM_TOKEN = token
        said = host.browser.post("/host/telegram/test").text + host.page("/host/telegram") + host.page("/host/server")
        assert verdict in said and token[5:] not in said
    telegram.close()
    assert "cannot be reached" in host.browser.post("/host/telegram/test").text
    host.browser.post("/host/telegram/off")
    assert stored()[0] == {}


def test_recent_errors_are_in_plain_words(host):
    recent_errors.RECENT.clear()
    assert "None since" in host.page("/host/server")
    logging.getLogger("potra.server.background").error("A chore failed", exc_info=OSError(28, "No space left"))
    assert "The disk may be full" in host.page("/host/server")
