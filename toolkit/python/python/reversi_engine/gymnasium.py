"""A Gymnasium environment against one of the engine's players.

`gymnasium.make("reversi_engine.gymnasium:Reversi-v0")` makes it too.
"""

from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._arrays import ACTIONS, BLACK, PASS, WHITE, observe
from ._checks import integer
from ._native import Board

__all__ = ["ReversiEnv"]


class ReversiEnv(gymnasium.Env[NDArray[np.float32], np.int64], gymnasium.utils.EzPickle):
    """One game against `opponent`, which is a player such as "engine:skill=5" or "random".

    The agent has the side `player`, or a random one in each game. It sees what `observe` gives,
    always from its own side, and its forced passes are made for it. `info["action_mask"]` and
    `action_masks()` have its legal actions. The reward comes at the end: 1, 0 or -1.

    Gymnasium's agents may try any action, so an illegal one loses the game and sets
    `info["illegal"]`. With `illegal="raise"` it raises `ValueError` and changes nothing.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponent: str = "random",
        *,
        player: int | None = None,
        illegal: Literal["lose", "raise"] = "lose",
        render_mode: Literal["ansi"] | None = None,
    ) -> None:
        gymnasium.utils.EzPickle.__init__(
            self, opponent, player=player, illegal=illegal, render_mode=render_mode
        )
        if illegal not in ("lose", "raise"):
            raise ValueError(f'illegal must be "lose" or "raise", not {illegal!r}')
        if render_mode not in ("ansi", None):
            raise ValueError(f'render_mode must be "ansi" or None, not {render_mode!r}')
        self.observation_space = spaces.Box(0, 1, (3, 8, 8), np.float32)
        self.action_space = spaces.Discrete(ACTIONS)
        self.render_mode = render_mode
        self.board, self.player = Board(), BLACK
        self._sides = [BLACK, WHITE] if player is None else [integer("player", player, 0, 1)]
        self._opponent, self._illegal = _native.Opponent(opponent), illegal
        self._actions: list[int] = []
        self._is_running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self._is_running = False
        self.player = int(self.np_random.choice(self._sides))
        self._opponent.start_game(int(self.np_random.integers(2**63)))
        self._play_on(Board(), [])
        return self._observation(), self._info(False)

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no game is in progress; call reset()")
        action = integer("action", action, 0, PASS)
        if self._illegal == "lose" and action not in self.board.legal_actions():
            self._is_running = False
            return self._observation(), -1.0, True, False, self._info(True)
        self._play_on(self.board.play(action), [*self._actions, action])
        reward = self.board.rewards[self.player]
        return self._observation(), reward, self.board.is_over, False, self._info(False)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that Stable-Baselines3's MaskablePPO looks for."""
        mask: NDArray[np.bool_] = observe([self.board])[1][0]
        return mask

    def render(self) -> Any:  # noqa: ANN401
        return str(self.board) if self.render_mode == "ansi" else None

    def _play_on(self, board: Board, actions: list[int]) -> None:
        """Plays until the agent has a choice. If the opponent is interrupted, nothing changes."""
        while (legal := board.legal_actions()) and (board.turn != self.player or PASS in legal):
            actions.append(self._opponent.choose(np.array(actions, np.int64)))
            board = board.play(actions[-1])
        self.board, self._actions, self._is_running = board, actions, not board.is_over

    def _observation(self) -> NDArray[np.float32]:
        bitboards = self.board.bitboards[:: 1 if self.board.turn == self.player else -1]
        planes: NDArray[np.float32] = observe([bitboards])[0][0]
        return planes

    def _info(self, is_illegal: bool) -> dict[str, Any]:
        mask = self.action_masks().view(np.int8)
        return {"action_mask": mask, "player": self.player, "illegal": is_illegal}


gymnasium.register("Reversi-v0", entry_point=f"{__name__}:ReversiEnv")
