"""Makes the data set of a linear probe from a million random games, as for Othello-GPT.

Usage: python probe_data.py [FOLDER] [--games N]
"""

import argparse
from pathlib import Path

import numpy as np

import reversi_engine as rv

# The probe looks at the board after each of these moves.
STEPS = slice(9, 50, 10)
GAMES_AT_ONCE = 50_000

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", type=Path, default=Path("probe-data"))
parser.add_argument("--games", type=int, default=1_000_000)
args = parser.parse_args()

games = rv.random_games(args.games, seed=0)
# A game whose mirror image is in the training set would leak into the validation set.
games = games[~rv.duplicates(games)]

args.folder.mkdir(parents=True, exist_ok=True)
for name, part in zip(
    ["train", "validation"], np.split(games, [len(games) * 9 // 10]), strict=True
):
    # The targets are "mine", "empty" and "theirs". They hold after a pass too, unlike the parity.
    chunks = np.array_split(part, len(part) // GAMES_AT_ONCE + 1)
    targets = np.concatenate([rv.replay(chunk)[:, STEPS].relative for chunk in chunks])
    np.savez(args.folder / f"{name}.npz", tokens=rv.to_tokens(part), targets=targets)
    print(f"{name}: tokens {part.shape}, targets {targets.shape}")
