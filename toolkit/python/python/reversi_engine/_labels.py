"""The engine's scores, in discs for the side to move. Empty squares go to the winner."""

import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import ACTIONS, Boards, to_bitboards
from ._checks import integer
from ._progress import Progress, manner

Evaluator: TypeAlias = str | os.PathLike[str] | None
Limits: TypeAlias = tuple[int | None, int | None, float | None]


def solve(
    boards: Boards, *, threads: int | None = None, progress: Progress = False
) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """The final margin under perfect play and a best action, or -1 if the game is over.

    The time grows about threefold with each empty square, so beyond 24 or so use `search`.
    """
    scores, actions, _ = _label(boards, False, None, None, threads, progress)
    return scores.astype(np.int8), actions


def solve_moves(
    boards: Boards, *, threads: int | None = None, progress: Progress = False
) -> np.ma.MaskedArray[Any, np.dtype[np.int8]]:
    """The exact score of each action, as int8 (N, 65), masked where it is illegal.

    Under the mask lies -128, so that `argmax` finds a best action even where the mask is dropped.
    """
    _, _, scores = _label(boards, True, None, None, threads, progress)
    return _masked(scores, np.int8(-128))


def search(
    boards: Boards,
    depth: int | None = None,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    evaluator: Evaluator = None,
    threads: int | None = None,
    progress: Progress = False,
) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
    """The estimated margin and the best action found, or -1 if the game is over.

    Each board is searched until it meets one of the limits, or to depth 8 if none is given.
    `evaluator` is a file of weights or the name of a bundled one, by default "network".
    """
    limits = _limits(depth, nodes, seconds)
    scores, actions, _ = _label(boards, False, limits, evaluator, threads, progress)
    return scores, actions


def search_moves(
    boards: Boards,
    depth: int | None = None,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    evaluator: Evaluator = None,
    threads: int | None = None,
    progress: Progress = False,
) -> np.ma.MaskedArray[Any, np.dtype[np.float32]]:
    """As `search`, for each action: float32 (N, 65), with minus infinity under the mask."""
    _, _, scores = _label(
        boards, True, _limits(depth, nodes, seconds), evaluator, threads, progress
    )
    return _masked(scores, np.float32("-inf"))


def evaluate(
    boards: Boards,
    *,
    evaluator: Evaluator = None,
    threads: int | None = None,
    progress: Progress = False,
) -> NDArray[np.float32]:
    """The evaluator's estimate without a search. A finished game gets its true margin."""
    bitboards = to_bitboards(boards)
    scores = np.zeros(len(bitboards), np.float32)
    with manner(threads, progress, len(bitboards)) as how:
        _native.evaluate(bitboards, scores, _name(evaluator), how)
    return scores


def _limits(depth: int | None, nodes: int | None, seconds: float | None) -> Limits:
    if seconds is not None and not 0 < seconds <= 1e9:
        raise ValueError(f"seconds must be above 0 and at most 1e9, not {seconds}")
    if depth is None and nodes is None and seconds is None:
        depth = 8
    return (
        None if depth is None else integer("depth", depth, 1, 64),
        None if nodes is None else integer("nodes", nodes, 1),
        seconds,
    )


def _name(evaluator: Evaluator) -> str | None:
    return None if evaluator is None else os.fspath(evaluator)


def _label(
    boards: Boards,
    all_moves: bool,
    limits: Limits | None,
    evaluator: Evaluator,
    threads: int | None,
    progress: Progress,
) -> tuple[NDArray[np.float32], NDArray[np.int8], NDArray[np.float32]]:
    """Searches, or without limits solves."""
    bitboards = to_bitboards(boards)
    count = len(bitboards)
    scores, actions = np.zeros(count, np.float32), np.zeros(count, np.int8)
    move_scores = np.full((count if all_moves else 0, ACTIONS), np.nan, np.float32)
    labels = (scores, actions, move_scores if all_moves else None)
    with manner(threads, progress, count) as how:
        if limits is None:
            _native.solve(bitboards, labels, how)
        else:
            _native.search(bitboards, labels, limits, _name(evaluator), how)
    return scores, actions, move_scores


def _masked(scores: NDArray[np.float32], worst: np.generic) -> np.ma.MaskedArray[Any, Any]:
    is_illegal = np.isnan(scores)
    data = np.where(is_illegal, worst, scores).astype(worst.dtype)
    return np.ma.MaskedArray(data, is_illegal, fill_value=worst)
