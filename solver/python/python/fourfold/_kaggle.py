"""Agents written for Kaggle's ConnectX."""

import os
import sys
from collections.abc import Callable
from typing import Any, SupportsIndex

from ._errors import BadAnswer
from ._names import name_of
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
    """A ConnectX agent as one for `arena`, `rate` and `grade_policy`.

    It is a function of `observation` and `configuration`, or the path of a submission, whose last function is that.
    The configuration has the `rows`, `columns` and `inarow` of the position that it is asked about. As on Kaggle, a
    submission is run afresh for each game, and a NumPy integer is an invalid action.

    >>> agent = from_kaggle(lambda observation, configuration: configuration.columns // 2)
    >>> agent(Position("44"))
    3
    """
    source = agent if callable(agent) else _Submission(os.fspath(agent))

    def play(position: Position) -> Any:
        board, mark = position.to_array(), position.ply % 2 + 1
        cells = [{0: 0, 1: mark, -1: 3 - mark}[sign] for sign in board.ravel().tolist()]
        observation = _Struct(board=cells, mark=mark, step=position.ply, remainingOverageTime=OVERAGE_SECONDS)
        configuration = _Struct(rows=board.shape[0], columns=board.shape[1], inarow=position.connect, **CONFIGURATION)
        action = _call(source, observation, configuration)
        if isinstance(action, bool) or isinstance(action, SupportsIndex) and not isinstance(action, int):
            raise BadAnswer(f"returned a {type(action).__name__}, which Kaggle calls invalid; return int(column)")
        return action

    play.__name__ = name_of(source)
    return play


def _call(act: Callable[..., Any], observation: _Struct, configuration: _Struct) -> Any:
    # Kaggle leaves out the arguments that a function does not take.
    arguments = act.__code__.co_argcount if hasattr(act, "__code__") else None
    return act(*(observation, configuration)[:arguments])


class _Submission:
    """A file that is run again whenever a board does not follow from the last one of its side."""

    def __init__(self, path: str) -> None:
        self._path, self._folder = path, os.path.dirname(os.path.abspath(path))
        with open(path, "rb") as file:
            self._code = compile(file.read(), path, "exec")
        # The first run is now, so that a file that cannot run is an error and not a lost match.
        self._unused = [self._run()]
        self.__name__ = name_of(self._unused[0])
        self._games: dict[int, tuple[list[int], Callable[..., Any]]] = {}

    def __call__(self, observation: _Struct, configuration: _Struct) -> Any:
        board, mark = list(observation["board"]), observation["mark"]
        before, act = self._games.get(mark, ([], None))
        if act is None or not _is_two_moves_later(board, before):
            act = self._unused.pop() if self._unused else self._run()
        self._games[mark] = board, act
        configuration["__raw_path__"] = self._path
        return _call(act, observation, configuration)

    def _run(self) -> Callable[..., Any]:
        names: dict[str, Any] = {"__file__": self._path}
        # As on Kaggle, the folder can be imported from only while the file itself runs.
        sys.path.append(self._folder)
        try:
            exec(self._code, names)
        finally:
            sys.path.remove(self._folder)
        functions: list[Callable[..., Any]] = [value for value in names.values() if callable(value)]
        if not functions:
            raise ValueError(f"{self._path} defines no function")
        return functions[-1]


def _is_two_moves_later(board: list[int], before: list[int]) -> bool:
    changed = [old for old, new in zip(before, board, strict=False) if old != new]
    return len(board) == len(before) and changed == [0, 0]
