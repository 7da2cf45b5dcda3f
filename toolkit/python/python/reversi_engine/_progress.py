"""The keywords `threads` and `progress`, which all long calls have."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from ._checks import integer

Progress: TypeAlias = bool | Callable[[int], object] | None
Manner: TypeAlias = tuple[int | None, Callable[[int], object]]


@contextmanager
def manner(threads: int | None, progress: Progress, total: int | None) -> Iterator[Manner]:
    """Gives the threads, and a function to tell of the items done. It tells of the total itself."""

    def tell(done: int) -> None:
        if callable(progress):
            progress(done)
        elif progress:
            line = f"{done:,}" if total is None else f"{done:,} of {total:,}"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    threads = None if threads is None else integer("threads", threads, 1, 256)
    try:
        yield threads, tell
        if total is not None:
            tell(total)
    finally:
        if progress and not callable(progress):
            print(file=sys.stderr)
