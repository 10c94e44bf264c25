"""Perfect play for Connect Four: exact scores, labelled data sets, and grades for agents.

A move string counts columns from 1. A column that is an integer, given or returned, is an index from 0.

>>> import fourfold
>>> solver = fourfold.Solver()
>>> solver.score("4453"), solver.best_move([3, 3, 4, 2])
(-2, 2)
"""

from . import crab
from ._arena import arena
from ._data import grade_policy, sample
from ._kaggle import from_kaggle
from ._native import ILLEGAL, Position
from ._native import VERSION as __version__
from ._records import (
    Accuracy,
    Alternative,
    Analysis,
    Cell,
    Contestant,
    Explanation,
    Forfeit,
    Game,
    Leak,
    Lesson,
    Match,
    Plan,
    PlanMark,
    Planning,
    PolicyGrade,
    PositionReview,
    Puzzle,
    Review,
    ReviewedMove,
    Study,
)
from ._solver import GuessWarning, Solver

__all__ = [
    "ILLEGAL",
    "Accuracy",
    "Alternative",
    "Analysis",
    "Cell",
    "Contestant",
    "Explanation",
    "Forfeit",
    "Game",
    "GuessWarning",
    "Leak",
    "Lesson",
    "Match",
    "Plan",
    "PlanMark",
    "Planning",
    "PolicyGrade",
    "Position",
    "PositionReview",
    "Puzzle",
    "Review",
    "ReviewedMove",
    "Solver",
    "Study",
    "__version__",
    "arena",
    "crab",
    "from_kaggle",
    "grade_policy",
    "sample",
]
