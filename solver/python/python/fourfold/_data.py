"""Labelled positions, and a policy's grade on them."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _native
from ._records import PolicyGrade
from ._solver import Solver, seed_or_new, solver_for
from ._types import Agent, ArrayLike, Errors, PositionLike, Progress

if TYPE_CHECKING:
    from numpy.typing import NDArray

NO_MOVE = -1


def sample(
    count: int,
    plies: Iterable[int] | int | None = None,
    *,
    seed: int | None = None,
    engine: str = "random",
    keep_trivial: bool = False,
    label: bool = True,
    size: str | None = None,
    solver: Solver | None = None,
    progress: Progress = False,
    move_time: float | None = None,
    playouts: int | None = None,
    time_limit: float | None = None,
    errors: Errors = "raise",
    connect: int | None = None,
) -> dict[str, NDArray[Any]]:
    """`count` different unfinished positions in a random order, spread evenly over `plies`, with exact labels.

    The arrays are `boards` (`int8[N, rows, columns]`), `moves` (strings), `ply` and `legal` (`bool[N, columns]`);
    and unless `label` is false, `value`, `scores` (`int8[N, columns]`) and `optimal` (`bool[N, columns]`).

    Mirror images count as one, and positions with a win in one are left out unless `keep_trivial`. What a ply
    lacks the others make up; if they cannot, it raises `ValueError`.

    The labels of one position may take `time_limit` seconds: 10 by default on boards of over 42 cells, and `math.inf`
    is no limit. One that takes longer raises `TimeoutError`. With `errors="mark"` its `value` and `scores` are
    `ILLEGAL` instead, no column is `optimal`, and one more array, `exact` (`bool[N]`), tells which have their labels.

    >>> data = sample(100, plies=range(4, 12), seed=1)
    >>> data["boards"].shape, data["optimal"].shape
    ((100, 6, 7), (100, 7))
    """
    import numpy as np

    from ._batches import fill

    if count < 0:
        raise ValueError("count must be 0 or more")
    solver = solver_for(size, connect, solver)
    batch = _labeller(solver, errors, time_limit)
    rows, columns = solver.shape
    wanted = None if plies is None else list(plies) if isinstance(plies, Iterable) else [plies]
    cells, text = _native.sample(
        solver._engine, count, wanted, engine, seed_or_new(seed), keep_trivial, move_time, playouts
    )
    boards = cells.reshape(count, rows, columns)
    data: dict[str, NDArray[Any]] = {
        "boards": boards,
        "moves": text.view(f"S{rows * columns}").astype(str),
        # The moves are counted, since a board may have discs from the start.
        "ply": np.count_nonzero(text.reshape(count, rows * columns), axis=1).astype(np.int8),
        "legal": boards[:, 0] == 0,
    }
    if label:
        try:
            # On a large board, a game that reaches an array may be too hard to find again.
            scores = fill(batch, data["moves"], (columns,), batch.column_scores, progress)
        except TimeoutError as error:
            raise TimeoutError(
                f'a position could not be labelled ({error}); give later plies, a longer time_limit or errors="mark"'
            ) from None
        value = scores.max(axis=1)
        exact = value != _native.ILLEGAL
        data |= {"value": value, "scores": scores, "optimal": (scores == value[:, None]) & exact[:, None]}
        if errors == "mark":
            data["exact"] = exact
    return data


def _labeller(solver: Solver, errors: Errors, time_limit: float | None) -> _native.Batch:
    return solver._batch(errors, solver._engine.default_time_limit if time_limit is None else time_limit)


def grade_policy(
    policy: Agent | Sequence[SupportsIndex] | ArrayLike,
    positions: Iterable[PositionLike] | ArrayLike,
    *,
    size: str | None = None,
    solver: Solver | None = None,
    progress: Progress = False,
    time_limit: float | None = None,
    connect: int | None = None,
) -> PolicyGrade:
    """How often a policy's move is optimal, and how often it keeps the outcome: in all, and `by_ply`.

    `policy` is a function from a `Position` to a column from 0, or else the columns that it chose, one for each
    position. An exception counts as an illegal move. A position whose grade takes over `time_limit` seconds, 10 by
    default on boards of over 42 cells, raises `TimeoutError`.

    >>> grade = grade_policy(lambda position: 3, ["", "4", "4453", "444444"])
    >>> grade.best_share, grade.kept_share, grade.illegal
    (0.5, 0.75, 1)
    """
    import numpy as np

    from ._batches import as_rows, load_each

    rows, batch = as_rows(positions), _labeller(solver_for(size, connect, solver), "raise", time_limit)
    chosen = np.empty(0, np.int64) if callable(policy) else np.asarray(policy)
    if not callable(policy) and (chosen.shape != (len(rows),) or chosen.size and chosen.dtype.kind not in "iu"):
        raise ValueError(
            f"give an integer for each of the {len(rows)} positions, not {chosen.dtype}{list(chosen.shape)}"
        )
    graded = []
    for place, tell in load_each(batch, rows, progress):
        moves = [_ask(policy, each) for each in batch.positions()] if callable(policy) else chosen[place]
        graded += json.loads(batch.grade(np.asarray(moves, np.int64), tell))
    plies = sorted({ply for ply, _, _ in graded})
    return _sum(graded, {ply: _sum([each for each in graded if each[0] == ply], {}) for ply in plies})


def _ask(policy: Agent, position: _native.Position | None) -> int:
    try:
        column = operator.index(policy(position)) if position else NO_MOVE
    except Exception:
        return NO_MOVE
    return column if position and column in position.legal_moves() else NO_MOVE


def _sum(graded: list[Any], by_ply: dict[int, PolicyGrade]) -> PolicyGrade:
    moves, best, good, critical = (
        sum(accuracy[name] for _, accuracy, _ in graded) for name in ("moves", "best", "good", "critical")
    )
    illegal = sum(count for _, _, count in graded)
    positions, lost = moves + illegal, moves - best - good

    def share(count: int, total: int) -> float | None:
        return count / total if total else None

    return PolicyGrade(
        positions=positions,
        best_share=share(best, positions),
        kept_share=share(best + good, positions),
        # An illegal move loses the game wherever it is made.
        critical=critical + illegal,
        critical_kept_share=share(critical - lost, critical + illegal),
        illegal=illegal,
        by_ply=by_ply,
    )
