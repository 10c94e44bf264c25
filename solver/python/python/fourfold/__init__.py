"""Perfect play for Connect Four: exact scores, labelled data sets, and grades for agents.

A move string counts columns from 1. A column that is an integer, given or returned, is an index from 0.

>>> import fourfold
>>> solver = fourfold.Solver()
>>> solver.score("4453"), solver.best_move([3, 3, 4, 2])
(-2, 2)
"""

import importlib
from typing import TYPE_CHECKING

from . import crab
from ._arena import arena
from ._data import grading_set, sample
from ._errors import AskError, BadAnswer, GuessWarning
from ._grading import grade_policy
from ._kaggle import from_kaggle
from ._native import ILLEGAL, Position
from ._native import VERSION as __version__
from ._rate import rate
from ._records import (
    Accuracy,
    Alternative,
    Analysis,
    Answers,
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
    Rating,
    Review,
    ReviewedMove,
    Rung,
    Study,
)
from ._solver import Solver
from ._text import TextAgent, from_text

if TYPE_CHECKING:
    from . import gym as gym
else:

    def __getattr__(name: str) -> object:
        """`fourfold.gym` is imported when it is first used, since it needs Gymnasium."""
        if name != "gym":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(".gym", __name__)


__all__ = [
    "ILLEGAL",
    "Accuracy",
    "Alternative",
    "Analysis",
    "Answers",
    "AskError",
    "BadAnswer",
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
    "Rating",
    "Review",
    "ReviewedMove",
    "Rung",
    "Solver",
    "Study",
    "TextAgent",
    "__version__",
    "arena",
    "crab",
    "from_kaggle",
    "from_text",
    "grade_policy",
    "grading_set",
    "rate",
    "sample",
]
