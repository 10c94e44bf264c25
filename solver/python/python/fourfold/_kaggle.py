"""Agents written for Kaggle's ConnectX."""

import os
from collections.abc import Callable
from typing import Any

from ._native import Position

# ConnectX's own. Nothing here enforces the times.
CONFIGURATION = {
    "episodeSteps": 1000,
    "actTimeout": 2,
    "timeout": 2,
    "agentTimeout": 60,
    "runTimeout": 1200,
}
OVERAGE_SECONDS = 60


class _Struct(dict[str, Any]):
    """Its keys are attributes too, as in Kaggle's."""

    def __init__(self, **entries: Any) -> None:
        super().__init__(entries)
        self.__dict__ = self


def from_kaggle(agent: Callable[..., Any] | str | os.PathLike[str]) -> Callable[[Position], Any]:
    """A ConnectX agent as one for `arena` and `grade_policy`.

    It is a function of `observation` and `configuration`, or the path of a submission, whose last function is that.
    The configuration has the `rows`, `columns` and `inarow` of the position that it is asked about.

    >>> agent = from_kaggle(lambda observation, configuration: configuration.columns // 2)
    >>> agent(Position("44"))
    3
    """
    act = agent if callable(agent) else _last_function(agent)
    # Kaggle leaves out the arguments that a function does not take.
    arguments = act.__code__.co_argcount if hasattr(act, "__code__") else None

    def play(position: Position) -> Any:
        board, mark = position.to_array(), position.ply % 2 + 1
        cells = [{0: 0, 1: mark, -1: 3 - mark}[sign] for sign in board.ravel().tolist()]
        observation = _Struct(board=cells, mark=mark, step=position.ply, remainingOverageTime=OVERAGE_SECONDS)
        configuration = _Struct(rows=board.shape[0], columns=board.shape[1], inarow=position.connect, **CONFIGURATION)
        return act(*(observation, configuration)[:arguments])

    play.__name__ = getattr(act, "__name__", type(act).__name__)
    return play


def _last_function(path: str | os.PathLike[str]) -> Callable[..., Any]:
    names: dict[str, Any] = {"__file__": os.fspath(path)}
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), names)
    functions: list[Callable[..., Any]] = [value for value in names.values() if callable(value)]
    if not functions:
        raise ValueError(f"{os.fspath(path)} defines no function")
    return functions[-1]
