"""What only the static site does: arriving in pieces, working offline, and being replaced."""

import gzip
import hashlib
import os
import shutil
import tempfile
import unittest
from base64 import b64encode
from pathlib import Path

from harness import SITE, chosen_browser
from host import Host

# Its hints need the last piece of the book, or else a search.
DEEP = "44444413571"
ASYNC = "arguments[arguments.length - 1]"
KEPT = """(async () => {
    const kept = {};
    for (const name of await caches.keys()) kept[name] = (await (await caches.open(name)).keys()).map((r) => r.url);
    return kept;
})()"""


@unittest.skipUnless(SITE, "SITE is not set")
class Site(unittest.TestCase):
    """Each test has a copy of the site, and a browser that has never seen it."""

    def setUp(self):
        self.folder = Path(shutil.copytree(SITE, Path(self.enterContext(tempfile.TemporaryDirectory()), "site")))
        self.pieces = sorted(self.folder.glob("book-*/*"))
        self.host = self.enterContext(Host(self.folder))
        self.browser = self.enterContext(chosen_browser(self.host.url))

    def awaited(self, promise):
        return self.browser.post("/execute/async", script=f"{promise}.then({ASYNC})", args=[])

    def api(self, path):
        return self.awaited(f"fetchPage('{self.host.url}/api/{path}', new AbortController()).then((r) => r.text())")

    def kept(self, name):
        return sum(name in url for urls in self.awaited(KEPT).values() for url in urls)

    def wait_until_kept(self, pieces):
        self.browser.until(lambda: self.browser.run("return !!navigator.serviceWorker.controller"), "the site's worker")
        self.browser.until(lambda: self.kept("/book-") == pieces, "the book")

    def assert_exact_hints(self):
        self.browser.open(f"/?moves={DEEP}&opponent=analysis")
        self.assertEqual(self.browser.text("#verdict"), "Red wins in 15 moves. Best: column 5.")

    def test_the_first_move_with_exact_hints_takes_little(self):
        browser = self.browser
        browser.open("/?hints=on")
        self.assertIn("Red wins in 21 moves. Best: column 4.", browser.text("#verdict"))
        browser.follow("#column-4")
        self.assertIn("Red wins in 20 moves", browser.text("#verdict"))
        # The rest of the book may have begun, if the machine is slow; nothing waits for it.
        self.wait_until_kept(len(self.pieces))
        later = (*(piece.name for piece in self.pieces[1:]), "crab.bin")
        self.assertLess(sum(size for path, size in self.host.sent if not path.endswith(later)), 1_500_000)
        self.assertIn('"source":"book"', self.api(f"connect4/analyze?moves={DEEP}"))

    def test_both_games_are_played_offline_after_one_visit(self):
        browser = self.browser
        browser.open("/")
        self.wait_until_kept(len(self.pieces))
        browser.until(lambda: self.kept("crab.bin"), "the table of Crab")
        if os.environ.get("BROWSER") != "firefox":
            self.assertEqual(browser.devtools("Page.getInstallabilityErrors")["installabilityErrors"], [])
            browser.devtools("Network.clearBrowserCache")
        self.host.stop()

        browser.open("/?hints=on&opponent=level:5")
        while browser.text("#headline") == "Your move":
            browser.follow(".column:has(.hint.best)" if browser.count(".hint.best") else ".column[href]")
        self.assertEqual(browser.text("#headline"), "You win!")
        browser.follow("#review")
        self.assertEqual(set(browser.texts("#grades .grade")[::2]), {"best"})
        self.assertIn('"source":"book"', self.api(f"connect4/analyze?moves={DEEP}"))

        browser.open("/learn?lesson=-&drill=on")
        browser.follow("#column-4")
        browser.until(lambda: "You know 1 of" in browser.text("#standing"), "the progress")
        browser.open("/games")
        browser.until(lambda: browser.count("#summary"), "the list")
        self.assertIn("In 1 game, no win or draw was given away", browser.text("#summary"))

        browser.open("/crab?board=B..RBR/.....B/.....B/....BR/RB..../R.R...&opponent=coach")
        while browser.text("#headline").startswith("Slide") and "You win" not in browser.text("#detail"):
            browser.click("label[for^=crab-]")
            crab = browser.run("return document.querySelector(':checked').id.at(-1)")
            browser.follow(f".target[id^=slide-{crab}]")
        self.assertEqual(browser.text("#detail"), "That makes four in a row. You win!")
        self.assertEqual(browser.errors(), [])

    def test_crab_needs_neither_the_book_nor_a_new_browser_and_says_when_it_has_no_table(self):
        browser = self.browser
        [table] = self.folder.glob("table-*/crab.bin")
        aside = table.rename(self.folder / "aside")
        browser.open("/crab?opponent=human")
        self.assertIn("opening table has not arrived", browser.text("#lack"))
        aside.rename(table)
        browser.run("delete AbortSignal.any")
        browser.against("analysis")
        browser.until(lambda: self.kept("crab.bin") == 1, "the table")
        browser.until(lambda: browser.run("return !!navigator.serviceWorker.controller"), "the site's worker")
        self.assertEqual([path for path, _ in self.host.sent if "/book-" in path], [])
        self.host.stop()
        browser.open("/crab?opponent=analysis")
        self.assertEqual((browser.text("#verdict")[-22:], browser.count("#lack")), ("a draw with best play.", 0))

    def test_a_host_may_strip_the_closing_slash_or_not_add_it(self):
        for slashes in "stripped", "ignored":
            with self.subTest(slashes), Host(self.folder, slashes) as host:
                browser = self.browser
                browser.site = host.url
                browser.open("?moves=4455&opponent=human")
                browser.follow("#review")
                self.assertEqual(browser.count("#grades .grade"), 4)
                self.awaited("navigator.serviceWorker.ready.then(() => true)")
                browser.open("/?moves=445&opponent=human")
                shared = browser.run("return document.getElementById('share').href").removeprefix(host.url)
                self.assertTrue(shared.startswith("/play?" if slashes == "stripped" else "/?"), shared)
                for is_online in True, False:
                    if not is_online:
                        host.stop()
                    for page in "/review?moves=445", "/review/?moves=445", "/?moves=445&opponent=human", shared:
                        browser.open(page)
                        self.assertEqual(browser.count(".table .disc"), 3, page)

    def test_a_script_that_fails_or_a_download_that_stalls_is_reported(self):
        browser = self.browser
        for name in "site/main.js", "assets/game.js":
            script = next(self.folder.glob(f"app-*/{name}"))
            aside = script.rename(self.folder / "aside")
            browser.post("/url", url=f"{self.host.url}/")
            browser.until(lambda: "could not start" in "".join(browser.texts(".alert")), "the message")
            aside.rename(script)
        self.host.stalled = "module.bin"
        browser.site = self.host.url.replace("127.0.0.1", "localhost")
        browser.post("/url", url=f"{browser.site}/")
        browser.until(lambda: "slow to arrive" in "".join(browser.texts(".alert")), "the message")

    def test_damaged_and_missing_pieces_are_searched_and_asked_for_again(self):
        good = [piece.read_bytes() for piece in self.pieces]
        self.pieces[1].unlink()
        self.pieces[2].write_bytes(good[2][:-100])
        # Sound as files, so that only the book's own checksums can tell.
        for piece in self.pieces[3:]:
            piece.write_bytes(gzip.compress(bytes(byte and 19 for byte in gzip.decompress(piece.read_bytes())), 1))
        self.assert_exact_hints()
        self.browser.until(lambda: sum(self.pieces[-1].name in path for path, _ in self.host.sent) == 2, "two tries")
        self.assert_exact_hints()
        self.assertEqual(self.kept("/book-"), 1)
        from_book = "connect4/analyze?moves=44444335526&time_limit=0s"
        self.assertIn('"exact":false', self.api(from_book))

        for piece, content in zip(self.pieces, good, strict=True):
            piece.write_bytes(content)
        self.browser.open("/")
        self.wait_until_kept(len(self.pieces))
        self.assertIn('"exact":true', self.api(from_book))

    def test_without_the_first_piece_there_are_only_bounds(self):
        self.pieces[0].write_text("<h1>Not found</h1>")
        self.assert_exact_hints()
        self.assertIn('"exact":false', self.api("connect4/analyze?time_limit=100ms"))

    def test_a_missing_module_is_reported(self):
        next(self.folder.glob("app-*/module.bin")).unlink()
        self.browser.open("/")
        self.assertRegex(self.browser.text(".alert"), "could not start.*module.bin: the host answered 404")

    def test_a_move_cancels_a_long_search(self):
        browser = self.browser
        browser.post("/url", url=f"{self.host.url}/?size=9x7&opponent=analysis")
        browser.until(lambda: browser.count("main[aria-busy][data-next*=wait]"), "the long search")
        browser.run("""const { terminate } = Worker.prototype;
            Worker.prototype.terminate = function () { window.isEnded = true; terminate.call(this); };""")
        browser.click("#column-5")
        browser.until(lambda: browser.parameter("moves") == "5", "the move")
        self.assertTrue(browser.run("return window.isEnded"))

    def test_a_new_version_replaces_the_old_one_whole(self):
        browser = self.browser
        browser.open("/?opponent=human")
        self.wait_until_kept(len(self.pieces))
        old, new = self.release(b".headline::before { content: 'new '; }")
        self.host.sent.clear()

        # With a file missing, the old version stays.
        style = (self.folder / new / "assets/style.css").rename(self.folder / "aside")
        self.assertEqual(self.update(), "redundant")
        browser.open("/?opponent=human")
        self.assertIn(old, browser.run("return document.querySelector('script[src]').src"))

        style.rename(self.folder / new / "assets/style.css")
        self.assertEqual(self.update(), "activated")
        self.assertEqual((self.kept(old), self.kept("/book-")), (0, len(self.pieces)))
        self.assertEqual([path for path, _ in self.host.sent if "/book-" in path], [])
        self.host.stop()
        browser.follow("#column-4")
        self.assertEqual(browser.count(".disc"), 1)
        self.assertIn("new", browser.run("return getComputedStyle(headline, '::before').content"))

    def update(self):
        """Has the browser look for a new version, as it does after each visit, and gives what becomes of that."""
        return self.awaited("""navigator.serviceWorker.ready.then((it) => new Promise((done) => {
            const watch = ({ installing: next } = it) => next?.addEventListener("statechange", () => {
                if (["activated", "redundant"].includes(next.state)) done(next.state);
            });
            it.onupdatefound = () => watch();
            it.update().then(watch);
        }))""")

    def release(self, more_style):
        """Changes the site as a build would. Returns the names of the old and the new folder of scripts."""
        [old] = self.folder.glob("app-*")
        style = old.rename(self.folder / "app-next") / "assets/style.css"
        contents = style.read_bytes(), style.read_bytes() + more_style
        style.write_bytes(contents[1])
        hashes = [b64encode(hashlib.sha256(content).digest()).decode() for content in contents]
        for file in self.folder / "offline.js", *self.folder.rglob("index.html"):
            file.write_text(file.read_text().replace(old.name, "app-next").replace(*hashes))
        return old.name, "app-next"
