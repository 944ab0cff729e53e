"""The Windows package, built afresh and used under Wine as a host would."""

import os
import shutil
import socket
import struct
import subprocess
import zipfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pypdfium2
import pytest
from bs4 import BeautifulSoup

from tests.platforms.wine import Windows, until
from tests.server.remote import Remote, ok, stream

ROOT = Path(__file__).parents[2]
RUNNING = "Ctrl+C"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    if not (path := os.environ.get("POTRA_TEST_PACKAGE")):
        path = tmp_path_factory.mktemp("package") / "potra.zip"
        subprocess.run([ROOT / "scripts" / "package-windows", path], check=True)
    with zipfile.ZipFile(path) as bundle:
        yield bundle


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return Windows(tmp_path_factory.mktemp("windows"))


@pytest.fixture
def windows(installed):
    """With no data, and nothing opened yet."""
    yield installed
    installed.pull_the_plug()
    while installed.windows:
        print(installed.windows.pop(0).text)
    shutil.rmtree(installed.profile / ".potra", ignore_errors=True)
    (installed.folder / "opened").write_text("")


@pytest.fixture(scope="module")
def launcher(package, installed):
    package.extractall(installed.drive / "Begoña Ruiz")
    return installed.drive / "Begoña Ruiz" / "Potra" / "Potra.cmd"


def double_click(windows, launcher, **variables):
    """The window, and the address that the browser is given."""
    before = len(windows.opened())
    window = windows.start(launcher, **variables)
    window.shows("http://")
    return window, until(lambda: windows.opened()[before:])[0]


def send(browser, address, files=None, **fields):
    """Fill in the first form of a page that has all those fields."""
    page = browser.get(address)
    forms = BeautifulSoup(page.text, "html.parser").select("form")
    form = next(each for each in forms if all(each.find(attrs={"name": name}) for name in fields))
    hidden = {each["name"]: each.get("value", "") for each in form.select("input[type=hidden]")}
    answer = browser.post(page.url.join(form.get("action", "")), data={**hidden, **fields}, files=files)
    assert answer.status_code == 200, answer.text
    return answer


def press(browser, address):
    return browser.post(address, data={"csrfmiddlewaretoken": browser.cookies["potra_csrf"]})


def new_host(link):
    browser = httpx.Client(base_url=link.partition("/link/")[0], trust_env=False, follow_redirects=True, timeout=90)
    send(browser, link, name="Begoña", login="begona", password="una clave muy larga")
    return browser


def api_of(windows, launcher, browser):
    """What `Remote` needs of a server."""
    window = windows.start(launcher, "admin", "token", "marta")
    assert window.closes() == 0, window.text
    url = str(browser.base_url)

    def client(token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(base_url=f"{url}/api/v1", headers=headers, trust_env=False, timeout=90)

    return SimpleNamespace(url=url, master_token=window.text.strip(), client=client)


def test_it_is_small_and_holds_the_licences(package):
    assert Path(package.filename).stat().st_size <= 80_000_000
    for name, words in {
        "GPL-2.0.txt": "Version 2, June 1991",
        "GPL-3.0.txt": "Version 3, 29 June 2007",
        "LGPL-3.0.txt": "GNU LESSER GENERAL PUBLIC LICENSE",
        "python/LICENSE": "PYTHON SOFTWARE FOUNDATION",
        "pillow_heif/LICENSES_bundled.txt": "Source code: https://",
        "README.txt": "Django 5.2",
    }.items():
        assert words.lower() in package.read(f"Potra/licences/{name}").decode().lower()
    # Windows' paths end at 260 characters, and the folder that it is unzipped in takes some.
    assert max(map(len, package.namelist())) < 150


def test_from_inside_the_zip_it_says_to_extract_it_and_waits(windows, package):
    window = windows.start(Path(package.extract("Potra/Potra.cmd", windows.drive / "Temp1_potra.zip")))
    window.shows("Extract All")
    assert "Extraer todo" in window.text
    assert window.closes(b"\n") == 1


def test_it_prints_a_kit_and_reads_an_iphones_picture_whatever_other_pythons_there_are(windows, launcher):
    for folder in ("other", "AppData/Roaming/Python/Python311/site-packages", "."):
        (windows.profile / folder).mkdir(parents=True, exist_ok=True)
        for module in ("click", "usercustomize"):
            (windows.profile / folder / f"{module}.py").write_text("raise SystemExit('another Python')")
    shutil.copy(ROOT / "examples" / "reparto.csv", windows.profile)
    others = {"PYTHONPATH": "other", "PYTHONHOME": r"C:\Python27"}
    window = windows.start(launcher, "gominolas", "kit", "reparto.csv", "-o", "año.pdf", **others)
    assert window.closes() == 0, window.text
    assert "Gominolas" in "".join(
        page.get_textpage().get_text_range().title() for page in pypdfium2.PdfDocument(windows.profile / "año.pdf")
    )
    heic = "import io, pillow_heif as h; f = io.BytesIO(); h.encode('L', (64, 64), bytes(4096), f); h.read_heif(f)"
    windows.wine(launcher.parent / "python" / "python.exe", "-c", f"{heic}; import pywebpush, telegram")


def test_a_roll_outlives_a_kill_and_a_newer_zip_and_comes_back_from_a_backup(windows, launcher, package):
    _window, link = double_click(windows, launcher)
    browser = new_host(link)
    server = api_of(windows, launcher, browser)
    game = Remote(server)
    with stream(server, game.game, game.token) as live:
        ok(game.roll(game.ask(), luck=3))
        assert live.next() == "look"

    second, link = double_click(windows, launcher)
    assert (second.closes(), browser.get(link).url.path) == (0, "/")
    assert windows.start(launcher, "admin", "backup", "copia.zip").closes() == 0
    ok(game.roll(game.ask(), luck=2))
    windows.pull_the_plug()

    package.extractall(windows.drive / "Nuevo (2)")
    newer = windows.drive / "Nuevo (2)" / "Potra" / "Potra.cmd"
    for balance in (95, 97):
        _window, link = double_click(windows, newer)
        server.url = link.partition("/link/")[0]
        game.master.base_url = f"{server.url}/api/v1"
        assert game.balance() == balance
        windows.pull_the_plug()
        assert windows.start(newer, "admin", "restore", "copia.zip", "--replace").closes() == 0
    assert windows.start(newer, "admin", "verify").closes() == 0


def test_the_hosts_page_saves_restores_and_stops_in_one_window(windows, launcher):
    window, link = double_click(windows, launcher)
    browser = new_host(link)
    backup = press(browser, "/host/backups/new").content
    send(browser, "/account", name="Otra")

    send(browser, "/host/access", access="everywhere", url="https://rol.example.org")
    window.shows(RUNNING, times=2)
    assert "https://rol.example.org" in window.text

    send(browser, "/host/backups", {"backup": ("copia.zip", backup)}, agreed="on")
    window.shows(RUNNING, times=3)
    assert 'value="Begoña"' in browser.get("/account").text

    press(browser, "/host/stop")
    assert (window.closes(), len(windows.opened())) == (0, 1)
    assert "Traceback" not in window.text


def test_an_error_after_a_restart_stays_on_the_screen(windows, launcher):
    window, link = double_click(windows, launcher)
    send(new_host(link), "/host/access", access="computer")
    (windows.profile / ".potra" / "settings.json").write_text("{")
    window.shows("settings.json")
    with suppress(subprocess.TimeoutExpired):
        window.process.wait(3)
    assert window.process.poll() is None
    assert window.closes(b"\n") == 1


def test_it_holds_more_sockets_than_select_could_and_outlives_those_that_are_reset(windows, launcher):
    window, link = double_click(windows, launcher)
    address = urlsplit(link)
    phones = [socket.create_connection((address.hostname, address.port)) for _each in range(600)]
    for _open_and_then_reset in range(2):
        assert httpx.get(f"http://{address.netloc}/healthz", trust_env=False, timeout=90).status_code == 200
        while phones:
            with phones.pop() as phone:
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert "Traceback" not in window.text
