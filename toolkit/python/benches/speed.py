"""Times the batches. Usage: python speed.py"""

import time
from collections.abc import Callable

import numpy as np

import reversi_engine as rv

ENVS = 4096
STEPS = 600


def report(name: str, count: int, work: Callable[[], object]) -> None:
    start = time.perf_counter()
    work()
    seconds = time.perf_counter() - start
    print(f"{name:32}{count:12,} in {seconds:6.2f} s, {count / seconds:12,.0f} a second")


def time_steps(dtype: str) -> None:
    """Plays the games twice, so that choosing the actions is not timed."""
    env, rng = rv.VectorEnv(ENVS, dtype=dtype), np.random.default_rng(0)
    mask, script = env.reset()[1], []
    for _ in range(STEPS):
        script.append((rng.random(mask.shape) * mask).argmax(axis=1))
        mask = env.step(script[-1])[1]
    env.reset()

    def play() -> None:
        for actions in script:
            _results = env.step(actions)

    report(f"VectorEnv.step, {dtype}", ENVS * STEPS, play)


time_steps("float32")
time_steps("uint8")
report("random_games", 20_000_000, lambda: rv.random_games(20_000_000))
games = rv.random_games(100_000)
report("replay", len(games), lambda: rv.replay(games))
boards = rv.replay(games).bitboards[:, 47]
report("solve, 12 empty squares", len(boards), lambda: rv.solve(boards))
report("evaluate", len(boards), lambda: rv.evaluate(boards))
