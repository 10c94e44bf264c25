"""Quick fingers, a slow link, and a server that is busy or gone."""

import contextlib
import os
import socket
import unittest
import urllib.parse

from audit import AXE, violations
from harness import END, HOME, LEFT, RIGHT, SITE, BrowserTest, running, serving

SIGN_OF_WAITING = "return getComputedStyle(document.querySelector('#headline'), '::after').content"
SLOW_LINK = """
    const quick = window.fetchPage ?? window.fetch;
    window.fetchPage = (...sent) => new Promise((done) => setTimeout(done, arguments[0])).then(() => quick(...sent));"""

HELD_LINK = """
    const [quick, held] = [window.fetchPage ?? window.fetch, new Promise((done) => (window.release = done))];
    window.fetchPage = (...sent) => held.then(() => quick(...sent));"""


class Timing(BrowserTest):
    server_options = ["--move-time", "700ms"]

    def idle(self):
        self.browser.until(lambda: not self.browser.count("[aria-busy], [data-thinking=yes]"), "the moves to arrive")

    def test_a_double_click_is_one_move(self):
        browser = self.browser
        for pause in 0, 100:
            browser.open("/?opponent=human")
            self.tap(4, 2, pause)
            self.idle()
            self.assertEqual(browser.parameter("moves"), "4")

    def tap(self, column, times, pause):
        target = self.browser.post("/element", using="css selector", value=f"#column-{column}")
        tap = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        steps = [{"type": "pointerMove", "origin": target, "x": 0, "y": 0}]
        steps += [*tap, {"type": "pause", "duration": pause}] * times
        self.browser.post("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
        self.browser.send("DELETE", "/actions")

    def test_a_disc_falls_at_once_and_no_quick_tap_is_dropped(self):
        browser = self.browser
        browser.open("/?opponent=human")
        browser.run(HELD_LINK)
        self.tap(4, 4, 300)
        self.assertEqual((browser.count("#column-4 .disc"), browser.count(".disc.second")), (4, 2))
        self.assertEqual(browser.parameter("moves"), "")
        browser.run("window.release()")
        self.idle()
        self.assertEqual((browser.parameter("moves"), browser.count(".disc")), ("4444", 4))

        browser.open("/?opponent=montecarlo")
        self.tap(1, 3, 300)
        self.idle()
        self.assertEqual((browser.parameter("moves")[::2], browser.count(".disc")), ("111", 6))

    def test_on_a_slow_link_no_change_discards_the_one_before(self):
        browser = self.browser
        browser.open("/?opponent=human")
        browser.run(HELD_LINK)
        for control in "#column-4", "#hints", "#column-3", "#undo", "#players", "#against-level-1":
            browser.click(control)
        browser.run("window.release()")
        self.idle()
        expected = {"moves": "43", "at": "1", "hints": "on", "opponent": "level:1"}
        self.assertEqual({name: browser.parameter(name) for name in expected}, expected)

    def test_keys_are_played_in_order_on_a_slow_link(self):
        browser = self.browser
        browser.open("/?opponent=human")
        browser.run(SLOW_LINK, 120)
        browser.press(*"4453627")
        self.idle()
        self.assertEqual(browser.parameter("moves"), "4453627")

    def test_a_key_counts_whose_button_comes_on_with_the_next_page(self):
        browser = self.browser
        for page, keys, shown in (
            ("/review?moves=4455673", (LEFT, LEFT, RIGHT), 6),
            ("/review?moves=4455673", (HOME, END, LEFT), 6),
            ("/?moves=4455&opponent=human", "zzy", 3),
        ):
            browser.open(page)
            browser.run(SLOW_LINK, 300)
            browser.press(*keys)
            self.idle()
            self.assertEqual(browser.count(".disc"), shown, keys)

    def test_keys_wait_for_the_computer(self):
        browser = self.browser
        browser.open("/?opponent=montecarlo")
        browser.press(*"17")
        self.idle()
        self.assertEqual((browser.parameter("moves")[::2], browser.count(".disc")), ("17", 4))

    def test_back_never_makes_the_computer_choose_again(self):
        browser = self.browser
        for page, keys in ("/", "4"), ("/crab", "4l"):
            browser.open(f"{page}?opponent=montecarlo&you=first")
            browser.press(*keys)
            browser.until(lambda: browser.count("[data-thinking=yes]"), "the computer to think")
            self.assertNotEqual(browser.run(SIGN_OF_WAITING), "none")
            browser.press("h")
            browser.until(lambda: browser.parameter("hints"), "hints")
            self.idle()
            browser.settle()
            game = browser.parameter("moves")
            with browser.moving_on():
                browser.post("/back")
            self.idle()
            self.assertEqual(browser.parameter("moves"), "")
            with browser.moving_on():
                browser.post("/forward")
            self.idle()
            self.assertEqual(browser.parameter("moves"), game)

    @unittest.skipIf(SITE, "it has no server")
    def test_the_board_stays_while_the_server_is_gone(self):
        browser = self.browser
        with serving() as site:
            browser.post("/url", url=f"{site}/?moves=44&opponent=human")
        browser.click("#column-5")
        browser.until(lambda: browser.count("#offline:not([hidden])"), "the message")
        self.assertEqual((browser.count(".disc"), browser.parameter("moves")), (2, "44"))
        if AXE:
            self.assertEqual(violations(browser), [])
        browser.errors()

        again = [os.environ["SOLVER"], "serve", "--port", str(urllib.parse.urlsplit(site).port)]
        with running(again, r"^(http://\S+)/$"):
            browser.follow("#retry")
            self.assertEqual((browser.parameter("moves"), browser.count("#offline[hidden]")), ("445", 1))

    @unittest.skipIf(SITE, "it has no server")
    def test_a_busy_server_keeps_the_board_and_is_asked_again(self):
        browser = self.browser
        with serving("--threads", "1", "--queue", "0", "--time-limit", "1min", "--move-time", "200ms") as site:
            address = urllib.parse.urlsplit(site)
            with contextlib.closing(socket.create_connection((address.hostname, address.port))) as hog:
                hog.sendall(b"GET /api/connect4/analyze?size=9x7 HTTP/1.1\r\nHost: localhost\r\n\r\n")

                def is_refused():
                    browser.post("/url", url=f"{site}/?moves=4&opponent=montecarlo&you=first&wait=1")
                    return "busy" in browser.text("#notes")

                browser.until(is_refused, "the server to be busy")
                self.assertEqual(browser.count(".disc"), 1)
                if AXE:
                    self.assertEqual(violations(browser), [])
            browser.until(lambda: browser.count(".disc") == 2, "the computer's move")
        browser.errors()
