"""The trainer, the list of a player's mistakes, and the puzzles that come from their games."""

import json
import tempfile
from pathlib import Path

from harness import BrowserTest

PROGRESS, GAMES = "fourfold-learn", "fourfold-games"
MY_GAMES = "date,red,yellow,moves\n1,rival,me,4455673\n2,rival,me,4433215\n3,me,rival,44\n"
TOMORROW = "const { now } = Date; window.Date.now = () => now() + 86_400_000"


class Learning:
    """What must work whether JavaScript is on or off."""

    def test_a_move_is_shown_and_then_corrected_at_once(self):
        browser = self.browser
        browser.open("/learn?lesson=-")
        self.assertIn("Play column 4", browser.text("#remark"))
        browser.follow("#column-4")
        browser.follow("#column-3")
        self.assertEqual(browser.text("#remark"), "Column 3 only draws. The move to learn is column 4.")
        browser.follow("#column-4")
        self.assertIn("will come back soon", browser.text("#remark"))

    def test_a_plan_is_hidden_until_it_is_missed_and_followed_to_a_win(self):
        browser = self.browser
        browser.open("/learn")
        star = "return [...document.querySelectorAll('#lessons a')].find((a) => a.textContent.includes('★')).href"
        browser.open("/learn?" + browser.run(star).split("?")[1])
        self.assertGreater(marks := browser.count(".table .rank"), 0)
        browser.follow("#next")
        self.assertEqual(browser.count(".rank"), 0)
        while browser.count("#tell"):
            browser.follow("#tell")
            self.assertIn(marks, (0, browser.count(".table .rank")))
            marks = 0
            browser.follow("#column-" + browser.text("#remark").split("column ")[1][0])
        self.assertGreaterEqual(browser.count(".disc.first.winning"), 4)

    def test_pasted_games_give_a_list_whose_drill_leads_back(self):
        browser = self.browser
        browser.open("/games")
        browser.type("#games", MY_GAMES)
        browser.type("#player", "me")
        browser.click("#find")
        browser.until(lambda: browser.count(".leak") == 1, "the list")
        self.assertIn("Reached twice, and misplayed twice.", browser.text(".leak"))
        browser.follow(".leak .drill")
        browser.follow("#column-3")
        self.assertEqual(browser.text("#headline"), "Solved!")
        browser.follow("#back")
        browser.until(lambda: browser.count(".leak") == self.javascript, "the list again")

    def test_a_wrong_try_drops_its_disc_and_its_line_gives_nothing_away(self):
        browser = self.browser
        browser.open("/puzzle?moves=66666643433424473473277322")
        [right] = self.api("connect4/analyze", moves=browser.parameter("moves"))["best"]
        browser.follow(f"#column-{1 if right != 1 else 2}")
        self.assertEqual((browser.count(".table .disc:not(.mark)"), browser.count("#line")), (27, 0))
        browser.follow("#next")
        self.assertEqual(browser.count(".table .disc:not(.mark)"), 28)
        self.assertNotIn("better", browser.text("main"))
        browser.follow("#try-again")
        self.assertEqual(browser.count(".table .disc:not(.mark)"), 26)

    def test_the_defence_blocks_and_the_idea_is_named(self):
        browser = self.browser
        browser.open("/puzzle?moves=34433744333565")
        for column in 5, 6:
            browser.follow(f"#column-{column}")
        moves = browser.parameter("moves")
        threats = self.api("connect4/explain", moves=moves[:-1])["threats"]
        self.assertIn(int(moves[-1]), [threat["column"] for threat in threats])
        while browser.text("#headline") != "Solved!":
            browser.follow(f"#column-{self.api('connect4/analyze', moves=browser.parameter('moves'))['best'][0]}")
        self.assertIn("The idea is", browser.text("#detail"))


class WithoutJavaScript(Learning, BrowserTest):
    javascript = False


class WithJavaScript(Learning, BrowserTest):
    def setUp(self):
        self.browser.open("/help")
        self.browser.run("localStorage.clear(); sessionStorage.clear()")

    def stored(self, key):
        return self.browser.run("return localStorage.getItem(arguments[0])", key)

    def wait_for(self, selector, words):
        self.browser.until(lambda: words in "".join(self.browser.texts(selector)), words)

    def choose_file(self, selector, text, encoding="utf-8"):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "chosen.txt")
        path.write_text(text, encoding)
        self.browser.type(selector, str(path))

    def pass_the_first_lesson(self):
        self.browser.open("/learn")
        self.wait_for("#next", "Learn lesson 1")
        self.browser.follow("#next")
        self.browser.follow("#next")
        self.browser.follow("#column-4")
        self.wait_for("#next", "Learn lesson 2")

    def test_a_lesson_that_was_passed_is_repeated_on_a_later_day(self):
        browser = self.browser
        self.pass_the_first_lesson()
        self.assertIn("You know 1 of", browser.text("#standing"))
        browser.run(TOMORROW)
        browser.follow("#show")
        self.wait_for("#standing", "One lesson is due")
        browser.follow("#next")
        browser.follow("#column-4")
        self.wait_for("#standing", "The next repeat is due in 3 days.")

        [card] = (progress := json.loads(self.stored(PROGRESS)))["lessons"]
        card["time"] -= 4 * 86_400
        browser.run("localStorage.setItem(...arguments)", PROGRESS, json.dumps(progress))
        browser.open("/learn")
        self.wait_for("#next", "Repeat lesson 1")
        browser.follow("#next")
        self.assertEqual(browser.text("#headline"), "Find the move")

    def test_a_link_into_a_drill_or_a_puzzle_changes_nothing(self):
        for link in "/learn?lesson=-&drill=on&try=1", "/learn?lesson=-&drill=on&moves=4":
            self.browser.open(link)
            self.wait_for("#standing", "You know 0 of")
        for link in "/puzzle?moves=4455&try=1", "/puzzle?moves=4455326&start=4", "/puzzle?moves=4455&solution=1":
            self.browser.open(link)
        self.assertEqual(self.browser.run("return localStorage.length"), 0)

    def test_progress_is_merged_and_never_lost(self):
        browser = self.browser
        self.pass_the_first_lesson()
        good = self.stored(PROGRESS)
        browser.open("/learn")
        self.choose_file("#import", good[:50])
        self.wait_for("#imported", "was not added: the progress is damaged")
        self.choose_file("#import", good.replace('"moves":""', '"moves":"44"'))
        self.wait_for("#standing", "You know 2 of")

        newer = good.replace('"version":1', '"version":2')
        browser.run("localStorage.setItem(...arguments)", PROGRESS, newer)
        browser.open("/learn?lesson=-&drill=on")
        browser.follow("#column-4")
        self.wait_for("#unkept", "later version")
        self.assertEqual((self.stored(PROGRESS), browser.count("#next[href]")), (newer, 1))
        browser.click("#set-aside")
        self.wait_for("#standing", "You know 0 of")
        self.assertIn(newer, browser.run("return Object.values(localStorage)"))

    def test_a_chosen_file_and_the_games_played_here_make_one_list(self):
        browser = self.browser
        browser.open("/?moves=445&opponent=perfect&you=second")
        browser.follow("#column-5")
        browser.follow("#undo")
        browser.follow("#redo")
        [game] = json.loads(self.stored(GAMES))["games"]
        self.assertEqual((game["moves"][:4], game["from"], game["you"]), ("4455", 3, "second"))

        browser.open("/games")
        self.wait_for("#leaks", "Reached once")
        browser.type("#player", "me")
        self.choose_file("#file", MY_GAMES, "utf-16")
        self.wait_for("#leaks", "In 4 games")
        self.assertIn("Reached 3 times, and misplayed 3 times.", browser.text(".leak"))
