"""Reversi (Othello) as NumPy arrays: batches of games, exact labels and rated opponents.

An *action* is a square, from 0 for a1 to 63 for h8 row by row, or `PASS`. A *side* is `BLACK` or
`WHITE`. A *game* is a row of squares without passes, padded with -1. *Boards* are seen from the
side to move, in any form that `to_bitboards` takes.

The environments are in `reversi_engine.gymnasium` and `reversi_engine.pettingzoo`.
"""

from importlib.metadata import version

from ._archives import read_boards, read_games
from ._arrays import BLACK, PASS, WHITE, observe, to_bitboards, to_squares
from ._games import (
    canonical_games,
    duplicates,
    first_illegal,
    from_tokens,
    random_games,
    to_tokens,
    transcripts,
)
from ._labels import evaluate, search, search_moves, solve, solve_moves
from ._match import MatchResult, match
from ._native import Board
from ._symmetry import canonical_boards, transform_actions, transform_boards, transform_policy
from ._trace import Trace, replay
from ._vector_env import VectorEnv

__version__ = version("reversi-engine")
__all__ = [
    "BLACK",
    "PASS",
    "WHITE",
    "Board",
    "MatchResult",
    "Trace",
    "VectorEnv",
    "canonical_boards",
    "canonical_games",
    "duplicates",
    "evaluate",
    "first_illegal",
    "from_tokens",
    "match",
    "observe",
    "random_games",
    "read_boards",
    "read_games",
    "replay",
    "search",
    "search_moves",
    "solve",
    "solve_moves",
    "to_bitboards",
    "to_squares",
    "to_tokens",
    "transcripts",
    "transform_actions",
    "transform_boards",
    "transform_policy",
]
