"""Against a real SMTP server on loopback."""

import re
import shutil
import ssl
import subprocess
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.test import Client
from django.utils import timezone

from potra.errors import BadInput
from potra.server import mail, smtp
from potra.table.core import events
from potra.table.models.news import Mailbox
from potra.table.news import channels
from tests.support import needs
from tests.support.inbox import Inbox
from tests.support.tables import answered


@pytest.fixture
def relay(settings, monkeypatch):
    def point_at(url, sender=""):
        monkeypatch.setenv("POTRA_SMTP_URL", url)
        monkeypatch.setenv("POTRA_MAIL_FROM", sender)
        settings.POTRA_URL = "https://rol.example.org"
        settings.POTRA_MAIL = smtp.relay(settings.POTRA_URL)
        return settings.POTRA_MAIL

    return point_at


@pytest.fixture
def dead(relay):
    inbox = Inbox()
    relay(f"smtp://127.0.0.1:{inbox.port}")
    return inbox


@pytest.fixture
def inbox(dead):
    with dead.open():
        yield dead


@pytest.fixture
def deliver(monkeypatch):
    monkeypatch.setattr(events, "_listeners", [])
    return mail.Mailer()


def later():
    Mailbox.objects.update(quiet_until=timezone.now())


def subscribe(person, inbox, deliver, language="en"):
    person.browser.post("/mail", {"address": "pablo@example.org"}, headers={"Accept-Language": language})
    deliver()
    assert Client().post(inbox.link("confirm")).status_code == 200
    inbox.clear()


def say(t, person, **more):
    person.post(f"/scenes/{t.scene}/posts", text="El mayordomo miente.", **more)


def ask(t):
    return t.master.post(f"/scenes/{t.scene}/checks", character=t.hero, trait="Reflejos", difficulty=5)["id"]


def test_without_a_mail_server_nothing_is_offered(fh):
    assert "/mail" not in fh.player.page("/news") + fh.player.page("/account")
    assert fh.player.refused("/mail", address="pablo@example.org") == (404, "not_found")


def test_nothing_but_the_confirmation_goes_until_its_button_is_pressed(fh, inbox, deliver):
    assert "/mail" in fh.player.page("/account")
    fh.player.post("/mail", address="pablo@example.org")
    say(fh, fh.master)
    deliver()
    assert "Confirm my address" in Client().get(inbox.link("confirm")).content.decode()
    deliver()
    assert (len(inbox), fh.player.get("/mail")["state"]) == (1, "unconfirmed")
    Client().post(inbox.link("confirm"))
    deliver()
    assert [each["To"] for each in inbox] == ["pablo@example.org"] * 2


@pytest.mark.parametrize("system", ["fh", "gm"])
def test_a_turn_is_mailed_once_in_ones_language_with_no_story(request, db, system, inbox, deliver):
    t = request.getfixturevalue(system)
    subscribe(t.player, inbox, deliver, "es")
    say(t, t.master)
    deliver()
    later()
    say(t, t.master)
    deliver()
    mail.Mailer()()
    (letter,) = inbox
    assert letter["Subject"] == "Te toca en «La partida»"
    assert not re.search("mayordomo|La escena", letter.get_content())
    assert inbox.link("news") == "/news"


def test_a_turn_that_follows_at_once_waits_for_the_pause(fh, inbox, deliver):
    subscribe(fh.player, inbox, deliver)
    for _ in range(3):
        ask(fh)
        deliver()
    assert len(inbox) == 1
    later()
    deliver()
    assert len(inbox) == 2


def test_two_processes_that_read_the_same_mailbox_send_one_mail(fh, inbox, deliver):
    subscribe(fh.player, inbox, deliver)
    ask(fh)
    one, other = Mailbox.objects.get(), Mailbox.objects.get()
    assert (deliver.tell(one), deliver.tell(other), len(inbox)) == (True, False, 1)


def test_anothers_secret_and_an_absence_bring_no_mail(fh, inbox, deliver):
    subscribe(fh.player, inbox, deliver)
    say(fh, fh.master, recipients=[fh.foe])
    deliver()
    fh.player.post(f"/games/{fh.game}/absences", until=timezone.localdate().isoformat())
    ask(fh)
    deliver()
    assert inbox == []
    fh.player.post(f"/games/{fh.game}/absences", until=None)
    deliver()
    assert len(inbox) == 1


def test_one_click_unsubscribes_and_looking_does_not(fh, inbox, deliver):
    subscribe(fh.player, inbox, deliver)
    ask(fh)
    deliver()
    link, stranger = inbox.link("stop"), Client(enforce_csrf_checks=True)
    assert inbox[0]["List-Unsubscribe"] == f"<https://rol.example.org{link}>"
    assert inbox[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert stranger.get(link).status_code == 200
    assert stranger.post(link[:-1]).status_code == 404
    assert fh.player.get("/mail")["state"] == "confirmed"
    assert [stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code for _ in range(2)] == [200, 200]
    assert fh.player.get("/mail") == {"address": None, "state": "off"}


@pytest.mark.parametrize("name", ["Ñu\r\nBcc: x@example.org", "=?utf-8?q?a=0D=0ABcc:_x?=", "🎲" * 60])
def test_a_games_name_stays_in_the_subject(fh, inbox, deliver, name):
    subscribe(fh.player, inbox, deliver)
    fh.master.browser.post(f"/games/{fh.game}/rename", {"name": name})
    ask(fh)
    deliver()
    assert " ".join(name.split()) in inbox[0]["Subject"]
    assert "Bcc" not in inbox[0]


def test_a_dead_server_stops_no_roll_and_is_tried_less_and_less(fh, dead, deliver):
    with dead.open():
        subscribe(fh.player, dead, deliver)
    check, pauses = ask(fh), []
    for _ in range(2):
        deliver()
        deliver()
        pauses.append(Mailbox.objects.get().quiet_until - timezone.now())
        later()
    assert Mailbox.objects.get().failures == 2
    assert pauses[0] <= channels.FIRST_RETRY < pauses[1]
    assert answered(fh.player.call("POST", f"/checks/{check}/roll", {"luck": 0}))["total"] is not None
    ask(fh)
    with dead.open():
        deliver()
    assert (len(dead), Mailbox.objects.get().failures) == (1, 0)


def test_an_address_that_is_refused_is_not_tried_again(fh, inbox, deliver):
    fh.player.post("/mail", address="nobody@example.org")
    deliver()
    assert "could not be delivered" in fh.player.page("/mail")


@pytest.mark.parametrize(
    "refusal",
    [
        "554 5.7.1 <pablo@example.org>: Relay access denied",
        "550 5.7.26 Unauthenticated mail is not accepted",
        "553 5.1.8 Domain not found",
        "530 Authentication required",
        "550 relay not permitted",
    ],
)
def test_a_relay_that_refuses_the_host_is_logged_and_the_address_kept(fh, inbox, deliver, caplog, refusal):
    inbox.refusal = refusal
    fh.player.post("/mail", address="pablo@example.org")
    deliver()
    assert "could not be delivered" not in fh.player.page("/mail")
    assert refusal[4:] in caplog.text
    inbox.refusal = None
    later()
    deliver()
    assert inbox.link("confirm")


def test_a_pause_set_while_the_clock_ran_ahead_holds_no_mail_up(fh, inbox, deliver):
    subscribe(fh.player, inbox, deliver)
    Mailbox.objects.update(quiet_until=timezone.now() + timedelta(days=365))
    ask(fh)
    deliver()
    assert len(inbox) == 1


def test_confirmations_are_limited_for_each_account_and_each_address(fh, dead):
    for number in (1, 1, 2, 3):
        fh.player.post("/mail", address=f"a{number}@example.org")
    assert fh.player.refused("/mail", address="a4@example.org") == (429, "rate_limited")
    for person in (fh.master, fh.rival):
        person.post("/mail", address="A1@example.org")
    assert fh.outsider.refused("/mail", address="a1@example.org") == (429, "rate_limited")


def test_a_confirmation_link_dies_with_age_or_a_new_address(fh, inbox, deliver):
    fh.player.post("/mail", address="a@example.org")
    deliver()
    fh.player.post("/mail", address="b@example.org")
    assert Client().post(inbox.link("confirm")).status_code == 404
    deliver()
    Mailbox.objects.update(created=timezone.now() - timedelta(days=4))
    assert Client().post(inbox.link("confirm")).status_code == 404


@pytest.mark.parametrize(
    "typed", ["", "pablo", "a@b.org, c@d.org", "a@b.org\nBcc: c", "ñ@b.org", "=?utf-8?q?a?=@b.org", "a@" + "b" * 999]
)
def test_only_one_plain_address_is_taken(fh, dead, typed):
    assert fh.player.refused("/mail", address=typed) == (422, "bad_input")


def test_a_password_is_never_sent_in_the_clear(fh, dead, relay, deliver, caplog):
    relay(f"smtp://ana:clave@127.0.0.1:{dead.port}")
    logins = []
    with dead.open(auth_require_tls=False, authenticator=lambda *heard: logins.append(heard)):
        fh.player.post("/mail", address="a@example.org")
        deliver()
    assert (logins, dead) == ([], [])
    assert "STARTTLS" in caplog.text


@pytest.mark.parametrize(
    "url", ["mail.example.org", "http://x.org", "smtp://", "smtp://x.org:port", "smtp://a:se/cret@x.org", "smtp://a@x"]
)
def test_a_bad_mail_server_address_is_explained_without_its_password(relay, url):
    with pytest.raises(BadInput) as refused:
        relay(url)
    assert "POTRA_SMTP_URL" in str(refused.value)
    assert "cret" not in str(refused.value)


def test_the_sender_is_given_or_else_guessed(relay):
    assert relay("smtps://ana%40x.org:p%2Fw@x.org") == smtp.Relay(
        "x.org", 465, True, "ana@x.org", "p/w", "Potra", "ana@x.org"
    )
    assert relay("smtp://x.org", "El Máster <m@x.org>").sender_name == "El Máster"
    with pytest.raises(BadInput, match="POTRA_MAIL_FROM"):
        relay("smtp://x.org", "nadie")


def test_the_headers_name_the_sender_and_survive_any_relay(fh, inbox, relay, deliver):
    name = "El Máster, señor de " + "Ñ" * 40
    relay(f"smtp://127.0.0.1:{inbox.port}", f'"{name}" <m@x.org>')
    subscribe(fh.player, inbox, deliver, "es")
    ask(fh)
    deliver()
    (letter,), delivery = inbox, inbox.deliveries[-1]
    assert (delivery.greeting, delivery.sender, delivery.raw.isascii()) == ("x.org", "m@x.org", True)
    assert f"List-Unsubscribe: <https://rol.example.org{inbox.link('stop')}>\r\n".encode() in delivery.raw
    assert [(each.display_name, each.addr_spec) for each in letter["From"].addresses] == [(name, "m@x.org")]
    assert letter["Message-ID"].endswith("@x.org>")
    assert (letter["Auto-Submitted"], letter["Content-Language"]) == ("auto-generated", "es")
    assert letter["Date"].datetime


def test_a_server_that_hangs_up_after_taking_a_mail_does_not_get_it_twice(fh, dead, deliver):
    async def hang_up(server, session, envelope):
        server.transport.abort()
        return "221 Bye"

    dead.handle_QUIT = hang_up
    fh.player.post("/mail", address="a@example.org")
    with dead.open():
        deliver()
    assert (len(dead), fh.player.get("/mail")["state"]) == (1, "unconfirmed")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """A file with a self-signed certificate for 127.0.0.1, and its key."""
    if not shutil.which("openssl"):
        needs.missing("This test needs openssl, to make a certificate.")
    path = tmp_path_factory.mktemp("tls") / "certificate.pem"
    words = "req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout -"
    path.write_bytes(subprocess.run(["openssl", *words.split()], check=True, capture_output=True).stdout)
    return path


@pytest.fixture(params=[("smtp", "tls_context"), ("smtps", "ssl_context")], ids=["starttls", "smtps"])
def tls(request, certificate):
    """The scheme for each kind of TLS, and the options that make the mail server speak it."""
    scheme, option = request.param
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    return scheme, {option: context}


def test_with_no_password_tls_is_used_and_this_computer_trusted(fh, dead, relay, deliver, tls):
    scheme, options = tls
    relay(f"{scheme}://127.0.0.1:{dead.port}")
    fh.player.post("/mail", address="a@example.org")
    with dead.open(**options):
        deliver()
    assert [each.encrypted for each in dead.deliveries] == [True]


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_a_password_goes_by_tls_to_a_trusted_server_and_a_wrong_one_is_logged(
    fh, dead, relay, deliver, monkeypatch, caplog, certificate, tls
):
    (scheme, options), logins = tls, []

    def let_in(server, session, envelope, mechanism, login):
        logins.append(tuple(login))
        return AuthResult(success=login.password == b"cla/ve", handled=False)

    def deliver_with(password):
        relay(f"{scheme}://ana:{password}@127.0.0.1:{dead.port}")
        Mailbox.objects.update(quiet_until=timezone.now(), failures=0)
        deliver()

    fh.player.post("/mail", address="a@example.org")
    with dead.open(authenticator=let_in, auth_require_tls=False, **options):
        deliver_with("cla%2Fve")
        assert (logins, "CERTIFICATE_VERIFY_FAILED" in caplog.text) == ([], True)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        deliver_with("otra")
        assert (dead, "credentials invalid" in caplog.text) == ([], True)
        deliver_with("cla%2Fve")
    assert (logins[-1], [each.encrypted for each in dead.deliveries]) == ((b"ana", b"cla/ve"), [True])
