"""Connect Four in a browser, with and without JavaScript."""

from harness import ENTER, TAB, BrowserTest

MIDGAME = "55466554422442623"  # a draw with best play, by column 2 or 5


class Playing:
    """What must work whether JavaScript is on or off."""

    def test_the_script_runs_only_if_it_is_meant_to(self):
        self.browser.open("/?opponent=human")
        self.browser.run("document.body.dataset.kept = 'yes'")
        self.browser.follow("#column-4")
        self.assertEqual(self.browser.count("[data-kept]"), int(self.javascript))

    def test_a_whole_game_against_an_engine(self):
        browser = self.browser
        browser.open("/")
        browser.click("option[value=greedy]")
        browser.click("[name=you][value=second]")
        browser.run("document.body.dataset.old = 'yes'")
        browser.click("#restart")
        browser.until(lambda: not browser.count("[data-old]"), "the new game")
        browser.until(lambda: browser.parameter("moves"), "the computer's move")
        browser.settle()
        self.assertEqual(browser.count(".disc"), 1)
        while browser.text("#headline") == "Your move":
            browser.follow(".column[href]")

        moves = browser.parameter("moves")
        won = self.api("connect4/analyze", moves=moves)["status"] == "won"
        winner = "The computer wins" if len(moves) % 2 else "You win!"
        self.assertEqual(browser.text("#headline"), winner if won else "It’s a draw")
        self.assertEqual(browser.count(".disc"), len(moves))
        self.assertEqual(browser.count(".disc.winning") >= 4, won)
        self.assertEqual(browser.count(".column[href]"), 0)

    def test_a_game_on_another_board(self):
        browser = self.browser
        browser.open("/")
        browser.click("option[value=human]")
        browser.click("#new-game [name=new_size] option:last-child")
        browser.follow("#restart")
        self.assertEqual(browser.count(".slot"), 70)
        for column in [10, 1, 10, 1, 10, 1, 10]:
            browser.follow(f"#column-{column}")
        self.assertEqual((browser.parameter("size"), browser.parameter("moves")), ("10x7", "jajajaj"))
        self.assertEqual(browser.text("#headline"), "Red wins!")

    def test_undo_redo_and_the_move_list(self):
        browser = self.browser
        browser.open("/?opponent=human")
        for column in "4455":
            browser.follow(f"#column-{column}")
        for control, discs in [("#undo", 3), ("#move-1", 1), ("#redo", 2), ("#move-start", 0), ("#move-3", 3)]:
            browser.follow(control)
            self.assertEqual(browser.count(".disc"), discs)
        browser.follow("#column-1")
        self.assertEqual(browser.parameter("moves"), "4451")

    def test_a_move_that_took_thought_survives_reload_and_back(self):
        browser = self.browser
        browser.open("/?opponent=montecarlo")
        browser.follow("#column-4")
        first = browser.url
        self.assertEqual(len(browser.parameter("moves")), 2)
        browser.post("/refresh")
        browser.settle()
        self.assertEqual(browser.url, first)

        browser.follow("#column-4")
        with browser.moving_on():
            browser.post("/back")
        browser.until(lambda: browser.count(".disc") == 2, "the earlier board")
        self.assertEqual(browser.url, first)

    def test_hints_stay_on_until_switched_off(self):
        browser = self.browser
        browser.open(f"/?moves={MIDGAME}")
        self.assertEqual(browser.count(".hint"), 0)
        browser.follow("#hints")
        self.assertEqual(browser.text("#verdict"), "Draw with best play. Best: column 2 or 5.")
        self.assertEqual(browser.text("#column-7 .hint"), "loses in 1")
        self.assertEqual(browser.label("#column-7"), "Column 7: empty. Playing here: loses in 1 move")
        browser.follow("#column-5")
        self.assertIn("Draw with best play", browser.text("#verdict"))
        browser.follow("#hints")
        self.assertEqual(browser.count(".hint"), 0)

    def test_paste_play_and_review(self):
        browser = self.browser
        browser.open("/")
        browser.click("#bring")
        browser.type("#paste textarea", ".......\n.......\n...x...\n.o.ox..\n.o.xox.\n.x.oox.\n.oxxxo.")
        browser.follow("#paste button")
        self.assertIn("7 columns and 7 rows", browser.text(".alert"))
        browser.run("const box = document.querySelector('textarea'); box.value = box.value.slice(8)")
        browser.follow("#paste button")
        self.assertEqual(browser.count(".disc"), len(MIDGAME))

        browser.follow("#column-7")
        browser.follow(".column:has(.hint.best)")
        self.assertEqual(browser.text("#headline"), "Red wins!")
        browser.follow("#review")
        self.assertEqual(browser.texts("#grades .grade"), ["mistake", "best"])
        self.assertEqual(browser.count("#chart rect"), 2)
        browser.follow(".turning-points a")
        self.assertEqual(browser.count(".hint.best"), 2)


class WithoutJavaScript(Playing, BrowserTest):
    javascript = False


class WithJavaScript(Playing, BrowserTest):
    def test_keys_play_a_game(self):
        browser = self.browser
        browser.open("/?opponent=human")
        for key in "11227zyz334":
            with browser.moving_on():
                browser.press(key)
        self.assertEqual(browser.parameter("moves"), "1122334")
        self.assertEqual(browser.count(".disc.winning"), 4)
        self.assertIn("Red wins!", browser.text("#announcer"))

    def test_the_keyboard_keeps_its_place_through_a_move(self):
        browser = self.browser
        browser.open("/?opponent=montecarlo")
        browser.until(lambda: browser.press(TAB) or browser.count("#column-2:focus"), "column 2 to have the focus")
        with browser.moving_on():
            browser.press(ENTER)
        self.assertEqual(browser.parameter("moves")[0], "2")
        self.assertEqual(browser.count("#column-2:focus"), 1)

    def test_no_page_is_wider_than_a_phone(self):
        self.addCleanup(self.browser.look, 1100, 850)
        self.browser.look(360, 740, "dark")
        game = f"moves={MIDGAME}33&hints=on&set_up=16&opponent=perfect:75"
        for path in [f"/?{game}", f"/review?{game}", "/crab?opponent=coach", "/crab/edit", "/help", "/?x" + "x" * 99]:
            self.browser.open(path)
            self.assertLessEqual(self.browser.run("return document.documentElement.scrollWidth"), 360, path)
