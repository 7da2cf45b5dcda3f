"""The eight ways to turn or mirror the board."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import ACTIONS, PASS, Boards, pack, to_bitboards, unpack
from ._checks import in_range

# For each symmetry, the action that each action becomes, and the one that it comes from.
_IMAGES = _native.action_images()
_SOURCES = np.argsort(_IMAGES, axis=1)


def transform_boards(boards: Boards, symmetry: ArrayLike) -> NDArray[Any]:
    """Turns or mirrors bitboards (N, 2), or any array (N, ..., 8, 8), and keeps that form.

    `symmetry` is one number for all boards, or one for each. 0 changes nothing, and 1 to 3 are so
    many quarter turns clockwise. 4 swaps the columns a and h, and 5 the rows 1 and 8. 6 mirrors in
    the line a1-h8, and 7 in h1-a8.
    """
    array = np.asarray(boards)
    if array.ndim < 3:
        return pack(transform_boards(unpack(to_bitboards(boards)), symmetry))
    if array.shape[-2:] != (8, 8):
        raise ValueError(f"boards must have shape (N, 2) or (N, ..., 8, 8), not {array.shape}")
    return _permute(array.reshape(*array.shape[:-2], 64), symmetry).reshape(array.shape)


def transform_policy(values: ArrayLike, symmetry: ArrayLike) -> NDArray[Any]:
    """Does to (N, 65) what `transform_boards` does to boards: for masks, policies and scores."""
    array = np.asanyarray(values)
    if array.shape[1:] != (ACTIONS,):
        raise ValueError(f"values must have shape (N, 65), not {array.shape}")
    return _permute(array, symmetry)


def transform_actions(actions: ArrayLike, symmetry: ArrayLike) -> NDArray[np.int8]:
    """Does to actions (N,) or games (N, 60) what `transform_boards` does to boards.

    `PASS` and -1 stay. The symmetries 0, 2, 6 and 7 keep the start, and so keep a game legal.
    """
    array = np.atleast_1d(in_range("actions", actions, -1, PASS))
    images = _IMAGES[_each(symmetry, len(array)), array.T].T
    return np.where(array < 0, np.int8(-1), images)


def canonical_boards(boards: Boards) -> tuple[NDArray[np.uint64], NDArray[np.int8]]:
    """Bitboards that are the same for a board's eight images, and the symmetry that gives them."""
    return _native.canonical_boards(to_bitboards(boards))


def _each(symmetry: ArrayLike, count: int) -> NDArray[Any]:
    array = in_range("symmetry", symmetry, 0, 7)
    if array.shape not in [(), (count,)]:
        raise ValueError(f"symmetry must be a number or have shape ({count},), not {array.shape}")
    return np.broadcast_to(array, count)


def _permute(values: NDArray[Any], symmetry: ArrayLike) -> NDArray[Any]:
    symmetries, images = _each(symmetry, len(values)), values.copy()
    for number, sources in enumerate(_SOURCES[:, : values.shape[-1]]):
        chosen = symmetries == number
        images[chosen] = values[chosen][..., sources]
    return images
