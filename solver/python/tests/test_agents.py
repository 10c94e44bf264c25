"""Matches, and the real Kaggle and PettingZoo environments."""

import random
import sys
import threading
from typing import Any

import fourfold
import kaggle_environments
import numpy as np
import pytest
from fourfold import Position
from pettingzoo.classic import connect_four_v3


def leftmost(position):
    assert threading.current_thread() is threading.main_thread()
    return np.int64(position.legal_moves()[0])


def test_one_game_played_many_times_is_one_trial():
    report = fourfold.arena(leftmost, leftmost, games=200, grade=False)
    assert (report.wins, report.distinct_games, report.trials, report.forfeits) == (200, 1, 1, [])
    assert report.interval[0] < 0.25
    assert "1 of 200 games distinct" in repr(report)


def test_openings_are_played_from_both_sides():
    report = fourfold.arena(leftmost, "greedy", games=20, openings=4, seed=1, grade=False)
    assert [game.first for game in report.list] == ["E1", "E2"] * 10
    starts = [game.moves[:4] for game in report.list]
    assert starts[::2] == starts[1::2] and len(set(starts)) == 10
    assert fourfold.arena(leftmost, "greedy", games=20, openings=4, seed=1, grade=False).list == report.list

    given = fourfold.arena("perfect", leftmost, openings=["55466554422442623", [0, 0, 1, 1, 2, 2]])
    assert given.games == 4 and given.engines[0].accuracy.critical_kept_share == 1
    assert given.engines[1].accuracy.moves == given.engines[1].moves


@pytest.mark.parametrize(
    ("agent", "reason"),
    [
        (lambda position: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda position: 7, "returned 7, which is not a legal move: 7 is not a column"),
        (lambda position: "4", "returned '4', which is not a legal move: a move is an integer"),
        (lambda position: 0, "column 0 is full"),
    ],
)
def test_a_failing_agent_forfeits_and_the_match_goes_on(agent, reason):
    report = fourfold.arena(agent, leftmost, games=3, grade=False)
    assert report.losses == len(report.forfeits) == 3
    assert reason in report.forfeits[-1].reason and report.forfeits[-1].engine == "E1"


def test_ctrl_c_in_an_agent_ends_the_match():
    def interrupted(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fourfold.arena(interrupted, "random")
    with pytest.raises(KeyboardInterrupt):
        fourfold.arena("random", "random", grade=False, progress=interrupted)


def test_a_kaggle_agent_sees_what_kaggle_shows_it():
    seen = []

    def agent(observation, configuration):
        seen.append(({**observation, "remainingOverageTime": 0}, {**configuration, "__raw_path__": None}))
        return next(column for column in (3, 2, 4, 1, 5, 0, 6) if observation.board[column] == 0)

    kaggle_environments.make("connectx").run([agent, agent])
    theirs, seen[:] = seen[:], []
    report = fourfold.arena(fourfold.from_kaggle(agent), fourfold.from_kaggle(agent), games=1, grade=False)
    assert seen == theirs and len(seen) > 7 and not report.forfeits


def test_kaggles_own_agents_and_submissions_run_unchanged(tmp_path):
    (tmp_path / "submission.py").write_text("import random\ndef act(obs):\n    return obs['board'][:7].index(0)\n")
    negamax = fourfold.from_kaggle(kaggle_environments.make("connectx").agents["negamax"])
    report = fourfold.arena(negamax, fourfold.from_kaggle(tmp_path / "submission.py"), games=2, openings=2, grade=False)
    assert not report.forfeits and [side.name for side in report.engines] == ["negamax_agent", "act"]


def test_the_solver_wins_in_kaggles_environment(solver):
    steps = kaggle_environments.make("connectx").run([lambda observation: solver.best_move(observation), "random"])
    assert [side.reward for side in steps[-1]] == [1, -1]


def test_kaggles_negamax_plays_a_match_with_lines_of_five() -> None:
    negamax = kaggle_environments.make("connectx").agents["negamax"]
    told = set()

    def watched(observation: Any, configuration: Any) -> Any:
        told.add((configuration.columns, configuration.rows, configuration.inarow))
        return negamax(observation, configuration)

    agent = fourfold.from_kaggle(watched)
    # Four discs in column 2 have not won, and a fifth does.
    assert agent(Position("31313137", connect=5)) == 2
    match = fourfold.arena(agent, "greedy", games=2, openings=2, seed=1, grade=False, connect=5)
    assert (match.games, match.connect, match.forfeits, told) == (2, 5, [], {(7, 6, 5)})
    for game in match.list:
        actions = Position(game.moves, connect=5).actions
        first = {"win": 1, "draw": 0, "loss": -1}[game.outcome] * (1 if game.first == "E1" else -1)
        assert rewards_in_kaggle(actions, inarow=5) == [first, -first]


def rewards_in_kaggle(actions: list[int], inarow: int) -> list[int]:
    """Kaggle's verdict on a game, which must end with the last action and no sooner."""
    environment = kaggle_environments.make("connectx", {"inarow": inarow})
    environment.reset()
    for action in actions:
        assert not environment.done
        environment.step([action, action])
    assert [side.status for side in environment.state] == ["DONE", "DONE"]
    return [side.reward for side in environment.state]


@pytest.mark.parametrize(("opponent", "rewards"), [("leftmost", [1, -1]), ("itself", [0, 0])])
def test_kaggle_and_fourfold_agree_on_how_a_game_of_five_ends(opponent: str, rewards: list[int]) -> None:
    solver = fourfold.Solver("5x5", connect=5)

    def perfect(observation: Any, configuration: Any) -> int:
        return solver.best_move({**observation, "configuration": configuration})

    def other(observation: Any, configuration: Any) -> int:
        return perfect(observation, configuration) if opponent == "itself" else int(observation.board.index(0))

    configuration = {"columns": 5, "rows": 5, "inarow": 5, "actTimeout": 60}
    steps = kaggle_environments.make("connectx", configuration).run([perfect, other])
    assert [(side.status, side.reward) for side in steps[-1]] == [("DONE", reward) for reward in rewards]
    positions = [Position(step[0].observation, "5x5", connect=5) for step in steps]
    assert [each.is_over for each in positions] == [False] * (len(steps) - 1) + [True]
    assert positions[-1].winner == ("first" if rewards[0] else None)
    assert len(solver.analyze(positions[-1]).winning_cells) == 5 * rewards[0]


def test_pettingzoo_observations_are_positions(solver):
    environment, position, chance = connect_four_v3.env(), Position(), random.Random(1)
    environment.reset()
    while not position.is_over:
        observation = environment.last()[0]
        assert Position(observation) == position
        assert np.flatnonzero(observation["action_mask"]).tolist() == position.legal_moves()
        action = chance.choice(position.legal_moves()) if position.ply % 2 else solver.best_move(observation)
        environment.step(action)
        position = position.play(action)
    assert environment.rewards == {"player_0": 1, "player_1": -1}


def test_a_move_time_holds_on_a_board_without_a_book():
    with pytest.warns(fourfold.GuessWarning):
        assert fourfold.Solver("10x4").move("", move_time=0.01) in range(10)
    match = fourfold.arena("perfect", "random", games=1, size="10x4", move_time=0.01, seed=1)
    assert match.engines[0].guesses > 0


SUBMISSION = """
import connectx_helper

moves = 0

def act(observation, configuration):
    global moves
    moves += 1
    connectx_helper.seen.append((moves, configuration["__raw_path__"]))
    return next(column for column in range(7) if observation.board[column] == 0)
"""


def test_a_submission_is_run_as_kaggle_runs_it(tmp_path):
    (tmp_path / "connectx_helper.py").write_text("seen = []\n")
    (tmp_path / "main.py").write_text(SUBMISSION)
    path, search_path = str(tmp_path / "main.py"), sys.path[:]
    agent = fourfold.from_kaggle(path)
    report = fourfold.arena(agent, agent, games=2, grade=False)
    seen = sys.modules.pop("connectx_helper").seen
    assert not report.forfeits and sys.path == search_path
    for _ in range(2):
        kaggle_environments.make("connectx").run([path, path])
    assert seen == sys.modules.pop("connectx_helper").seen


@pytest.mark.parametrize("kind", [int, np.int64, np.array, bool, str])
def test_an_action_is_invalid_where_kaggle_says_so(kind):
    def act(observation):
        return kind(observation.board.index(0) % 7)

    theirs = kaggle_environments.make("connectx").run([act, act])[-1][0].status
    forfeits = fourfold.arena(fourfold.from_kaggle(act), leftmost, games=1, grade=False).forfeits
    assert (theirs == "INVALID") == bool(forfeits) == (kind is not int)


def test_a_function_is_rated_on_the_calling_thread(solver):
    told = []
    rating = fourfold.rate(leftmost, 39, seed=1, solver=solver, progress=lambda *done: told.append(done))
    assert (rating.name, rating.games, rating.ladder, told[-1]) == ("leftmost", 40, 1, (40, 40))
    assert rating == fourfold.rate(leftmost, 39, seed=1, solver=solver)
    assert rating.interval[1] < fourfold.rate("level:5", 100, seed=1, solver=solver).interval[0]
    assert len(fourfold.rate(lambda position: 1 / 0, 10, solver=solver).forfeits) == 10
    with pytest.raises(ValueError, match="games must be from 1 to 100000"):
        fourfold.rate(leftmost, -1)
