"""Errors, progress, threads and signals."""

import _thread
import contextlib
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import reversi_engine as rv

START = rv.Board().bitboards


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: rv.Board("f5f5"), ValueError, "f5 is illegal"),
        (lambda: rv.Board().play(65), ValueError, "65 is no action"),
        (lambda: rv.Board().play(37.0), TypeError, "float"),
        (lambda: rv.solve([START, (1, 3)]), ValueError, r"boards\[1\] has discs of both"),
        (lambda: rv.solve(["f5", "f6"]), ValueError, r"boards\[1\]: .*f6 is illegal"),
        (lambda: rv.solve(rv.Board()), TypeError, r"pass \[board\]"),
        (lambda: rv.solve(np.zeros((8, 8))), ValueError, r"not \(8, 8\)"),
        (lambda: rv.solve(np.zeros((1, 2))), TypeError, "not float64"),
        (lambda: rv.solve(np.eye(8)[None] * 2), ValueError, r"boards\[0, 0, 0\] is 2"),
        (lambda: rv.solve([], threads=0), ValueError, "threads must be from 1"),
        (lambda: rv.search([""], depth=0), ValueError, "depth must be from 1"),
        (lambda: rv.search([""], seconds=np.nan), ValueError, "seconds must be"),
        (lambda: rv.search([""], evaluator="no-such"), ValueError, "no-such"),
        (lambda: rv.random_games(1e3), TypeError, "n must be an integer"),
        (lambda: rv.replay([37, 43]), ValueError, r"not \(2,\)"),
        (lambda: rv.to_tokens([[37, 27]]), ValueError, r"moves\[0, 1\] is 27"),
        (lambda: rv.VectorEnv(2).step([37, -1]), ValueError, r"actions\[1\] is -1"),
        (lambda: rv.VectorEnv(2).step([37]), ValueError, r"shape \(2,\)"),
        (lambda: rv.VectorEnv(1).step([37.0]), TypeError, "must be integers"),
        (lambda: rv.VectorEnv(1, dtype=complex), TypeError, "dtype must be"),
        (lambda: rv.match(print, "nobody"), ValueError, "nobody"),
        (lambda: rv.match(print, "random", 3), ValueError, "must be even"),
        (lambda: rv.match(lambda o, m: [64] * len(m), "random"), ValueError, "board 0: pass"),
        (
            lambda: rv.match(lambda o, m: m * np.nan, "random"),
            ValueError,
            r"scores\[0, \d+\] is nan",
        ),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_no_array_causes_a_panic():
    rng = np.random.default_rng(0)
    calls = [
        rv.evaluate,
        rv.observe,
        rv.canonical_boards,
        rv.first_illegal,
        rv.duplicates,
        rv.to_tokens,
        rv.from_tokens,
        rv.transcripts,
        rv.VectorEnv(2).step,
        lambda x: rv.replay(x).board,
        lambda x: rv.search_moves(x, 2),
        lambda x: rv.transform_boards(x, 1),
        lambda x: rv.transform_actions(x, 1),
        lambda x: rv.transform_policy(x, 1),
    ]
    shapes = [
        (),
        (0,),
        (2,),
        (0, 2),
        (2, 0),
        (9, 2),
        (2, 65),
        (2, 300),
        (0, 8, 8),
        (9, 8, 8),
        (2, 3, 8, 8),
    ]
    answered = set()
    for shape in shapes:
        for dtype in ["int8", "uint64", ">i8", "float32", bool, str, object]:
            for low, high in [(-1, 2), (-200, 200)]:
                for call in calls:
                    # A panic is no Exception, and other kinds would not name the cause.
                    with contextlib.suppress(TypeError, ValueError):
                        call(rng.integers(low, high, shape).astype(dtype))
                        answered.add(call)
    assert len(answered) >= len(calls) - 1


def test_no_boards_give_no_labels():
    assert [array.shape for array in rv.solve([])] == [(0,), (0,)]
    assert rv.solve_moves(np.empty((0, 8, 8))).shape == (0, 65)
    assert rv.replay(rv.random_games(0)).board.shape == (0, 60, 8, 8)


def test_progress_is_shown_on_request(boards, capsys):
    counts = []
    rv.solve(boards, progress=counts.append)
    assert (counts[-1], counts, capsys.readouterr().err) == (300, sorted(counts), "")
    rv.random_games(2000, progress=True)
    assert capsys.readouterr().err.endswith("\r2,000 of 2,000\n")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: rv.solve([""] * 3),
        lambda: rv.search_moves([""] * 3, 60),
        lambda: rv.match(lambda _, mask: mask, "engine:depth=50,book=off"),
    ],
)
def test_ctrl_c_ends_a_long_call_and_other_threads_run_meanwhile(endless):
    # A shell's background job starts with the signal ignored, and would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_an_error_in_the_progress_function_ends_the_work():
    with pytest.raises(ZeroDivisionError):
        rv.solve([""], progress=lambda done: 1 / done)


def test_the_optional_libraries_are_not_imported():
    code = (
        "import sys, reversi_engine; sys.exit(bool({'gymnasium', 'pettingzoo'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
