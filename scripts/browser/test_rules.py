"""Other lengths of line, and the boxed five-in-a-row. SCREENSHOTS names a folder for their pictures."""

import os
import unittest
from pathlib import Path

from audit import AXE, violations
from harness import SITE, BrowserTest, chosen_browser
from host import Host

BOXED = "option[value=five-in-a-row]"
PAGES = {
    "boxed": "/?size=five-in-a-row&moves=5546&opponent=human",
    "boxed-editor": "/edit?size=five-in-a-row&e1=red",
    "three-review": "/review?size=5x4&connect=3&moves=33221&at=3",
}


class Choosing:
    """What must work whether JavaScript is on or off."""

    server_options = ["--move-time", "100ms", "--time-limit", "1s"]

    def rules(self):
        return self.browser.parameter("size"), self.browser.parameter("connect")

    def test_the_boxed_game_is_chosen_by_name_and_won_with_a_side_disc(self):
        browser = self.browser
        browser.open("/?opponent=human")
        self.assertEqual(browser.text(BOXED), "Five in a row, as sold")
        browser.click(BOXED)
        self.assertEqual(browser.count("[name=new_connect]:disabled"), int(self.javascript))
        browser.follow("#restart")
        self.assertEqual((self.rules(), browser.text("#goal")), (("five-in-a-row", "5"), "Five in a row wins."))
        browser.follow("#column-5")
        browser.follow("#undo")
        self.assertEqual((browser.count(".disc"), browser.count("#undo[href]")), (12, 0))
        for column in "2233445":
            browser.follow(f"#column-{column}")
        self.assertEqual(browser.text("#detail"), "Red played column 5. Five in a row.")
        self.assertEqual((browser.count(".disc.winning"), browser.count("#column-1 .winning")), (5, 1))

    def test_a_length_is_chosen_and_kept_through_the_review(self):
        browser = self.browser
        browser.open("/")
        browser.click("[name=new_size] [value='5x4']")
        browser.click("[name=new_connect] [value='3']")
        browser.click("option[value=human]")
        browser.follow("#restart")
        for column in "33221":
            browser.follow(f"#column-{column}")
        self.assertEqual(browser.text("#headline"), "Red wins!")
        browser.follow("#review")
        self.assertEqual((self.rules(), browser.text("#goal")), (("5x4", "3"), "Three in a row wins."))

    def test_the_sides_stay_fixed_in_the_editor(self):
        browser = self.browser
        browser.open("/edit")
        browser.click(BOXED)
        if not self.javascript:
            browser.follow("#resize")
        browser.until(lambda: browser.count(".fixed") == 12, "the boxed board")
        browser.settle()
        for square in "a1", "e1":
            browser.click(f"#{square}")
        browser.follow("#play")
        self.assertEqual((self.rules(), browser.text("#headline")), (("five-in-a-row", "5"), "Yellow to move"))
        self.assertEqual((browser.count(".disc.first"), browser.count(".disc.second")), (7, 6))

    def test_a_pasted_link_brings_its_own_rules(self):
        browser = self.browser
        browser.open("/?size=6x5&connect=3&opponent=human")
        browser.click("#bring")
        browser.type("#paste textarea", "https://connect4.gamesolver.org/?pos=4453")
        browser.follow("#paste button")
        self.assertEqual((browser.count(".slot"), browser.count("#goal")), (42, 0))
        self.assertIn("Best: column 3, 6 or 7", browser.text("#verdict"))


class WithoutJavaScript(Choosing, BrowserTest):
    javascript = False


class WithJavaScript(Choosing, BrowserTest):
    def test_the_pages_fit_a_phone_and_pass_the_audit(self):
        browser = self.browser
        self.addCleanup(browser.look, 1100, 850)
        for width, height in (360, 640), (640, 360):
            browser.look(width, height)
            for name, path in PAGES.items():
                with self.subTest(f"{name} at {width}"):
                    browser.open(path)
                    if folder := os.environ.get("SCREENSHOTS"):
                        Path(folder, f"{width}-{name}.png").write_bytes(browser.screenshot())
                    self.assertLessEqual(browser.run("return document.documentElement.scrollWidth"), width)
                    bottom = browser.run("return document.querySelector('.four').getBoundingClientRect().bottom")
                    self.assertLessEqual(bottom, height)
                    if AXE and width < height:
                        self.assertEqual(violations(browser), [])


@unittest.skipUnless(SITE, "SITE is not set")
class Site(unittest.TestCase):
    def test_the_book_is_fetched_only_for_its_own_rules(self):
        host = self.enterContext(Host(SITE))
        browser = self.enterContext(chosen_browser(host.url))
        for rules in "size=five-in-a-row", "connect=5", "size=5x4":
            browser.open(f"/?{rules}&opponent=human")
        browser.until(lambda: browser.run("return !!navigator.serviceWorker.controller"), "the site's worker")
        self.assertEqual([path for path, _ in host.sent if "/book-" in path], [])

        browser.open("/?size=5x4&opponent=analysis&new=1&new_size=7x6")
        self.assertIn("Red wins in 21 moves. Best: column 4.", browser.text("#verdict"))
