"""Many games in step."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import Observations, observations, plane_type, to_actions
from ._checks import integer
from ._native import Board


class VectorEnv:
    """So many games for self-play, at most 2**24. A game that ends starts anew at once.

    The caller moves for both sides, and a forced pass is the action `PASS`. Observations are those
    of `observe`. Every array that a call returns is new, so it may be kept.
    """

    def __init__(self, num_envs: int, *, dtype: DTypeLike = np.float32) -> None:
        self.num_envs = integer("num_envs", num_envs, 1, 2**24)
        self._dtype = plane_type(dtype)
        self._start()

    def _start(self) -> None:
        self._boards = np.tile(np.array(Board().bitboards, np.uint64), (self.num_envs, 1))
        self._turns = np.zeros(self.num_envs, np.int8)
        self._margins = np.zeros(self.num_envs, np.int8)

    def reset(self) -> Observations:
        """Starts all games anew, with Black to move, and returns `(obs, mask)`."""
        self._start()
        return observations(self._boards, self._dtype)

    def step(
        self, actions: ArrayLike
    ) -> tuple[
        NDArray[Any], NDArray[np.bool_], NDArray[np.float32], NDArray[np.bool_], NDArray[np.int8]
    ]:
        """Plays an action in each game, and returns `(obs, mask, reward, done, player)`.

        `reward` is (N, 2), for Black and White. Where `done` is set, it has 1 for the winner and -1
        for the loser, and `obs` shows the next game. `player` is the side to move.
        An illegal action raises `ValueError`, and no game changes.
        """
        after = _native.step(self._boards, self._turns, to_actions(actions, self.num_envs))
        obs, mask = observations(after["boards"], self._dtype)
        self._boards, self._turns, self._margins = after["boards"], after["turns"], after["margins"]
        return obs, mask, after["rewards"], after["done"], self._turns.copy()

    @property
    def bitboards(self) -> NDArray[np.uint64]:
        """The boards, as uint64 (N, 2)."""
        return self._boards.copy()

    @property
    def margins(self) -> NDArray[np.int8]:
        """Black's final margin in each game that the last step ended, and 0 in the others."""
        return self._margins.copy()
