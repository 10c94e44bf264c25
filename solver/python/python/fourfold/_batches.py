"""Many positions, a slice at a time, so that a call needs only its input, its output and a constant."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Batch, Position
from ._progress import reporting
from ._types import ArrayLike, PositionLike, Progress

SLICE = 1 << 14
# Three planes of the largest board.
MOST_NUMBERS_OF_A_BOARD = 3 * 128

Rows = NDArray[Any] | Sequence[Any]
Tell = Callable[[int], object] | None


def as_rows(boards: Iterable[PositionLike] | ArrayLike, batch: Batch) -> Rows:
    """`boards` as something that can be sliced."""
    if isinstance(boards, str | bytes | Mapping | Position):
        raise TypeError("give a sequence of positions; for one position, put it in a list")
    rows = boards if isinstance(boards, list) else np.asarray(boards) if hasattr(boards, "__array__") else list(boards)
    if _is_one_board(rows, batch):
        raise ValueError("this is one board, and not many; put it in a list, or give it another axis")
    return rows


def _is_one_board(rows: Rows, batch: Batch) -> bool:
    """Its rows would be taken for positions, and a row of cells may even be a legal list of actions."""
    if not 1 < len(rows) <= MOST_NUMBERS_OF_A_BOARD or isinstance(rows[0], str | bytes | Mapping | Position):
        return False
    # Two planes are two boards as well, if each is a position.
    return batch.is_board(rows) and not all(map(batch.is_board, rows))


def load_each(batch: Batch, rows: Rows, progress: Progress) -> Iterator[tuple[slice, Tell]]:
    """Loads each slice into `batch`. Gives its place, and the function for the progress within it."""
    with reporting(progress, len(rows)) as tell:
        for start in range(0, len(rows), SLICE):
            place = slice(start, min(start + SLICE, len(rows)))
            batch.load(_native_form(rows[place]))
            yield place, tell and _from(start, tell)
            if tell:
                tell(place.stop)


def _from(start: int, tell: Callable[[int], object]) -> Tell:
    return lambda done: tell(start + done)


def _native_form(rows: Rows) -> NDArray[Any] | list[Any]:
    if isinstance(rows, np.ndarray) and rows.ndim > 1 and rows.dtype == object:
        # A nullable or Arrow frame of pandas has its numbers as objects.
        rows = np.array(rows.tolist())
    if not isinstance(rows, np.ndarray) or rows.ndim == 1 or rows.dtype.kind not in "biuf":
        return list(rows)
    # Every other type goes to floats, in which 0.5 and 257 stay wrong.
    return np.require(rows, np.int8 if rows.dtype in (np.int8, np.bool_) else np.float64, ["C", "A"])


def fill(
    batch: Batch,
    boards: Iterable[PositionLike] | ArrayLike,
    shape: tuple[int, ...],
    ask: Callable[[Tell], NDArray[np.int8]],
    progress: Progress,
) -> NDArray[np.int8]:
    """An array with an answer of `shape` for each position."""
    rows = as_rows(boards, batch)
    answers = np.empty((len(rows), *shape), np.int8)
    for place, tell in load_each(batch, rows, progress):
        answers[place] = ask(tell).reshape(-1, *shape)
    if batch.cause_of_all_marks and len(rows) > 1:
        warnings.warn(f"no row is a position; {batch.cause_of_all_marks}", stacklevel=3)
    return answers
