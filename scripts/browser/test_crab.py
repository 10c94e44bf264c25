"""Connect Crab in a browser, with and without JavaScript."""

from harness import ENTER, RIGHT, TAB, BrowserTest

WIN_IN_FIVE = "B..RBR/.....B/.....B/....BR/RB..../R.R..."  # red starts with 5R
DIRECTIONS = {"U": "up", "D": "down", "L": "left", "R": "right"}


class Playing:
    """What must work whether JavaScript is on or off."""

    def slide(self, move):
        self.browser.click(f"label[for=crab-{move[0]}]")
        self.browser.follow(f"#slide-{move[0]}-{DIRECTIONS[move[1]]}")

    def analysis(self):
        game = {name: self.browser.parameter(name) for name in ("board", "moves")}
        return self.api("crab/analyze", depth=7, **game)

    def test_a_whole_game_against_an_engine(self):
        browser = self.browser
        browser.open("/crab")
        browser.against("random")
        while browser.text("#headline") == "Your move":
            self.slide(self.analysis()["best"])

        end = self.analysis()
        won, winner = end["status"] == "won", "You win!" if end["to_move"] == "blue" else "The computer wins"
        self.assertEqual(browser.text("#headline"), winner if won else "It’s a draw")
        self.assertEqual(browser.count(".piece.winning") >= 4, won)

    def test_only_the_chosen_crab_shows_where_it_can_go_and_undo_takes_it_back(self):
        browser = self.browser
        shown = "return [...document.querySelectorAll('.target')].filter((e) => e.offsetParent).map((e) => e.id)"
        browser.open("/crab?opponent=perfect")
        self.assertEqual(browser.run(shown), [])
        browser.click("label[for=crab-3]")
        self.assertEqual(browser.run(shown), ["slide-3-up", "slide-3-right"])
        browser.follow("#slide-3-right")
        self.assertEqual(browser.label("#crab-3"), "red crab 3, row 3, column 5")
        self.assertEqual(browser.count(".moves li"), 2)
        browser.follow("#undo")
        self.assertEqual(browser.label("#crab-3"), "red crab 3, row 3, column 1")

    def test_the_editor_and_then_the_coach_win_a_game(self):
        browser = self.browser
        browser.open("/crab")
        browser.follow("#edit")
        browser.follow("#clear")
        browser.click("option[value=coach]")
        browser.click("#c00")
        browser.follow("#play")
        self.assertIn("1 red and 0 blue", browser.text(".alert"))
        for row, cells in enumerate(WIN_IN_FIVE.split("/")):
            for column, letter in enumerate(cells):
                for _ in range(".RB".index(letter) - (row == column == 0)):
                    browser.click(f"#c{row}{column}")
        browser.follow("#play")
        self.assertEqual(browser.parameter("board"), WIN_IN_FIVE)
        self.assertEqual(browser.text("#headline"), "Slide crab 5 right")
        self.assertIn("crab 5 right", browser.label("#arrow"))

        for _ in range(2):
            self.slide(self.analysis()["best"])
        self.assertEqual(browser.text("#detail"), "That makes four in a row. You win!")

    def test_tab_and_the_arrow_keys_slide_a_crab(self):
        browser = self.browser
        browser.open("/crab?opponent=human")
        browser.until(lambda: browser.press(TAB) or browser.count("#crab-1:focus"), "crab 1 to have the focus")
        with browser.moving_on():
            browser.press(RIGHT, TAB, ENTER)
        self.assertEqual(browser.parameter("moves"), "2D")


class WithoutJavaScript(Playing, BrowserTest):
    javascript = False


class WithJavaScript(Playing, BrowserTest):
    def test_keys_slide_a_crab(self):
        self.browser.open("/crab?opponent=human")
        with self.browser.moving_on():
            self.browser.press("4", "l")
        self.assertEqual(self.browser.parameter("moves"), "4L")
