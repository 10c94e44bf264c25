"""Results. Each has the fields of the `solver` command's JSON, as attributes and as keys.

Fields that older pickles lack, such as `connect` and `plan`, have defaults.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from . import _reports

R = TypeVar("R", bound="Record")
Player = Literal["first"] | Literal["second"]
Status = Literal["playing"] | Literal["won"] | Literal["drawn"]
Outcome = Literal["win"] | Literal["draw"] | Literal["loss"]


@dataclass(frozen=True)
class Record(Mapping[str, Any]):
    @classmethod
    def _of(cls: type[R], found: Mapping[str, Any], **own: Any) -> R:
        return cls(**{each.name: own.get(each.name, found.get(each.name)) for each in fields(cls)})

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))


@dataclass(frozen=True)
class Analysis(Record):
    """What is known of a position. If the time ran out, `exact` is false and only the bounds are set."""

    moves: str
    verdict: str
    exact: bool
    score: int | None
    columns: list[int | None] | None
    best: list[int]
    size: str = field(repr=False)
    to_move: Player = field(repr=False)
    status: Status = field(repr=False)
    outcome: Outcome | None = field(repr=False)
    plies_left: int | None = field(repr=False)
    source: Literal["book", "search"] = field(repr=False)
    line: str | None = field(repr=False)
    bounds: list[int] | None = field(repr=False)
    column_bounds: list[list[int] | None] | None = field(repr=False)
    best_guess: int | None = field(repr=False)
    winning_cells: list[tuple[int, int]] = field(repr=False)
    """The column and row, from 0 at the bottom left, of each disc in a winning line."""
    connect: int = field(default=4, repr=False)
    variant: str | None = field(default=None, repr=False)
    estimate: int | None = field(default=None, repr=False)
    """If the time ran out, the percent of the points that the side to move can expect. It is an opinion."""
    column_estimates: list[int | None] | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Cell(Record):
    """A cell that matters to `player`. Its column and row count from 0, at the left and at the bottom."""

    player: Player
    column: int
    row: int


@dataclass(frozen=True)
class Alternative(Record):
    """One column. Unless it is best, `refutation` is best play from the reply on, and `text` says what goes wrong."""

    column: int
    score: int | None
    refutation: str | None
    text: list[str] = field(repr=False)
    bounds: list[int] | None = field(repr=False)


@dataclass(frozen=True)
class PlanMark(Record):
    """A cell whose rank is not the usual one of its row. Its column and row count from 0 at the bottom left."""

    column: int
    row: int
    rank: int


@dataclass(frozen=True)
class Plan(Record):
    """A rule by which `side` reaches `goal` against every defence. `str()` joins its sentences.

    Win at once if you can, and otherwise block if you must. Otherwise, of the playable cells that are not directly
    under a threat of the other side's, take the one of the highest rank. Between equal ranks take the one nearest
    the centre, and then the one on the side of `ties`.
    """

    side: Player
    goal: Literal["win", "draw"]
    marks: list[PlanMark]
    ties: Literal["left", "right"]
    ranks: list[list[int | None]] = field(repr=False)
    """A list for each row, from the top, with None for a disc."""
    text: list[str] = field(repr=False)
    line: str = field(repr=False)
    """The game against a defence that holds out longest, which ends with the `winning_cells`. Empty for a draw."""
    winning_cells: list[tuple[int, int]] = field(repr=False)

    def __str__(self) -> str:
        return " ".join(self.text)


@dataclass(frozen=True, kw_only=True)
class Planning(Analysis):
    """An analysis with its `plan`. If that is None, `later_plan` is the first along best play."""

    plan: Plan | None
    later_plan: Plan | None = field(repr=False)
    later_plan_moves: str | None = field(repr=False)
    text: list[str] = field(repr=False)
    complete: bool = field(repr=False)

    def __str__(self) -> str:
        return " ".join(self.text)


@dataclass(frozen=True)
class Explanation(Record):
    """Why. `reason` is its kind, or None where there is only the `line`. `str()` joins its sentences."""

    moves: str
    move: int | None
    reason: str | None
    text: list[str]
    line: str = field(repr=False)
    complete: bool = field(repr=False)
    size: str = field(repr=False)
    to_move: Player = field(repr=False)
    score: int | None = field(repr=False)
    outcome: Outcome | None = field(repr=False)
    best: list[int] = field(repr=False)
    marks: list[Cell] = field(repr=False)
    threats: list[Cell] = field(repr=False)
    alternatives: list[Alternative] = field(repr=False)
    connect: int = field(default=4, repr=False)
    variant: str | None = field(default=None, repr=False)
    move_line: str | None = field(default=None, repr=False)
    better_line: str | None = field(default=None, repr=False)
    plan: Plan | None = field(default=None, repr=False)
    plan_moves: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return " ".join(self.text)


@dataclass(frozen=True)
class Puzzle(Record):
    """After `moves`, only the column `solution` wins, in `win_in` moves. Each of the `hints` gives more away."""

    moves: str
    to_move: Player
    win_in: int
    solution: int = field(repr=False)
    hints: list[str] = field(repr=False)
    size: str = field(repr=False)
    seed: int = field(repr=False)
    connect: int = field(default=4, repr=False)
    variant: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Accuracy(Record):
    """Moves counted by grade. `critical` ones were made where the outcome could be lost."""

    moves: int
    best_share: float | None
    kept_share: float | None
    critical: int
    critical_kept_share: float | None
    best: int = field(repr=False)
    good: int = field(repr=False)
    mistakes: int = field(repr=False)
    blunders: int = field(repr=False)


@dataclass(frozen=True)
class ReviewedMove(Record):
    """A move beside the best ones. `score`, `best`, `best_score` and `grade` are None if the time ran out first."""

    ply: int
    player: Player
    column: int
    score: int | None
    best: list[int] | None
    best_score: int | None
    grade: Literal["best", "good", "mistake", "blunder"] | None
    oversight: bool = False
    estimate: int | None = field(default=None, repr=False)
    """In place of a grade, the percent of the points that its side can expect. It is an opinion."""
    best_guess: int | None = field(default=None, repr=False)
    best_estimate: int | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Review(Record):
    """A game with every move graded.

    A turning point has a `ply`, a `text` whose columns count from 1, and `why`. So has each of the other `oversights`.
    """

    game: str
    status: Status
    winner: Player | None
    exact: bool
    turning_points: list[dict[str, Any]]
    size: str = field(repr=False)
    moves: list[ReviewedMove] = field(repr=False)
    accuracy: dict[Player, Accuracy] = field(repr=False)
    connect: int = field(default=4, repr=False)
    variant: str | None = field(default=None, repr=False)
    oversights: Sequence[dict[str, Any]] = field(default=(), repr=False)


@dataclass(frozen=True)
class Answers(Record):
    """The answers of a text agent. One is `unreadable` if it names no one column, and `illegal` if that is not open."""

    total: int
    unreadable: int
    illegal: int
    failed_calls: int
    """The calls that gave no answer, and were made again."""


@dataclass(frozen=True)
class Contestant(Record):
    """How one side of a match played. `guesses` are the moves that `perfect` could not prove in time."""

    name: str
    moves: int
    accuracy: Accuracy | None
    guesses: int = field(repr=False)
    seconds_per_move: float | None = field(repr=False)
    max_seconds: float = field(repr=False)
    playouts_per_second: float | None = field(repr=False)
    answers: Answers | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Forfeit(Record):
    """A game that `engine`, E1 or E2, lost by raising or by an illegal move after `moves`."""

    game: int
    engine: Literal["E1", "E2"]
    moves: str
    reason: str


@dataclass(frozen=True)
class Game(Record):
    """A game of a match, with its `outcome` for E1. The `ending` is `four` for a winning line of any length."""

    game: int
    first: Literal["E1", "E2"]
    outcome: Outcome
    ending: Literal["four", "no_moves", "forfeit"]
    moves: str
    opening_plies: int = field(default=0, repr=False)
    """How many of the moves were played before the contestants took over."""


@dataclass(frozen=True, repr=False)
class Match(Record):
    """The results for the first contestant. The 95% `interval` of its `score` rests on so many `trials`."""

    size: str
    games: int
    distinct_games: int
    trials: int
    openings: int
    seed: int
    alternate: bool
    wins: int
    draws: int
    losses: int
    score: float
    interval: list[float]
    engines: list[Contestant]
    forfeits: list[Forfeit]
    list: list[Game]
    connect: int = 4
    variant: str | None = None

    def __repr__(self) -> str:
        (one, two), (low, high) = self.engines, self.interval
        forfeits = f", {len(self.forfeits)} forfeited" if self.forfeits else ""
        return (
            f"<Match: {one.name} against {two.name} won {self.wins}, drew {self.draws} and lost {self.losses};"
            f" {self.score:.1%} of the points ({low:.1%} to {high:.1%});"
            f" {self.distinct_games} of {self.games} games distinct{forfeits}>"
        )

    def to_frame(self) -> Any:
        """A pandas frame with a row for each game."""
        return _reports.frame(self.list, "game")

    def plot(self, axes: Any = None) -> Any:
        """Draws the results from each side, on Matplotlib's `axes` or on new ones, and returns those."""
        return _reports.plot_match(self, axes)


@dataclass(frozen=True)
class Rung(Record):
    """The results against one opponent of a ladder, who has the rating `elo`."""

    rung: int
    elo: int
    wins: int
    draws: int
    losses: int
    score: float


@dataclass(frozen=True)
class Rating(Record):
    """An Elo rating with its 95% `interval`. It compares with others that have the same `ladder` and rules."""

    name: str
    elo: int
    interval: tuple[int, int]
    ladder: int
    games: int
    seed: int
    opponents: list[Rung] = field(repr=False)
    forfeits: list[Forfeit] = field(repr=False)
    guesses: int = field(repr=False)
    answers: Answers | None = field(repr=False)
    size: str = field(repr=False)
    connect: int = field(repr=False)
    variant: str | None = field(repr=False)

    def to_frame(self) -> Any:
        """A pandas frame with a row for each opponent."""
        return _reports.frame(self.opponents, "rung")

    def plot(self, axes: Any = None) -> Any:
        """Draws the score against each opponent, on Matplotlib's `axes` or on new ones, and returns those."""
        return _reports.plot_rating(self, axes)


@dataclass(frozen=True)
class PolicyGrade(Record):
    """The shares of a policy's moves that are optimal, and that keep the outcome. An illegal one does neither."""

    positions: int
    best_share: float | None
    kept_share: float | None
    critical: int
    critical_kept_share: float | None
    illegal: int
    by_ply: dict[int, "PolicyGrade"] = field(repr=False)
    errors: int = field(default=0, repr=False)
    """How many of the illegal moves were exceptions."""
    best_interval: list[float] | None = field(default=None, repr=False)
    kept_interval: list[float] | None = field(default=None, repr=False)
    critical_kept_interval: list[float] | None = field(default=None, repr=False)
    best_probability: float | None = field(default=None, repr=False)
    """The mean probability of the best columns, out of that of the legal ones."""
    kept_probability: float | None = field(default=None, repr=False)
    value_error: float | None = field(default=None, repr=False)
    """The mean of the squared difference between a value and the outcome, which is -1, 0 or 1."""
    outcome_share: float | None = field(default=None, repr=False)
    """The share of the values that round to the outcome."""
    outcome_interval: list[float] | None = field(default=None, repr=False)
    grading_set: int | None = field(default=None, repr=False)
    """The version of the fixed positions, if those were used."""
    answers: Answers | None = field(default=None, repr=False)

    def to_frame(self) -> Any:
        """A pandas frame with a row for each ply."""
        return _reports.grade_frame(self)

    def plot(self, axes: Any = None) -> Any:
        """Draws the shares by ply, on Matplotlib's `axes` or on new ones, and returns those."""
        return _reports.plot_grade(self, axes)


@dataclass(frozen=True)
class Leak(Record):
    """A position, with its transpositions and its mirror image, in which a win or a draw was given away."""

    moves: str
    reached: int
    misplayed: int
    played: list[int]
    """The wrong columns that were played, the most frequent first."""
    best: list[int]
    times: list[int] = field(repr=False)
    """How often each of `played` was."""
    right: list[int] = field(repr=False)
    """All the columns that keep the outcome."""
    outcome: Outcome = field(repr=False)
    to_move: Player = field(repr=False)
    text: list[str] = field(repr=False)
    size: str = field(repr=False)
    connect: int = field(repr=False)
    variant: str | None = field(repr=False)


@dataclass(frozen=True)
class PositionReview(Record):
    """The positions in which a player goes wrong, the worst first."""

    games: int
    positions: int
    unjudged: int
    """How many of the positions have no verdict, because the time ran out."""
    leaks: list[Leak]
    bad_rows: list[str]
    """For each row of the file that holds no game: its line, and why."""


@dataclass(frozen=True)
class Lesson(Record):
    """A position of a course, with its move in `column` or else its `plan`."""

    number: int
    moves: str
    column: int | None
    plan: Plan | None = field(repr=False)
    text: list[str] = field(repr=False)
    to_move: Player = field(repr=False)
    outcome: Outcome = field(repr=False)
    chance: float = field(repr=False)
    """The share of games that reach it."""


@dataclass(frozen=True)
class Study(Record):
    """How far a player has come in a course. Keep `progress`, and give it to the next call."""

    course: Player
    lessons: int
    coverage: float
    """The share of games that the known lessons cover."""
    lesson: Lesson | None
    is_repeat: bool
    known: list[int] = field(repr=False)
    due: list[int] = field(repr=False)
    text: list[str] = field(repr=False)
    progress: str = field(repr=False)
