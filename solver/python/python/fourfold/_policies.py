"""What a policy or a value function says of a slice of positions, as arrays."""

import operator
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._entrants import Move, enter
from ._errors import AskError, BadAnswer
from ._native import Batch, Mover, Position
from ._records import Answers
from ._solver import Solver, seed_or_new

Floats = NDArray[np.float64]

# Half-precision floats are not far off this.
TOLERANCE = 0.02
NO_MOVE = -1


class PolicyReader:
    """Gives any kind of policy as a probability for each column. A row of zeros is no legal move."""

    def __init__(
        self, policy: Any, count: int, solver: Solver, seed: int | None, move_time: float | None, playouts: int | None
    ) -> None:
        self._width, self._seed = solver.shape[1], seed_or_new(seed)
        self._errors, self._first_error = 0, ""
        self._mover = Mover(solver._engine, policy, move_time, playouts) if isinstance(policy, str) else None
        self._entrant = enter(policy) if callable(policy) else None
        is_array = policy is not None and not self._mover and not self._entrant
        self._given = self._checked(np.asarray(policy), count) if is_array else np.broadcast_to(NO_MOVE, count)

    @property
    def answers(self) -> Answers | None:
        return self._entrant.answers if self._entrant else None

    def read(self, batch: Batch, place: slice) -> tuple[Floats, NDArray[np.bool_]]:
        """The probabilities in the loaded slice, and the rows in which the policy raised."""
        raised = np.zeros(place.stop - place.start, bool)
        if not self._entrant or isinstance(self._entrant.move, str):
            given = batch.moves(self._mover, self._seed) if self._mover else self._given[place]
            return self._weights(given, place.start), raised
        weights = np.zeros((len(raised), self._width))
        for at, answer in enumerate(_ask_each(self._entrant.move, self._entrant.concurrency, batch, place)):
            if isinstance(answer, Exception):
                raised[at] = True
                self._errors += 1
                self._first_error = self._first_error or f"in row {place.start + at}: {answer!r}"
            else:
                weights[at] = self._weights(self._as_row(answer), place.start + at)[0]
        return weights, raised

    def warn_of_errors(self) -> None:
        if self._errors:
            text = f"exceptions count as illegal moves, and the policy raised {self._errors}; first {self._first_error}"
            warnings.warn(text, RuntimeWarning, stacklevel=3)

    def _checked(self, given: NDArray[Any], count: int) -> NDArray[Any]:
        are_columns = given.shape == (count,) and (given.dtype.kind in "iu" or not count)
        if not are_columns and (given.shape != (count, self._width) or given.dtype.kind not in "biuf"):
            raise ValueError(
                f"give an integer or {self._width} probabilities for each of the {count} positions,"
                f" not {given.dtype}{list(given.shape)}"
            )
        return given

    def _as_row(self, answer: Any) -> NDArray[Any]:
        try:
            column = operator.index(answer)
        except TypeError:
            array = np.asarray(answer if hasattr(answer, "__len__") else ())
            is_vector = array.size == self._width and array.dtype.kind in "biuf"
            return array.reshape(1, -1) if is_vector else np.array([NO_MOVE])
        return np.array([column if 0 <= column < self._width else NO_MOVE])

    def _weights(self, given: NDArray[Any], first_row: int) -> Floats:
        if given.ndim == 1:
            return np.asarray(given[:, None] == np.arange(self._width), np.float64)
        weights = np.ascontiguousarray(given, np.float64)
        is_sound = (weights >= 0).all(axis=1) & (abs(weights.sum(axis=1) - 1) <= TOLERANCE)
        if not is_sound.all():
            at = int(is_sound.argmin())
            raise ValueError(
                f"row {first_row + at}: {weights[at].round(3).tolist()} are not probabilities, which add up to 1;"
                " take the softmax of logits, or divide counts by their sum"
            )
        return weights


def _ask_each(move: Move, concurrency: int, batch: Batch, place: slice) -> list[Any]:
    """The answer in each position, or the exception in its place."""

    def ask(position: Position, row: int) -> Any:
        try:
            return move(position, row)
        except BadAnswer:
            return NO_MOVE
        except AskError:
            raise
        except Exception as error:
            return error

    questions = batch.positions(), range(place.start, place.stop)
    if concurrency == 1:
        return list(map(ask, *questions))
    with ThreadPoolExecutor(concurrency) as pool:
        return list(pool.map(ask, *questions))


def value_reader(values: Any, count: int) -> Callable[[Batch, slice], Floats]:
    """Gives the values in the loaded slice. With no `values` they are 0."""
    given = np.broadcast_to(0.0, count) if values is None or callable(values) else np.asarray(values)
    if given.shape not in [(count,), (count, 1)]:
        raise ValueError(f"give a value for each of the {count} positions, not an array of {list(given.shape)}")

    def read(batch: Batch, place: slice) -> Floats:
        found = [values(each) for each in batch.positions()] if callable(values) else given[place]
        numbers = np.asarray(found, np.float64).reshape(place.stop - place.start)
        is_sound = abs(numbers) <= 1 + TOLERANCE
        if not is_sound.all():
            at = int(is_sound.argmin())
            raise ValueError(f"row {place.start + at}: a value is from -1 for a loss to 1 for a win, not {numbers[at]}")
        return numbers

    return read
