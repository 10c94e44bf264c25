"""Every kind of page, on each kind of screen. SCREENSHOTS names a folder for their pictures."""

import os
import re
import unittest
from pathlib import Path

from audit import AXE, violations
from harness import SITE, BrowserTest

GAME = "55466554422442623117"
PAGES = {
    "start": "/",
    "analysis": f"/?moves={GAME}&at=17&opponent=analysis",
    "won": "/?moves=12233434464&opponent=level:4&you=first&tally=1-1-0",
    "board": "/?moves=.....YR/RYY.RRY&opponent=analysis&pasted=1",
    "editor": "/edit?d1=red&d2=yellow",
    "review": f"/review?moves={GAME}&at=19",
    "lost": "/review?moves=4141414",
    "why": f"/explain?moves={GAME}&at=17&move=1",
    "why-plan": "/explain?moves=444444655535&move=2&step=2",
    "plan": "/plan?moves=444444655535",
    "practice": "/plan?moves=55466554422442623354&mode=follow&try=1",
    "retry": "/retry?moves=4444564255152667&at=14&try=1",
    "puzzle": "/puzzle?moves=4455&hint=2",
    "wrong-try": "/puzzle?moves=4455673&at=3&opponent=level:6&you=second&one_move=1&try=1",
    "course": "/learn?course=second",
    "lesson": "/learn?lesson=44",
    "drill": "/learn?lesson=44&drill=on&try=1",
    "games": "/games?games=4455673%0A4433215%0A48",
    "no-review": "/review",
    "crab": "/crab",
    "coach": "/crab?board=B..RBR/.....B/.....B/....BR/RB..../R.R...&opponent=coach",
    "coach-start": "/crab?opponent=coach",
    "repetition": "/crab?moves=3U3U3D3D3U3U3D3D&opponent=coach",
    "crab-editor": "/crab/edit",
    "help": "/help?back=%2F%3Fmoves%3D44",
    "mistake": "/?moves=44x53",
} | ({} if SITE else {"missing": "/nowhere"})
SCREENS = {"desktop": (1100, 850), "phone": (360, 640), "landscape": (640, 360)}
BOX = "const box = document.querySelector(arguments[0])?.getBoundingClientRect(); return box && box.toJSON()"


class Screens(BrowserTest):
    def each_page(self, screen, scheme):
        self.addCleanup(self.browser.look, *SCREENS["desktop"])
        self.browser.look(*SCREENS[screen], scheme)
        for name, path in PAGES.items():
            self.browser.open(path)
            if folder := os.environ.get("SCREENSHOTS"):
                Path(folder, f"{screen}-{scheme}-{name}.png").write_bytes(self.browser.screenshot())
            yield name
        self.assertEqual([error for error in self.browser.errors() if "status of 404" not in error], [])

    @unittest.skipUnless(AXE, "AXE is not set")
    def test_axe_finds_nothing(self):
        for screen, scheme in ("desktop", "light"), ("desktop", "dark"), ("phone", "light"), ("phone", "dark"):
            for name in self.each_page(screen, scheme):
                with self.subTest(f"{name} on a {scheme} {screen}"):
                    self.assertEqual(violations(self.browser), [])

    def test_the_whole_board_is_on_the_first_screen(self):
        for screen in "phone", "landscape":
            width, height = SCREENS[screen]
            for name in self.each_page(screen, "light"):
                with self.subTest(f"{name} in {screen}"):
                    self.assertLessEqual(self.browser.run("return document.documentElement.scrollWidth"), width)
                    if board := self.browser.run(BOX, ".table :is(.four, .beach)"):
                        self.assertLessEqual(board["bottom"], height)
                        self.assertGreaterEqual(board["height"], height / 2 if screen == "landscape" else 250)

    def test_no_page_has_a_developers_word(self):
        words = r"(?i)\b(plies|ply|notation|monte ?carlo|engine|api|u128|kaggle|uci|solver|parameter)\b"
        for name in self.each_page("desktop", "light"):
            text = self.browser.run("return document.querySelector('main').textContent")
            self.assertEqual(re.findall(words, text), [], name)

    def test_the_ways_in_are_in_reach_on_a_phone(self):
        self.addCleanup(self.browser.look, *SCREENS["desktop"])
        self.browser.look(*SCREENS["phone"])
        for name, selector in [
            *[("start", each) for each in ("#players", "#bring")],
            *[("won", each) for each in ("#again", "#next-level", "#review")],
            ("crab", "#coach"),
            *[(page, each) for page in ("coach", "coach-start") for each in ("#overrule", "#edit")],
        ]:
            self.browser.open(PAGES[name])
            box = self.browser.run(BOX, selector)
            self.assertTrue(box["height"] >= 44 and box["bottom"] <= 640, f"{selector}: {box}")
