"""Trains a small policy on exact labels, and rates it.

Usage: python train_policy.py
"""

import numpy as np
from numpy.typing import NDArray

import reversi_engine as rv

EMPTIES = 11
RIDGE = 10.0

# The solver scores every move of 20,000 endgames.
boards = rv.replay(rv.random_games(20_000, seed=1)).bitboards[:, 59 - EMPTIES]
exact = rv.solve_moves(boards)
# Each board gets a random turn or mirror, and its labels the same.
symmetries = np.random.default_rng(1).integers(8, size=len(boards))
obs, mask = rv.observe(rv.transform_boards(boards, symmetries))
scores = rv.transform_policy(exact, symmetries)


def features(obs: NDArray[np.float32]) -> NDArray[np.float32]:
    return obs.reshape(len(obs), -1)


# For each square, a ridge regression predicts how much better it is than the average move.
gains = np.ma.filled(scores - scores.mean(axis=1, keepdims=True), 0)
weights = np.zeros((3 * 64, 65))
for square in range(64):
    x, y = features(obs)[mask[:, square]], gains[mask[:, square], square]
    weights[:, square] = np.linalg.solve(x.T @ x + RIDGE * np.eye(len(weights)), x.T @ y)


def policy(obs: NDArray[np.float32], mask: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Scores every action. The match plays the best legal one."""
    return features(obs) @ weights


for opponent in ["random", "engine:skill=1", "engine:skill=3"]:
    print(f"against {opponent}: {rv.match(policy, opponent, games=200)}")
