"""Grades of policies and of values, against the labels."""

import hashlib
from pathlib import Path

import fourfold
import matplotlib
import numpy as np
import pytest
from fourfold import ILLEGAL, Position, grade_policy

matplotlib.use("agg")


def keeping(data):
    return data["legal"] & (np.sign(data["scores"]) == np.sign(data["value"])[:, None])


def critical(data):
    return (data["legal"] & ~keeping(data)).any(axis=1)


def test_a_policy_is_graded_as_the_labels_say(solver, data):
    chosen = np.random.default_rng(1).integers(0, 7, 300)
    played, kept = data["scores"][np.arange(300), chosen], keeping(data)[np.arange(300), chosen]

    grade = grade_policy(chosen, data["boards"], solver=solver)
    assert (grade.positions, grade.illegal, grade.critical) == (300, (played == ILLEGAL).sum(), critical(data).sum())
    assert (grade.best_share, grade.kept_share) == ((played == data["value"]).mean(), kept.mean())
    assert grade.critical_kept_share == kept[critical(data)].mean()
    for ply, part in grade.by_ply.items():
        assert part.kept_share == kept[data["ply"] == ply].mean()
        assert part.kept_interval[0] <= part.kept_share <= part.kept_interval[1]
        assert np.ptp(part.kept_interval) > np.ptp(grade.kept_interval)

    choices = dict(zip(map(Position, data["moves"]), chosen, strict=True))
    assert grade_policy(choices.get, data["moves"], solver=solver) == grade
    assert grade_policy(solver.best_move, data["boards"], solver=solver).best_share == 1


def test_exceptions_are_told_and_leave_the_critical_positions_as_they_are(solver, data):
    with pytest.warns(RuntimeWarning, match="raised 300; first in row 0: ZeroDivisionError"):
        grade = grade_policy(lambda position: 1 / 0, data["boards"], solver=solver)
    assert (grade.illegal, grade.errors, grade.critical_kept_share) == (300, 300, 0)
    assert grade.critical == critical(data).sum() < 300
    for wrong in None, "4", 3.0, 2**70, [3]:
        grade = grade_policy(lambda position, wrong=wrong: wrong, ["4"], solver=solver)
        assert (grade.illegal, grade.errors) == (1, 0)


def test_probabilities_are_graded_over_the_legal_columns(solver, data):
    given = np.random.default_rng(1).dirichlet(np.ones(7), 300).astype(np.float32)
    legal = given * data["legal"] / (given * data["legal"]).sum(axis=1, keepdims=True)
    grade = grade_policy(given, data["boards"], solver=solver)
    assert grade.best_probability == pytest.approx((legal * data["optimal"]).sum(axis=1).mean())
    assert grade.kept_probability == pytest.approx((legal * keeping(data)).sum(axis=1).mean())
    assert grade.kept_share == grade_policy(legal.argmax(axis=1), data["boards"], solver=solver).kept_share
    answers = dict(zip(map(Position, data["moves"]), given[:, None], strict=True))
    assert grade_policy(answers.get, data["boards"], solver=solver) == grade

    even = grade_policy(lambda position: [1 / 7] * 7, data["boards"], solver=solver)
    assert even.best_share == pytest.approx((data["optimal"].sum(axis=1) / data["legal"].sum(axis=1)).mean())


def test_values_are_graded_against_the_outcome(solver, data):
    values, outcomes = np.random.default_rng(1).uniform(-1, 1, 300), np.sign(data["value"])
    grade = grade_policy(None, data["boards"], values=values[:, None], solver=solver)
    assert grade.value_error == pytest.approx(((values - outcomes) ** 2).mean())
    assert (grade.outcome_share, grade.best_share, grade.illegal) == ((values.round() == outcomes).mean(), None, 0)
    exact = grade_policy("perfect", data["boards"], values=lambda each: np.sign(solver.score(each)), solver=solver)
    assert (exact.value_error, exact.outcome_share, exact.best_share) == (0, 1, 1)


def test_an_engine_is_graded_by_its_name(solver, data):
    chosen = solver.move_many(data["boards"], "level:2", seed=7)
    by_name = grade_policy("level:2", data["boards"], seed=7, solver=solver)
    assert by_name == grade_policy(chosen, data["boards"], solver=solver) and by_name.kept_share < 1


def test_the_fixed_positions_have_not_changed(solver):
    moves = Path(fourfold.__file__).with_name("grading-set-1.txt").read_text().split()
    assert hashlib.sha256(" ".join(moves).encode()).hexdigest()[:16] == "d155c74b9ff37674"
    data = fourfold.grading_set(solver=solver)
    assert len({frozenset([each, each.mirror()]) for each in map(Position, data["boards"])}) == 3200
    assert np.bincount(data["ply"]).tolist() == [0] * 4 + [100] * 32
    grade = grade_policy(data["optimal"].argmax(axis=1), solver=solver)
    assert (grade.grading_set, grade.best_share, grade.critical) == (1, 1, critical(data).sum())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"policy": [3]}, "each of the 2 positions"),
        ({"policy": [3, 3], "positions": ["4", "1212121"]}, "row 1: the game is over"),
        ({"policy": "greedy", "positions": ["4", "1212121"]}, "row 1: the game is over"),
        ({"policy": np.ones((2, 7))}, "row 0: .* softmax"),
        ({"policy": lambda position: [2, -1, 0, 0, 0, 0, 0]}, "softmax"),
        ({"policy": None, "values": [0, 18]}, "row 1: a value is from -1"),
        ({"policy": None, "values": [0, np.nan]}, "not nan"),
        ({"policy": None, "values": [0]}, "each of the 2 positions"),
        ({"policy": None}, "give a policy"),
        ({"policy": "random", "positions": None, "size": "5x4"}, "for four in a row on 7x6"),
    ],
)
def test_what_cannot_be_graded_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        grade_policy(**{"positions": ["4", "44"]} | arguments)


def test_a_report_is_a_frame_and_a_figure(solver, data):
    grade = grade_policy("level:3", data["boards"], values=np.zeros(300), seed=1, solver=solver)
    row = grade.to_frame().loc[5]
    assert [row.kept_share, row.kept_low, row.kept_high] == [grade.by_ply[5].kept_share, *grade.by_ply[5].kept_interval]
    assert list(grade.plot().lines[0].get_ydata()) == [part.best_share for part in grade.by_ply.values()]

    match = fourfold.arena("greedy", "level:1", games=20, alternate=True, grade=False, seed=1, solver=solver)
    assert (match.to_frame().outcome == "win").sum() == match.wins
    assert sum(bar.get_width() for bar in match.plot().containers[0]) == match.wins

    rating = fourfold.rate(fourfold.from_text(lambda prompt: "4", name="$^$"), 20, seed=1, solver=solver)
    assert rating.to_frame()[["wins", "draws", "losses"]].sum().sum() == 20
    axes = rating.plot()
    axes.figure.canvas.draw()
    assert axes.collections[0].get_offsets().tolist() == [[rung.elo, rung.score] for rung in rating.opponents]
