"""Games as rows of squares."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import to_squares
from ._checks import in_range, integer, integers, native, refuse
from ._native import Board
from ._progress import Progress, manner

MOVES = 60

# The index -1 finds the padding.
_NAMES = np.array([column + row for row in "12345678" for column in "abcdefgh"] + [""])
_SQUARES = np.flatnonzero(to_squares([Board()]) == 0)


def to_games(moves: ArrayLike) -> NDArray[np.int8]:
    array = _rows(integers("moves", moves))
    if array.dtype != np.int8:
        # A value that is no square must not wrap round to one.
        array = np.where((array >= -1) & (array < 64), array, 127)
    return native(array, np.int8)


def _rows(array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim != 2:
        raise ValueError(f"moves must have shape (games, moves), not {array.shape}")
    return array


def random_games(
    n: int, seed: int = 0, *, start: int = 0, threads: int | None = None, progress: Progress = False
) -> NDArray[np.int8]:
    """Whole games of uniformly random moves, as int8 (n, 60).

    A seed names an endless series of games, whatever the threads. These are those from `start` on.
    """
    seed, start = integer("seed", seed, 0), integer("start", start, 0)
    games = np.empty((integer("n", n, 0, 2**40), MOVES), np.int8)
    with manner(threads, progress, len(games)) as how:
        _native.random_games(seed, start, games, how)
    return games


def first_illegal(
    moves: ArrayLike, *, threads: int | None = None, progress: Progress = False
) -> NDArray[np.int64]:
    """The index of each game's first illegal move, or -1 if it has none.

    A value that is no square is illegal, and so is a move after padding. A game may be unfinished.
    """
    games = to_games(moves)
    indices = np.full(len(games), -1, np.int64)
    with manner(threads, progress, len(games)) as how:
        _native.first_illegal(games, indices, how)
    return indices


def canonical_games(
    moves: ArrayLike, *, threads: int | None = None, progress: Progress = False
) -> NDArray[np.int8]:
    """One form for the four images of each game: the one that begins with f5."""
    games = to_games(moves)
    forms = np.empty_like(games)
    with manner(threads, progress, len(games)) as how:
        _native.canonical_games(games, forms, how)
    return forms


def duplicates(moves: ArrayLike) -> NDArray[np.bool_]:
    """Whether each game repeats an earlier one, or an image of it."""
    forms = canonical_games(moves)
    if forms.shape[1] == 0:
        return np.arange(len(forms)) > 0
    _, firsts = np.unique(forms.view(f"V{forms.shape[1]}")[:, 0], return_index=True)
    is_duplicate = np.ones(len(forms), np.bool_)
    is_duplicate[firsts] = False
    return is_duplicate


def transcripts(moves: ArrayLike) -> list[str]:
    """Each game as a text such as "f5d6c3", which `Board` and the `reversi` command read."""
    return ["".join(_NAMES[row].tolist()) for row in _rows(in_range("moves", moves, -1, 63))]


def to_tokens(moves: ArrayLike, *, transpose: bool = False) -> NDArray[np.int8]:
    """Othello-GPT's tokens: 0 for padding, and 1 to 60 for the squares without the centre four.

    Its letter is the row, so `transpose` makes real games look as its tournament games do.
    """
    squares = in_range("moves", moves, -1, 63)
    table = np.full(65, -1, np.int8)
    table[_vocabulary(transpose)] = np.arange(MOVES + 1)
    tokens: NDArray[np.int8] = table[squares]
    refuse("moves", squares, tokens < 0, "outside the centre")
    return tokens


def from_tokens(tokens: ArrayLike, *, transpose: bool = False) -> NDArray[np.int8]:
    """The reverse of `to_tokens`."""
    squares: NDArray[np.int8] = _vocabulary(transpose)[in_range("tokens", tokens, 0, MOVES)]
    return squares


def _vocabulary(transpose: bool) -> NDArray[np.int8]:
    squares = _SQUARES % 8 * 8 + _SQUARES // 8 if transpose else _SQUARES
    return np.array([-1, *squares], np.int8)
