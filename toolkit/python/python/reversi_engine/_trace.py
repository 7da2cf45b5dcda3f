"""What each move of a game leads to."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import WHITE, signed, unpack
from ._games import to_games
from ._progress import Progress, manner


class Trace:
    """The state after each move of n games, which `replay` makes. Forced passes have been made.

    After a game's end the sides are -1, and all else is 0. A trace takes 34 bytes a move, and each
    array of squares 64 more from its first use. Index it as you would the games and their moves,
    as in `trace[:, 20].board`, to unpack only a part.
    """

    def __init__(self, sets: NDArray[np.uint64], sides: NDArray[np.int8]) -> None:
        self._sets, self._sides = sets, sides

    def __len__(self) -> int:
        return len(self._sets)

    def __getitem__(self, index: object) -> "Trace":
        parts = index if isinstance(index, tuple) else (index,)
        # The last axis is the trace's own.
        whole = (*parts, slice(None))
        return Trace(self._sets[whole], self._sides[whole])

    @property
    def bitboards(self) -> NDArray[np.uint64]:
        """uint64 (n, 60, 2): the discs of the side to move and of the other, for `solve`."""
        return self._sets[..., :2]

    @cached_property
    def board(self) -> NDArray[np.int8]:
        """int8 (n, 60, 8, 8): +1 for Black and -1 for White."""
        is_white = self._sides[..., 1:] == WHITE
        return signed(np.where(is_white, self.bitboards[..., ::-1], self.bitboards))

    @cached_property
    def relative(self) -> NDArray[np.int8]:
        """int8 (n, 60, 8, 8): +1 for "mine", the side to move, and -1 for "theirs".

        When the game is over, "theirs" is the side that moved last.
        """
        return signed(self.bitboards)

    @property
    def moved(self) -> NDArray[np.int8]:
        """int8 (n, 60): the side that made the move."""
        return self._sides[..., 0]

    @cached_property
    def to_move(self) -> NDArray[np.int8]:
        """int8 (n, 60): the side that makes the next move, or -1 if the game is over."""
        return np.where(self._sets[..., 2] != 0, self._sides[..., 1], np.int8(-1))

    @cached_property
    def legal(self) -> NDArray[np.bool_]:
        """bool (n, 60, 8, 8): the squares that the next move may take."""
        return unpack(self._sets[..., 2])

    @cached_property
    def flipped(self) -> NDArray[np.bool_]:
        """bool (n, 60, 8, 8): the discs that the move flipped."""
        return unpack(self._sets[..., 3])


def replay(moves: ArrayLike, *, threads: int | None = None, progress: Progress = False) -> Trace:
    """Plays games through. An illegal move raises `ValueError`; `first_illegal` finds them all."""
    games = to_games(moves)
    sets = np.zeros((*games.shape, 4), np.uint64)
    sides = np.full((*games.shape, 2), -1, np.int8)
    with manner(threads, progress, len(games)) as how:
        _native.replay(games, sets, sides, how)
    return Trace(sets, sides)
