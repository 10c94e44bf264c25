"""What each release kept in a visitor's browser."""

import json
import re
from pathlib import Path

from harness import BrowserTest

RELEASES = Path(__file__).resolve().parents[2] / "releases"


class WithJavaScript(BrowserTest):
    def streak_after_solving(self, moves, column):
        self.browser.open(f"/puzzle?moves={moves}")
        self.browser.follow(f"#column-{column}")
        return re.findall(r"\d+", self.browser.text("#streak"))

    def test_the_streak_goes_on(self):
        """Each release's storage.json is what it kept after 121212 and 141414, a failed puzzle, and then 112233."""
        stored = sorted(RELEASES.glob("*/storage.json"))
        self.assertTrue(stored)
        for file in stored:
            with self.subTest(file.parent.name):
                self.browser.open("/help")
                restore = "localStorage.clear(); Object.assign(localStorage, arguments[0])"
                self.browser.run(restore, json.loads(file.read_text()))
                self.assertEqual(self.streak_after_solving("112233", 4), ["1", "2"], "a puzzle counts once")
                self.assertEqual(self.streak_after_solving("151515", 1), ["2", "2"])
