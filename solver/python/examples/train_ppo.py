"""Trains Stable Baselines3's PPO on a small board, and rates it as it learns.

pip install sb3-contrib
python train_ppo.py
"""

import fourfold
import fourfold.gym
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

ROUNDS = 5
STEPS_IN_A_ROUND = 20_000

solver = fourfold.Solver("5x4", threads=1)
environments = make_vec_env(lambda: fourfold.gym.Env("level:2", solver=solver), n_envs=16, seed=1)
model = MaskablePPO("MlpPolicy", environments, n_steps=128, batch_size=256, learning_rate=1e-3, seed=1)


def agent(position: fourfold.Position) -> int:
    observation = fourfold.gym.Env.observation_of(position)
    is_open = position.to_array()[0] == 0
    column, _ = model.predict(observation, action_masks=is_open, deterministic=True)
    return int(column)


def report() -> None:
    rating = fourfold.rate(agent, solver=solver, seed=1)
    low, high = rating.interval
    print(f"{model.num_timesteps:7,} steps: {rating.elo} ({low} to {high})")


report()
for _ in range(ROUNDS):
    model.learn(STEPS_IN_A_ROUND, reset_num_timesteps=False)
    report()
