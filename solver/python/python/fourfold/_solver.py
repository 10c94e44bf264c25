"""The solver."""

from __future__ import annotations

import json
import os
import pathlib
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _from_json, _native
from ._native import Batch, Engine, Mover, Position
from ._records import Analysis, Explanation, Planning, Player, PositionReview, Puzzle, Review, Study
from ._types import Arrangement, ArrayLike, Errors, PositionLike, Progress

# NumPy takes ten times as long to import as the rest, so only the calls that need it do that.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Path = str | os.PathLike[str]


def seed_or_new(seed: int | None) -> int:
    """A new one is short enough to type."""
    if seed is not None and not 0 <= seed < 2**64:
        raise ValueError("seed must be from 0 to 2**64 - 1")
    return int.from_bytes(os.urandom(3), "little") if seed is None else seed


class Solver:
    """Exact answers for one set of rules, from books or else by search.

    `size` is columns by rows, or `"five-in-a-row"`. `connect` discs in a row win: 3 to 6, and 4 by default.
    A score is for the side to move: above 0 wins, 0 draws, below 0 loses, and a sooner win scores more.
    `threads` is all cores by default, `memory` is for its tables, and `books` are files from `tablegen`.
    With `mmap` those are mapped rather than copied, so that all processes share one copy of each.
    Threads may share a solver. Pickling keeps its settings, and not what its searches have learned.

    >>> Solver(size="5x4", threads=1)
    Solver(size='5x4', threads=1, memory='64MiB')
    >>> Solver(size="4x4", connect=3).column_scores("132")
    [-2, 3, 5, -4]
    """

    def __init__(
        self,
        size: str = "7x6",
        threads: int | None = None,
        memory: str | int = "64MiB",
        books: Iterable[Path] | Path = (),
        builtin_book: bool = True,
        mmap: bool = False,
        connect: int | None = None,
    ) -> None:
        paths = tuple(map(os.path.abspath, [books] if isinstance(books, str | os.PathLike) else books))
        self._engine = Engine(size, threads, str(memory), paths, builtin_book, mmap, connect)
        self._settings = (self.variant or self.size, threads, memory, paths, builtin_book, mmap, self.connect)

    def __reduce__(self) -> tuple[type[Solver], tuple[Any, ...]]:
        return type(self), self._settings

    def __repr__(self) -> str:
        size, threads, memory, books, builtin_book, mmap, connect = self._settings
        more = (f", books={books!r}" if books else "") + ("" if builtin_book else ", builtin_book=False")
        more += ", mmap=True" if mmap else ""
        more += "" if connect == Position(size=size).connect else f", connect={connect}"
        return f"Solver(size={size!r}, threads={threads!r}, memory={memory!r}{more})"

    @property
    def size(self) -> str:
        """Columns by rows, such as `"7x6"`."""
        return self._engine.size

    @property
    def connect(self) -> int:
        """The discs in a winning line."""
        return self._engine.connect

    @property
    def variant(self) -> str | None:
        """`"five-in-a-row"` for the boxed edition, whose outer columns are full at the start. Otherwise None."""
        return self._engine.variant

    @property
    def _rules(self) -> dict[str, Any]:
        """As the fields of a record, which has them even where the JSON leaves them out."""
        return {"size": self.size, "connect": self.connect, "variant": self.variant}

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns, as in the shape of a board's array."""
        columns, rows = self.size.split("x")
        return int(rows), int(columns)

    def score(self, position: PositionLike, *, time_limit: float | None = None) -> int:
        """The exact score. After `time_limit` seconds it raises `TimeoutError`, which tells the bounds.

        >>> Solver().score("4453")
        -2
        """
        return self._engine.score(position, time_limit)

    def best_move(self, position: PositionLike, *, time_limit: float | None = None) -> int:
        """A best column, from 0. Ties go to the centre, then to the left.

        >>> Solver().best_move([3, 3, 4, 2])
        2
        """
        return self._engine.best_move(position, time_limit)

    def column_scores(self, position: PositionLike, *, time_limit: float | None = None) -> list[int | None]:
        """The score of playing each column, or None where it cannot be played.

        >>> Solver().column_scores("444444")
        [-1, 0, 1, None, 1, 0, -1]
        """
        return self._engine.column_scores(position, time_limit)

    def analyze(self, position: PositionLike, time_limit: float | None = None, *, line: bool = False) -> Analysis:
        """All that is proven within `time_limit` seconds: 10 by default on boards of over 42 cells.

        With `line`, it also has best play to the end.

        >>> analysis = Solver().analyze("4453", time_limit=0.25)
        >>> analysis.verdict, analysis.best
        ('Second player wins in 18 moves', [2, 5, 6])
        """
        text, verdict = self._engine.analyze(position, time_limit, line)
        return _from_json.analysis(json.loads(text) | self._rules | {"verdict": verdict})

    def review(self, game: PositionLike, time_limit: float | None = None, *, explain: bool = True) -> Review:
        """Grades every move of a game, as far as `time_limit` allows.

        Each turning point says `why` it is one. Without `explain` it does not, which is several times as fast.

        >>> [move.grade for move in Solver().review("4455673").moves]
        ['best', 'best', 'blunder', 'blunder', 'best', 'best', 'best']
        """
        return _from_json.review(json.loads(self._engine.review(game, time_limit, explain)) | self._rules)

    def review_by_position(
        self,
        games: Path | Iterable[PositionLike],
        player: str | None = None,
        *,
        column: str | None = None,
        zero_based: bool = False,
        time_limit: float | None = None,
    ) -> PositionReview:
        """The positions in which `player` gives away a win or a draw, the worst first.

        `games` is the path of a file, or the games themselves. `player` is a name in the file, or `"first"` or
        `"second"`; with none, both sides count. `column` and `zero_based` say how the file has its moves.

        >>> leak = Solver().review_by_position(["4455673", "4433215"], "second").leaks[0]
        >>> leak.moves, leak.reached, leak.misplayed, leak.played
        ('445', 2, 2, [4])
        """
        source: Path
        if isinstance(games, str | os.PathLike):
            # The native module takes a string for the text itself.
            source = pathlib.Path(games)
        else:
            played = (self._engine.played_moves(game) for game in games)
            source, zero_based = "".join(f"{moves or '-'}\n" for moves in played), False
        time_limit = self._engine.default_time_limit if time_limit is None else time_limit
        text, bad_rows = _native.review_by_position(self._engine, source, player, column, zero_based, time_limit)
        return _from_json.position_review(json.loads(text) | {"bad_rows": bad_rows}, self._rules)

    def learn(
        self,
        progress: str = "",
        course: Player = "first",
        *,
        lesson: int | None = None,
        passed: str | None = None,
        missed: str | None = None,
        now: float | None = None,
    ) -> Study:
        """How far a player has come in a course, with the next lesson or the one of the number `lesson`.

        `progress` is that of an earlier result, or the text of a progress file. `passed` or `missed` is the `moves`
        of a lesson that has just been drilled. `now` is the time, as `time.time()` gives it.

        >>> first = Solver().learn().lesson
        >>> first.column, Solver().learn(passed=first.moves).known
        (3, [1])
        """
        if now is not None and not 0 <= now < 2**35:
            raise ValueError("now must be a time in seconds since 1970")
        seconds = int(time.time() if now is None else now)
        text = _native.learn(self._engine, progress, course, lesson, (passed, missed), seconds)
        return _from_json.study(json.loads(text))

    def explain(
        self, position: PositionLike, move: SupportsIndex | None = None, time_limit: float | None = None
    ) -> Explanation:
        """Why the position stands as it does, or why the column `move`, from 0, is right or wrong.

        Every sentence is proven. Sentences and move strings count columns from 1.

        >>> explanation = Solver().explain("445", move=4)
        >>> explanation.reason, explanation.text[:2]
        ('double_threat', ['Column 5 loses in 2 moves.', 'The first player answers in column 3.'])
        """
        return _from_json.explanation(json.loads(self._engine.explain(position, move, time_limit)) | self._rules)

    def plan(self, position: PositionLike, time_limit: float | None = None) -> Planning:
        """A rule that wins, or in a draw holds it for the side to move, against every defence.

        >>> plan = Solver().plan("55466554422442623354").plan
        >>> plan.side, plan.goal
        ('first', 'win')
        """
        text, verdict = self._engine.plan(position, time_limit)
        return _from_json.planning(json.loads(text) | self._rules | {"verdict": verdict})

    def puzzle(
        self,
        win_in: int | tuple[int, int] | range | None = None,
        seed: int | None = None,
        *,
        from_game: PositionLike | None = None,
        time_limit: float | None = None,
    ) -> Puzzle:
        """A position in which exactly one move wins: a new one, or one from a turning point of `from_game`.

        `win_in` counts the winner's moves: a number, a range, or the least and the most. By default it is
        2 to 5, and in a given game any. On a board without an opening book, `time_limit` is 10 seconds by default.

        >>> puzzle = Solver().puzzle(win_in=3, seed=1)
        >>> puzzle.win_in, Solver().best_move(puzzle.moves) == puzzle.solution
        (3, True)
        """
        if isinstance(win_in, range):
            if win_in.step != 1:
                raise ValueError("win_in: a range must have a step of 1")
            win_in = win_in.start, win_in.stop - 1
        lengths = "..".join(map(str, win_in)) if isinstance(win_in, tuple | list) else win_in
        seed = seed_or_new(seed)
        text, hints = self._engine.puzzle(None if lengths is None else str(lengths), seed, from_game, time_limit)
        found = json.loads(text)
        return Puzzle._of(found, **self._rules, solution=found["solution"] - 1, hints=hints, seed=seed)

    def move(
        self,
        position: PositionLike,
        engine: str = "perfect",
        seed: int | None = None,
        *,
        move_time: float | None = None,
        playouts: int | None = None,
    ) -> int:
        """The column, from 0, that an engine plays: `level:3`, `perfect`, `perfect:75`, `montecarlo` and so on.

        On a board without an opening book, `perfect` guesses once its `move_time` is up, and gives a `GuessWarning`.
        That time is 2 seconds by default on a board of over 42 cells, and on others there is none.

        >>> Solver().move("112233", engine="greedy", seed=1)
        3
        """
        return Mover(self._engine, engine, move_time, playouts).choose(position, seed_or_new(seed))

    def move_many(
        self,
        boards: Iterable[PositionLike] | ArrayLike,
        engine: str = "perfect",
        seed: int | None = None,
        *,
        move_time: float | None = None,
        playouts: int | None = None,
        errors: Errors = "raise",
        turn: str | int | None = None,
        arrangement: Arrangement | None = None,
    ) -> NDArray[np.int8]:
        """An engine's columns, from 0, as `int8[N]`, found on all threads.

        `boards` and `errors` are as for `score_many`, and a finished game is a bad row. Row `i` gets the column of
        `move` with `seed + i`, so equal boards may get different columns.

        >>> Solver().move_many(["112233", "12121"], "greedy").tolist()
        [3, 0]
        """
        from ._batches import fill

        mover, first_seed = Mover(self._engine, engine, move_time, playouts), seed_or_new(seed)
        batch = self._batch(errors, None, turn, arrangement)
        return fill(batch, boards, (), lambda _: batch.moves(mover, first_seed), False)

    def score_many(
        self,
        boards: Iterable[PositionLike] | ArrayLike,
        *,
        errors: Errors = "raise",
        progress: Progress = False,
        time_limit: float | None = None,
        turn: str | int | None = None,
        arrangement: Arrangement | None = None,
    ) -> NDArray[np.int8]:
        """The scores as `int8[N]`, found on all threads.

        `boards` is an array `[N, rows, columns]`, one of planes, or any sequence of positions. A bad row raises
        `ValueError`, and one that takes over `time_limit` seconds `TimeoutError`; with `errors="mark"` either gets
        `ILLEGAL` instead. `progress` is true for a bar, or a function of the rows done and of all.

        >>> Solver().score_many(["4453", [3], "48"], errors="mark").tolist()
        [-2, -1, -128]
        """
        from ._batches import fill

        batch = self._batch(errors, time_limit, turn, arrangement)
        return fill(batch, boards, (), batch.scores, progress)

    def column_scores_many(
        self,
        boards: Iterable[PositionLike] | ArrayLike,
        *,
        errors: Errors = "raise",
        progress: Progress = False,
        time_limit: float | None = None,
        turn: str | int | None = None,
        arrangement: Arrangement | None = None,
    ) -> NDArray[np.int8]:
        """As `score_many`, but `int8[N, columns]`, with `ILLEGAL` where a column cannot be played.

        >>> Solver().column_scores_many(["444444"]).tolist()
        [[-1, 0, 1, -128, 1, 0, -1]]
        """
        from ._batches import fill

        batch = self._batch(errors, time_limit, turn, arrangement)
        return fill(batch, boards, self.shape[1:], batch.column_scores, progress)

    def _batch(
        self,
        errors: Errors = "raise",
        time_limit: float | None = None,
        turn: str | int | None = None,
        arrangement: Arrangement | None = None,
    ) -> Batch:
        if errors not in ("raise", "mark"):
            raise ValueError(f'errors must be "raise" or "mark", not {errors!r}')
        return Batch(self._engine, turn, arrangement, errors == "mark", time_limit)


def solver_for(size: str | None, connect: int | None, solver: Solver | None) -> Solver:
    if solver is None:
        return Solver("7x6" if size is None else size, connect=connect)
    if size is not None:
        board = Position(size=size)
        if (board.size, board.variant) != (solver.size, solver.variant):
            raise ValueError(f"size is {size}, but the solver is for {solver.variant or solver.size}")
    if connect is not None and connect != solver.connect:
        raise ValueError(f"connect is {connect!r}, but the solver is for lines of {solver.connect}")
    return solver
