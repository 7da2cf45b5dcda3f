"""A PettingZoo environment, in which the caller moves for both sides."""

from typing import Any, Literal, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._arrays import ACTIONS, PASS, observe
from ._checks import integer
from ._native import Board

__all__ = ["ReversiEnv", "env"]


class ReversiEnv(AECEnv[str, dict[str, NDArray[Any]], SupportsIndex | None]):
    """One game between "player_0", who is Black, and "player_1".

    An agent's "observation" is what `observe` gives from its own side, and its "action_mask" is
    empty unless it is to move. A forced pass is the action `PASS`. The rewards come at the end:
    1, 0 or -1. An illegal action raises `ValueError` and changes nothing.
    """

    metadata = {"name": "reversi_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, *, render_mode: Literal["ansi"] | None = None) -> None:
        if render_mode not in ("ansi", None):
            raise ValueError(f'render_mode must be "ansi" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (3, 8, 8), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.agents = list(self.possible_agents)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._show(Board())

    def step(self, action: SupportsIndex | None) -> None:
        if self.board.is_over:
            self._was_dead_step(action)
        elif action is None:
            raise TypeError("the game is not over, so the action must not be None")
        else:
            self._show(self.board.play(integer("action", action, 0, PASS)))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        is_mover = self.possible_agents.index(agent) == self.board.turn
        planes, masks = observe([self.board.bitboards[:: 1 if is_mover else -1]])
        return {"observation": planes[0], "action_mask": (masks[0] & is_mover).view(np.int8)}

    def render(self) -> str | None:
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def _show(self, board: Board) -> None:
        self.board = board
        self.agent_selection = self.possible_agents[board.turn]
        self.terminations = dict.fromkeys(self.agents, board.is_over)
        self.rewards = dict(zip(self.agents, board.rewards, strict=True))
        self._cumulative_rewards = dict(self.rewards)


env = ReversiEnv
