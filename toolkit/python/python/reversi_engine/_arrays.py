"""Boards and actions in the forms that users keep them in."""

from collections.abc import Sequence
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._checks import in_range, native, refuse
from ._native import Board

BLACK: Final = 0
WHITE: Final = 1
PASS: Final = 64
ACTIONS: Final = 65

Boards: TypeAlias = ArrayLike | Sequence[Board | str]
Observations: TypeAlias = tuple[NDArray[Any], NDArray[np.bool_]]


def to_bitboards(boards: Boards) -> NDArray[np.uint64]:
    """Boards as uint64 (N, 2): the mover's discs and the opponent's, with a1 as bit 0.

    They may come in that form, as (N, 8, 8) with +1 for the mover and -1 for the opponent, as
    observations (N, 3, 8, 8), or as a list of `Board`s or of texts that `Board` reads.
    """
    if isinstance(boards, Board | str):
        raise TypeError("boards must be an array or a list; for one board, pass [board]")
    if isinstance(boards, list | tuple):
        boards = _from_list(boards)
    array = np.asarray(boards)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"boards must be numbers, not {array.dtype}")
    if array.shape[1:] == (8, 8):
        refuse("boards", array, (array != 0) & (abs(array) != 1), "+1, 0 or -1")
        return pack(np.stack([array > 0, array < 0], axis=1))
    if array.shape[1:] == (3, 8, 8):
        refuse("boards", array, (array != 0) & (array != 1), "0 or 1")
        array = pack(array[:, :2] != 0)
    elif array.shape[1:] != (2,):
        raise ValueError(
            f"boards must have shape (N, 2), (N, 8, 8) or (N, 3, 8, 8), not {array.shape}"
        )
    elif array.dtype.kind not in "iu" or array.itemsize != 8:
        raise TypeError(f"bitboards must be 64-bit integers, not {array.dtype}")
    bitboards = native(array, np.uint64)
    if (overlaps := np.flatnonzero(bitboards[:, 0] & bitboards[:, 1])).size:
        raise ValueError(f"boards[{overlaps[0]}] has discs of both sides on one square")
    return bitboards


def _from_list(boards: Sequence[Any]) -> ArrayLike:
    if all(isinstance(board, Board | str) for board in boards):
        boards = [_board(index, board).bitboards for index, board in enumerate(boards)]
    # NumPy would round a mix of large and small integers to floats.
    if all(isinstance(pair, list | tuple) and [*map(type, pair)] == [int, int] for pair in boards):
        return np.array(boards, np.uint64).reshape(-1, 2)
    return boards


def _board(index: int, board: Board | str) -> Board:
    try:
        return Board(board) if isinstance(board, str) else board
    except ValueError as error:
        raise ValueError(f"boards[{index}]: {error}") from None


def to_squares(boards: Boards) -> NDArray[np.int8]:
    """Boards as int8 (N, 8, 8), by row and column: +1 for the mover and -1 for the opponent."""
    return signed(to_bitboards(boards))


def observe(boards: Boards, *, dtype: DTypeLike = np.float32) -> Observations:
    """A network's input and its mask, as `VectorEnv` gives them.

    The input is (N, 3, 8, 8): the mover's discs, the opponent's and the legal squares. Its `dtype`
    may be float32, uint8, int8 or bool. The mask is bool (N, 65).
    """
    return observations(to_bitboards(boards), plane_type(dtype))


def plane_type(dtype: DTypeLike) -> np.dtype[Any]:
    if (found := np.dtype(dtype)) not in (np.float32, np.uint8, np.int8, np.bool_):
        raise TypeError(f"dtype must be float32, uint8, int8 or bool, not {found}")
    return found


def observations(bitboards: NDArray[np.uint64], dtype: np.dtype[Any]) -> Observations:
    planes = np.empty((len(bitboards), 3, 8, 8), dtype)
    masks = np.zeros((len(bitboards), ACTIONS), np.bool_)
    _native.observe(bitboards, planes.view(np.uint8) if dtype.itemsize == 1 else planes, masks)
    return planes, masks


def to_actions(actions: ArrayLike, count: int) -> NDArray[np.int64]:
    array = in_range("actions", actions, 0, PASS)
    if array.shape != (count,):
        raise ValueError(f"actions must have shape ({count},), not {array.shape}")
    return native(array, np.int64)


def pack(squares: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """Turns (..., 8, 8) into (...)."""
    rows = np.packbits(squares, axis=-1, bitorder="little")[..., 0]
    return native(np.ascontiguousarray(rows).view("<u8")[..., 0], np.uint64)


def unpack(sets: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Turns (...) into (..., 8, 8)."""
    bits = np.unpackbits(np.ascontiguousarray(sets, "<u8").view(np.uint8), bitorder="little")
    return bits.view(np.bool_).reshape(*sets.shape, 8, 8)


def signed(bitboards: NDArray[np.uint64]) -> NDArray[np.int8]:
    """Turns (..., 2) into (..., 8, 8), with +1 for the first set and -1 for the second."""
    squares = unpack(bitboards[..., 0]).view(np.int8)
    squares -= unpack(bitboards[..., 1])
    return squares
