"""Records from the library's JSON, whose columns and rows count from 1."""

from typing import Any

from ._records import (
    Accuracy,
    Alternative,
    Analysis,
    Cell,
    Explanation,
    Leak,
    Lesson,
    Plan,
    PlanMark,
    Planning,
    PositionReview,
    Review,
    ReviewedMove,
    Study,
)

Json = dict[str, Any]


def analysis(found: Json) -> Analysis:
    return Analysis._of(found, **_analysed(found))


def planning(found: Json) -> Planning:
    return Planning._of(found, **_analysed(found), plan=_plan(found["plan"]), later_plan=_plan(found["later_plan"]))


def explanation(found: Json) -> Explanation:
    return Explanation._of(
        _account(found),
        move=_index(found["move"]),
        best=_indices(found["best"]),
        threats=_cells(found["threats"]),
        alternatives=[Alternative._of(each, column=_index(each["column"])) for each in found["alternatives"]],
    )


def review(found: Json) -> Review:
    for fault in found["turning_points"] + found["oversights"]:
        if "why" in fault:
            fault["why"] = _account(fault["why"])
    moves = [_reviewed_move(move) for move in found["moves"]]
    accuracy = {player: Accuracy._of(counts) for player, counts in found["accuracy"].items()}
    return Review._of(found, moves=moves, accuracy=accuracy)


def position_review(found: Json, rules: Json) -> PositionReview:
    def leak(each: Json) -> Leak:
        return Leak._of(each | rules, **{name: _indices(each[name]) for name in ("played", "best", "right")})

    return PositionReview._of(found, leaks=[leak(each) for each in found["leaks"]])


def study(found: Json) -> Study:
    if next_up := found["lesson"]:
        found["lesson"] = Lesson._of(next_up, column=_index(next_up["column"]), plan=_plan(next_up["plan"]))
    return Study._of(found)


def _analysed(found: Json) -> Json:
    return {
        "best": _indices(found["best"]),
        "best_guess": _index(found.get("best_guess")),
        "winning_cells": _places(found["winning_cells"]),
    }


def _reviewed_move(found: Json) -> ReviewedMove:
    best, best_guess = _indices(found["best"]), _index(found.get("best_guess"))
    return ReviewedMove._of(found, column=found["column"] - 1, best=best, best_guess=best_guess)


def _account(found: Json) -> Json:
    return found | {"marks": _cells(found["marks"]), "plan": _plan(found["plan"])}


def _plan(found: Json | None) -> Plan | None:
    if found is None:
        return None
    marks = [PlanMark(mark["column"] - 1, mark["row"] - 1, mark["rank"]) for mark in found["marks"]]
    return Plan._of(found, marks=marks, winning_cells=_places(found["winning_cells"]))


def _index(column: int | None) -> int | None:
    return None if column is None else column - 1


def _indices(columns: list[int] | None) -> list[int] | None:
    return None if columns is None else [column - 1 for column in columns]


def _places(places: list[list[int]]) -> list[tuple[int, int]]:
    return [(column - 1, row - 1) for column, row in places]


def _cells(cells: list[Json]) -> list[Cell]:
    return [Cell(cell["player"], cell["column"] - 1, cell["row"] - 1) for cell in cells]
