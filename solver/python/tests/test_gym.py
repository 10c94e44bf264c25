"""The environments, by Gymnasium's own checker and against the rules. Also `move_many`."""

import gymnasium
import numpy as np
import pytest
from fourfold import ILLEGAL, GuessWarning, Position, Solver
from fourfold.gym import Env, VectorEnv
from gymnasium.utils.env_checker import check_env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"opponent": "perfect", "size": "5x4", "connect": 3, "scores": True, "render_mode": "ansi"},
        {"opponent": "montecarlo", "playouts": 20, "size": "five-in-a-row", "side": "second"},
    ],
)
def test_gymnasiums_checker_finds_no_fault(settings):
    check_env(gymnasium.make("fourfold/ConnectFour-v0", **settings).unwrapped)


def test_an_episode_follows_the_rules():
    solver = Solver("5x4")
    env, seen = Env("level:1", solver=solver, scores=True), set()
    env.action_space.seed(1)
    for seed in range(100):
        (observation, info), is_over = env.reset(seed=seed), False
        side = env.position.to_move
        while not is_over:
            assert np.array_equal(observation, Env.observation_of(env.position))
            assert np.flatnonzero(env.action_masks()).tolist() == env.position.legal_moves()
            assert [None if each == ILLEGAL else each for each in info["scores"]] == solver.column_scores(env.position)
            observation, reward, is_over, is_cut, info = env.step(env.action_space.sample(info["action_mask"]))
            assert (is_over, is_cut, info["illegal"]) == (env.position.is_over, False, False)
            assert reward == {side: 1, None: 0}.get(env.position.winner, -1)
        assert observation[0].sum() == (env.position.ply + (side == "first")) // 2
        seen.add((side, reward))
    assert len(seen) == 6


def test_a_full_column_loses_and_a_wrong_call_is_named():
    env = Env("blocker", size="4x4", side="first")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="4 is not an action; they are 0 to 3"):
        env.step(4)
    while env.action_masks()[0]:
        env.step(0)
    _, reward, is_over, _, info = env.step(0)
    assert (reward, is_over, info["illegal"]) == (-1, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)
    with pytest.raises(ValueError, match="not an engine"):
        Env("level")


def test_many_games_run_side_by_side_and_start_anew():
    def rewards(seed):
        envs = gymnasium.make_vec("fourfold/ConnectFour-v0", 300, opponent="random", size="5x4", scores=True)
        assert isinstance(envs, VectorEnv)
        envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
        (_, info), ended, earned = envs.reset(seed=seed), np.zeros(300, bool), []
        for _ in range(25):
            observations, reward, now_ended, _, info = envs.step(info["scores"].argmax(axis=1))
            assert observations in envs.observation_space and not info["illegal"].any()
            assert (observations[ended].sum(axis=(1, 2, 3)) <= 1).all() and not reward[ended].any()
            ended = now_ended
            earned += reward[ended].tolist()
        return earned

    perfect = rewards(1)
    assert len(perfect) > 600 and set(perfect) == {0, 1} and perfect == rewards(1) != rewards(2)


@pytest.mark.parametrize("engine", ["random", "level:3", "level:8", "perfect:50", "montecarlo"])
def test_many_moves_are_the_single_ones(solver, data, engine):
    columns = solver.move_many(data["boards"], engine, seed=5, playouts=30)
    assert columns.dtype == np.int8
    assert columns.tolist() == [solver.move(each, engine, 5 + at, playouts=30) for at, each in enumerate(data["moves"])]


def test_many_moves_name_or_mark_what_has_none(solver):
    assert len(set(solver.move_many([Position()] * 100, "random", seed=1))) == 7
    with pytest.raises(ValueError, match="row 1: the game is over"):
        solver.move_many(["4", "1212121"])
    assert solver.move_many(["1212121", "8", "121212"], errors="mark").tolist() == [ILLEGAL, ILLEGAL, 0]
    with pytest.warns(GuessWarning):
        Solver("9x7").move_many(["", "5"], move_time=0.01)
