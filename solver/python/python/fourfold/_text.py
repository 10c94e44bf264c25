"""Agents that answer in text."""

import inspect
import os
import threading
import time
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ._errors import AskError, BadAnswer
from ._log import Log, Question
from ._names import name_of
from ._native import Position
from ._prompt import REQUEST, open_columns, read_column, standard_prompt

MOST_AT_ONCE = 256
LONGEST_WAIT_SECONDS = 60
QUOTED_CHARACTERS = 60


class TextAgent:
    """An agent from a function that takes a prompt and returns a text, such as a call to a language model.

    It reads answers such as "I'll play column 3.", with columns from 1. After one that is unreadable or illegal it says
    so and asks again. It loses the game once it has made so many `attempts` at one move.

    A call that raises is made again up to `retries` times, after `wait` seconds and then twice as long each time. If
    all fail, `AskError` ends the whole run. `concurrency` is how many games may run at once, each on a thread.

    Every answer is added to the file `log`, under the agent's `name`. A run with the same arguments takes its answers
    from there as far as they go. `prompt` replaces the standard prompt.

    >>> from_text(lambda prompt: "I'll play column 3.")(Position("44"))
    2
    """

    def __init__(
        self,
        ask: Callable[[str], str],
        *,
        concurrency: int = 1,
        log: str | os.PathLike[str] | None = None,
        name: str | None = None,
        attempts: int = 3,
        retries: int = 5,
        wait: float = 1.0,
        prompt: Callable[[Position], str] = standard_prompt,
    ) -> None:
        if not callable(ask) or inspect.iscoroutinefunction(ask):
            raise TypeError("ask must be a plain function from a prompt to a text; concurrency runs it on threads")
        if not 1 <= concurrency <= MOST_AT_ONCE:
            raise ValueError(f"concurrency must be from 1 to {MOST_AT_ONCE}")
        if attempts < 1 or retries < 0 or not wait >= 0:
            raise ValueError("attempts must be 1 or more, and retries and wait 0 or more")
        self.name = name or name_of(ask)
        self.concurrency, self.prompt = concurrency, prompt
        self.log = None if log is None else Path(log).absolute()
        self._ask, self._attempts, self._retries, self._wait = ask, attempts, retries, wait
        self._log = self.log and Log(self.log)
        self._counting = threading.Lock()

    def __call__(self, position: Position) -> int:
        """Its column, from 0. It raises `BadAnswer` if no attempt gives a legal one."""
        return self._move(Counter(), position, None)

    def _move(self, tally: Counter[str], position: Position, game: int | None) -> int:
        """`tally` counts the fields of `Answers`."""
        if position.is_over:
            raise ValueError("the game is over, so there is no move to ask for")
        prompt = first_prompt = self.prompt(position)
        for attempt in range(1, self._attempts + 1):
            question = Question(self.name, None if game is None else str(game), attempt, prompt)
            answer = self._answer(question, position, tally)
            number = read_column(answer)
            self._count(tally, "total")
            if number is not None and number - 1 in position.legal_moves():
                return number - 1
            self._count(tally, "unreadable" if number is None else "illegal")
            fault = "named no one column" if number is None else f"named column {number}, which cannot be played"
            prompt = f"{first_prompt}\n\nYour last answer {fault}. Choose one of {open_columns(position)}. {REQUEST}"
        raise BadAnswer(f"gave an answer that {fault}: {answer[-QUOTED_CHARACTERS:]!r}")

    def _answer(self, question: Question, position: Position, tally: Counter[str]) -> str:
        answer = self._log.recall(question) if self._log else None
        if answer is None:
            answer = self._call(question.prompt, tally)
            if self._log:
                try:
                    self._log.add(question, answer, moves=position.moves, column=read_column(answer))
                except OSError as error:
                    raise AskError(f"the log cannot be written: {error}") from error
        return answer

    def _call(self, prompt: str, tally: Counter[str]) -> str:
        wait, retries_left = self._wait, self._retries
        while True:
            try:
                answer = self._ask(prompt)
                if not isinstance(answer, str):
                    raise TypeError(f"it returned {type(answer).__name__}, and not a text")
                return answer
            except Exception as error:
                self._count(tally, "failed_calls")
                if retries_left == 0:
                    raise AskError(f"{self.name} failed {self._retries + 1} times in a row: {error!r}") from error
                warnings.warn(f"{self.name} failed, and is called again: {error!r}", RuntimeWarning, stacklevel=1)
            time.sleep(wait)
            wait, retries_left = min(2 * wait, LONGEST_WAIT_SECONDS), retries_left - 1

    def _count(self, tally: Counter[str], name: str) -> None:
        with self._counting:
            tally[name] += 1


from_text = TextAgent
