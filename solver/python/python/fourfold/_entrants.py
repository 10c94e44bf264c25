"""Whatever may play or be graded, in one form."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ._names import name_of
from ._native import Position
from ._records import Answers
from ._solver import seed_or_new
from ._text import MOST_AT_ONCE, TextAgent
from ._types import Agent

Move = Callable[[Position, int], Any]


@dataclass(frozen=True)
class Entrant:
    name: str
    move: str | Move
    """An engine's name, or a function of a position and of a number that tells its game from the others."""
    concurrency: int
    """How many games it can play at once."""
    tally: Counter[str] | None = None
    is_logged: bool = False

    @property
    def answers(self) -> Answers | None:
        return None if self.tally is None else Answers._of({name: self.tally[name] for name in Answers.__match_args__})


def enter(agent: Agent | str) -> Entrant:
    if isinstance(agent, str):
        return Entrant(agent, agent, MOST_AT_ONCE)
    if isinstance(agent, TextAgent):
        tally: Counter[str] = Counter()
        return Entrant(agent.name, partial(agent._move, tally), agent.concurrency, tally, agent.log is not None)
    if not callable(agent):
        raise TypeError("an agent is an engine's name, or a function of a Position")
    return Entrant(name_of(agent), lambda position, _: agent(position), 1)


def seed_for(seed: int | None, *entrants: Entrant) -> int:
    """A log resumes only the same games, so with one the seed is 0 by default."""
    return 0 if seed is None and any(each.is_logged for each in entrants) else seed_or_new(seed)


def concurrency(*entrants: Entrant) -> int:
    """How many games run at once: one, unless a text agent asks for more and no plain function plays."""
    return min(each.concurrency for each in entrants) if any(each.tally is not None for each in entrants) else 1
