"""Environments for Gymnasium, in which a learner plays against an engine. They need `pip install gymnasium`.

An observation is `int8[2, rows, columns]`: the learner's discs and then the opponent's, top row first. An action is a
column from 0. The reward is 1 for a win, -1 for a loss, and otherwise 0. A full column loses the game.

>>> env = Env("level:3", side="first", scores=True)
>>> observation, info = env.reset(seed=1)
>>> info["action_mask"].tolist(), info["scores"].tolist()
([1, 1, 1, 1, 1, 1, 1], [-2, -1, 0, 1, 0, -1, -2])
"""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._data import labeller
from ._native import Games, Mover, Position
from ._solver import Solver, solver_for

try:
    import gymnasium
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space
except ImportError:
    raise ImportError("fourfold.gym needs Gymnasium 1.1 or later: pip install --upgrade gymnasium") from None

__all__ = ["Env", "VectorEnv"]

Bytes = NDArray[np.int8]
Info = dict[str, Any]

MOVES_FIRST = {"first": True, "second": False, "random": None}
MOST_ENVIRONMENTS = 1 << 20


class _Table:
    """What both kinds of environment share: the settings, and the games that are under way."""

    def __init__(
        self,
        opponent: str,
        solver: Solver,
        side: str,
        scores: bool,
        move_time: float | None,
        playouts: int | None,
        render_mode: str | None,
    ) -> None:
        if side not in MOVES_FIRST:
            raise ValueError(f'side must be "first", "second" or "random", not {side!r}')
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode must be "ansi" or None, not {render_mode!r}')
        if not isinstance(opponent, str):
            raise TypeError('opponent is the name of an engine, such as "level:3"')
        self._mover = Mover(solver._engine, opponent, move_time, playouts)
        self._solver, self._side, self._has_scores = solver, side, scores
        self._games: Games | None = None
        self.observation_space = gymnasium.spaces.Box(0, 1, (2, *solver.shape), np.int8)
        self.action_space: gymnasium.spaces.Discrete[Any] = gymnasium.spaces.Discrete(solver.shape[1])

    @property
    def games(self) -> Games:
        if self._games is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._games

    def start(self, count: int, random: np.random.Generator, is_seeded: bool) -> None:
        if is_seeded or self._games is None:
            self._games = Games(self._mover, MOVES_FIRST[self._side], int(random.integers(1 << 63)))
        self._games.start(count)

    def observe(self) -> tuple[Bytes, Info]:
        planes, masks = self.games.observe()
        if not self._has_scores:
            return planes, {"action_mask": masks}
        batch = labeller(self._solver, "raise", None)
        batch.load(self.games.positions())
        return planes, {"action_mask": masks, "scores": batch.column_scores(None).reshape(masks.shape)}


class Env(gymnasium.Env[Bytes, SupportsIndex]):
    """One game at a time against the engine `opponent`. The learner's `side` is drawn for each game by default.

    `info` has `action_mask`, and `illegal` after a step. With `scores` it also has the exact score of each column.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}

    def __init__(
        self,
        opponent: str = "level:3",
        *,
        size: str | None = None,
        connect: int | None = None,
        side: Literal["first", "second", "random"] = "random",
        scores: bool = False,
        solver: Solver | None = None,
        move_time: float | None = None,
        playouts: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        solver = solver_for(size, connect, solver)
        self._table = _Table(opponent, solver, side, scores, move_time, playouts, render_mode)
        self.observation_space, self.action_space = self._table.observation_space, self._table.action_space
        self.render_mode, self._is_over = render_mode, False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        super().reset(seed=seed)
        self._table.start(1, self.np_random, seed is not None)
        self._is_over = False
        return self._observe()

    def step(self, action: SupportsIndex) -> tuple[Bytes, float, bool, bool, Info]:
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the game is over; call reset")
        rewards, ended, illegal = self._table.games.step([action])
        observation, info = self._observe()
        self._is_over, info["illegal"] = ended.item(), illegal.item()
        return observation, rewards.item(), self._is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which columns are not full, under the name that sb3-contrib calls."""
        mask: NDArray[np.bool_] = self._table.games.observe()[1][0].astype(bool)
        return mask

    @property
    def position(self) -> Position:
        """The game so far."""
        return self._table.games.positions()[0]

    def render(self) -> Any:
        return str(self.position) if self.render_mode else None

    @staticmethod
    def observation_of(position: Position) -> Bytes:
        """What the side to move would observe, so that a trained policy can play in `arena` and `rate`."""
        board = position.to_array()
        return np.stack([board == 1, board == -1]).astype(np.int8)

    def _observe(self) -> tuple[Bytes, Info]:
        planes, info = self._table.observe()
        return planes[0], {name: rows[0] for name, rows in info.items()}


class VectorEnv(gymnasium.vector.VectorEnv[Bytes, Any, Any]):
    """`num_envs` games of `Env` at once. The step after the end of a game starts a new one, and ignores its action."""

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        opponent: str = "level:3",
        *,
        size: str | None = None,
        connect: int | None = None,
        side: Literal["first", "second", "random"] = "random",
        scores: bool = False,
        solver: Solver | None = None,
        move_time: float | None = None,
        playouts: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(num_envs, SupportsIndex) or not 1 <= num_envs <= MOST_ENVIRONMENTS:
            raise ValueError(f"num_envs must be a number from 1 to {MOST_ENVIRONMENTS}")
        solver = solver_for(size, connect, solver)
        self._table = _Table(opponent, solver, side, scores, move_time, playouts, render_mode)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self._table.observation_space
        self.single_action_space = self._table.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        if options:
            raise ValueError("reset takes no options, and starts all the games anew")
        super().reset(seed=seed)
        self._table.start(self.num_envs, self.np_random, seed is not None)
        return self._observe()

    def step(self, actions: Any) -> tuple[Bytes, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        rewards, ended, illegal = self._table.games.step(np.asarray(actions).tolist())
        observations, info = self._observe(illegal=illegal)
        return observations, rewards, ended, np.zeros(self.num_envs, bool), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which columns are not full, in each game."""
        return self._table.games.observe()[1].astype(bool)

    @property
    def positions(self) -> list[Position]:
        """The games so far."""
        return self._table.games.positions()

    def render(self) -> Any:
        return tuple(map(str, self.positions)) if self.render_mode else None

    def _observe(self, **more: NDArray[Any]) -> tuple[Bytes, Info]:
        planes, info = self._table.observe()
        info |= more
        # Gymnasium wants to be told which games have each entry.
        return planes, info | {f"_{name}": np.ones(self.num_envs, bool) for name in info}


gymnasium.register("fourfold/ConnectFour-v0", f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv")
