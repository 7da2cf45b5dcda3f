"""Rating a policy against the engine's players."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import ACTIONS, observations, plane_type, to_actions
from ._checks import integer, refuse
from ._progress import Progress, manner


@dataclass(frozen=True)
class MatchResult:
    """A match from the policy's side."""

    wins: int
    draws: int
    losses: int
    elo: float
    """The policy's lead over the opponent."""
    interval: tuple[float, float]
    """The 95% interval of `elo`. One end is infinite if one side won every game."""
    mean_margin: float | None
    """In discs, over the games that were played out."""
    opponent_forfeits: int
    """The wins that came from an opponent that resigned, failed or moved illegally."""
    repeated_pairs: int
    """Pairs of games that repeat an earlier pair. They make the interval too narrow."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        """The policy's share of the points, from 0 to 1."""
        return (self.wins + self.draws / 2) / self.games

    def __str__(self) -> str:
        low, high = self.interval
        notes = {"won by forfeit": self.opponent_forfeits, "repeated pairs": self.repeated_pairs}
        return (
            f"{self.wins} won, {self.draws} drawn, {self.losses} lost: "
            f"{self.elo:+.0f} Elo ({low:+.0f} to {high:+.0f})"
        ) + "".join(f", {count} {note}" for note, count in notes.items() if count)


def match(
    policy: Callable[[NDArray[Any], NDArray[np.bool_]], ArrayLike],
    opponent: str,
    games: int = 100,
    *,
    seed: int = 0,
    opening_moves: int = 8,
    dtype: DTypeLike = np.float32,
    threads: int | None = None,
    progress: Progress = False,
) -> MatchResult:
    """Rates a policy against a player such as "engine:skill=12", "greedy" or "random".

    `policy(obs, mask)` gets up to 64 boards as `observe` gives them, and never has to pass. It
    returns an action for each, or scores (N, 65), of which the highest legal one is played. An
    illegal action raises `ValueError`.

    Each random, balanced opening is played with both colours, so `games` must be even.
    """
    games, planes = integer("games", games, 2, 2**32), plane_type(dtype)
    if games % 2:
        raise ValueError(f"games must be even, since each opening is played twice, not {games}")
    opening_moves, seed = integer("opening_moves", opening_moves, 0, 40), integer("seed", seed, 0)
    with manner(threads, progress, games) as (thread_count, tell):
        tables = _native.Match(opponent, games // 2, opening_moves, seed, (thread_count, None))
        while len(boards := tables.advance()):
            tally = tables.tally()
            tell(tally["wins"] + tally["draws"] + tally["losses"])
            obs, mask = observations(boards, planes)
            tables.play(_choices(policy(obs, mask.copy()), mask))
    tally = tables.tally()
    if tally["elo"] is None:
        raise ValueError(f"found no balanced opening of {opening_moves} moves")
    elo, low, high = tally["elo"]
    return MatchResult(
        tally["wins"],
        tally["draws"],
        tally["losses"],
        elo,
        (low, high),
        tally["mean_margin"],
        tally["opponent_forfeits"],
        tally["repeated_pairs"],
    )


def _choices(answer: ArrayLike, mask: NDArray[np.bool_]) -> NDArray[np.int64]:
    array = np.asarray(answer)
    if array.shape == (len(mask), ACTIONS):
        refuse("scores", array, np.isnan(array) & mask, "a number")
        best = np.where(mask, array, -np.inf).max(axis=1, keepdims=True)
        array = (mask & (array == best)).argmax(axis=1)
    return to_actions(array, len(mask))
