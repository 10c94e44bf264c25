#!/usr/bin/env python3
"""Measures how often `solver best` keeps the outcome under a time limit, for several builds in turn.

scripts/guess_benchmark.py target/release/solver OTHER/solver

The first build samples the positions and solves them. Only those count in which some column gives away the outcome.
"""

import argparse
import json
import subprocess


def run(*command: str, text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True)


def right_columns(solver: str, size: str, positions: str) -> dict[str, set[int]]:
    """The columns that keep the outcome, for each position that has others."""
    flags = ["--size", size, "--all", "--weak", "--memory", "2GiB", "--format", "jsonl"]
    right = {}
    for row in map(json.loads, run(solver, "batch", *flags, text=positions).stdout.splitlines()):
        outcomes = {column: outcome for column, outcome in enumerate(row["columns"], 1) if outcome is not None}
        if len(set(outcomes.values())) > 1:
            right[row["moves"]] = {column for column in outcomes if outcomes[column] == max(outcomes.values())}
    return right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("solvers", nargs="+")
    parser.add_argument("--size", default="7x7", help="the evaluator is not trained on the default, 7x7")
    parser.add_argument("--plies", default="6..10")
    parser.add_argument("--count", default="200")
    parser.add_argument("--time-limit", default="100ms")
    options = parser.parse_args()

    sample = ["--size", options.size, "--plies", options.plies, "--count", options.count]
    positions = run(options.solvers[0], "sample", *sample, "--engine", "level:4", "--seed", "1").stdout
    right = right_columns(options.solvers[0], options.size, positions)
    flags = ["--size", options.size, "--time-limit", options.time_limit, "--threads", "1"]
    answers = [{solver: run(solver, "best", moves, *flags) for solver in options.solvers} for moves in right]
    for solver in options.solvers:
        kept = [int(answer[solver].stdout) in columns for answer, columns in zip(answers, right.values(), strict=True)]
        guessed = [keeps for keeps, answer in zip(kept, answers, strict=True) if "guess" in answer[solver].stderr]
        print(
            f"{solver} keeps the outcome in {sum(kept)} of {len(kept)}, and in {sum(guessed)} of {len(guessed)} guesses"
        )


if __name__ == "__main__":
    main()
