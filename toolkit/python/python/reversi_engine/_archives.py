"""Files of games and positions."""

import warnings
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._progress import Progress, manner

Columns: TypeAlias = dict[str, NDArray[Any]]

_WARNINGS_SHOWN = 10


def read_games(
    path: str | PathLike[str], *, skip_bad: bool = False, progress: Progress = False
) -> tuple[NDArray[np.int8], Columns]:
    """Reads transcripts, WTHOR, PGN, GGF or any other format, and returns `(moves, info)`.

    `moves` is int8 (n, 60). `info` has these columns, as `pandas.DataFrame` takes them:

    - `record`: the game's number in the file, from 1.
    - `black`, `white`, `event` and `date`: texts, or `None`.
    - `margin` and `reward`: Black's result on record or else on the board, or NaN.

    A bad record raises `ValueError` with its place, or with `skip_bad` gives a warning. A game
    that does not begin at the standard start counts as bad.
    """
    with manner(None, progress, None) as (threads, tell):
        moves, rows, doubts = _native.read_games(path, bool(skip_bad), (threads, tell))
        tell(len(moves))
    _warn(doubts)
    info: Columns = {"record": np.array([row[0] for row in rows], np.int64)}
    for index, name in enumerate(["black", "white", "event", "date"]):
        info[name] = np.array([row[1][index] for row in rows], object)
    info["margin"] = np.array([row[2] for row in rows], np.float32)
    info["reward"] = np.array([row[3] for row in rows], np.float32)
    return moves, info


def read_boards(
    path: str | PathLike[str], *, skip_bad: bool = False, progress: Progress = False
) -> tuple[NDArray[np.uint64], Columns]:
    """Reads positions, or the last position of each game, and returns `(bitboards, info)`.

    `info` has the columns `record`, `turn`, and `score`: the mover's score if the file gives one,
    as OBF does, or NaN. Bad records fare as in `read_games`.
    """
    with manner(None, progress, None) as (threads, tell):
        boards, rows, doubts = _native.read_boards(path, bool(skip_bad), (threads, tell))
        tell(len(boards))
    _warn(doubts)
    return boards, {
        "record": np.array([row[0] for row in rows], np.int64),
        "turn": np.array([row[1] for row in rows], np.int8),
        "score": np.array([row[2] for row in rows], np.float32),
    }


def _warn(doubts: list[str]) -> None:
    if len(doubts) > _WARNINGS_SHOWN:
        doubts = [*doubts[:_WARNINGS_SHOWN], f"and {len(doubts) - _WARNINGS_SHOWN} more"]
    if doubts:
        warnings.warn("\n".join(doubts), stacklevel=3)
