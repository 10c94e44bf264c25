"""Many positions as other libraries hold them."""

import io
from collections import deque

import fourfold
import numpy as np
import pandas as pd
import pytest
from fourfold import ILLEGAL, Position, Solver

GAMES = ["4453", "1122", "4444"]
SCORES = [Solver().score(game) for game in GAMES]
ACTIONS = [Position(game).actions for game in GAMES]
CELLS = np.stack([Position(game).to_array().ravel() for game in GAMES])


@pytest.mark.parametrize(
    "given",
    [
        deque(GAMES),
        deque(map(deque, ACTIONS)),
        np.array(GAMES, "S"),
        [game.encode() for game in GAMES],
        np.array([[".xo"[cell] for cell in row] for row in CELLS], "S"),
        *(pd.Series(GAMES, dtype=kind) for kind in ("string", "string[pyarrow]", "category")),
        *(pd.DataFrame(rows, dtype=kind) for rows in (ACTIONS, CELLS) for kind in ("Int64", "int8[pyarrow]")),
        [row for _, row in pd.DataFrame(ACTIONS).astype(object).iterrows()],
    ],
)
def test_a_container_makes_no_difference(solver, given):
    assert solver.score_many(given).tolist() == SCORES


def test_a_missing_value_spoils_only_its_row(solver):
    for rows in ACTIONS, CELLS:
        frame = pd.DataFrame(rows, dtype="Int64")
        frame.iloc[1, 3] = pd.NA
        assert solver.score_many(frame, errors="mark").tolist() == [SCORES[0], ILLEGAL, SCORES[2]]
    assert solver.score_many(pd.Series(["4453", None, np.nan]), errors="mark").tolist() == [-2, ILLEGAL, ILLEGAL]


@pytest.mark.parametrize("text", ["moves\n4453\n44\n", "moves,id\n4453,1\n,2\n"])
def test_moves_that_were_read_as_numbers_are_refused(solver, text):
    with pytest.raises(ValueError, match=r"row 0: 4453.* is a number.*dtype=str"):
        solver.score_many(pd.read_csv(io.StringIO(text))["moves"], errors="mark")


def test_if_every_row_is_marked_a_warning_says_why(solver):
    with pytest.warns(UserWarning, match="no row is a position; row 0: .* 4453 is not a column"):
        assert solver.score_many(pd.DataFrame({"moves": [4453, 44]}), errors="mark").tolist() == [ILLEGAL] * 2


@pytest.mark.parametrize("errors", ["raise", "mark"])
def test_one_board_is_not_many(solver, errors):
    board = Position("4453").to_array()
    for one in board, board.tolist(), board.ravel(), np.stack([board == 1, board == -1]), Position(), "4453":
        with pytest.raises((ValueError, TypeError), match="put it in a list"):
            solver.score_many(one, errors=errors)
    assert solver.score_many(np.zeros((2, 6, 7)), errors=errors).tolist() == [1, 1]


def test_a_size_is_a_string(solver):
    for call in Solver, lambda size: Position(size=size), lambda size: fourfold.sample(1, size=size, solver=solver):
        with pytest.raises(TypeError, match=r'size=\(7, 6\): give a string of columns by rows, such as "7x6"'):
            call((7, 6))


def open_spiel_tensor(position):
    board = position.to_array()[::-1] * (-1) ** position.ply
    return np.stack([board == 1, board == -1, board == 0]).astype(np.float32)


def test_open_spiels_tensor_is_read_from_the_bottom_row(data):
    for position in map(Position, data["moves"]):
        tensor = open_spiel_tensor(position)
        if not np.array_equal(tensor[2], tensor[2, ::-1]):
            assert Position(tensor) == Position(tensor.ravel().tolist()) == Position(tensor[:, ::-1]) == position


def test_that_tensor_is_ambiguous_if_each_column_is_full_or_empty(solver):
    position = Position("673433763241217417272233261411766644")
    with pytest.raises(ValueError, match="arrangement="):
        solver.score(open_spiel_tensor(position))
    assert Position(open_spiel_tensor(position), arrangement="rows-up") == position
    assert solver.score_many(np.stack([open_spiel_tensor(each) for each in (position, Position("4"))]))[0] == -3
