"""Opens pages that use the npm package. scripts/package-tests runs it in a folder that has the package installed."""

import json
import subprocess
import unittest
import urllib.parse
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from unittest import mock

from harness import browsing, running
from host import SUB_PATH, Host

VITE, VITE_7 = (Path(f"node_modules/{name}/bin/vite.js").resolve() for name in ["vite", "vite-7"])
WHOLE_BOOK = "-2 TimeoutError book SolverError"
SMALL_GAME = "won 41 book search"
MOST_BYTES_FOR_A_GAME = 1_500_000


def shown(site, page="", **options):
    """What the page has to say, and the errors in the browser's console."""
    with browsing(site) as browser:
        browser.post("/url", url=f"{site}/{page}?options={urllib.parse.quote(json.dumps(options))}")
        return browser.until(lambda: browser.text("output"), "the answers"), browser.errors()


def vite_build(project):
    subprocess.run(["node", VITE, "build", "--logLevel", "warn", "--base", f"{SUB_PATH}/"], cwd=project, check=True)
    return Host(f"{project}/dist")


def vite_dev(vite, project):
    command = ["env", "NO_COLOR=1", "node", vite, project, "--force", "--host", "127.0.0.1"]
    return running(command, r"Local: +(http://\S+)/")


class Vite(unittest.TestCase):
    def test_built(self):
        with vite_build("vite") as host:
            self.assertEqual(shown(host.url), (WHOLE_BOOK, []))

    def test_in_development(self):
        for vite in [VITE, VITE_7]:
            with self.subTest(vite), vite_dev(vite, "vite") as site:
                self.assertEqual(shown(site), (WHOLE_BOOK, []))

    def test_the_small_entry_brings_two_files_and_names_what_it_lacks(self):
        with vite_build("pages") as host:
            self.assertEqual(shown(host.url), (SMALL_GAME, []))
            self.assertIn("leaves out book-1.bin", shown(host.url, bookPlies=9)[0])
        self.assertEqual(len(list(Path("pages/dist").rglob("*.bin"))), 2)


class Esbuild(unittest.TestCase):
    def test_it_names_the_option_that_makes_it_work(self):
        for form in ["esm", "iife"]:
            command = ["npx", "esbuild", "pages/bundled.js", "--bundle", f"--format={form}", f"--outdir={form}"]
            subprocess.run([*command, "--log-level=error"], check=True)
            Path(form, "index.html").write_text(Path("pages/index.html").read_text())
            with self.subTest(form), Host(".") as host:
                self.assertIn("Solver.load({ files:", shown(host.url, f"{form}/")[0])
                self.assertEqual(shown(host.url, f"{form}/", files="../node_modules/fourfold"), (SMALL_GAME, []))


class ScriptTag(unittest.TestCase):
    def test_a_game_fetches_little(self):
        with Host(".") as host:
            self.assertEqual(shown(host.url, "pages/script.html"), (SMALL_GAME, []))
        fetched = sum(size for _, size in host.sent)
        print(f"One game fetched {fetched:,} bytes.")
        self.assertLess(fetched, MOST_BYTES_FOR_A_GAME)

    def test_more_of_the_book_from_another_origin(self):
        end_headers = SimpleHTTPRequestHandler.end_headers

        def allow_any_origin(handler):
            handler.send_header("Access-Control-Allow-Origin", "*")
            end_headers(handler)

        allowing = mock.patch.object(SimpleHTTPRequestHandler, "end_headers", allow_any_origin)
        with allowing, Host(".") as host, Host("node_modules/fourfold") as other:
            found = shown(host.url, "pages/script.html", files=other.url, bookPlies=9)
        self.assertEqual(found, ("won 41 book book", []))
        names = sorted(Path(path).name for path, _ in other.sent)
        self.assertEqual(names, ["book-0.bin", "book-1.bin", "browser-worker.js", "module.bin"])

    def test_a_page_in_the_place_of_a_file_is_called_that(self):
        Path("front").mkdir(exist_ok=True)
        for name in ["module.bin", "book-0.bin"]:
            Path("front", name).write_text("<!doctype html>")
        with Host(".") as host:
            self.assertIn("sent a web page in its place", shown(host.url, "pages/script.html", files="../front")[0])


if __name__ == "__main__":
    unittest.main()
