"""Chromium at phone size. Set POTRA_TEST_SHOTS to a folder to keep a picture of each page that a test looks at."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import needs
from tests.support.running import serving

PHONE = {"width": 360, "height": 740}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A name that is not localhost, where browsers withhold what they keep for secure pages.
VENUE = "mesa.lan"

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def launch():
    path = needs.chromium()
    with sync_playwright() as playwright:
        arguments = [*QUIET, "--no-proxy-server", f"--host-resolver-rules=MAP {VENUE} 127.0.0.1"]
        # Phones use the back-forward cache, which Playwright and the headless shell each turn off.
        arguments.append("--enable-bfcache")
        defaults = ["--disable-back-forward-cache"]
        yield lambda: playwright.chromium.launch(executable_path=path, args=arguments, ignore_default_args=defaults)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("browser") / "data", quiet=False, prepared=True) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """A server with no games, where marta can create them, and has a token and a link to sign in."""
    shared_server.start_afresh()
    logged = len(shared_server.errors.read_text())
    yield shared_server
    assert shared_server.errors.read_text()[logged:] == ""


@pytest.fixture
def new_server(tmp_path):
    """A server on its first start, which has printed the link that makes the host's account."""
    with serving(tmp_path / "data") as running:
        yield running


@pytest.fixture
def phone(launch):
    """Makes a page in a browser of its own. A script's error, or a breach of the content policy, fails the test."""
    chromium, faults = launch(), []

    def make(**options):
        context = chromium.new_context(**{"viewport": PHONE, "locale": "es-ES", "has_touch": True, **options})
        context.set_default_timeout(15_000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield make
    # Never context.close(): Chromium may not answer it while a page is navigating, and Playwright then waits for ever.
    chromium.close()
    assert faults == []


@pytest.fixture
def look(request):
    """Checks that a page fits the screen's width."""

    def at(page, name):
        if folder := os.environ.get("POTRA_TEST_SHOTS"):
            path = Path(folder, f"{request.module.__name__.rpartition('test_')[2]}-{name}.png")
            page.screenshot(path=path, full_page=True, animations="disabled")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} is wider than the screen"

    return at
