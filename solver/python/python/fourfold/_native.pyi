import os
from collections.abc import Callable, Sequence
from typing import Any, Final, Literal, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from . import _arena, _rate
from ._entrants import Move
from ._types import Arrangement, PositionLike

__all__ = [
    "ILLEGAL",
    "RATING_GAMES",
    "VERSION",
    "Batch",
    "Engine",
    "Games",
    "Mover",
    "Position",
    "analyze_crab",
    "arena",
    "command",
    "learn",
    "rate",
    "review_by_position",
    "sample",
    "share_interval",
]

ILLEGAL: Final[int]
RATING_GAMES: Final[int]
VERSION: Final[str]

@final
class Position:
    def __new__(
        cls,
        position: PositionLike | None = None,
        size: str | None = None,
        *,
        turn: str | int | None = None,
        notation: Literal["moves", "grid", "u128", "kaggle", "uci"] | None = None,
        arrangement: Arrangement | None = None,
        connect: int | None = None,
    ) -> Self: ...
    @property
    def moves(self) -> str: ...
    @property
    def actions(self) -> list[int]: ...
    @property
    def size(self) -> str: ...
    @property
    def connect(self) -> int: ...
    @property
    def variant(self) -> str | None: ...
    @property
    def ply(self) -> int: ...
    @property
    def to_move(self) -> Literal["first", "second"]: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> Literal["first", "second"] | None: ...
    def play(self, column: SupportsIndex) -> Position: ...
    def legal_moves(self) -> list[int]: ...
    def mirror(self) -> Position: ...
    def to_array(self) -> NDArray[np.int8]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class Engine:
    def __new__(
        cls,
        size: str,
        threads: int | None,
        memory: str,
        books: Sequence[str | os.PathLike[str]],
        builtin_book: bool,
        mmap: bool,
        connect: int | None,
    ) -> Self: ...
    @property
    def size(self) -> str: ...
    @property
    def connect(self) -> int: ...
    @property
    def variant(self) -> str | None: ...
    def score(self, position: PositionLike, time_limit: float | None) -> int: ...
    def best_move(self, position: PositionLike, time_limit: float | None) -> int: ...
    def column_scores(self, position: PositionLike, time_limit: float | None) -> list[int | None]: ...
    def analyze(self, position: PositionLike, time_limit: float | None, line: bool) -> tuple[str, str]: ...
    def played_moves(self, game: PositionLike) -> str: ...
    def review(self, game: PositionLike, time_limit: float | None, explain: bool) -> str: ...
    def explain(self, position: PositionLike, column: SupportsIndex | None, time_limit: float | None) -> str: ...
    def plan(self, position: PositionLike, time_limit: float | None) -> tuple[str, str]: ...
    def puzzle(
        self, win_in: str | None, seed: int, from_game: PositionLike | None, time_limit: float | None
    ) -> tuple[str, list[str]]: ...
    @property
    def default_time_limit(self) -> float | None: ...

@final
class Mover:
    def __new__(cls, native: Engine, engine: str, move_time: float | None, playouts: int | None) -> Self: ...
    def choose(self, position: PositionLike, seed: int) -> int: ...

@final
class Games:
    def __new__(cls, mover: Mover, moves_first: bool | None, seed: int) -> Self: ...
    def start(self, count: int) -> None: ...
    def step(
        self, actions: Sequence[SupportsIndex]
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]: ...
    def observe(self) -> tuple[NDArray[np.int8], NDArray[np.int8]]: ...
    def positions(self) -> list[Position]: ...

@final
class Batch:
    def __new__(
        cls,
        native: Engine,
        turn: str | int | None,
        arrangement: Arrangement | None,
        marks_bad_rows: bool,
        time_limit: float | None,
    ) -> Self: ...
    def load(self, rows: NDArray[Any] | list[Any]) -> None: ...
    def positions(self) -> list[Position]: ...
    def is_board(self, object: Any) -> bool: ...
    @property
    def cause_of_all_marks(self) -> str | None: ...
    def moves(self, mover: Mover, seed: int) -> NDArray[np.int8]: ...
    def scores(self, progress: Callable[[int], object] | None) -> NDArray[np.int8]: ...
    def column_scores(self, progress: Callable[[int], object] | None) -> NDArray[np.int8]: ...
    def judge(self, wanted: NDArray[np.bool_], progress: Callable[[int], object] | None) -> NDArray[np.int8]: ...

def sample(
    solver: Engine,
    count: int,
    plies: Sequence[int] | None,
    engine: str,
    seed: int,
    keep_trivial: bool,
    move_time: float | None,
    playouts: int | None,
) -> tuple[NDArray[np.int8], NDArray[np.uint8]]: ...
def arena(
    solver: Engine,
    contestants: Sequence[str | Move],
    names: Sequence[str],
    terms: _arena._Terms,
    progress: Callable[[int], object] | None,
) -> str: ...
def rate(solver: Engine, player: str | Move, terms: _rate._Terms, progress: Callable[[int], object] | None) -> str: ...
def share_interval(share: float, trials: int) -> list[float]: ...
def learn(
    solver: Engine, progress: str, course: str, lesson: int | None, results: tuple[str | None, str | None], now: int
) -> str: ...
def review_by_position(
    solver: Engine,
    games: str | os.PathLike[str],
    player: str | None,
    column: str | None,
    zero_based: bool,
    time_limit: float | None,
) -> tuple[str, list[str]]: ...
def analyze_crab(
    board: str | None,
    turn: str,
    moves: str,
    depth: int | None,
    time_limit: float | None,
    every_move: bool,
    threads: int | None,
    memory: str,
    table: str | None,
    builtin_table: bool,
    mmap: bool,
) -> tuple[str, str]: ...
def command(words: Sequence[str]) -> int: ...
