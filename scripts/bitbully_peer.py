#!/usr/bin/env python3
"""Markus Thill's BitBully (pip install bitbully) as a peer for `benchmark --peer`.

Reads a position per line, and answers MOVES SCORE NODES MICROSECONDS.
With --book it uses its 12-ply book.
"""

import argparse
import sys
import time

import bitbully


class Oracle:
    """BitBully, asked in Fourfold's terms: columns from 1, and a score for finished games too."""

    def __init__(self, book):
        self.agent = bitbully.BitBully(opening_book="12-ply-dist" if book else None)

    def solve(self, moves):
        """Returns the score, the nodes searched and the seconds taken."""
        board = bitbully.Board()
        for column in moves.strip("-"):
            if not board.play(int(column) - 1):
                raise ValueError(f"{moves} is not a legal game")
        if board.has_win():
            return (len(moves) + 1) // 2 - 22, 0, 0.0
        self.agent.reset_node_counter()
        start = time.perf_counter()
        score = self.agent.mtdf(board)
        seconds = time.perf_counter() - start
        return score, self.agent.get_node_counter(), seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--book", action="store_true", help="use the 12-ply-dist book")
    oracle = Oracle(parser.parse_args().book)
    for line in sys.stdin:
        moves = line.strip()
        score, nodes, seconds = oracle.solve(moves)
        print(f"{moves} {score} {nodes} {seconds * 1e6:.2f}", flush=True)


if __name__ == "__main__":
    main()
