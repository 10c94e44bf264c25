"""Choosing an opponent, ending a game and playing the next, and what pasting and the editors must keep."""

import re
import unittest

from harness import LEFT, RIGHT, SITE, BrowserTest

ONE_FROM_A_WIN = "/?moves=112233&opponent=level:4&you=first"
YELLOW_STARTED = "/?moves=4444554552266262&set_up=14&starter=yellow&opponent=analysis"
WHOLE_BOARD = "......./......./......./......./...Y.../..YRR.."
# The size of the smallest letters under a column, whether any hint is too small for its text, and whether a star
# covers a column's number.
HINTS = """
    const hints = [...document.querySelectorAll(".hint")];
    const starTop = (hint) => hint.getBoundingClientRect().top + parseFloat(getComputedStyle(hint, "::after").top);
    return [
        Math.min(...hints.map((hint) => parseFloat(getComputedStyle(hint).fontSize))),
        hints.some((hint) => hint.scrollWidth > hint.offsetWidth),
        hints.some((hint) => starTop(hint) < hint.previousElementSibling.getBoundingClientRect().bottom),
    ];"""


class Playing:
    """What must work whether JavaScript is on or off."""

    server_options = ["--move-time", "100ms", "--time-limit", "1s"]

    def paste(self, text, *clicks):
        if not self.browser.count(".bring[open]"):
            self.browser.click("#bring")
        self.browser.run("document.querySelector('#paste textarea').value = arguments[0]", text)
        for selector in clicks:
            self.browser.click(selector)
        self.browser.follow("#paste button")

    def names(self):
        return [" ".join(re.sub(r": \w+", "", text).split()) for text in self.browser.texts(".player")]

    def test_a_first_visit_is_against_a_middling_level_and_a_released_link_against_perfect(self):
        browser = self.browser
        browser.open("/")
        self.assertEqual(self.names(), ["You", "Level 4 Steady"])
        browser.click("#players")
        ladder = [text.split("\n")[0] for text in browser.texts(".ladder > ul:first-of-type a")]
        self.assertEqual(ladder, [f"Level {number}" for number in range(1, 11)] + ["Perfect"])
        for link in "/?moves=44", "/?hints=on":
            browser.open(link)
            self.assertEqual(self.names(), ["You", "Perfect"])

    def test_another_opponent_keeps_the_moves_that_were_undone(self):
        browser = self.browser
        browser.open("/?moves=4435545&opponent=level:2&you=second")
        browser.follow("#undo")
        browser.follow("#undo")
        browser.against("analysis")
        while browser.count("#redo[href]"):
            browser.follow("#redo")
        self.assertEqual(browser.count(".disc"), 7)

    def test_a_finished_game_keeps_its_players_and_the_score_runs_on(self):
        browser = self.browser
        browser.open(ONE_FROM_A_WIN)
        browser.follow("#column-4")
        self.assertEqual((browser.count(".stroke.across"), browser.texts(".points")), (3, ["1", "0"]))
        browser.click("#you-second")
        browser.click("option[value=perfect]")
        self.assertEqual((browser.text("#headline"), browser.parameter("opponent")), ("You win!", "level:4"))
        browser.follow("#again")
        self.assertEqual((browser.count(".disc"), self.names()), (0, ["You 1", "Level 4 0"]))

        for choose in lambda: browser.follow("#next-level"), lambda: browser.against("level-5"):
            browser.open("/?moves=1122334&opponent=level:4&you=first")
            choose()
            self.assertEqual((browser.count(".disc"), self.names()), (0, ["You", "Level 5 Sharp"]))

    def test_the_colours_survive_the_editor_and_a_pasted_link(self):
        browser = self.browser
        browser.open(YELLOW_STARTED)
        shown = browser.text("#headline"), browser.label("#column-4"), browser.count(".moves li")
        browser.click("#bring")
        browser.follow("#edit")
        browser.follow("#play")
        self.assertEqual((browser.text("#headline"), browser.label("#column-4")), shown[:2])
        self.paste(f"https://example.org{YELLOW_STARTED}")
        self.assertEqual((browser.text("#headline"), browser.label("#column-4"), browser.count(".moves li")), shown)

    def test_whose_move_is_asked_only_where_it_can_differ_and_is_not_reused(self):
        browser = self.browser
        browser.open("/?opponent=analysis")
        self.paste("..YR...", "#more-options", "[name=turn] [value=y]")
        self.assertEqual(browser.text("#headline"), "Yellow to move")
        self.paste("..RY...")
        self.assertEqual(browser.text("#headline"), "Red to move")
        self.assertEqual(browser.text(".notice"), "Is it Red’s move? The board does not tell. No, it is Yellow’s")
        for settled in "...Y.../...R...", "...Y.../R..Y.../R..Y.../R.RY...":
            self.paste(settled)
            self.assertEqual((browser.count(".table"), browser.count(".notice")), (1, 0))

    def test_a_link_or_a_whole_board_opens_at_its_own_size(self):
        for text, cells in ("https://example.org/?size=5x4&moves=33", 20), (WHOLE_BOARD, 42), ("/?moves=33", 42):
            self.browser.open("/?size=6x5&opponent=human")
            self.paste(text)
            self.assertEqual(self.browser.count(".table .slot"), cells, text)

    def test_the_editor_keeps_its_discs_through_a_smaller_board_and_leads_back(self):
        browser = self.browser
        browser.open("/?moves=7766&opponent=human")
        browser.click("#bring")
        browser.follow("#edit")
        for size in "5x4", "7x6":
            browser.click(f"[name=size] [value='{size}']")
            if not self.javascript:
                browser.click("#resize")
            browser.until(lambda size=size: browser.count(".slot") == {"5x4": 20, "7x6": 42}[size], "that board")
            browser.settle()
        self.assertEqual(browser.count(".slot :is(.red, .yellow):checked"), 4)
        browser.follow("#back")
        self.assertEqual((browser.parameter("moves"), browser.parameter("opponent")), ("7766", "human"))

    def test_the_front_page_leads_to_the_coach_whose_pupil_stays_red(self):
        browser = self.browser
        browser.open("/")
        browser.follow("#to-coach")
        browser.against("level-3")
        self.assertEqual((browser.parameter("you"), browser.count(".player:first-child .first")), ("first", 1))
        self.assertTrue(self.names()[0].startswith("You"))
        game = browser.parameter("moves")
        browser.follow("#coach")
        self.assertEqual((browser.parameter("opponent"), browser.parameter("moves")[:4]), ("coach", game))
        browser.open("/crab?moves=5U6L1D&opponent=level:3&you=second")
        self.assertEqual(browser.count("#coach"), 0)

    def test_a_typed_crab_board_that_is_short_is_an_error_until_it_is_mended(self):
        browser = self.browser
        browser.open("/crab/edit")
        browser.click("summary")
        browser.type("textarea", "B..RBR/.....B/.....B/....BR/RB..../R.R..")
        browser.follow("#play")
        self.assertIn("row 6 has 5", browser.text(".alert"))
        browser.type("textarea", ".")
        self.assertEqual(browser.count(".alert"), int(not self.javascript))
        browser.follow("#play")
        self.assertEqual(browser.text("#headline"), "Slide crab 5 right")


class WithoutJavaScript(Playing, BrowserTest):
    javascript = False


class WithJavaScript(Playing, BrowserTest):
    def setUp(self):
        self.browser.open("/help")
        self.browser.run("localStorage.clear()")

    def test_the_last_choice_is_remembered_and_a_link_is_no_choice(self):
        browser = self.browser
        browser.open("/")
        browser.against("level-7")
        browser.open("/?opponent=random")
        browser.open("/")
        browser.until(lambda: browser.parameter("opponent") == "level:7", "the last opponent")

    def test_arrows_step_through_a_pasted_game(self):
        browser = self.browser
        browser.open("/")
        self.paste("44535")
        browser.press(LEFT, LEFT, RIGHT)
        browser.until(lambda: browser.parameter("at") == "4" and not browser.count("[aria-busy]"), "move 4")

    def test_share_gives_the_game_without_the_score(self):
        browser = self.browser
        browser.open(f"{ONE_FROM_A_WIN}&tally=3-0-1")
        browser.run("navigator.share = async ({ url }) => { window.shared = url; }")
        browser.click("#share")
        self.assertEqual(browser.run("return window.shared"), browser.site + ONE_FROM_A_WIN)

    def test_there_is_sound_only_once_it_is_switched_on(self):
        browser = self.browser
        browser.open("/?opponent=human")
        browser.run("window.notes = 0")
        browser.run("Object.assign(OscillatorNode.prototype, { start: () => window.notes++, stop() {} })")
        browser.follow("#column-4")
        self.assertEqual(browser.run("return notes"), 0)
        browser.click("#sound")
        browser.follow("#column-4")
        self.assertEqual(browser.run("return notes"), 2)

    @unittest.skipIf(SITE, "its searches cannot be cut short")
    def test_hints_can_be_read_on_a_small_screen(self):
        browser = self.browser
        self.addCleanup(browser.look, 1100, 850)
        for screen in (360, 640), (640, 360):
            browser.look(*screen)
            for game, guesses in ("size=9x7&moves=5", 1), ("moves=4453", 0):
                browser.open(f"/?{game}&opponent=analysis")
                self.assertEqual((browser.run(HINTS), browser.count(".hint.guess")), ([11, False, False], guesses))
        browser.open("/?size=9x7&moves=44553&opponent=analysis")
        self.assertEqual((browser.count(".hint.loss"), browser.count(".hint.best")), (9, 0))
