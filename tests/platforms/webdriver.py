"""Firefox and WebKit through WebDriver, with the few steps that a journey needs. Each step waits for its element."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PHONE, DESKTOP = (390, 740), (1280, 800)
INSTALLING = {
    "firefox": "apt-get install firefox-esr",
    "geckodriver": "micromamba install -c conda-forge geckodriver",
    "WebKitWebDriver": "apt-get install webkit2gtk-driver",
    "Xvfb": "apt-get install xvfb",
}
# The server is reached by its number, so with no names and no proxy Firefox can call nobody else.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
}
# A live page may redraw an element between finding it and using it.
PASSING = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
WATCH_FOR_FAULTS = """
    if (window.watched) return;
    window.watched = true;
    const note = (text) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${text}\\n`);
    addEventListener("error", (event) => note(event.message));
    addEventListener("unhandledrejection", (event) => note(event.reason));
    addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
"""
# Firefox never ends an animation inside a closed fold.
AT_REST = """
    return !document.getAnimations().some((it) => it.playState === "running" && it.effect.target.checkVisibility())
"""
FIND = """
    const [selector, text] = arguments;
    const shown = (each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest("[inert]");
    const says = (each) => `${each.innerText} ${each.ariaLabel ?? ""}`.replace(/\\s+/g, " ").includes(text);
    return [...document.querySelectorAll(selector)].find((each) => shown(each) && says(each));
"""


def program(name):
    """Selenium is always given a path, so it never looks for a driver or downloads one."""
    return shutil.which(name) or pytest.fail(f"{name} is not on the PATH. Try: {INSTALLING[name]}", pytrace=False)


@contextmanager
def firefox(width, height):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox")
    options.add_argument("--headless")
    options.enable_bidi = True
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        # Its window cannot be as narrow as a phone.
        size = {"width": width, "height": height}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield driver


@contextmanager
def display():
    """A screen for one WebKit, which has no headless mode, and would share the focus with another."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(width, height):
    with display() as screen:
        env = {**os.environ, "DISPLAY": screen, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(width, height)
            yield driver


class Person:
    """Someone at a browser of their own. An element is named by a CSS selector, and some of the words that it shows."""

    def __init__(self, driver, shots):
        self.driver, self.shots = driver, shots
        # A browser that hangs must fail its test before pytest gives up, which would leave it running.
        driver.command_executor.client_config.timeout = 30

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, done, what):
        try:
            return WebDriverWait(self.driver, 20, 0.1, PASSING).until(lambda _: done())
        except exceptions.TimeoutException:
            self.photograph("failed")
            pytest.fail(f"Waited in vain for {what}, on:\n{self.run('return document.body.innerText')}")

    def go(self, address):
        self.driver.get(address)

    def find(self, selector, text=""):
        self.run(WATCH_FOR_FAULTS)
        return self.run(FIND, selector, text)

    def sees(self, selector, text=""):
        return self.until(lambda: self.find(selector, text), f"{selector} «{text}»")

    def sees_no(self, selector, text=""):
        self.until(lambda: not self.find(selector, text), f"{selector} «{text}» to go")

    def tap(self, selector, text=""):
        def tapped():
            element = self.sees(selector, text)
            self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
            element.click()
            return True

        self.until(tapped, f"a tap on {selector} «{text}»")

    def press(self, text):
        self.tap("button", text)

    def follow(self, text):
        self.tap("a", text)

    def write(self, selector, text):
        self.tap(selector)
        self.driver.switch_to.active_element.send_keys(text)

    def attach(self, path):
        self.driver.find_element(By.CSS_SELECTOR, "[type=file]").send_keys(str(path))

    def has(self, selector, name, value):
        """Waits for a property of an element to have a value."""
        script = "return document.querySelector(arguments[0])?.[arguments[1]]"
        self.until(lambda: self.run(script, selector, name) == value, f"{selector} to have {name} {value!r}")

    def top_of(self, selector):
        self.until(lambda: self.run(AT_REST), "things to stop moving")
        return self.run("return arguments[0].getBoundingClientRect().top", self.sees(selector))

    def photograph(self, name):
        if folder := os.environ.get("POTRA_TEST_SHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            self.driver.save_screenshot(Path(folder, f"{self.shots}-{name}.png"))

    def look(self, name):
        """Checks that the page fits the screen's width, and that no script has failed since the first step on it."""
        self.until(lambda: self.run(AT_REST), "things to stop moving")
        self.photograph(name)
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), f"{name} is wider than the screen"
        assert self.run("return sessionStorage.faults") is None
