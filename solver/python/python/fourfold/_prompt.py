"""A position as a question in words, and the column that an answer in words names."""

import re

from ._native import Position

NUMBER_WORDS = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
REQUEST = 'End your answer with a line of the form "Move: N", where N is the number of the column.'

# After these a number is no choice: "3.5", "3 or 4", "4 in a row", "one of the edges".
SPOILER = r"[.,]\d| *(?:or|and|to|/|-|,) *(?:column )?\d| in a row| of | from the right"
NUMBER = rf"(-?\d{{1,4}}|{NUMBER_WORDS})\b(?!{SPOILER})"
COLUMN = r"col(?:umn|\.)? *(?:number |no\. *|#)?"
CHOICE = rf"\[?(?:{COLUMN})?{NUMBER}"
VERB = r"(?:play|choose|pick|select|take|go with|drop|place|put)(?: (?:my|a|the) \w+)?(?: (?:in|into|on|at))?"

# The form that is asked for, and its relatives. A model may change its mind, so the last one counts.
LABELLED = re.compile(
    rf"""(?:(?:^|[.!{{]|,(?= *")) *"?(?:(?:my|final|best) )*(?:move|answer|choice|column|action)"? *[:=]\s*"?"""
    rf"""|\\boxed{{|<(?:move|answer)> *){CHOICE}""",
    re.MULTILINE,
)
# Plain statements. They count only if they all agree.
STATED = [
    re.compile(rf"(?<!if )(?<!when )\bi(?:'ll| will|'m going to| am going to|'d| would)? {VERB} {CHOICE}"),
    re.compile(rf"\b(?:my|the)(?: best| final| next)? (?:move|answer|choice) is(?: to {VERB})? {CHOICE}"),
    re.compile(rf"\A(?:{VERB} )?{COLUMN}{NUMBER}(?:[.,!]| is (?:the )?best| wins)"),
    re.compile(rf"\A(?:{VERB} )?{CHOICE}[].!]* *$", re.MULTILINE),
    re.compile(rf"^ *(?:{VERB} )?{CHOICE}[].!]*\Z", re.MULTILINE),
]


def standard_prompt(position: Position) -> str:
    """The question that `from_text` asks by default. Its columns count from 1.

    Results are compared across papers, so its words do not change.
    """
    board = position.to_array()
    rows, columns = board.shape
    lines = [[str(number) for number in range(1, columns + 1)], *([".XO"[sign] for sign in row] for row in board)]
    drawing = "\n".join(" ".join(cell.rjust(len(str(columns))) for cell in line) for line in lines)
    return (
        f"We are playing Connect Four on a board of {columns} columns and {rows} rows. A disc falls to the lowest empty"
        f" cell of its column. Whoever first has {position.connect} discs in a line, across, down or diagonally, wins."
        f"\n\nYour discs are X, mine are O, and a dot is an empty cell. The first line has the numbers of the columns."
        f"\n\n{drawing}\n\nIt is your move. You can play in the columns {open_columns(position)}. Choose the best one."
        f" {REQUEST}"
    )


def open_columns(position: Position) -> str:
    return ", ".join(str(column + 1) for column in position.legal_moves())


def read_column(answer: str) -> int | None:
    """The number of the column that `answer` chooses, from 1, or None if that is not clear.

    >>> read_column("I'll play column 3."), read_column("Column 3 or 4, I think.")
    (3, None)
    """
    text = re.sub(r"\A.*</think>|<think>.*\Z", "", answer.lower(), flags=re.DOTALL)
    text = re.sub(r"[*_`$\r]", "", text).replace("\u2019", "'").strip()
    named = LABELLED.findall(text)[-1:] or [number for pattern in STATED for number in pattern.findall(text)]
    numbers = {NUMBER_WORDS.split("|").index(number) if number.isalpha() else int(number) for number in named}
    return numbers.pop() if len(numbers) == 1 else None
