"""Web push, decrypted at a stand-in on loopback."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from potra.server.push import Pusher
from potra.table.core import events
from potra.table.gominolas import masters_log
from potra.table.models.news import PushSubscription
from potra.table.models.room import Reminder
from potra.table.news import push_subscriptions
from tests.support.push_service import BROWSER_KEYS, PushService


@pytest.fixture
def https(settings):
    settings.POTRA_URL, settings.POTRA_HTTPS = "https://rol.example.org", True


@pytest.fixture
def service(https, monkeypatch):
    with PushService(push_subscriptions.public_key()).open() as running:
        monkeypatch.setattr(push_subscriptions, "SERVICES", re.compile(re.escape(running.origin) + "/.+"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield running


@pytest.fixture
def deliver(monkeypatch):
    monkeypatch.setattr(events, "_listeners", [])
    return Pusher()


def subscribe(person, endpoint, **keys):
    sent = {"endpoint": endpoint, **BROWSER_KEYS, **keys}
    return person.browser.post("/push", sent, headers={"Accept-Language": "es"})


def ask(t, scene=None):
    t.master.post(f"/scenes/{scene or t.scene}/checks", character=t.hero, trait="Reflejos", difficulty=5)


def test_over_plain_http_nothing_is_offered(fh):
    assert not re.search("/push|manifest", fh.player.page("/news") + fh.player.page("/account"))
    assert subscribe(fh.player, "https://fcm.googleapis.com/fcm/send/a").status_code == 404


def test_each_turn_brings_one_notice_that_names_only_the_game_and_opens_its_scene(fh, service, deliver):
    subscribe(fh.player, f"{service.origin}/pablo")
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Para otro.", recipients=[fh.foe])
    deliver()
    assert service.notices == []
    ask(fh)
    deliver()
    Pusher()()
    assert service.notices == [{"title": "La partida", "body": "Te toca", "url": f"/scenes/{fh.scene}/unread"}]
    other = fh.master.post(f"/games/{fh.game}/scenes", title="Otra")["id"]
    ask(fh, other)
    deliver()
    (_first, second) = service.notices
    assert fh.player.browser.get(second["url"], follow=True).request["PATH_INFO"] == f"/scenes/{other}"


def test_an_announcement_rings_once_for_its_readers_alone_and_shows_none_of_its_words(gm, service, deliver):
    for name in ("master", "player", "rival"):
        subscribe(getattr(gm, name), f"{service.origin}/{name}")
    deliver()
    sent = [gm.master.post(f"/games/{gm.game}/announcements", text="Veneno", character=gm.hero) for _ in range(4)]
    deliver()
    gm.player.post(f"/announcements/{sent[-1]['id']}/seen")
    deliver()
    assert service.paths == ["/player"]
    body = "Los másteres han anunciado algo"
    assert service.notices == [{"title": "La partida", "body": body, "url": f"/games/{gm.game}"}]


def test_a_reminder_rings_the_masters_when_it_is_due_and_again_if_it_was_put_off(gm, service, deliver):
    for name in ("master", "player"):
        subscribe(getattr(gm, name), f"{service.origin}/{name}")
    later = timezone.localdate() + timedelta(days=2)
    note = gm.master.post(f"/games/{gm.game}/log", text="El apagón", at="23:00", day=later.isoformat())
    for rung in range(2):
        deliver()
        assert service.paths == ["/master"] * rung
        Reminder.objects.update(due=timezone.now())
        masters_log.ring()
        deliver()
        masters_log.postpone(gm.master.caller, note["id"], 10)
    assert [each["body"] for each in service.notices] == ["Recordatorio"] * 2


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(fh, service, deliver, status):
    subscribe(fh.player, f"{service.origin}/pablo")
    service.status = status
    ask(fh)
    deliver()
    assert (service.paths, PushSubscription.objects.count()) == (["/pablo"], 0)


@pytest.mark.parametrize("status", [307, 429, 503])
def test_a_failure_is_tried_again_and_no_redirect_is_followed(fh, service, deliver, caplog, status):
    subscribe(fh.player, f"{service.origin}/pablo")
    service.status = status
    ask(fh)
    deliver()
    deliver()
    assert service.paths == ["/pablo"]
    assert "Push through" in caplog.text and "pablo" not in caplog.text
    service.status = 201
    PushSubscription.objects.update(quiet_until=timezone.now())
    deliver()
    assert len(service.notices) == 1


def test_stopping_signing_out_or_anothers_login_ends_a_browsers_notices(fh, service):
    for person in (fh.player, fh.player, fh.rival):
        subscribe(person, f"{service.origin}/shared")
    assert PushSubscription.objects.get().account == fh.rival.account
    for route in ("/push/stop", "/sign-out"):
        subscribe(fh.rival, f"{service.origin}/shared")
        fh.rival.browser.post(route)
        assert not PushSubscription.objects.exists()


@pytest.mark.parametrize(
    ("endpoint", "taken"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://127.0.0.1/a", False),
        ("https://web.push.apple.com/" + "a" * 2000, False),
        ("", False),
    ],
    ids=lambda value: str(value)[:50],
)
def test_only_the_browsers_own_services_are_taken(fh, https, endpoint, taken):
    subscribe(fh.player, endpoint)
    assert PushSubscription.objects.exists() is taken


@pytest.mark.parametrize("keys", [{"p256dh": ""}, {"p256dh": "B" + "A" * 86}, {"auth": "corta"}, {"auth": "ñ"}])
def test_keys_that_cannot_encrypt_are_refused(fh, https, keys):
    assert subscribe(fh.player, "https://web.push.apple.com/a", **keys).status_code == 422
