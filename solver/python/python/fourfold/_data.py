"""Labelled positions."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._solver import Solver, seed_or_new, solver_for
from ._types import Errors, Progress

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Published grades rest on its positions, so that file never changes. Other positions need another version.
GRADING_SET = 1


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

    if count < 0:
        raise ValueError("count must be 0 or more")
    solver = solver_for(size, connect, solver)
    batch = labeller(solver, errors, time_limit)
    rows, columns = solver.shape
    wanted = None if plies is None else list(plies) if isinstance(plies, Iterable) else [plies]
    cells, text = _native.sample(
        solver._engine, count, wanted, engine, seed_or_new(seed), keep_trivial, move_time, playouts
    )
    # The moves are counted, since a board may have discs from the start.
    played = np.count_nonzero(text.reshape(count, rows * columns), axis=1)
    data = _unlabelled(cells.reshape(count, rows, columns), text.view(f"S{rows * columns}").astype(str), played)
    if label:
        try:
            data |= _labels(batch, data, progress)
        except TimeoutError as error:
            raise TimeoutError(
                f'a position could not be labelled ({error}); give later plies, a longer time_limit or errors="mark"'
            ) from None
        if errors == "mark":
            data["exact"] = data["value"] != _native.ILLEGAL
    return data


def grading_set(*, label: bool = True, solver: Solver | None = None) -> dict[str, NDArray[Any]]:
    """The fixed positions that `grade_policy` uses by default, in the arrays of `sample`.

    >>> grading_set(label=False)["boards"].shape
    (3200, 6, 7)
    """
    import numpy as np

    batch = labeller(solver_for("7x6", 4, solver), "raise", None)
    moves = grading_moves()
    boards = np.stack([_native.Position(each).to_array() for each in moves])
    data = _unlabelled(boards, np.array(moves), np.char.str_len(moves))
    return data | _labels(batch, data, False) if label else data


def grading_moves() -> list[str]:
    return Path(__file__).with_name(f"grading-set-{GRADING_SET}.txt").read_text("ascii").split()


def _unlabelled(boards: NDArray[Any], moves: NDArray[Any], plies: NDArray[Any]) -> dict[str, NDArray[Any]]:
    return {"boards": boards, "moves": moves, "ply": plies.astype("int8"), "legal": boards[:, 0] == 0}


def _labels(batch: _native.Batch, data: dict[str, NDArray[Any]], progress: Progress) -> dict[str, NDArray[Any]]:
    from ._batches import fill

    # On a large board, a game that reaches an array may be too hard to find again.
    scores = fill(batch, data["moves"], data["legal"].shape[1:], batch.column_scores, progress)
    value = scores.max(axis=1)
    return {"value": value, "scores": scores, "optimal": (scores == value[:, None]) & (scores != _native.ILLEGAL)}


def labeller(solver: Solver, errors: Errors, time_limit: float | None) -> _native.Batch:
    return solver._batch(errors, solver._engine.default_time_limit if time_limit is None else time_limit)
