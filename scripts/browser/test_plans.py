"""Plans, and the review that teaches."""

from harness import BrowserTest

PLANNED = "55466554422442623354"
OVERLOOKED = "4444564255152667"
PHONE = (360, 640)


def open_columns(browser):
    return browser.run("return [...document.querySelectorAll('.table .column[href]')].map((each) => each.id)")


def follow_the_plan(browser):
    """Tries column after column, and takes the plan's own when it is told. Returns the last headline."""
    while columns := open_columns(browser):
        browser.follow(f"#{columns[0]}")
        _, is_refused, reason = browser.text("#remark").partition("is not the plan’s move.")
        if is_refused:
            browser.follow(f"#column-{reason.split('column ')[1][0]}")
    return browser.text("#headline")


class WithoutJavaScript(BrowserTest):
    javascript = False

    def test_a_plan_is_shown_and_cannot_be_beaten(self):
        browser = self.browser
        browser.open(f"/?moves={PLANNED}&opponent=analysis")
        browser.follow("#plan")
        self.assertEqual([browser.count(f".table {each}") for each in (".rank", ".aim", ".row")], [2, 4, 6])
        browser.follow("#next")
        self.assertEqual(browser.text("#remark"), "Red plays column 2: its cell is marked to be taken first.")
        browser.follow("#beat")
        while columns := open_columns(browser):
            browser.follow(f"#{columns[-1]}")
            self.assertRegex(browser.text("#remark"), r"^Yellow plays column \d\. Red plays column \d: ")
        self.assertEqual(browser.text("#headline"), "The plan wins")
        browser.follow("#undo")
        self.assertTrue(open_columns(browser))
        browser.follow("#back")
        self.assertEqual(browser.parameter("moves"), PLANNED)

    def test_a_worse_move_has_both_lines(self):
        browser = self.browser
        browser.open("/explain?moves=444444655535367551333321&move=2")
        self.assertEqual(browser.texts(".lines a"), ["After column 2", "Better: column 1"])
        browser.follow("#last")
        self.assertGreaterEqual(browser.count(".disc.second.winning"), 4)
        browser.follow("#better-line")
        browser.follow("#last")
        self.assertGreaterEqual(browser.count(".disc.first.winning"), 4)

    def test_only_a_threat_is_marked_as_one_and_it_shows_its_discs(self):
        browser = self.browser
        browser.open("/explain?moves=44&move=1")
        self.assertEqual((browser.count(".mark"), browser.count("#plan .aim")), (0, 5))
        browser.open("/explain?moves=4455&step=1")
        self.assertEqual(browser.text("#comment"), "That makes new threats in row 1 of column 2 and row 1 of column 6.")
        self.assertEqual([browser.count(each) for each in (".mark", ".spot", ".threatens")], [2, 0, 3])

    def test_an_oversight_is_explained_and_tried_again(self):
        browser = self.browser
        browser.open(f"/review?moves={OVERLOOKED}")
        for plies in "4", "7", "8", "14":
            browser.follow("#next-mistake")
            self.assertEqual(browser.parameter("at"), plies)
        self.assertEqual(browser.text("#step .grade"), "oversight")
        self.assertIn("It does not block the threat in column 7", browser.text("#lesson"))
        browser.follow("#line")
        browser.follow("#next")
        browser.follow("#back")
        browser.follow("#try-again")
        self.assertEqual(browser.count(".hint, .mark, .spot"), 0)
        browser.follow("#column-1")
        self.assertEqual(browser.text("#headline"), "Not that one")
        self.assertNotIn("7", browser.text("#remark"))
        browser.follow("#column-7")
        self.assertEqual(browser.text("#headline"), "That is a best move")
        browser.follow("#back")
        self.assertEqual((browser.parameter("at"), browser.count("#lesson")), ("14", 1))


class WithJavaScript(BrowserTest):
    def test_the_lesson_on_rows_is_played_out(self):
        browser = self.browser
        for lesson, column, ending in (1, 5, "You win!"), (2, 2, "You win!"), (3, 2, "The plan holds the draw"):
            browser.open("/help")
            self.assertEqual(browser.count(f"#lesson-{lesson} .mark"), 1)
            browser.follow(f"#lesson-{lesson} .column:nth-child({column})")
            self.assertEqual(browser.count(".table .rank"), 0)
            self.assertNotIn("not the plan’s move", browser.text("#remark"))
            self.assertEqual(follow_the_plan(browser), ending)
        browser.follow("#back")
        self.assertTrue(browser.url.endswith("#rows"))

    def test_on_a_phone_a_move_is_easy_to_tap_and_brings_the_board_into_view(self):
        browser = self.browser
        self.addCleanup(browser.look, 1100, 850)
        browser.look(*PHONE)
        browser.open(f"/review?moves={OVERLOOKED}")
        box = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        chip = browser.run(box, "#move-9")
        self.assertGreaterEqual(min(chip["width"], chip["height"]), 44)
        for selector in "#move-9", "#bar-5 rect", "#grades tbody tr:last-child a", ".turning-points a":
            browser.follow(selector)
            board = browser.run(box, ".four")
            self.assertTrue(board["top"] >= 0 and board["bottom"] <= PHONE[1], f"{selector}: {board}")
