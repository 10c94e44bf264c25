#!/usr/bin/env python3
"""Checks the links and the commands in README.md, docs/ and the READMEs of the packages.

scripts/check_manual.py target/debug    uses the programs in that folder

Links: every relative link, image and #anchor must lead somewhere, the index must list every page, and some page must
show every image. A package's README stands alone, so it may have no such link.

Commands: the lines of a page's ```sh blocks that use solver, tablegen or benchmark are run in order, in a temporary
folder of that page's own, and must succeed. So a command may use a file that an earlier one wrote, a copy of tables/,
or a block that follows the words "Save this as `NAME`:". A command that asks for input meets the end of it at once.

In a ```console block every line after "$ " is run, and must print what the block shows, stderr included. There "…"
stands for any text, and a line of JSON may be wrapped after a comma. A curl of localhost:8080 goes to a server that
this script starts on a free port.

A block after the comment <!-- not run: REASON --> is not run, and nor is `solver serve`. The program must still accept
each command's arguments. In running text, a command's flags must be in its --help, and any other flag in some --help.
"""

import argparse
import difflib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import urllib.error
import urllib.parse
import urllib.request
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INDEX = ROOT / "docs" / "README.md"
CRATE_README = ROOT / "solver" / "core" / "README.md"
PACKAGE_READMES = [
    *(manifest.with_name("README.md") for manifest in ROOT.glob("solver/*/Cargo.toml") if manifest.parent.name != "c"),
    *(ROOT / crate / "README.md" for crate in ["benchmarks", "tablegen", "tables", "tables/crab", "terminal"]),
    ROOT / "docs" / "reference" / "c.md",
]
PROGRAMS = ["solver", "tablegen", "benchmark"]
TIMEOUT_SECONDS = 60

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`([^`]+)`")
LINK = re.compile(r'\]\(([^)\s]+)\)|\b(?:src|href)="([^"]+)"')
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
CARGO_RUN = re.compile(r"cargo run (?:--release )?--bin (\w+)(?: --(?= ))?")
SHELL_OPERATORS = set("|&;<>")
# Lines of a ```sh block that are run because they write a file for a later command.
WRITES_A_FILE = re.compile(r"(echo|printf) [^|]*> *[\w.-]+( +#.*)?$")


@dataclass(frozen=True)
class Block:
    """A fenced block of code."""

    line: int
    language: str
    text: str
    # The last line of text above it.
    lead: str


@dataclass(frozen=True)
class Command:
    """A line for the shell, with the output that the manual shows for it, if it shows any."""

    line: int
    text: str
    output: str | None


class Page:
    """A Markdown file, parted into its blocks of code and the prose around them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_text(encoding="utf-8")
        self.blocks = [
            Block(line_at(text, found.start()), found[1], found[2], text[: found.start()].rstrip().rpartition("\n")[2])
            for found in BLOCK.finditer(text)
        ]
        # Blank lines take the place of the blocks, so that the line numbers hold.
        self.prose = BLOCK.sub(lambda found: "\n" * found[0].count("\n"), text)

    def anchors(self) -> set[str]:
        """The anchors that GitHub gives the headings."""
        headings = re.findall(r"^#+ (.*)$", self.prose, re.MULTILINE)
        counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
        return {f"{name}-{repeat}" if repeat else name for name, count in counts.items() for repeat in range(count)}

    def links(self) -> Iterator[tuple[int, Path, str]]:
        """The line, the file and the anchor of each relative link or image."""
        text = CODE_SPAN.sub(lambda found: "\n" * found[0].count("\n"), self.prose)
        for found in LINK.finditer(text):
            url = urllib.parse.urlsplit(found[1] or found[2])
            if not url.scheme:
                target = self.path.parent / urllib.parse.unquote(url.path) if url.path else self.path
                yield line_at(text, found.start()), target.resolve(), url.fragment


class Report:
    """Counts the checks of each kind, and prints those that fail."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.failed = 0

    def add(self, kind: str, path: Path, line: int, fault: str | None) -> None:
        self.counts[kind] += 1
        if fault:
            self.failed += 1
            print(f"{path.relative_to(ROOT)}:{line}: {fault}", flush=True)


class Programs:
    """One build of the programs."""

    def __init__(self, binaries: Path) -> None:
        for program in PROGRAMS:
            if not (binaries / program).is_file():
                sys.exit(f"error: {binaries} has no program named {program}; build it first")
        self.environment = {**os.environ, "PATH": f"{binaries.resolve()}{os.pathsep}{os.environ['PATH']}"}
        self.environment.pop("CLICOLOR_FORCE", None)
        # The trainer is not to read the progress of whoever runs this.
        self.environment["HOME"] = str(binaries.resolve())
        # By command, such as "solver crab coach".
        self.flags: dict[str, set[str]] = {}
        for program in PROGRAMS:
            self.learn_flags(program)

    def learn_flags(self, command: str) -> None:
        text = self.run(f"{command} --help", ROOT)[1]
        self.flags[command] = set(re.findall(r"^ {2,6}(?:-\w, )?(--[\w-]+)", text, re.MULTILINE))
        listed = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
        for name in re.findall(r"^  (\w+)", listed, re.MULTILINE):
            if name != "help":
                self.learn_flags(f"{command} {name}")

    def run(self, line: str, folder: Path) -> tuple[int, str]:
        """The exit status of a line of shell, and its stdout and stderr together."""
        with subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", line],
            cwd=folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        ) as shell:
            try:
                output = shell.communicate(timeout=TIMEOUT_SECONDS)[0]
            except subprocess.TimeoutExpired:
                return 1, f"It took over {TIMEOUT_SECONDS} s. If it must, put <!-- not run: REASON --> above it."
            finally:
                if shell.poll() is None:
                    os.killpg(shell.pid, signal.SIGKILL)
        return shell.returncode, output

    @contextmanager
    def server(self) -> Iterator[str]:
        """Runs `solver serve` on a free port of loopback, and gives its address."""
        arguments = ["solver", "serve", "--port", "0"]
        with subprocess.Popen(
            arguments, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout is not None
                address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
                if not address:
                    sys.exit("error: solver serve printed no address")
                yield address[0]
            finally:
                server.terminate()


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def check_links(pages: dict[Path, Page], report: Report) -> None:
    linked: dict[Path, set[Path]] = {path: set() for path in pages}
    for path, page in pages.items():
        for line, target, anchor in page.links():
            linked[path].add(target)
            name, fault = os.path.relpath(target, ROOT), None
            if not (target.exists() and target.is_relative_to(ROOT)):
                fault = f"the repository has no {name}"
            elif path in PACKAGE_READMES and target != path:
                fault = f"the package has no {name}"
            elif anchor and target in pages and anchor not in pages[target].anchors():
                fault = f"{name} has no heading for #{anchor}"
            report.add("links", path, line, fault)

    for path in pages.keys() - {INDEX, *PACKAGE_READMES}:
        report.add("pages", path, 1, None if path in linked[INDEX] else "the index does not link to this page")
    shown = set().union(*linked.values())
    for image in sorted((ROOT / "docs" / "images").iterdir()):
        report.add("images", image, 1, None if image in shown else "no page shows this image")


def check_rust_example(pages: dict[Path, Page], report: Report) -> None:
    """Only the crate's README is compiled, as a doctest, so the project's must show the same program."""
    compiled = [block.text for block in pages[CRATE_README].blocks]
    for block in pages[ROOT / "README.md"].blocks:
        if block.language == "rust":
            fault = None if block.text in compiled else "this example is not in the README of the crate"
            report.add("examples", ROOT / "README.md", block.line, fault)


def commands_of(block: Block) -> Iterator[Command]:
    if block.language == "sh":
        for number, text in enumerate(block.text.splitlines(), block.line + 1):
            yield Command(number, CARGO_RUN.sub(r"\1", text), None)
    elif block.language == "console":
        for found in re.finditer(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE):
            yield Command(block.line + line_at(block.text, found.start()), CARGO_RUN.sub(r"\1", found[1]), found[2])


def program_calls(line: str) -> list[list[str]]:
    """The words of each call of one of the programs in a line of shell, without any redirection."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    calls: list[list[str]] = [[]]
    for word in lexer:
        if word and set(word) <= SHELL_OPERATORS:
            calls.append([])
        else:
            calls[-1].append(word)
    return [words for words in calls if words and words[0] in PROGRAMS]


def output_fault(shown: str, printed: str) -> str | None:
    """How `printed` differs from what the manual shows, if it does."""

    def trimmed(text: str) -> str:
        return "\n".join(line.rstrip() for line in text.strip().splitlines())

    shown, printed = trimmed(re.sub(r',\n "', ',"', shown)), trimmed(printed)
    if re.fullmatch(".*".join(map(re.escape, shown.split("…"))), printed, re.DOTALL):
        return None
    lines = difflib.unified_diff(shown.splitlines(), printed.splitlines(), "the manual", "the program", lineterm="")
    return "the output differs\n" + "\n".join(lines)


def fetch(url: str) -> str:
    """The body of the answer, whatever its status, as curl prints it."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(url, timeout=TIMEOUT_SECONDS) as answer:
            return str(answer.read().decode())
    except urllib.error.HTTPError as error:
        return error.read().decode()


def run_fault(command: Command, programs: Programs, folder: Path, address: str) -> str | None:
    """Runs the command, and says what went wrong, if anything did."""
    if command.text.startswith("curl "):
        request = re.fullmatch(r"curl 'localhost:8080(/[^']*)'", command.text)
        if not request:
            return "write a request as curl 'localhost:8080/PATH'"
        return output_fault(command.output or "", fetch(address + request[1]))

    if "tables/" in command.text and not (folder / "tables").exists():
        shutil.copytree(ROOT / "tables", folder / "tables")
    status, printed = programs.run(command.text, folder)
    shows_an_error = re.search(r"^error: ", command.output or "", re.MULTILINE) is not None
    if (status != 0) != shows_an_error:
        return f"`{command.text}` exits with {status}\n{printed.rstrip()}"
    return None if command.output is None else output_fault(command.output, printed)


def arguments_fault(words: list[str], programs: Programs, folder: Path) -> str | None:
    # The programs read their arguments in order, so a bad one is an error before they come to --help.
    status, printed = programs.run(shlex.join([*words, "--help"]), folder)
    return f"`{shlex.join(words)}` is refused\n{printed.rstrip()}" if status else None


def check_blocks(page: Page, programs: Programs, folder: Path, address: str, report: Report) -> None:
    for block in page.blocks:
        if saved := re.search(r"Save this as `([\w.-]+)`:$", block.lead):
            (folder / saved[1]).write_text(block.text, encoding="utf-8")
        for command in commands_of(block):
            calls = program_calls(command.text) if any(name in command.text for name in PROGRAMS) else []
            if block.lead.startswith("<!-- not run: ") or any(words[:2] == ["solver", "serve"] for words in calls):
                for words in calls:
                    fault = arguments_fault(words, programs, folder)
                    report.add("commands only parsed", page.path, command.line, fault)
            elif calls or command.output is not None or WRITES_A_FILE.match(command.text):
                kind = "commands run" if command.output is None else "outputs compared"
                report.add(kind, page.path, command.line, run_fault(command, programs, folder, address))


def mention_fault(text: str, programs: Programs) -> str | None:
    """Checks a command or a flag in running text, where it may have placeholders such as FILE."""
    command, *words = text.split()
    if command.startswith("--"):
        known, owner = set().union(*programs.flags.values()), "any program"
    else:
        while words and f"{command} {words[0]}" in programs.flags:
            command += f" {words.pop(0)}"
        has_subcommands = any(other.startswith(f"{command} ") for other in programs.flags)
        if has_subcommands and words and words[0].isalpha() and words[0].islower() and words[0] != "help":
            return f"`{command}` has no command {words[0]}"
        known, owner = programs.flags[command], f"`{command}`"
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", "", text)
    unknown = [flag for flag in FLAG.findall(unquoted) if flag not in known]
    return f"{unknown[0]} is not a flag of {owner}" if unknown else None


def check_mentions(page: Page, programs: Programs, report: Report) -> None:
    # The internals also speak of the flags of cargo and of the scripts.
    checks_lone_flags = page.path.parent.name != "internals"
    for found in CODE_SPAN.finditer(page.prose):
        text = CARGO_RUN.sub(r"\1", found[1]).strip()
        if text and (text.split()[0] in PROGRAMS or (checks_lone_flags and FLAG.match(text))):
            report.add("mentions", page.path, line_at(page.prose, found.start()), mention_fault(text, programs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binaries", type=Path, help="the folder that holds solver, tablegen and benchmark")
    programs, report = Programs(parser.parse_args().binaries), Report()
    paths = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), *PACKAGE_READMES]
    pages = {path: Page(path) for path in paths}

    check_links(pages, report)
    check_rust_example(pages, report)
    with programs.server() as address:
        for page in pages.values():
            check_mentions(page, programs, report)
            with tempfile.TemporaryDirectory() as folder:
                check_blocks(page, programs, Path(folder), address, report)

    print(", ".join(f"{count} {kind}" for kind, count in report.counts.items()))
    print(f"manual: {report.counts.total() - report.failed} passed, {report.failed} failed")
    sys.exit(1 if report.failed else 0)


if __name__ == "__main__":
    main()
