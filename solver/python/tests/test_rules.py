"""Lines of three, five and six, and the boxed five-in-a-row."""

import copy
import json
import pickle
from pathlib import Path
from typing import Any

import fourfold
import numpy as np
import pytest
from fourfold import ILLEGAL, Position, Solver

CASES_FILE = Path(__file__).parent / "../../core/tests/connect4/sizes/connect-n.txt"
CASES = [line.split() for line in CASES_FILE.read_text("utf-8").splitlines() if not line.startswith("#")]
FULL = -1000
BOXED = "five-in-a-row"
LONGER = "if it takes a longer line to win, use connect=$"
# Each side has three in a row, and the first is to move.
THREES = [0] * 28 + [2, 2, 2, 0, 0, 0, 0] + [1, 1, 1, 0, 0, 0, 0]


def rules_of(thing: Any) -> tuple[str, int, str | None]:
    return thing.size, thing.connect, thing.variant


@pytest.mark.parametrize(("size", "connect"), sorted({(size, int(connect)) for size, connect, *_ in CASES}))
def test_scores_are_those_of_a_plain_search(size: str, connect: int) -> None:
    solver = Solver(size, connect=connect)
    cases = [case[2:] for case in CASES if case[:2] == [size, str(connect)]]
    positions = [Position(moves, size, connect=connect) for moves, *_ in cases]
    wanted = [[ILLEGAL if int(score) == FULL else int(score) for score in scores] for _, *scores in cases]
    assert solver.column_scores_many([moves for moves, *_ in cases]).tolist() == wanted
    assert solver.column_scores_many(np.stack([each.to_array() for each in positions])).tolist() == wanted
    assert solver.column_scores_many([each.mirror() for each in positions])[:, ::-1].tolist() == wanted
    assert [solver.score(each.actions) for each in positions] == [max(scores) for scores in wanted]


def test_the_rules_are_part_of_a_position() -> None:
    shown = {
        Position("44"): "Position('44')",
        Position("44", connect=5): "Position('44', connect=5)",
        Position("44", "9x6"): "Position('44', size='9x6')",
        Position("44", "9x6", connect=5): "Position('44', size='9x6', connect=5)",
        Position("44", BOXED): "Position('44', size='five-in-a-row')",
    }
    assert len(shown) == 5 and Position("44", connect=4) == Position("44")
    for position, text in shown.items():
        assert repr(position) == text
        assert eval(text) == pickle.loads(pickle.dumps(position)) == copy.copy(position) == position
        assert Position(position) == Position(position, position.variant or position.size) == position
        assert Position(position.moves, position.variant or position.size, connect=position.connect) == position
        assert rules_of(position.play(3)) == rules_of(position)


def test_a_solver_shows_and_pickles_its_rules() -> None:
    for solver, text, rules in [
        (Solver(connect=4), "Solver(size='7x6', threads=None, memory='64MiB')", ("7x6", 4, None)),
        (Solver("5x4", 1, connect=3), "Solver(size='5x4', threads=1, memory='64MiB', connect=3)", ("5x4", 3, None)),
        (Solver(BOXED), "Solver(size='five-in-a-row', threads=None, memory='64MiB')", ("9x6", 5, BOXED)),
    ]:
        assert repr(solver) == text
        assert rules_of(solver) == rules_of(pickle.loads(pickle.dumps(solver))) == rules


def test_a_record_that_was_pickled_without_rules_has_lines_of_four(solver: Solver) -> None:
    older = solver.analyze("4453")
    del vars(older)["connect"], vars(older)["variant"]
    assert pickle.loads(pickle.dumps(older)) == solver.analyze("4453")


@pytest.mark.parametrize("make", [Solver, Position])
@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"connect": 7}, "connect=7: a winning line has 3 to 6 discs"),
        ({"connect": 0}, "connect=0: a winning line has 3 to 6 discs"),
        ({"connect": -1}, "connect=-1: .* below 0"),
        ({"size": BOXED, "connect": 4}, "connect=4: five-in-a-row has lines of 5 discs"),
    ],
)
def test_rules_that_there_are_not_are_refused(make: Any, rules: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        make(**rules)


def test_other_rules_are_refused_by_name(solver: Solver) -> None:
    five = Position("44", connect=5)
    cause = 'five in a row on 7x6, but the game is four in a row on 7x6; for that game, use size="7x6", connect=5'
    with pytest.raises(ValueError, match=cause):
        solver.score(five)
    with pytest.raises(ValueError, match=f"row 1: .*{cause}"):
        solver.score_many(["44", five])
    with pytest.raises(ValueError, match=f"opening 0: .*{cause}"):
        fourfold.arena("random", "random", openings=[five], solver=solver)
    with pytest.raises(ValueError, match=cause):
        Position(five, connect=4)
    with pytest.raises(ValueError, match='with filled sides, .* use size="five-in-a-row"'):
        Solver("9x6", connect=5).score(Position(size=BOXED))
    with pytest.raises(ValueError, match="connect is 5, but the solver is for lines of 4"):
        fourfold.sample(1, solver=solver, connect=5)
    with pytest.raises(ValueError, match="size is 9x6, but the solver is for five-in-a-row"):
        fourfold.sample(1, solver=Solver(BOXED), size="9x6")
    with pytest.raises(OSError, match="is for four in a row on 7x6, not five in a row on 7x6"):
        Solver(books=Path(__file__).parent / "../../../tables/connect4-7x6.book", connect=5)


@pytest.mark.parametrize(
    "stated",
    [
        {"rows": 6, "columns": 7, "inarow": 5},
        {"connect": 5},
        {"inarow": np.int64(5)},
        {"inarow": 5.0},
        {"configuration": {"timeout": 2, "inarow": np.int8(5)}},
        {"configuration": json.dumps({"inarow": 5})},
    ],
)
def test_a_stated_length_is_honoured_or_refused(solver: Solver, stated: dict[str, Any]) -> None:
    observation = {"board": THREES, "mark": 1, **stated}
    with pytest.raises(ValueError, match='use size="7x6", connect=5'):
        solver.score(observation)
    assert solver.score_many([observation, {"board": THREES}], errors="mark").tolist() == [ILLEGAL, 18]
    assert Position(observation, connect=5) == Position("112233", connect=5)


def test_a_stated_size_is_honoured_or_refused() -> None:
    board = [0] * 30 + [2, 2, 0, 0, 0, 0] + [1, 1, 1, 0, 2, 0]
    for stated in {"rows": 7, "columns": 6}, {"configuration": {"rows": 7, "columns": 6}}, {"size": "6x7"}:
        with pytest.raises(ValueError, match='use size="6x7"'):
            Position({"board": board, **stated})
        assert Position({"board": board, **stated}, "6x7") == Position("112235", "6x7")
    with pytest.raises(ValueError, match="cannot be solved: a winning line has 3 to 6 discs, not 7"):
        Position({"board": THREES, "inarow": 7})


def test_other_fields_state_no_rules() -> None:
    observation: dict[Any, Any] = {"board": THREES, "columns": [0] * 7, "size": 1024, "url": "/?pos=4", 1: None}
    observation["self"] = observation
    assert Position(observation) == Position("112233")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("12121212", "the game ended at move 7"),
        ([0, 1] * 4, "index 7: the game is over, as the first player has four in a row"),
        (Position("11223347", connect=5).to_array(), "play went on after 1 had four in a row"),
        ({"board": [0] * 28 + [2, 2, 2, 0, 0, 0, 0] + [1, 1, 1, 1, 0, 0, 2]}, "play went on after 1 had four in a row"),
    ],
)
def test_play_after_a_line_is_named_as_that(solver: Solver, given: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=f"{cause}.*{LONGER}") as raised:
        Position(given)
    assert "turn=" not in str(raised.value)
    with pytest.raises(ValueError, match=f"row 0: .*{LONGER}"):
        solver.score_many(given[None] if isinstance(given, np.ndarray) else [given])
    assert Position(given, connect=5).ply == 8


def test_no_longer_line_is_advised_where_there_is_none() -> None:
    for moves, rules in ("12" * 6, {"connect": 6}), ("22334455", {"size": BOXED}):
        with pytest.raises(ValueError, match="remove the moves after it$"):
            Position(moves, **rules)


def test_records_have_the_rules_and_their_sentences_the_length() -> None:
    solver = Solver("5x4", connect=3)
    analysis, review, explanation = solver.analyze("12121"), solver.review("12121"), solver.explain("1212")
    puzzle, match = solver.puzzle(2, seed=1), fourfold.arena("perfect", "random", 2, seed=1, size="5x4", connect=3)
    for record in analysis, review, explanation, puzzle, match:
        assert rules_of(record) == (record["size"], record["connect"], record["variant"]) == ("5x4", 3, None)
    assert (analysis.winning_cells, review.winner, match.wins) == ([(0, 0), (0, 1), (0, 2)], "first", 2)
    assert "three" in str(explanation) and "four" not in str(explanation)
    scores = solver.column_scores(puzzle.moves)
    assert [column for column, score in enumerate(scores) if (score or 0) > 0] == [puzzle.solution]
    assert rules_of(Solver().analyze("44")) == ("7x6", 4, None)


def test_a_policy_is_graded_by_the_rules() -> None:
    # The columns of this position score -2, 3, 5 and -4.
    grade = fourfold.grade_policy([0, 1, 2, 3], ["acb"] * 4, size="4x4", connect=3)
    assert (grade.best_share, grade.kept_share) == (0.25, 0.5)


@pytest.mark.parametrize(("size", "connect", "plies"), [("5x4", 3, [2, 5]), ("7x6", 5, [30, 31]), (BOXED, 5, [30, 31])])
def test_a_sample_is_of_the_rules(size: str, connect: int, plies: list[int]) -> None:
    data, solver = fourfold.sample(10, plies, seed=1, size=size, connect=connect), Solver(size, connect=connect)
    positions = [Position(moves, size, connect=connect) for moves in data["moves"]]
    assert [Position(board, size, connect=connect) for board in data["boards"]] == positions
    assert data["ply"].tolist() == [each.ply for each in positions] and set(data["ply"]) == set(plies)
    assert np.array_equal(solver.column_scores_many(data["boards"]), data["scores"])
    grade = fourfold.grade_policy(solver.best_move, data["boards"], solver=solver)
    assert (grade.best_share, list(grade.by_ply)) == (1, plies)


def test_the_boxed_game_starts_with_its_sides_filled() -> None:
    solver, start = Solver(BOXED), Position(size=BOXED)
    assert (start.ply, start.legal_moves(), solver.shape) == (0, [1, 2, 3, 4, 5, 6, 7], (6, 9))
    assert start.to_array()[:, [0, 8]].tolist() == [[-1, 1], [1, -1]] * 3
    # Four discs and the one at the side.
    threat = Position("223344", BOXED)
    assert (solver.best_move(threat), solver.score(threat), threat.play(4).winner) == (4, 18, "first")
    assert rules_of(solver.analyze(threat.play(4))) == ("9x6", 5, BOXED)

    image = threat.mirror()
    assert rules_of(image) == ("9x6", 5, None) and np.array_equal(image.to_array(), threat.to_array()[:, ::-1])
    assert Solver("9x6", connect=5).score(image) == 18 and pickle.loads(pickle.dumps(image)) == image
    assert solver.score_many(np.stack([threat.to_array(), image.to_array()]), errors="mark").tolist() == [18, ILLEGAL]
    with pytest.raises(ValueError, match="outer columns must be full"):
        solver.score_many(np.zeros((1, 6, 9), np.int8))


def test_an_agent_plays_the_boxed_game() -> None:
    agent = fourfold.from_kaggle(lambda seen, rules: seen.board.index(0) if rules.inarow == 5 else None)
    match = fourfold.arena(agent, "greedy", games=4, openings=2, seed=1, grade=False, size=BOXED)
    assert (rules_of(match), match.forfeits) == (("9x6", 5, BOXED), [])
    assert all(Position(game.moves, BOXED).is_over for game in match.list)
