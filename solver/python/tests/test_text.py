"""Agents that answer in text, with functions that stand in for a model."""

import itertools
import json
import random
import re
import threading

import fourfold
import pytest
from fourfold import Answers, AskError, BadAnswer, Position, from_text
from fourfold._prompt import read_column


def open_columns(prompt):
    return re.search(r"the columns ([\d, ]+)\.", prompt)[1].split(", ")


def whimsical(prompt):
    """As a model does, it answers one prompt in several ways."""
    return f"I'll play column {random.choice(open_columns(prompt))}."


@pytest.mark.parametrize(
    "answer",
    [
        "3",
        " **3.**\n",
        "Column 3",
        "column three!",
        "[col 3]",
        "I'll play column 3.",
        "I\u2019ll drop my disc in column #3, because if I play column 4, you win in column 4.",
        "Column 3, since column 4 loses.",
        "The best move is column 3. Your best move is 4.",
        "Column 4 is full and column 5 loses.\n\n3",
        "Your last move: 4. I choose 3",
        "Move: 2\nNo, wait.\n**Final answer:** column 3",
        '{"reason": "4 in a row", "column": 3}',
        "<think>Move: 5</think>3",
        r"So $\boxed{3}$",
    ],
)
def test_a_choice_is_read(answer):
    assert read_column(answer) == 3


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "The middle.",
        "Not column 3.",
        "Column 3 is full.",
        "I won't play column 3.",
        "I'll play column 3 or 4.",
        "I'll play column 3. Then I'll play column 4.",
        "I'll take one of the edges.",
        "I'll put 4 in a row.",
        "I'll play column 3 from the right.",
        "Move: 3.5",
        "1. Look for a win.\n2. Block.",
        "<think>I'll play column 3",
        "9" * 5000,
    ],
)
def test_an_unclear_answer_is_not_guessed_at(answer):
    assert read_column(answer) is None


def test_the_prompt_shows_the_rules_and_the_board_of_the_side_to_move():
    prompt = from_text(str).prompt(Position("11112", size="5x4", connect=3))
    assert "5 columns and 4 rows" in prompt and "3 discs in a line" in prompt and "columns 2, 3, 4, 5." in prompt
    assert "\n1 2 3 4 5\nX . . . .\nO . . . .\nX . . . .\nO O . . .\n" in prompt


def test_unreadable_and_illegal_answers_are_counted_apart(solver):
    prompts, answers = [], iter(["Hm.", "Move: 9", "Move: 4"] + ["Move: 0"] * 3)
    agent = from_text(lambda prompt: prompts.append(prompt) or next(answers))
    match = fourfold.arena(agent, "random", openings=["112233"], games=1, solver=solver)
    assert (match.wins, match.engines[0].answers, match.engines[1].answers) == (1, Answers(3, 1, 1, 0), None)
    assert "named no one column" in prompts[1] and "named column 9" in prompts[2]
    match = fourfold.arena(agent, "random", games=1, solver=solver)
    assert match.engines[0].answers == Answers(3, 0, 3, 0) and "column 0, which cannot" in match.forfeits[0].reason
    with pytest.raises(BadAnswer, match="no one column: 'Pass'"):
        from_text(lambda prompt: "Pass")(Position())


def test_a_failed_call_is_made_again_and_is_never_a_loss(solver):
    calls = itertools.count()

    def flaky(prompt):
        return [lambda: 1 / 0, lambda: None, lambda: whimsical(prompt)][next(calls) % 3]()

    with pytest.warns(RuntimeWarning, match="is called again"):
        match = fourfold.arena(from_text(flaky, wait=0), "random", games=4, grade=False, solver=solver)
    side = match.engines[0]
    assert (match.forfeits, side.answers) == ([], Answers(side.moves, 0, 0, 2 * side.moves))
    down = from_text(lambda prompt: 1 / 0, retries=0, concurrency=4)
    for run in fourfold.rate, fourfold.grade_policy, lambda agent: fourfold.arena(agent, "random"):
        with pytest.raises(AskError, match="ZeroDivisionError"):
            run(down)


def test_games_run_at_once(solver):
    together, calls = threading.Barrier(8, timeout=60), itertools.count()

    def ask(prompt):
        if next(calls) < 8:
            together.wait()
        return whimsical(prompt)

    match = fourfold.arena(from_text(ask, concurrency=8, retries=0), "random", games=16, grade=False, solver=solver)
    assert match.games == 16 and not match.forfeits


@pytest.mark.parametrize(
    "run",
    [
        lambda agent: fourfold.arena(agent, "greedy", games=30, grade=False).list,
        lambda agent: fourfold.rate(agent, 30),
        lambda agent: fourfold.grade_policy(agent, ["4453"] * 150),
    ],
)
def test_an_interrupted_run_resumes_from_its_log(tmp_path, run):
    log, calls = tmp_path / "answers.jsonl", itertools.count()

    def interrupted(prompt):
        if next(calls) >= 60:
            raise KeyboardInterrupt
        return whimsical(prompt)

    with pytest.raises(KeyboardInterrupt):
        run(from_text(interrupted, log=log, name="model", concurrency=4))
    before = log.read_text()
    assert len(before.splitlines()) == 60
    log.write_text(before + before[:30])

    asked = []
    again = from_text(lambda prompt: asked.append(prompt) or whimsical(prompt), log=log, name="model", concurrency=3)
    whole = run(again)
    entries = [json.loads(line) for line in log.read_text().splitlines() if line.endswith("}")]
    assert len({(each["game"], each["moves"]) for each in entries}) == len(entries) == 60 + len(asked)
    assert run(from_text(lambda prompt: 1 / 0, log=log, name="model", retries=0)) == whole
    with pytest.raises(AskError):
        run(from_text(lambda prompt: 1 / 0, log=log, name="another model", retries=0))


def test_another_file_is_not_taken_for_a_log(tmp_path):
    (tmp_path / "notes").write_text("my notes")
    with pytest.raises(ValueError, match="not the log of a text agent"):
        from_text(whimsical, log=tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "my notes"
