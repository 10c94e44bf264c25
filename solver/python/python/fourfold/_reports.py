"""Results as data frames and figures. They need pandas and Matplotlib, which the package does not install."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._records import Match, PolicyGrade, Rating

SHARES = {"best": "Best move", "critical_kept": "Outcome kept where it can be lost", "outcome": "Outcome predicted"}


def frame(rows: Iterable[Mapping[str, Any]], index: str) -> Any:
    table = _imported("pandas").DataFrame([dict(row) for row in rows])
    return table.set_index(index) if len(table) else table


def grade_frame(grade: PolicyGrade) -> Any:
    def row(ply: int, part: PolicyGrade) -> dict[str, Any]:
        cells: dict[str, Any] = {"ply": ply}
        for name, value in part.items():
            if name.endswith("_interval") and value:
                cells[name.replace("interval", "low")], cells[name.replace("interval", "high")] = value
            elif isinstance(value, int | float):
                cells[name] = value
        return cells

    return frame((row(ply, part) for ply, part in grade.by_ply.items()), "ply")


def plot_grade(grade: PolicyGrade, axes: Any) -> Any:
    axes = axes or _new_axes()
    for name, label in SHARES.items():
        parts = {ply: part for ply, part in grade.by_ply.items() if part[f"{name}_interval"]}
        if parts:
            [line] = axes.plot(list(parts), [part[f"{name}_share"] for part in parts.values()], ".-", label=label)
            lows, highs = zip(*(part[f"{name}_interval"] for part in parts.values()), strict=True)
            axes.fill_between(list(parts), lows, highs, color=line.get_color(), alpha=0.2, linewidth=0)
    return _labelled(axes, "Discs on the board", "Share of the positions, with its 95% interval")


def plot_rating(rating: Rating, axes: Any) -> Any:
    axes = axes or _new_axes()
    elos, (low, high) = [rung.elo for rung in rating.opponents], rating.interval
    games = [rung.wins + rung.draws + rung.losses for rung in rating.opponents]
    areas = [10 + 300 * count / rating.games for count in games]
    span = range(min(*elos, low) - 100, max(*elos, high) + 100)
    label = f"{_plain(rating.name)}: {rating.elo} ({low} to {high})"
    [line] = axes.plot(span, [1 / (1 + 10 ** ((elo - rating.elo) / 400)) for elo in span], label=label)
    axes.axvspan(low, high, color=line.get_color(), alpha=0.2, linewidth=0)
    axes.scatter(elos, [rung.score for rung in rating.opponents], areas, color=line.get_color(), clip_on=False)
    return _labelled(axes, f"The opponent's rating on ladder {rating.ladder}", "Share of the points")


def plot_match(match: Match, axes: Any) -> Any:
    axes = axes or _new_axes()
    sides, start = {"E1": "Moving first", "E2": "Moving second"}, [0, 0]
    for outcome, colour in ("win", "tab:blue"), ("draw", "lightgrey"), ("loss", "tab:orange"):
        counts = [sum((game.first, game.outcome) == (first, outcome) for game in match.list) for first in sides]
        axes.barh(list(sides.values()), counts, left=start, color=colour, label=outcome.capitalize())
        start = [before + count for before, count in zip(start, counts, strict=True)]
    axes.set(xlabel="Games", title=" against ".join(_plain(side.name) for side in match.engines))
    axes.legend()
    return axes


def _plain(name: str) -> str:
    """Matplotlib would set what lies between dollar signs as a formula, and hide a label that starts with `_`."""
    return name.replace("$", r"\$").lstrip("_")


def _labelled(axes: Any, across: str, share: str) -> Any:
    axes.set(xlabel=across, ylabel=share, ylim=(0, 1.02))
    axes.legend()
    return axes


def _new_axes() -> Any:
    return _imported("matplotlib.pyplot").subplots(layout="constrained")[1]


def _imported(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"this needs another package: pip install {name.partition('.')[0]}") from error
