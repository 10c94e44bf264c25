"""A game of Connect Four that began somewhere else: pasted, tapped in, shared or reviewed."""

from harness import LEFT, RIGHT, BrowserTest

LOST = "55466554422442623117"
YELLOW_STARTED = "......./......./......./......./.....YR/RYY.RRY"


class Bringing:
    """What must work whether JavaScript is on or off."""

    server_options = ["--move-time", "100ms", "--time-limit", "2s"]

    def paste(self, text, *clicks):
        self.browser.open("/")
        self.browser.click("#bring")
        self.browser.type("#paste textarea", text)
        for selector in clicks:
            self.browser.click(selector)
        self.browser.follow("#paste button")

    def box(self):
        return self.browser.run("return document.querySelector('#paste textarea').value")

    def test_a_pasted_game_is_between_red_and_yellow_and_can_be_played_on(self):
        browser = self.browser
        self.paste(LOST)
        self.assertEqual((browser.texts(".player"), self.box()), (["Red", "Yellow"], LOST))
        browser.follow("#review")
        self.assertEqual(browser.texts(".scorecards h2"), ["Red", "Yellow"])
        browser.follow("#grades tbody tr:nth-child(20) a")
        self.assertEqual(browser.count("#column-2[href] .hint.best"), 1)
        browser.follow("#column-2")
        self.assertEqual(browser.parameter("moves"), LOST[:19] + "2")

    def test_looking_back_at_the_computers_turn_locks_nothing(self):
        browser = self.browser
        game = f"/?moves={LOST}&at=19&opponent=random&you=first"
        browser.open(game)
        self.assertIn("new line", browser.text("#detail"))
        browser.follow("#column-2")
        self.assertEqual((browser.parameter("moves"), browser.text("#headline")), (LOST[:19] + "2", "Your move"))
        browser.open(game)
        browser.follow("#resume")
        self.assertEqual((browser.parameter("moves")[:19], browser.count(".disc")), (LOST[:19], 20))

    def test_a_board_says_whose_move_it_is_and_keeps_its_colours(self):
        browser = self.browser
        self.paste(YELLOW_STARTED)
        self.assertIn("Is it Red’s move?", browser.text(".notice"))
        browser.follow("#other-turn")
        self.assertEqual(browser.text("#headline"), "Yellow to move")
        self.assertIn("Best: column 2 or 5", browser.text("#verdict"))
        browser.follow("#column-2")
        self.assertEqual((browser.text("#headline"), browser.count(".disc")), ("Red to move", 9))
        self.assertTrue(browser.label("#column-2").startswith("Column 2: yellow, yellow (last move) on top"))
        browser.follow("#column-1")
        self.assertEqual(browser.count("#column-1 .disc.first"), 2)

    def test_the_opponent_changes_and_the_board_stays(self):
        browser = self.browser
        for moves in "", "4453":
            browser.open(f"/?moves={moves}")
            browser.against("random")
            self.assertEqual((browser.parameter("opponent"), browser.parameter("moves")), ("random", moves))
            self.assertIn("Random", browser.text(".players"))
        browser.click("#players")
        browser.follow("#swap-sides")
        self.assertEqual((browser.parameter("moves")[:4], browser.count(".disc")), ("4453", 5))

    def test_a_mistake_is_marked_and_the_text_kept(self):
        for text, mark in [("44x53", "x"), ("d1 d3 e1", "d3"), ("...Y...\n..YRR.", "..YRR.")]:
            self.paste(text)
            self.assertEqual((self.browser.text("#mistake mark"), self.box()), (mark, text))

    def test_columns_from_zero_are_said_to_be_renumbered(self):
        self.paste("3342", "#more-options", "[name=zero_based]")
        self.assertIn("numbers them 1 to 7", self.browser.text(".notice"))

    def test_a_shared_link_opens_whatever_it_picked_up(self):
        for tail in "&igsh=x", "&ref=x", "&s=20&t=a", ".", ")", ").", "&opponent=human)":
            self.browser.open(f"/?moves=4453{tail}")
            self.assertEqual(self.browser.count(".disc"), 4, tail)

    def test_a_board_is_tapped_in(self):
        browser = self.browser
        browser.open("/?moves=4&opponent=human")
        browser.click("#bring")
        browser.follow("#edit")
        for square in "c1", "c1", "e2", "e2":
            browser.click(f"#{square}")
        browser.follow("#play")
        self.assertIn("floating in column 5", browser.text(".alert"))
        for square in "e2", "e1", "e1":
            browser.click(f"#{square}")
        browser.click("[name=size] option:last-child")
        browser.until(lambda: browser.count(".slot") == 70 or not self.javascript, "the larger board")
        browser.settle()
        browser.follow("#play")
        self.assertEqual((browser.parameter("size"), browser.text("#headline")), ("10x7", "Red to move"))
        self.assertEqual((browser.count(".disc.first"), browser.count(".disc.second")), (1, 2))

    def test_a_review_is_stepped_through_and_played_on(self):
        browser = self.browser
        browser.open(f"/review?moves={LOST}")
        browser.follow("#previous")
        self.assertIn("Move 20: Yellow plays column 7. mistake", browser.text("#step"))
        self.assertIn("move. Better: column 1, 2, 3 or 5", browser.text("#step"))
        self.assertEqual([browser.text(f"#column-{column} .hint") for column in (2, 7)], ["best", "played"])
        browser.follow("#bar-3 rect")
        browser.follow("#next")
        self.assertEqual(browser.count(".four .disc"), 3)
        browser.follow("#play-on")
        browser.follow("#column-1")
        self.assertEqual(browser.parameter("moves"), LOST[:3] + "1")

    def test_a_game_that_was_lost_from_the_start_says_so(self):
        self.browser.open("/review?moves=4141414")
        self.assertIn("For Yellow the game was lost from the start. Move ", self.browser.text("#lost"))

    def test_no_page_is_a_dead_end(self):
        browser = self.browser
        browser.open("/review")
        browser.type("#paste textarea", "4455")
        browser.follow("#paste button")
        self.assertEqual(browser.count("#grades .grade"), 4)
        browser.open(f"/review?moves={YELLOW_STARTED}")
        browser.follow("#onward")
        self.assertEqual(browser.count(".disc"), 8)
        browser.open("/help/")
        self.assertEqual(browser.text("h1"), "How to play")

        for way_back in "#back", "nav a:first-child":
            browser.open("/?moves=445&opponent=human")
            browser.follow("#column-3")
            browser.follow("#help")
            browser.follow(way_back)
            self.assertEqual(browser.parameter("moves"), "4453")


class WithoutJavaScript(Bringing, BrowserTest):
    javascript = False


class WithJavaScript(Bringing, BrowserTest):
    def test_arrow_keys_step_through_a_review(self):
        self.browser.open(f"/review?moves={LOST}")
        self.browser.press(LEFT, LEFT, LEFT, RIGHT)
        self.browser.until(lambda: self.browser.parameter("at") == "18" and not self.browser.count("[aria-busy]"), "18")
        self.assertIn("Move 19", self.browser.text("#step"))
