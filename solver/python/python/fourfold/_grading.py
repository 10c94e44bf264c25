"""A policy's or a value function's grade on positions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsFloat, SupportsIndex

from ._data import GRADING_SET, grading_moves, labeller
from ._native import Position
from ._records import PolicyGrade
from ._solver import Solver, solver_for
from ._types import ArrayLike, PositionLike, Progress

Policy = Callable[[Position], Any] | str | Sequence[SupportsIndex] | Sequence[Sequence[float]] | ArrayLike
Values = Callable[[Position], SupportsFloat] | Sequence[float] | ArrayLike


def grade_policy(
    policy: Policy | None,
    positions: Iterable[PositionLike] | ArrayLike | None = None,
    *,
    size: str | None = None,
    solver: Solver | None = None,
    progress: Progress = False,
    time_limit: float | None = None,
    connect: int | None = None,
    values: Values | None = None,
    seed: int | None = None,
    move_time: float | None = None,
    playouts: int | None = None,
) -> PolicyGrade:
    """How often a policy's move is optimal, and how often it keeps the outcome: in all, and `by_ply`.

    `policy` is an engine's name, a function of a `Position`, or else its answer for each position. An answer is a
    column from 0, or a probability for each column. An exception counts as an illegal move, and gives a warning.
    `values` is a function or an array too. A value is for the side to move, from -1 for a loss to 1 for a win.

    The positions are those of `grading_set` by default. One whose grade takes over `time_limit` seconds, 10 by default
    on boards of over 42 cells, raises `TimeoutError`. `seed`, `move_time` and `playouts` are for an engine.

    >>> grade = grade_policy(lambda position: 3, ["", "4", "4453", "444444"])
    >>> grade.best_share, grade.kept_share, grade.illegal
    (0.5, 0.75, 1)
    """
    from ._batches import as_rows, load_each
    from ._policies import PolicyReader, value_reader
    from ._totals import Totals

    if policy is None and values is None:
        raise ValueError("give a policy, values, or both")
    solver = solver_for(size, connect, solver)
    version = GRADING_SET if positions is None else None
    if positions is None:
        if (solver.size, solver.connect) != ("7x6", 4):
            raise ValueError("the fixed positions are for four in a row on 7x6; give positions, such as a sample")
        positions = grading_moves()
    batch = labeller(solver, "raise", time_limit)
    rows = as_rows(positions, batch)
    reader = PolicyReader(policy, len(rows), solver, seed, move_time, playouts)
    read_values = value_reader(values, len(rows))
    totals = Totals(has_policy=policy is not None, has_values=values is not None)
    for place, tell in load_each(batch, rows, progress):
        weights, raised = reader.read(batch, place)
        judged = batch.judge(weights > 0, tell).reshape(len(weights), -1)
        totals.add(judged, weights, raised, read_values(batch, place))
    reader.warn_of_errors()
    return totals.grade(version, reader.answers)
