#!/usr/bin/env python3
"""Measures the installed Python package: how fast its environments step, and how often a rating's interval is right.

scripts/agents_benchmark.py steps        steps a second on one thread, beside a loop in Python
scripts/agents_benchmark.py intervals    how many intervals hold the rating that a very long run finds
"""

import argparse
import statistics
import time
from collections.abc import Callable

import fourfold
import numpy as np
from fourfold.gym import Env, VectorEnv

OPPONENT = "level:3"
SECONDS, ROUNDS = 1.0, 5
LONG_RUN, RUNS = 20_000, 200

SOLVER = fourfold.Solver(threads=1)
CHANCE = np.random.default_rng(1)


def rate_of(step: Callable[[], int]) -> float:
    """`step` tells how many moves the learner has made."""
    start, moves = time.perf_counter(), 0
    while time.perf_counter() - start < SECONDS:
        moves += step()
    return moves / (time.perf_counter() - start)


def loop_game() -> int:
    position, moves = fourfold.Position(), 0
    while not position.is_over:
        columns = position.legal_moves()
        position, moves = position.play(columns[CHANCE.integers(len(columns))]), moves + 1
        if not position.is_over:
            position = position.play(SOLVER.move(position, OPPONENT))
        position.to_array()
    return moves


def single(env: Env) -> Callable[[], int]:
    def game() -> int:
        (_, info), is_over, moves = env.reset(), False, 0
        while not is_over:
            columns = info["action_mask"].nonzero()[0]
            _, _, is_over, _, info = env.step(columns[CHANCE.integers(len(columns))])
            moves += 1
        return moves

    return game


def vector(envs: VectorEnv) -> Callable[[], int]:
    (_, info), ended = envs.reset(), np.zeros(envs.num_envs, bool)

    def step() -> int:
        nonlocal info, ended
        # A step that only starts a game anew is no move.
        moves = int((~ended).sum())
        actions = (info["action_mask"] * CHANCE.random(info["action_mask"].shape)).argmax(axis=1)
        _, _, ended, _, info = envs.step(actions)
        return moves

    return step


def steps() -> None:
    ways = {
        "A loop over Solver.move": loop_game,
        "Env": single(Env(OPPONENT, solver=SOLVER)),
        "VectorEnv of 256": vector(VectorEnv(256, OPPONENT, solver=SOLVER)),
    }
    rounds = [[rate_of(step) for step in ways.values()] for _ in range(ROUNDS)]
    for name, rates in zip(ways, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {statistics.median(rates):,.0f} steps a second ({min(rates):,.0f} to {max(rates):,.0f})")


def intervals() -> None:
    solver = fourfold.Solver()
    for engine in "greedy", "level:1", "level:3", "level:5", "perfect:50":
        truth = fourfold.rate(engine, LONG_RUN, seed=RUNS, solver=solver).elo
        for games in 100, 400:
            found = [fourfold.rate(engine, games, seed=seed, solver=solver).interval for seed in range(RUNS)]
            share = statistics.mean(low <= truth <= high for low, high in found)
            width = statistics.median(high - low for low, high in found)
            print(f"{engine}, rated {truth}, in {games} games: {share:.1%} hold it, and reach {width / 2:.0f} each way")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["steps", "intervals"])
    {"steps": steps, "intervals": intervals}[parser.parse_args().measure]()
