"""Connect Crab, the sliding game from *Lost in Play*."""

import json
import os
from dataclasses import dataclass, field
from typing import Any, Literal

from ._native import analyze_crab
from ._records import Record, Status

__all__ = ["Analysis", "analyze"]


@dataclass(frozen=True)
class Analysis(Record):
    """What is proven for the side to move. An `unknown` outcome is safe for `depth` plies.

    In an `endless` draw, neither side can ever force a win.
    """

    board: str
    to_move: Literal["red", "blue"]
    verdict: str
    best: str | None
    status: Status = field(repr=False)
    outcome: Literal["win", "draw", "loss", "unknown"] = field(repr=False)
    plies_left: int | None = field(repr=False)
    depth: int = field(repr=False)
    legal: list[str] = field(repr=False)
    crabs: dict[str, Any] = field(repr=False)
    verdicts: list[dict[str, Any]] | None = field(repr=False)
    endless: bool = field(repr=False)


def analyze(
    board: str | None = None,
    turn: Literal["red", "blue"] = "red",
    moves: str = "",
    *,
    depth: int | None = None,
    time_limit: float | None = None,
    every_move: bool = False,
    threads: int | None = None,
    memory: str | int = "64MiB",
    table: str | os.PathLike[str] | None = None,
    builtin_table: bool = True,
    mmap: bool = False,
) -> Analysis:
    """The best move after `moves`, such as `"1D 4R"`, on `board`: six rows of `R`, `B` and `.`, or else the start.

    It searches for `time_limit` seconds or to `depth` plies; with neither, for a second. With `every_move`,
    `verdicts` has what is proven of each. Unless there is a `depth`, it uses the built-in opening table, and
    `table`, a file from `tablegen crab`, which with `mmap` is mapped rather than copied.

    >>> analysis = analyze("B..RBR/.....B/.....B/....BR/RB..../R.R...", depth=7)
    >>> analysis.outcome, analysis.plies_left
    ('win', 5)
    """
    tables = None if table is None else os.fspath(table), builtin_table, mmap
    text, verdict = analyze_crab(board, turn, moves, depth, time_limit, every_move, threads, str(memory), *tables)
    return Analysis._of(json.loads(text), verdict=verdict)
