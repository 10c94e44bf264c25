#!/usr/bin/env python3
"""Checks scores against an independent solver, Markus Thill's BitBully (pip install bitbully).

  check_with_bitbully.py files benchmarks/sets/*.txt
  check_with_bitbully.py random --count 100000 --plies 16 41 -- target/release/solver batch --no-book

Exits with status 1 if any score differs.
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path

import bitbully
from bitbully_peer import Oracle


def random_game(plies, generator):
    """Random moves that do not end the game, starting over if one does."""
    board, moves = bitbully.Board(), ""
    while len(moves) < plies:
        # Mostly blocking threats, since a win in one tests little.
        careful = board.legal_moves(non_losing=True) if generator.random() < 0.95 else []
        column = generator.choice(careful or board.legal_moves())
        board.play(column)
        moves += str(column + 1)
        if board.has_win():
            board, moves = bitbully.Board(), ""
    return moves or "-"


def solver_lines(arguments):
    generator = random.Random(arguments.seed)
    games = {}
    for _ in range(100 * arguments.count):
        games[random_game(generator.randint(*arguments.plies), generator)] = None
        if len(games) == arguments.count:
            break
    answers = subprocess.run(arguments.command, input="\n".join(games), text=True, check=True, stdout=subprocess.PIPE)
    lines = answers.stdout.splitlines()
    if [line.split()[0] for line in lines] != list(games):
        sys.exit("the solver did not answer every position in order")
    return lines


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    modes = parser.add_subparsers(required=True)
    files = modes.add_parser("files", help="check files of MOVES SCORE lines")
    files.add_argument("paths", nargs="+", type=Path)
    files.set_defaults(lines=lambda given: [line for path in given.paths for line in path.read_text().splitlines()])
    generated = modes.add_parser("random", help="check a solver on distinct random games")
    generated.add_argument("--count", type=int, default=1000)
    generated.add_argument("--plies", type=int, nargs=2, required=True, metavar=("FROM", "TO"))
    generated.add_argument("--seed", type=int, default=1)
    generated.add_argument("command", nargs="+", help="reads MOVES lines and answers MOVES SCORE")
    generated.set_defaults(lines=solver_lines)
    arguments = parser.parse_args()

    oracle, lines, wrong = Oracle(book=True), arguments.lines(arguments), 0
    for line in lines:
        moves, score = line.split()
        expected = oracle.solve(moves)[0]
        if int(score) != expected:
            wrong += 1
            print(f"{moves}: {score}, but BitBully gives {expected}", file=sys.stderr)
    print(f"{len(lines) - wrong} passed, {wrong} failed")
    sys.exit(1 if wrong or not lines else 0)


if __name__ == "__main__":
    main()
