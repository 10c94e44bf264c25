"""A typed program written against this release. It must pass pytest and mypy with every later one."""

import json
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import fourfold
import numpy as np
import pytest
from fourfold import ILLEGAL, Cell, Position, Solver
from numpy.typing import NDArray

SOLVER = Solver("7x6", None, "64MiB", (), True)
BOARD = np.array([[0] * 7] * 4 + [[0, 0, 0, -1, 0, 0, 0], [0, 0, -1, 1, 1, 0, 0]])
COLUMNS = [-5, -5, -2, -3, -4, -2, -2]


def leftmost(position: Position) -> int:
    return position.legal_moves()[0]


def test_a_position_is_a_value() -> None:
    position: Position = Position("445").play(np.int64(2))
    seen: tuple[str, list[int], str, int, str] = (
        position.moves, position.actions, position.size, position.ply, position.to_move
    )
    assert seen == ("4453", [3, 3, 4, 2], "7x6", 4, "first")
    board: NDArray[np.int8] = position.to_array()
    assert board.dtype == np.int8 and board.tolist() == BOARD.tolist()
    assert (position.mirror().moves, Position("444444").legal_moves()) == ("4435", [0, 1, 2, 4, 5, 6])
    assert [(each.is_over, each.winner) for each in (position, Position("1212121"))] == [(False, None), (True, "first")]
    assert {position: 1}[Position("5344")] == 1 and position != Position("4453", "8x7")
    assert Position([11, 0], size="12x4").moves == "la" and position._repr_svg_().startswith("<svg")


def test_the_forms_of_a_position() -> None:
    planes, cells = np.stack([BOARD == 1, BOARD == -1]), (BOARD % 3).ravel().tolist()
    found = [
        Position("ddec"),
        Position((3, 3, 4, 2)),
        Position(np.array([3, 3, 4, 2], np.uint8)),
        Position(BOARD),
        Position(BOARD.tolist()),
        Position(BOARD.T),
        Position(BOARD[::-1], arrangement="rows-up"),
        Position(planes),
        Position({"board": cells, "mark": 1}),
        Position({"observation": np.moveaxis(planes, 0, -1)}),
        Position("415577473864565633581056", notation="u128"),
        Position("...Y.../..YRR..", turn="r"),
    ]
    assert found == [Position("4453")] * len(found)
    with pytest.warns(UserWarning):
        assert Position("..RY...").moves == "34"


def test_pickles_of_the_release_load() -> None:
    position, solver = pickle.loads(Path(__file__).with_name("position-and-solver.pickle").read_bytes())
    assert (position, solver.size, solver.shape) == (Position("33", "5x4"), "5x4", (4, 5))
    assert pickle.loads(pickle.dumps(solver)).score(pickle.loads(pickle.dumps(position))) == solver.score("33")


def test_scores() -> None:
    score: int = SOLVER.score("4453", time_limit=60)
    best: int = SOLVER.best_move([3, 3, 4, 2])
    columns: list[int | None] = SOLVER.column_scores(Position("444444"))
    assert (score, best, columns) == (-2, 2, [-1, 0, 1, None, 1, 0, -1])
    assert Solver(size="5x4", threads=1, memory=1 << 20, builtin_book=False).score("") == 0


def test_an_analysis() -> None:
    analysis: fourfold.Analysis = SOLVER.analyze("4453", 60)
    wanted = {"moves": "4453", "size": "7x6", "to_move": "first", "status": "playing", "exact": True, "score": -2}
    wanted |= {"outcome": "loss", "plies_left": 36, "columns": COLUMNS, "best": [2, 5, 6], "line": None, "bounds": None}
    assert {name: analysis[name] for name in wanted} == wanted and dict(analysis)["score"] == analysis.score
    assert SOLVER.analyze("112233", line=True).line == "4"
    assert SOLVER.analyze("1212121").winning_cells == [(0, 0), (0, 1), (0, 2), (0, 3)]

    unproven = Solver("9x7").analyze("", time_limit=0)
    assert (unproven.exact, unproven.score, unproven.columns) == (False, None, None)
    assert unproven.bounds and unproven.bounds[0] < unproven.bounds[1]
    assert unproven.column_bounds and len(unproven.column_bounds) == 9 and unproven.best_guess in range(9)


def test_a_review() -> None:
    review: fourfold.Review = SOLVER.review("4455673")
    assert (review.game, review.status, review.winner, review.exact) == ("4455673", "won", "first", True)
    assert [move.grade for move in review.moves] == ["best", "best", "blunder", "blunder", "best", "best", "best"]
    move = review["moves"][3]
    assert (move.ply, move.player, move.column, move.score, move.best) == (4, "second", 4, -18, [2, 5])
    accuracy = review.accuracy["second"]
    assert (accuracy.moves, accuracy.best, accuracy.blunders, accuracy.kept_share) == (3, 2, 1, 2 / 3)
    point = review.turning_points[-1]
    assert (point["ply"], type(point["text"]), point["why"]["reason"]) == (4, str, "double_threat")
    assert point["why"]["marks"][0] == Cell("first", 1, 0) and {"text", "line"} <= set(point["why"])
    assert "why" not in SOLVER.review("4455673", explain=False).turning_points[-1]


def test_an_explanation() -> None:
    why: fourfold.Explanation = SOLVER.explain("445", 4)
    assert (why.move, why.reason, why.best, why.line[0], why.complete) == (4, "double_threat", [2, 5], "5", True)
    assert [(mark.player, mark.column, mark.row) for mark in why.marks] == [("first", 1, 0), ("first", 5, 0)]
    assert [each.score for each in why.alternatives] == SOLVER.column_scores("445")
    assert [each.column for each in why.alternatives if each.refutation is None] == [2, 5]
    assert why.text[0] in str(why) and SOLVER.explain("11223").threats == [Cell("first", 3, 0)]


def test_a_puzzle() -> None:
    puzzle: fourfold.Puzzle = SOLVER.puzzle(3, 1)
    scores = SOLVER.column_scores(puzzle.moves)
    assert [column for column, score in enumerate(scores) if (score or 0) > 0] == [puzzle.solution]
    assert (puzzle.win_in, puzzle.seed, len(puzzle.hints), puzzle.to_move) == (3, 1, 3, Position(puzzle.moves).to_move)
    assert SOLVER.puzzle((2, 3), seed=5) == SOLVER.puzzle(range(2, 4), seed=5)
    assert SOLVER.puzzle(from_game="554665544224426231177").moves.startswith("5546")


def test_the_engines_take_a_win() -> None:
    for engine in "greedy", "level:5", "level:10", "perfect", "perfect:100", "montecarlo":
        column: int = SOLVER.move("112233", engine, 1, playouts=100)
        assert column == 3, engine
    assert SOLVER.move("444444", engine="random", move_time=0.1) in Position("444444").legal_moves()


def test_labels() -> None:
    told: list[tuple[int, int]] = []
    boards = np.stack([BOARD, Position("112233").to_array()])
    scores: NDArray[np.int8] = SOLVER.score_many(boards, progress=lambda done, total: told.append((done, total)))
    assert (scores.dtype.name, scores.tolist(), told[-1]) == ("int8", [-2, 18], (2, 2))
    assert SOLVER.score_many(boards[:, ::-1].astype(np.float32), arrangement="rows-up").tolist() == [-2, 18]
    columns: NDArray[np.int8] = SOLVER.column_scores_many((each for each in ["4453", "48"]), errors="mark")
    assert (columns.dtype.name, columns.tolist(), ILLEGAL) == ("int8", [COLUMNS, [-128] * 7], -128)


def test_a_sample() -> None:
    data: dict[str, NDArray[Any]] = fourfold.sample(20, range(4, 9), seed=1, solver=SOLVER)
    wanted = {"boards": ("int8", 6, 7), "ply": ("int8",), "value": ("int8",), "scores": ("int8", 7)}
    wanted |= {"legal": ("bool", 7), "optimal": ("bool", 7)}
    assert {name: (data[name].dtype.name, *data[name].shape[1:]) for name in wanted} == wanted
    assert [Position(moves) for moves in data["moves"]] == [Position(board) for board in data["boards"]]
    assert data["value"].tolist() == SOLVER.score_many(data["moves"]).tolist() and set(data["ply"]) == {4, 5, 6, 7, 8}
    unlabelled = fourfold.sample(3, 5, engine="level:2", keep_trivial=True, label=False, size="5x4")
    assert unlabelled["boards"].shape == (3, 4, 5) and "value" not in unlabelled


def test_a_policys_grade() -> None:
    positions = ["", "4", "4453", "444444"]
    grade: fourfold.PolicyGrade = fourfold.grade_policy(lambda position: 3, positions, solver=SOLVER)
    assert (grade.positions, grade.best_share, grade.kept_share, grade.illegal) == (4, 0.5, 0.75, 1)
    assert grade.by_ply[0].best_share == 1 and fourfold.grade_policy([3] * 4, positions, solver=SOLVER) == grade


def test_a_match() -> None:
    match: fourfold.Match = fourfold.arena(leftmost, leftmost, 2, alternate=True, seed=7, size="5x4")
    assert (match.games, match.wins, match.draws, match.losses, match.score) == (2, 1, 0, 1, 0.5)
    assert (match.size, match.seed, match.alternate, match.forfeits) == ("5x4", 7, True, [])
    assert [(game.game, game.first, game.outcome, game.ending, game.moves) for game in match.list] == [
        (1, "E1", "win", "four", "1111222233334"),
        (2, "E2", "loss", "four", "1111222233334"),
    ]
    side = match.engines[0]
    assert (side.name, side.moves) == ("leftmost", 13) and side.accuracy and side.accuracy.moves == 13
    assert fourfold.arena("greedy", "greedy", openings=["112233"], solver=SOLVER).wins == 1
    assert fourfold.arena(leftmost, "random", games=4, openings=2, grade=False, solver=SOLVER).openings == 2
    [forfeit] = fourfold.arena(lambda position: 7, "random", games=1, solver=SOLVER).forfeits
    assert (forfeit.game, forfeit.engine, forfeit.moves) == (1, "E1", "")


def test_a_kaggle_agent(tmp_path: Path) -> None:
    agent = fourfold.from_kaggle(lambda seen, rules: (seen.board[38], seen["mark"], rules.columns, rules.inarow))
    assert agent(Position("4")) == (1, 2, 7, 4)
    (tmp_path / "submission.py").write_text("def act(observation):\n    return observation.step\n")
    assert fourfold.from_kaggle(tmp_path / "submission.py")(Position("44")) == 2


def test_connect_crab() -> None:
    board = "B..RBR/.....B/.....B/....BR/RB..../R.R..."
    won: fourfold.crab.Analysis = fourfold.crab.analyze(board, "red", depth=7, every_move=True, threads=1)
    assert (won.board, won.to_move, won.outcome, won.plies_left, won.best) == (board, "red", "win", 5, "5R")
    assert won.verdicts and {each["move"] for each in won.verdicts} == set(won.legal) and won.crabs["red"][0] == [0, 3]
    drawn = fourfold.crab.analyze(moves="1D 4R", time_limit=60)
    assert (drawn.outcome, drawn.plies_left, drawn.endless) == ("draw", None, True)
    assert fourfold.crab.analyze(time_limit=0.01, builtin_table=False).outcome == "unknown"


def test_the_kinds_of_error(tmp_path: Path) -> None:
    with pytest.raises(ValueError):
        Position("48")
    with pytest.raises(ValueError):
        SOLVER.best_move("1212121")
    with pytest.raises(ValueError):
        SOLVER.score_many(["4", "48"])
    with pytest.raises(ValueError):
        Solver("3x3")
    with pytest.raises(ValueError):
        fourfold.crab.analyze(moves="1U")
    with pytest.raises(TypeError):
        SOLVER.score_many("4453")
    with pytest.raises(TimeoutError):
        Solver("9x7").score("", time_limit=0)
    with pytest.raises(OSError):
        Solver(books=[tmp_path / "missing"])
    with pytest.raises(OSError):
        fourfold.crab.analyze(table=tmp_path / "missing")


def test_the_command_comes_with_it() -> None:
    for command in [str(Path(sys.executable).with_name("solver"))], [sys.executable, "-m", "fourfold"]:
        assert json.loads(subprocess.check_output([*command, "analyze", "4453", "--json"]))["columns"] == COLUMNS
