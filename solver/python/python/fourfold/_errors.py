"""The package's own exceptions and warnings."""


class GuessWarning(UserWarning):
    """A move that was meant to be perfect could not be proven in its time."""


class BadAnswer(ValueError):
    """An agent's answer is no legal move. In a match it loses that game."""


class AskError(RuntimeError):
    """The function behind a text agent kept failing. That ends a match, and is never counted as a loss."""
