import fourfold
import numpy as np
import pytest


def test_an_explanation_counts_integers_from_zero(solver):
    explanation = solver.explain([3, 3, 4], move=np.int64(4))
    assert (explanation.move, explanation.best, explanation.line) == (4, [2, 5], "5326")
    assert explanation.marks == [fourfold.Cell("first", 1, 0), fourfold.Cell("first", 5, 0)]
    assert [each.column for each in explanation.alternatives if each.refutation is None] == [2, 5]
    assert [each.score for each in explanation.alternatives] == solver.column_scores("445")
    assert str(explanation).startswith("Column 5 loses in 2 moves. ")


def test_a_move_that_cannot_be_played_is_refused(solver):
    for position, move in ("444444", 3), ("44", 7), ("44", -1), ("1212121", 0):
        with pytest.raises(ValueError):
            solver.explain(position, move)


def test_a_review_says_why_unless_told_not_to(solver):
    why = solver.review("4455").turning_points[-1]["why"]
    assert (why["reason"], why["marks"][0]) == ("double_threat", fourfold.Cell("first", 1, 0))
    assert all("why" not in point for point in solver.review("4455673", explain=False).turning_points)


def test_puzzles(solver):
    puzzle = solver.puzzle((3, 4), seed=5)
    assert puzzle == solver.puzzle(range(3, 5), seed=5) and puzzle.win_in in (3, 4)
    scores = solver.column_scores(puzzle.moves)
    assert [column for column, score in enumerate(scores) if (score or 0) > 0] == [puzzle.solution]
    assert puzzle.hints[-1] == f"Play column {puzzle.solution + 1}."
    assert solver.puzzle(from_game="554665544224426231177").moves.startswith("554665544224426231")
    for wrong in 0, (4, 2), 30, 2.5, range(2, 6, 2):
        with pytest.raises(ValueError):
            solver.puzzle(wrong)
    with pytest.raises(TimeoutError):
        solver.puzzle(time_limit=0)


def test_levels_play(solver):
    assert solver.move("112233", engine="level:3", seed=1) == 3
    assert fourfold.arena("level:8", "level:1", games=20, openings=4, seed=1).score > 0.8


def test_a_plan_counts_from_zero_and_its_line_wins(solver):
    game = "55466554422442623354"
    planning = solver.plan(game)
    plan = planning.plan
    assert isinstance(planning, fourfold.Analysis) and planning.best == solver.analyze(game).best
    assert (plan.side, plan.goal, planning.later_plan) == ("first", "win", None)
    assert solver.analyze(game + plan.line).winning_cells == plan.winning_cells
    assert plan.marks and all(plan.ranks[5 - mark.row][mark.column] == mark.rank for mark in plan.marks)
    assert str(planning) == f"The first player wins in 8 moves. {plan}"
    early = solver.plan(game[:-2])
    assert (early.plan, early.later_plan, early.later_plan_moves) == (None, plan, game)


def test_a_review_explains_an_oversight(solver):
    review = solver.review("4444564255152667")
    assert (review.moves[14].grade, review.moves[14].oversight) == ("good", True)
    assert [each["why"]["reason"] for each in review.oversights if each["ply"] == 15] == ["forced_block"]
    explanation = solver.explain("444444655535367551333321", move=1)
    assert (explanation.move_line[0], explanation.better_line[0]) == ("2", "1")
