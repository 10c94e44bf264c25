"""Explanations and puzzles."""

from harness import RIGHT, BrowserTest


class WithoutJavaScript(BrowserTest):
    javascript = False

    def test_a_mistake_is_explained_and_its_line_stepped_through(self):
        browser = self.browser
        browser.open("/review?moves=4455&at=3")
        self.assertIn("both column 2 and column 6", browser.text("#lesson"))
        self.assertEqual(browser.count(".spot.first"), 2)
        browser.follow("#line")
        browser.follow("#next")
        self.assertEqual(browser.text("#step"), "Move 1 of 4 in the line: Yellow plays column 5.")
        browser.follow("#last")
        self.assertEqual((browser.count(".disc.winning"), browser.count(".mark")), (4, 0))
        browser.follow("#whole")
        browser.follow("#column-3")
        self.assertIn("Column 3 wins in 19 moves.", browser.text("#reason"))

    def test_a_puzzle_is_solved_and_has_a_link(self):
        browser = self.browser
        puzzle = self.api("connect4/puzzle", seed=2, win_in=3)
        browser.open("/puzzle?seed=2&win_in=3")
        self.assertEqual(browser.parameter("moves"), puzzle["moves"])
        for left in 3, 2, 1:
            self.assertIn(f"wins in {left}", browser.text("#headline"))
            best = self.api("connect4/analyze", moves=browser.parameter("moves"))["best"]
            browser.follow(f"#column-{best[-1]}")
        self.assertEqual(browser.text("#headline"), "Solved!")
        browser.follow("#another")
        self.assertIn("wins in 3", browser.text("#headline"))

    def test_hints_come_in_steps_and_a_wrong_move_is_explained(self):
        browser = self.browser
        browser.open("/puzzle?moves=4455")
        browser.follow("#column-1")
        self.assertEqual(browser.text("#detail"), "That does not win in 2. Step on to see why, or try again.")
        self.assertIn("Column 1 loses in 16 moves. Yellow answers in column 3.", browser.text("#notes"))
        browser.follow("#try-again")
        for count in 1, 2, 3:
            browser.follow("#hint")
            self.assertEqual(browser.count(".sentences li"), count)
        self.assertIn("Play column 3.", browser.text("#notes"))

    def test_a_review_leads_to_a_puzzle_of_its_own(self):
        self.browser.open("/review?moves=554665544224426231177")
        self.browser.follow("#puzzle")
        self.assertTrue(self.browser.parameter("moves").startswith("554665544224426231"))


class WithJavaScript(BrowserTest):
    def solve(self, moves, keys):
        self.browser.open(f"/puzzle?moves={moves}")
        for key in keys:
            with self.browser.moving_on():
                self.browser.press(key)
        self.assertEqual(self.browser.text("#headline"), "Solved!")
        return self.browser.text("#streak")

    def test_the_streak_counts_first_tries_once(self):
        self.assertEqual(self.solve("112233", "4"), "1 in a row, best 1")
        self.assertEqual(self.solve("112233", "4"), "1 in a row, best 1")
        self.assertEqual(self.solve("121212", "h1"), "2 in a row, best 2")
        self.assertEqual(self.solve("131313", "5t1"), "0 in a row, best 2")
        self.assertEqual(self.solve("141414", "1"), "1 in a row, best 2")

    def test_keys_step_through_a_line(self):
        self.browser.open("/?moves=4455&opponent=analysis")
        self.browser.follow("#why")
        with self.browser.moving_on():
            self.browser.press(RIGHT)
        self.assertEqual(self.browser.text("#step"), "Move 1 of 3 in the line: Red plays column 3.")
