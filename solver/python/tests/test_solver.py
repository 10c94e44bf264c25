import functools
import json
import subprocess
import sys
from pathlib import Path

import fourfold
import numpy as np
import pytest
from fourfold import ILLEGAL, Position, Solver

COMMAND = str(Path(sys.executable).with_name("solver"))


def command(*words, stdin=""):
    return subprocess.run([COMMAND, *words], input=stdin, capture_output=True, text=True, timeout=60)


@functools.cache
def minimax(position):
    cells = position.to_array().size
    if position.is_over:
        return -(1 + (cells - position.ply) // 2) if position.winner else 0
    return max(-minimax(position.play(column)) for column in position.legal_moves())


@pytest.mark.parametrize("size", ["4x4", "7x6", "8x5", "5x8"])
def test_scores_are_those_of_minimax(size):
    solver = Solver(size)
    cells = np.prod(solver.shape)
    data = fourfold.sample(20, range(cells - 8, cells - 2), seed=2, solver=solver, keep_trivial=True)
    positions = [Position(moves, size) for moves in data["moves"]]
    assert solver.score_many(data["boards"]).tolist() == data["value"].tolist() == [minimax(p) for p in positions]
    for position in positions:
        assert -minimax(position.play(solver.best_move(position))) == solver.score(position)


def test_a_won_game_names_its_four(solver):
    assert solver.analyze("1212121").winning_cells == [(0, 0), (0, 1), (0, 2), (0, 3)]


def test_the_command_is_installed_and_agrees(solver):
    found, analysis = json.loads(command("analyze", "445", "--json", "--line").stdout), solver.analyze("445", line=True)
    assert analysis.best == [column - 1 for column in found.pop("best")]
    assert {**analysis, **found, "source": None} == {**analysis, "source": None}
    assert command("batch", stdin="4453\n").stdout == "4453 -2\n"
    assert [command(*words).returncode for words in (["best", "48"], ["best", "--nothing"])] == [1, 2]


def test_a_review_counts_columns_from_0(solver):
    review = solver.review("554665544224426231")
    assert (review.moves[-1].column, review.moves[-1].best, review["moves"][-1]["grade"]) == (0, [1, 4], "mistake")
    with pytest.raises(ValueError, match="order of the moves"):
        solver.review(Position("445").to_array())


def test_a_time_limit_gives_bounds_and_never_a_score():
    solver = Solver("9x7")
    analysis = solver.analyze("", time_limit=0.01)
    assert not analysis.exact and analysis.score is None and analysis.bounds[0] < analysis.bounds[1]
    with pytest.raises(TimeoutError, match="the score is from"):
        solver.score("", time_limit=0.01)
    with pytest.raises(TimeoutError, match="row 1"):
        solver.score_many(["112233", ""], time_limit=0.01)
    assert solver.score_many(["", "112233"], time_limit=0.01, errors="mark").tolist() == [ILLEGAL, 29]


def test_what_is_not_proven_has_an_estimate():
    solver = Solver("9x7")
    analysis = solver.analyze("554", time_limit=0.3)
    assert analysis.best_guess in (2, 5) and analysis.column_estimates[0] == 0
    assert 0 < analysis.estimate == analysis.column_estimates[analysis.best_guess] < 100
    moves = solver.review("5549312", time_limit=0.5).moves
    assert (moves[3].grade, moves[3].estimate) == (None, 0) and moves[3].best_guess in (2, 5)
    assert (moves[6].grade, moves[6].estimate) == ("best", None)


def test_wrong_settings_say_why(solver, tmp_path):
    for settings, cause in [({"size": "3x3"}, "4 to 12"), ({"threads": 0}, "threads"), ({"memory": "lots"}, "64MiB")]:
        with pytest.raises(ValueError, match=cause):
            Solver(**settings)
    with pytest.raises(OSError, match="no.book"):
        Solver(books=[tmp_path / "no.book"])
    with pytest.raises(ValueError, match="game is over"):
        solver.best_move("1212121")
    with pytest.raises(ValueError, match="not an engine"):
        solver.move("44", engine="alphazero")
    with pytest.raises(ValueError, match="8x7 board"):
        solver.score(Position(size="8x7"))
    with pytest.raises(ValueError, match="time_limit"):
        solver.analyze("44", time_limit=-1)


@pytest.mark.parametrize(
    "form",
    [
        lambda boards: boards.astype(np.float16),
        lambda boards: boards.astype(">i8"),
        np.asfortranarray,
        lambda boards: np.repeat(boards, 2, axis=0)[::2],
        lambda boards: boards.reshape(-1, 42),
        lambda boards: boards[:, ::-1],
        lambda boards: boards.transpose(0, 2, 1),
        lambda boards: np.stack([boards == 1, boards == -1], axis=1),
        lambda boards: np.stack([boards == 1, boards == -1, boards == 0], axis=-1).astype(np.uint8),
        lambda boards: (boards * (1 - 2 * (np.count_nonzero(boards, axis=(1, 2)) % 2))[:, None, None]) % 3,
        list,
        lambda boards: (Position(board).moves for board in boards),
        lambda boards: np.array([Position(board).moves for board in boards]),
    ],
)
def test_arrays_are_taken_as_they_are(solver, data, form):
    assert np.array_equal(solver.column_scores_many(form(data["boards"])), data["scores"])


@pytest.mark.parametrize(("dtype", "cell"), [(np.int8, 3), (np.int16, 257), (np.float32, 0.5), (float, np.nan)])
def test_a_bad_row_is_named_or_marked(solver, dtype, cell):
    boards = np.zeros((40_000, 6, 7), dtype)
    boards[39_000, 5, 0] = cell
    with pytest.raises(ValueError, match="(?i)row 39000: .*" + str(cell)):
        solver.score_many(boards)
    scores = solver.score_many(boards, errors="mark")
    assert scores.dtype == np.int8 and scores[39_000] == ILLEGAL and np.count_nonzero(scores == 1) == 39_999


def test_the_quick_reading_of_arrays_agrees_with_the_full_one():
    solver, random = Solver("4x4"), np.random.default_rng(1)
    heights = random.integers(0, 5, (3000, 1, 4))
    boards = np.where(np.arange(4, 0, -1)[:, None] <= heights, random.choice([1, -1], (3000, 4, 4)), 0)
    one_by_one = solver.score_many(list(boards), errors="mark", arrangement="rows-down")
    assert np.array_equal(solver.score_many(boards, errors="mark", arrangement="rows-down"), one_by_one)
    assert 300 < np.count_nonzero(one_by_one == ILLEGAL) < 2700


def test_lists_may_be_empty_or_mixed(solver):
    assert solver.column_scores_many([]).shape == solver.column_scores_many(np.zeros((0, 6, 7))).shape == (0, 7)
    assert solver.score_many(["4453", [3], Position(), None], errors="mark").tolist() == [-2, -1, 1, ILLEGAL]
    assert solver.score_many(np.array([[3, 3, 4, 2], [0, 0, 1, 1]])).tolist() == [-2, solver.score("1122")]
    with pytest.raises(TypeError, match="put it in a list"):
        solver.score_many("4453")


def test_progress_is_told_or_drawn(solver, capsys):
    told = []
    solver.score_many(["4"] * 20_000, progress=lambda done, total: told.append((done, total)))
    assert told == sorted(told) and len(told) > 1 and told[-1] == (20_000, 20_000)
    solver.score_many(["4"] * 3, progress=True)
    assert "3 of 3" in capsys.readouterr().err


def test_crab_is_analysed_as_by_the_command():
    found = json.loads(command("crab", "analyze", "--moves", "1D 4R", "--depth", "5", "--all", "--json").stdout)
    analysis = fourfold.crab.analyze(moves="1D 4R", depth=5, every_move=True)
    assert dict(analysis) == {**found, "verdict": analysis.verdict}
    with pytest.raises(ValueError, match="1U"):
        fourfold.crab.analyze(moves="1U")


def test_crab_uses_its_tables(tmp_path):
    drawn = fourfold.crab.analyze(time_limit=60)
    assert (drawn.outcome, drawn.plies_left, drawn.endless) == ("draw", None, True)
    assert "a draw with best play" in drawn.verdict
    unproven = fourfold.crab.analyze(time_limit=0.1, builtin_table=False)
    assert (unproven.outcome, unproven.endless) == ("unknown", False)
    assert f"safe for {unproven.depth} plies" in unproven.verdict
    with pytest.raises(OSError, match="missing"):
        fourfold.crab.analyze(table=tmp_path / "missing")
