"""From the judged columns of many positions to a `PolicyGrade`."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ._native import share_interval
from ._records import Answers, PolicyGrade

# The marks of `Batch.judge` for a column.
FULL, LEGAL, KEEPS_OUTCOME, BEST = range(4)
PLIES = 128


@dataclass
class Totals:
    has_policy: bool
    has_values: bool
    _sums: dict[str, NDArray[np.float64]] = field(default_factory=lambda: defaultdict(lambda: np.zeros(PLIES)))
    """Of each measure, at each ply."""

    def add(
        self,
        judged: NDArray[np.int8],
        weights: NDArray[np.float64],
        raised: NDArray[np.bool_],
        values: NDArray[np.float64],
    ) -> None:
        """Each has a row for each position."""
        (ply, outcome, is_critical), marks = judged[:, :3].T, judged[:, 3:]
        probabilities = _normalised(weights * (marks != FULL))
        # Columns that are equally likely share the move.
        move = _normalised(probabilities * (probabilities == probabilities.max(axis=1, keepdims=True)))
        kept = (move * (marks >= KEEPS_OUTCOME)).sum(axis=1)
        measures = {
            "positions": np.ones(len(ply)),
            "best": (move * (marks == BEST)).sum(axis=1),
            "kept": kept,
            "critical": is_critical,
            "critical_kept": kept * is_critical,
            "illegal": ~move.any(axis=1) & self.has_policy,
            "errors": raised,
            "best_probability": (probabilities * (marks == BEST)).sum(axis=1),
            "kept_probability": (probabilities * (marks >= KEEPS_OUTCOME)).sum(axis=1),
            "value_error": (values - outcome) ** 2,
            "outcome": np.rint(values) == outcome,
        }
        for name, measure in measures.items():
            self._sums[name] += np.bincount(ply, measure, PLIES)

    def grade(self, grading_set: int | None, answers: Answers | None) -> PolicyGrade:
        plies = np.flatnonzero(self._sums["positions"]).tolist()
        by_ply = {ply: self._grade_of([ply]) for ply in plies}
        return replace(self._grade_of(plies), by_ply=by_ply, grading_set=grading_set, answers=answers)

    def _grade_of(self, plies: list[int]) -> PolicyGrade:
        def total(name: str) -> float:
            return float(self._sums[name][plies].sum())

        def mean(name: str, trials: int) -> float | None:
            return total(name) / trials if trials else None

        def interval(name: str, trials: int) -> list[float] | None:
            return share_interval(total(name) / trials, trials) if trials else None

        positions, critical = int(total("positions")), int(total("critical"))
        moves, critical_moves = (positions, critical) if self.has_policy else (0, 0)
        values = positions if self.has_values else 0
        return PolicyGrade(
            positions=positions,
            best_share=mean("best", moves),
            kept_share=mean("kept", moves),
            critical=critical,
            critical_kept_share=mean("critical_kept", critical_moves),
            illegal=int(total("illegal")),
            by_ply={},
            errors=int(total("errors")),
            best_interval=interval("best", moves),
            kept_interval=interval("kept", moves),
            critical_kept_interval=interval("critical_kept", critical_moves),
            best_probability=mean("best_probability", moves),
            kept_probability=mean("kept_probability", moves),
            value_error=mean("value_error", values),
            outcome_share=mean("outcome", values),
            outcome_interval=interval("outcome", values),
        )


def _normalised(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """A row of zeros stays so."""
    sums = weights.sum(axis=1, keepdims=True)
    shares: NDArray[np.float64] = weights / np.where(sums > 0, sums, 1)
    return shares
