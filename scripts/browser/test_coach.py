"""What the Connect Crab coach says and shows, and its editor."""

from harness import BrowserTest

WIN_IN_FIVE = "B..RBR/.....B/.....B/....BR/RB..../R.R..."


class Coaching:
    """What must work whether JavaScript is on or off."""

    def slide(self, crab, direction):
        self.browser.click(f"label[for=crab-{crab}]")
        self.browser.follow(f"#slide-{crab}-{direction}")

    def cells(self):
        """The editor's board, as a link has it."""
        letters = "return [...document.querySelectorAll('.cell :checked')].map((e) => e.value[0] ?? '.').join('')"
        return self.browser.run(letters).upper()

    def test_advice_that_ends_in_a_draw_says_so(self):
        self.browser.open("/crab?board=BBB.BB/BRR.RR/R...../...R../....../......&opponent=coach")
        self.assertEqual(self.browser.text("#headline"), "It’s a draw")
        self.assertEqual(self.browser.text("#detail"), "Slide crab 6 up. Then blue has no move.")

    def test_after_a_repetition_the_video_game_can_be_followed(self):
        browser = self.browser
        browser.open("/crab?moves=3U3U3D3D3U3U3D3D&opponent=coach")
        self.assertEqual(browser.text("#headline"), "It’s a draw")
        self.assertIn("The video game may go on", browser.text(".notice"))
        browser.follow("#play-on")
        self.assertTrue(browser.text("#headline").startswith("Slide crab"))
        self.assertIn("new numbers", browser.text(".notice"))

    def test_playing_on_keeps_the_settings(self):
        browser = self.browser
        browser.open("/crab?moves=3U3U3D3D3U3U3D3D&opponent=greedy&you=first&hints=on")
        browser.follow("#play-on")
        self.assertEqual([browser.parameter(name) for name in ("opponent", "you", "hints")], ["greedy", "first", "on"])
        self.assertIn("new numbers", browser.text(".notice"))

    def test_ones_own_move_is_not_the_advice_and_is_one_entry(self):
        browser = self.browser
        browser.open("/crab?opponent=coach&moves=6R4R5U5U4D4R4L6U")
        advice = browser.label("#arrow")
        browser.follow("#overrule")
        self.slide(1, "left")
        self.assertEqual((browser.text("#headline"), browser.count("#arrow")), ("The seagull’s move", 0))
        self.assertIn("You slid crab 1 left", browser.text("#detail"))
        self.assertNotIn("this slide", browser.text("#verdict"))
        browser.follow("#undo")
        self.assertEqual((browser.parameter("at"), browser.label("#arrow")), ("8", advice))

    def test_a_coach_that_takes_over_claims_no_earlier_move(self):
        self.browser.open("/crab?moves=1D&opponent=human")
        self.browser.against("coach")
        self.assertIn("You slid crab 1 down", self.browser.text("#detail"))

    def test_a_first_move_of_ones_own_can_be_undone(self):
        browser = self.browser
        browser.open(f"/crab?board={WIN_IN_FIVE}&opponent=coach")
        browser.follow("#overrule")
        self.slide(1, "down")
        browser.follow("#undo")
        self.assertEqual(browser.parameter("at"), "0")

    def test_with_blue_to_move_no_slide_is_spoken_of(self):
        self.browser.open("/crab?board=..RB../.....B/BB..../.....R/B...../RB.RRR&turn=blue&opponent=coach")
        self.assertEqual(self.browser.text("#headline"), "The seagull’s move")
        self.assertNotIn("slide", self.browser.text("#verdict"))

    def test_setting_up_a_board_leads_to_the_coach_with_the_board_that_the_player_has(self):
        browser = self.browser
        for opponent in "perfect", "coach":
            browser.open(f"/crab?board={WIN_IN_FIVE}&opponent={opponent}")
            browser.follow("#edit")
            self.assertEqual((self.cells(), browser.count("#turn-red:checked")), (WIN_IN_FIVE.replace("/", ""), 1))
            browser.follow("#play")
            self.assertEqual(browser.text("#headline"), "Slide crab 5 right")

    def test_clear_keeps_the_side_and_the_opponent(self):
        browser = self.browser
        browser.open("/crab/edit")
        browser.click("#turn-blue")
        browser.click("option[value=greedy]")
        browser.follow("#clear")
        self.assertEqual(self.cells(), "." * 36)
        self.assertEqual(browser.count("#turn-blue:checked, option[value=greedy]:checked"), 2)

    def test_the_board_on_screen_counts_and_not_text_in_a_closed_box(self):
        browser = self.browser
        browser.open(f"/crab/edit?board={WIN_IN_FIVE}")
        browser.click("summary")
        browser.type("textarea", "B.RB")
        browser.click("summary")
        browser.follow("#play")
        # Only the script can tell that the box is closed.
        self.assertEqual(browser.count(".alert"), int(not self.javascript))
        self.assertEqual(browser.parameter("board"), WIN_IN_FIVE if self.javascript else "")

        browser.open("/crab/edit")
        browser.click("summary")
        browser.type("textarea", WIN_IN_FIVE)
        browser.follow("#play")
        self.assertEqual(browser.parameter("board"), WIN_IN_FIVE)


class WithoutJavaScript(Coaching, BrowserTest):
    javascript = False


class WithJavaScript(Coaching, BrowserTest):
    def test_a_reload_keeps_the_crabs(self):
        browser = self.browser
        browser.open("/crab/edit?clear=1")
        browser.click("#c01")
        browser.post("/refresh")
        browser.settle()
        self.assertEqual(self.cells(), ".R" + "." * 34)

    def test_a_blocked_crab_does_not_leave_another_chosen(self):
        browser = self.browser
        browser.open("/crab?board=RB..../B...../..R..R/B.R..B/....../RB.R.B&opponent=human")
        browser.press("2", "1", "r")
        self.assertEqual((browser.count("[name=crab]:checked, [aria-busy]"), browser.parameter("moves")), (0, ""))
