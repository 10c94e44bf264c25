"""Elo ratings."""

import json
import operator
from dataclasses import dataclass

from . import _native
from ._entrants import concurrency, enter, seed_for
from ._progress import reporting
from ._records import Forfeit, Rating, Rung
from ._solver import Solver, solver_for
from ._types import Agent, Progress


@dataclass(frozen=True)
class _Terms:
    games: int
    seed: int
    threads: int
    move_time: float | None
    playouts: int | None


def rate(
    agent: Agent | str,
    games: int = _native.RATING_GAMES,
    *,
    seed: int | None = None,
    size: str | None = None,
    connect: int | None = None,
    solver: Solver | None = None,
    progress: Progress = False,
    move_time: float | None = None,
    playouts: int | None = None,
) -> Rating:
    """An Elo rating with its 95% interval, from games against a ladder of opponents that never change.

    `agent` is as for `arena`. Random play is rated 0. Four times as many `games` halve the interval. They come in
    pairs, so an odd number gives one more.

    >>> rating = rate("greedy", seed=1)
    >>> rating.ladder, rating.games, rating.interval[0] < rating.elo < rating.interval[1]
    (1, 400, True)
    """
    entrant, solver = enter(agent), solver_for(size, connect, solver)
    terms = _Terms(operator.index(games), seed_for(seed, entrant), concurrency(entrant), move_time, playouts)
    with reporting(progress, games + games % 2) as tell:
        found = json.loads(_native.rate(solver._engine, entrant.move, terms, tell))
    return Rating._of(
        found,
        **solver._rules,
        name=entrant.name,
        interval=tuple(found["interval"]),
        opponents=[Rung._of(each) for each in found["opponents"]],
        guesses=found.get("guesses", 0),
        forfeits=[Forfeit._of(each) for each in found["forfeits"]],
        answers=entrant.answers,
    )
