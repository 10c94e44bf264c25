"""The trainer, and the review by position."""

import pytest
from fourfold import Solver

GAMES = "red,yellow,moves\nrival,me,4455673\nrival,me,4433215\nme,rival,48\n"


def test_a_lesson_that_was_passed_comes_back_a_day_later():
    solver = Solver()
    passed = solver.learn(passed=solver.learn().lesson.moves, now=1000)
    later = solver.learn(passed.progress, now=1000 + 86_400)
    assert (passed.lesson.number, later.lesson.number, later.due, later.is_repeat) == (2, 1, [1], True)
    assert solver.learn(later.progress, missed="-").known == []
    assert solver.learn(lesson=passed.lessons).lesson.plan.goal == "win"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"progress": "notes"}, "not saved by the trainer"),
        ({"course": "red"}, "course must be"),
        ({"lesson": -1}, "lesson must be from 1"),
        ({"passed": "1111"}, "no lesson is on that position"),
        ({"now": float("nan")}, "now must be"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Solver().learn(**arguments)


def test_a_file_and_a_list_give_the_same_leaks(tmp_path):
    solver, path = Solver(), tmp_path / "games.csv"
    path.write_text(GAMES, "utf-16")
    review = solver.review_by_position(str(path), "me")
    assert [(leak.moves, leak.played, leak.times, leak.best) for leak in review.leaks] == [("445", [4], [2], [2, 5])]
    assert review.bad_rows[0].startswith("line 4")
    assert solver.review_by_position(["4455673", [3, 3, 2, 2, 1, 0, 4], ""], "second").leaks == review.leaks
    with pytest.raises(ValueError, match='the players are "me", "rival"'):
        solver.review_by_position(path, "you")
    with pytest.raises(FileNotFoundError):
        solver.review_by_position(tmp_path / "missing")
