"""Matches."""

import json
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._entrants import Entrant, concurrency, enter, seed_for
from ._progress import reporting
from ._records import Accuracy, Contestant, Forfeit, Game, Match
from ._solver import Solver, solver_for
from ._types import Agent, PositionLike, Progress

USUAL_GAMES = 100


@dataclass(frozen=True)
class _Terms:
    games: int
    seed: int
    threads: int
    alternate: bool
    grade: bool
    plies: int | None
    openings: list[PositionLike]
    move_time: float | None
    playouts: int | None


def arena(
    agent: Agent | str,
    opponent: Agent | str,
    games: int | None = None,
    openings: int | Iterable[PositionLike] | None = None,
    *,
    alternate: bool = False,
    seed: int | None = None,
    grade: bool = True,
    size: str | None = None,
    solver: Solver | None = None,
    progress: Progress = False,
    move_time: float | None = None,
    playouts: int | None = None,
    connect: int | None = None,
) -> Match:
    """Plays a match, and grades every move. Results count for `agent`.

    A contestant is an engine's name, or a function from a `Position` to a column from 0. One that raises or gives an
    illegal move forfeits that game. `openings` is a number of random plies, or positions; each is played from both
    sides. Without them `agent` always starts, unless they `alternate`. There are 100 games by default, or two for
    each position.

    >>> def leftmost(position):
    ...     return position.legal_moves()[0]
    >>> match = arena(leftmost, "greedy", games=20, openings=4, seed=1)
    >>> match.games, match.trials
    (20, 10)
    """
    entrants = enter(agent), enter(opponent)
    if isinstance(openings, str):
        raise TypeError("openings is a number of plies or a list of positions; for one position, put it in a list")
    if isinstance(openings, Iterable):
        plies, starts = None, list(openings)
        if not starts:
            raise ValueError("openings has no positions")
    else:
        plies, starts = None if openings is None else operator.index(openings), []
    if (games or 0) < 0 or (plies or 0) < 0:
        raise ValueError("neither games nor openings can be below 0")
    games = (2 * len(starts) or USUAL_GAMES) if games is None else games
    seed, threads = seed_for(seed, *entrants), concurrency(*entrants)
    terms = _Terms(games, seed, threads, alternate, grade, plies, starts, move_time, playouts)
    contestants, names = [each.move for each in entrants], [each.name for each in entrants]
    solver = solver_for(size, connect, solver)
    with reporting(progress, games) as tell:
        found = json.loads(_native.arena(solver._engine, contestants, names, terms, tell))
    return Match._of(
        found,
        **solver._rules,
        engines=list(map(_contestant, found["engines"], entrants)),
        forfeits=[Forfeit._of(each) for each in found["forfeits"]],
        list=[Game._of(each) for each in found["list"]],
    )


def _contestant(found: dict[str, Any], entrant: Entrant) -> Contestant:
    accuracy = found["accuracy"] and Accuracy._of(found["accuracy"])
    return Contestant._of(found, guesses=found.get("guesses", 0), accuracy=accuracy, answers=entrant.answers)
