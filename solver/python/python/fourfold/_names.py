"""What an agent is called in a report."""


def name_of(agent: object) -> str:
    """A function's name, or that of an object's class."""
    return str(getattr(agent, "__name__", type(agent).__name__))
