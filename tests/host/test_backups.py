"""Daily backups, and the page that downloads and restores them."""

import io
import os
from datetime import UTC, datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from potra.errors import BadInput
from potra.server import backups, daily_backups, restarting
from potra.table.accounts import logins
from potra.table.archive import table_zip
from potra.table.models import Link
from tests.support.people import PASSWORD


@pytest.fixture
def look(host, monkeypatch):
    monkeypatch.setattr(daily_backups, "FIRST_LOOK", 0)
    monkeypatch.setattr(daily_backups, "LOOK_EVERY", 0)
    return daily_backups.DailyBackups()


def dated(path, days_ago):
    path.parent.mkdir(exist_ok=True)
    path.touch()
    os.utime(path, ((datetime.now(UTC) - timedelta(days_ago)).timestamp(),) * 2)
    return path


def test_one_is_made_each_day_and_the_page_says_when(host, look):
    assert "None has been made yet" in host.page("/host/server")
    look()
    look()
    (first,) = daily_backups.saved()
    assert "Last made and verified" in host.page("/host/server")
    dated(first.path, 1.1)
    look()
    assert len(daily_backups.saved()) == 2


def test_the_last_seven_and_some_older_are_kept_and_others_files_are_left(host, tmp_path):
    old = {days: dated(tmp_path / "backups" / f"daily-{days}.zip", days) for days in range(1, 400)}
    others = [dated(tmp_path / "backups" / name, 500) for name in ("before-upgrade-1.zip", "mine.zip")]
    daily_backups.make()
    kept = [days for days, path in old.items() if path.exists()]
    assert kept[:6] == [1, 2, 3, 4, 5, 6] and 120 < kept[-1] < 190 and len(kept) <= 14
    assert all(each.exists() for each in others)


def test_one_that_does_not_read_back_is_not_kept(host, monkeypatch):
    monkeypatch.setattr(table_zip, "write", lambda file, *_rest: file.write(b"PK"))
    with pytest.raises(BadInput):
        daily_backups.make()
    assert daily_backups.saved() == []


def test_a_download_can_be_restored_and_what_it_replaces_is_offered_too(host):
    made = host.browser.post("/host/backups/new").getvalue()
    assert backups.must_be_restorable(io.BytesIO(made)).counts["account"] == 1

    def restore(content, **more):
        return host.browser.post("/host/backups", {"backup": SimpleUploadedFile("copia.zip", content), **more})

    assert [restore(made).status_code, restore(made[:-200], agreed="on").status_code] == [422, 422]
    assert restarting.asked() is None
    restore(made, agreed="on")
    assert (restarting.asked(), restarting.file_to_restore().read_bytes()) == ("restore", made)
    assert "before-restore" in host.page("/host/backups")
    assert host.browser.get("/host/backups/..%5Csecret.key").status_code == 404


def test_only_the_link_that_makes_a_host_can_restore(host):
    links = [logins.issue_link(purpose) for purpose in (Link.Purpose.MASTER, Link.Purpose.SETUP)]
    assert [Client().get(f"/link/{each}/backups").status_code for each in links] == [404, 200]
    sign_up = {"name": "Nuria", "login": "nuria", "password": PASSWORD}
    Client().post(f"/link/{logins.issue_link(Link.Purpose.SETUP)}", sign_up)
    assert Client().get(f"/link/{links[1]}/backups").status_code == 404
