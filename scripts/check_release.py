#!/usr/bin/env python3
"""Checks that today's programs still offer what each release in releases/ did: flags, output, JSON, routes and links.

scripts/check_release.py target/debug                       checks the programs in that folder
scripts/check_release.py FOLDER --record releases/COMMIT    writes down what the programs in FOLDER do

A line of a release's calls.txt is a route if it starts with /, and otherwise a shell command, which finds the books
and tables that the release shipped in tables/. After "~" the values may vary, so only the status and the types of the
JSON fields count. After "?" only the status and the media type do.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from page_contents import board, choices

RELEASES = Path(__file__).resolve().parent.parent / "releases"
PROGRAMS = ["solver", "tablegen", "benchmark"]
# Prose may be reworded, a mistake may be shown in another way, and a larger book may answer what took a search.
FREE_TO_CHANGE = {"error", "text", "why", "refutation", "source"}
# It may also prove what a release had no time to.
UNPROVEN = ("outcome", None)
TIMEOUT_SECONDS = 120


class Programs:
    """One build of the programs, run in a folder of their own."""

    def __init__(self, binaries: Path, folder: str) -> None:
        for program in PROGRAMS:
            if not (binaries / program).is_file():
                sys.exit(f"error: {binaries} has no program named {program}; build it first")
        self.folder = folder
        self.environment = {**os.environ, "PATH": f"{binaries.resolve()}{os.pathsep}{os.environ['PATH']}"}

    def run(self, line: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            line,
            shell=True,
            check=False,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )

    def flags(self, command: str) -> Iterator[str]:
        """Each flag of `command` and of its subcommands. One that takes a value ends in `=`."""
        text = self.run(f"{command} --help").stdout
        for short, long, value in re.findall(r"^ {2,6}(-\w)?(?:, )?(--[\w-]+)?( <)?", text, re.MULTILINE):
            yield from (f"{command} {flag}{'=' if value else ''}" for flag in (short, long) if flag)
        listed = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
        for name in re.findall(r"^  (\w+)", listed, re.MULTILINE):
            if name != "help":
                yield from self.flags(f"{command} {name}")

    @contextmanager
    def serving(self) -> Iterator[str]:
        command = ["solver", "serve", "--port", "0"]
        with subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout
                yield server.stdout.readline().strip().rstrip("/")
            finally:
                server.terminate()


def parsed(text: str) -> list[Any] | None:
    """The JSON value in `text`, or one from each of its lines."""
    for pieces in ([text], text.splitlines()):
        try:
            values = [json.loads(piece) for piece in pieces]
        except json.JSONDecodeError:
            continue
        if values and all(isinstance(value, dict | list) for value in values):
            return values
    return None


def command_answer(programs: Programs, line: str, varies: bool) -> dict[str, Any]:
    ran = programs.run(line)
    if values := parsed(ran.stdout):
        return {"status": ran.returncode, "json": values}
    return {"status": ran.returncode} if varies else {"status": ran.returncode, "stdout": ran.stdout}


def route_answer(address: str, route: str, varies: bool) -> dict[str, Any]:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        reply = direct.open(address + route, timeout=TIMEOUT_SECONDS)
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        answer = {"status": reply.status, "type": reply.headers.get_content_type()}
        text = reply.read().decode()
        if values := parsed(text):
            answer |= {"json": values, "origins": reply.headers["Access-Control-Allow-Origin"]}
        elif not varies:
            answer |= {"board": board(text), "choices": choices(text, route)}
    return answer


def observe(binaries: Path, release: Path) -> tuple[list[str], dict[str, dict[str, Any]]]:
    """The programs' flags, and their answer to each of the release's calls."""
    calls = [line for line in (release / "calls.txt").read_text().splitlines() if line and line[0] != "#"]
    answers = {}
    with tempfile.TemporaryDirectory() as folder:
        programs = Programs(binaries, folder)
        shipped = subprocess.check_output(["git", "archive", release.name, "tables"], cwd=RELEASES.parent)
        subprocess.run(["tar", "-x"], input=shipped, cwd=folder, check=True)
        with programs.serving() as address:
            for call in calls:
                line = call.lstrip("~?")
                varies, is_route = line != call, line.startswith("/")
                answer = route_answer(address, line, varies) if is_route else command_answer(programs, line, varies)
                if call.startswith("?"):
                    answer.pop("json", None)
                answers[call] = answer
        return [flag for program in PROGRAMS for flag in programs.flags(program)], answers


def losses(old: Any, new: Any, place: str, only_types: bool) -> Iterator[str]:
    """Where `new` lacks something of `old`. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if only_types and (key, value) == UNPROVEN and new.get(key) in ("win", "draw", "loss"):
                continue
            if key in new:
                yield from losses(value, new[key], f"{place}.{key}", only_types or key in FREE_TO_CHANGE)
            else:
                yield f"{place}.{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and (len(old) == len(new) or (only_types and new)):
        for index, (before, after) in enumerate(zip(old, new, strict=False)):
            yield from losses(before, after, f"{place}[{index}]", only_types)
    elif type(old) is not type(new) or (old != new and (not only_types or isinstance(old, list))):
        yield f"{place} was {json.dumps(old)} and is {json.dumps(new)}"


def breaks(binaries: Path, release: Path) -> Iterator[str]:
    flags, answers = observe(binaries, release)
    yield from (f"{flag} is gone" for flag in (release / "flags.txt").read_text().splitlines() if flag not in flags)
    recorded = dict(map(json.loads, (release / "answers.jsonl").read_text().splitlines()))
    for call, new in answers.items():
        for part, old in recorded[call].items():
            only_types = part == "json" and call.startswith("~")
            yield from (f"{call}: {loss}" for loss in losses(old, new.get(part), part, only_types))


def record(binaries: Path, release: Path) -> None:
    flags, answers = observe(binaries, release)
    (release / "flags.txt").write_text("".join(f"{flag}\n" for flag in flags))
    lines = (json.dumps(pair, separators=(",", ":")) for pair in answers.items())
    (release / "answers.jsonl").write_text("".join(f"{line}\n" for line in lines))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binaries", type=Path, help="the folder of solver, tablegen and benchmark")
    parser.add_argument("--record", type=Path, metavar="RELEASE", help="a folder that has a calls.txt")
    arguments = parser.parse_args()
    if arguments.record:
        record(arguments.binaries, arguments.record)
        return 0
    failed = False
    for release in sorted(RELEASES.iterdir()):
        found = list(breaks(arguments.binaries, release))
        print(*found, f"{release.name}: {len(found)} break(s)", sep="\n")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
