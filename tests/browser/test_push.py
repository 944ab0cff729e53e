"""Installing the site and turning push on. Marta has no game, so the server has nothing to send."""

import json

from playwright.sync_api import expect

from tests.browser.steps import follow, press
from tests.support.push_service import BROWSER_KEYS
from tests.support.running import serving

# A real subscription would reach for the browser maker's servers.
SUBSCRIPTION = json.dumps({"endpoint": "https://web.push.apple.com/a", "keys": BROWSER_KEYS})
SUBSCRIBING = f"PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({SUBSCRIPTION}) }})"
# The headless shell has no screen to show it on.
WATCHING = """() => {
  self.shown = new Promise((resolve) => {
    registration.showNotification = (title, { body, data }) => resolve([title, body, data]);
  });
}"""


def test_the_site_has_a_manifest_and_its_worker_shows_a_notice(tmp_path, phone, look):
    with serving(tmp_path / "data", prepared=True, POTRA_URL="https://rol.example.org") as server:
        page = phone(permissions=["notifications"])
        page.add_init_script(SUBSCRIBING)
        page.goto(server.master_link)
        page.locator("main button").click()
        follow(page, "Novedades")
        devtools, workers = page.context.new_cdp_session(page), []
        manifest = devtools.send("Page.getAppManifest")
        assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")

        devtools.on("ServiceWorker.workerRegistrationUpdated", lambda seen: workers.extend(seen["registrations"]))
        devtools.send("ServiceWorker.enable")
        follow(page, "Avísame cuando me toque")
        look(page, "off")
        press(page, "Avisarme en este dispositivo")
        expect(page.get_by_text("Este dispositivo recibe avisos.")).to_be_visible()
        look(page, "on")

        (worker,) = page.context.service_workers
        worker.evaluate(WATCHING)
        notice = json.dumps({"title": "Barnacity", "body": "Te toca", "url": "/news"})
        to = {"origin": server.url, "registrationId": workers[0]["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", {**to, "data": notice})
        assert worker.evaluate("shown") == ["Barnacity", "Te toca", "/news"]
