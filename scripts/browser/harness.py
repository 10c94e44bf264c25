"""A server of the web app, and headless Chromium driven over the WebDriver protocol."""

import base64
import contextlib
import importlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
import urllib.error
import urllib.parse
import urllib.request

PATIENCE = 60  # seconds; only a failing test waits this long
TAB, ENTER, END, HOME, LEFT, RIGHT = "\ue004", "\ue007", "\ue010", "\ue011", "\ue012", "\ue014"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--hide-scrollbars",
]
SITE = os.environ.get("SITE")
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class DriverError(Exception):
    """The browser refused a command."""


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    raise SystemExit(f"{names[0]} is not on PATH; on Debian: apt install chromium chromium-driver")


@contextlib.contextmanager
def running(command, announcement):
    """Runs a command, and gives the first group of the first line of its output that matches."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            said = []
            for line in process.stdout:
                if found := re.search(announcement, line):
                    yield found[1]
                    return
                said.append(line)
            raise RuntimeError(f"{command[0]} did not start: {''.join(said)}")
        finally:
            process.terminate()


def serving(*options):
    return running([os.environ["SOLVER"], "serve", "--port", "0", *options], r"^(http://\S+)/$")


@contextlib.contextmanager
def browsing(site, javascript=True):
    driver = running([program("chromedriver"), "--port=0"], r"successfully on port (\d+)")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, driver as port:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        options = {
            "binary": program("chromium", "chromium-browser", "google-chrome"),
            "args": [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if is_root else [])],
            "prefs": {"profile.managed_default_content_settings.javascript": 1 if javascript else 2},
        }
        browser = Browser(f"http://127.0.0.1:{port}/session", site, options)
        try:
            yield browser
        finally:
            browser.send("DELETE", "")


def chosen_browser(site, javascript=True):
    start = importlib.import_module("firefox").browsing if os.environ.get("BROWSER") == "firefox" else browsing
    return start(site, javascript)


class Browser:
    def __init__(self, driver, site, options):
        self.driver, self.site = driver, site
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
        self.driver += "/" + self.post("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self.look(1100, 850)

    def send(self, method, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        try:
            request = urllib.request.Request(self.driver + path, data, {"Content-Type": "application/json"}, method=method)
            with DIRECT.open(request) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise DriverError(json.load(error)["value"]["message"]) from None

    def post(self, path, **body):
        return self.send("POST", path, body)

    def devtools(self, command, **params):
        return self.post("/goog/cdp/execute", cmd=command, params=params)

    def look(self, width, height, scheme="light"):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.devtools("Emulation.setDeviceMetricsOverride", **size)
        self.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def open(self, path):
        self.post("/url", url=self.site + path)
        self.settle()

    def run(self, script, *arguments):
        return self.post("/execute/sync", script=script, args=arguments)

    def until(self, condition, what):
        """A page may be replaced at any moment, so a command that fails is tried again."""
        deadline, cause = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if result := condition():
                    return result
            except DriverError as error:
                cause = error
            time.sleep(0.02)
        raise AssertionError(f"gave up waiting for {what} at {self.url}") from cause

    def settle(self):
        """Waits until the page waits for no search, and skips to the end of its animations."""
        is_ready = """
            if (document.readyState != "complete" || document.querySelector("main").dataset.next) return false;
            if (document.documentElement.ariaBusy) return false;
            document.getAnimations().forEach((animation) => animation.finish());
            return true;"""
        self.until(lambda: self.run(is_ready), "the page to settle")

    def element(self, selector):
        return "/element/" + next(iter(self.post("/element", using="css selector", value=selector).values()))

    def click(self, selector):
        self.post(self.element(selector) + "/click")

    def type(self, selector, text):
        self.post(self.element(selector) + "/value", text=text)

    def press(self, *keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.post("/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    @contextlib.contextmanager
    def moving_on(self):
        """Whatever is done inside must lead to another address. Waits for that page."""
        before = self.url
        yield
        self.until(lambda: self.url != before, "another address")
        self.settle()

    def follow(self, selector):
        with self.moving_on():
            self.click(selector)

    def against(self, opponent):
        """Chooses an opponent from the list beside the board."""
        self.click("#players")
        if self.count(f"#more-rivals:not([open]) #against-{opponent}"):
            self.click("#more")
        self.follow(f"#against-{opponent}")

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)", selector)

    def text(self, selector):
        [only] = self.texts(selector)
        return " ".join(only.split())

    def count(self, selector):
        return len(self.texts(selector))

    def label(self, selector):
        """What a screen reader calls the element."""
        return self.send("GET", self.element(selector) + "/computedlabel")

    @property
    def url(self):
        return self.send("GET", "/url")

    def parameter(self, name):
        return urllib.parse.parse_qs(urllib.parse.urlsplit(self.url).query).get(name, [""])[0]

    def errors(self):
        """What the console got since the last call: script errors, policy violations and failed loads."""
        messages = (entry["message"] for entry in self.post("/se/log", type="browser"))
        return [message for message in messages if "status of 400" not in message]

    def screenshot(self):
        return base64.b64decode(self.send("GET", "/screenshot"))


class BrowserTest(unittest.TestCase):
    """Each class has a server and a browser of its own."""

    javascript = True
    server_options = ["--move-time", "100ms"]

    @classmethod
    def setUpClass(cls):
        if SITE and not cls.javascript:
            raise unittest.SkipTest("the static site needs JavaScript")
        cls.site = cls.enterClassContext(serving(*cls.server_options))
        pages = cls.enterClassContext(importlib.import_module("host").Host(SITE)).url if SITE else cls.site
        cls.browser = cls.enterClassContext(chosen_browser(pages, cls.javascript))

    def tearDown(self):
        self.assertEqual(self.browser.errors(), [])

    def api(self, path, **parameters):
        with DIRECT.open(f"{self.site}/api/{path}?{urllib.parse.urlencode(parameters)}") as response:
            return json.load(response)
