"""The answers of a text agent, in a file from which an interrupted run goes on."""

import json
import threading
from pathlib import Path
from typing import Any, NamedTuple

START_OF_A_LINE = b'{"agent": '


class Question(NamedTuple):
    agent: str
    game: str | None
    """It tells a game from the others of its run. As a number it would be too long for many readers of JSON."""
    attempt: int
    prompt: str


class Log:
    """JSON Lines, each with a `Question`, its `answer`, and notes for people."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._answers: dict[Question, str] = {}
        # A path that cannot be written fails now, before an answer has been paid for.
        with path.open("a+b") as file:
            file.seek(0)
            for number, line in enumerate(file, 1):
                self._read(number, line)
            if file.tell() and not line.endswith(b"\n"):
                file.write(b"\n")

    def _read(self, number: int, line: bytes) -> None:
        try:
            entry = json.loads(line)
            self._answers[Question(*(entry[name] for name in Question._fields))] = entry["answer"]
        except (ValueError, KeyError, TypeError):
            # A run that was killed may have left a line cut short. That question is asked again.
            if not START_OF_A_LINE.startswith(line.strip()[: len(START_OF_A_LINE)]):
                raise ValueError(f"{self._path} is not the log of a text agent: see its line {number}") from None

    def recall(self, question: Question) -> str | None:
        return None if question.game is None else self._answers.get(question)

    def add(self, question: Question, answer: str, **notes: Any) -> None:
        with self._lock, self._path.open("a", encoding="ascii") as file:
            file.write(json.dumps({**question._asdict(), "answer": answer, **notes}) + "\n")
            self._answers[question] = answer
