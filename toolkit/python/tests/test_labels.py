import functools

import pytest

import reversi_engine as rv

ENDGAME = "----XXX-----OX--XXOOOOOO-XOOOOO---OOOOOX-XOXXOXX--OXXXOX-O-XXXXO X"


@functools.cache
def minimax(board):
    if board.is_over:
        return board.margin * (1 - 2 * board.turn)
    return max(-minimax(board.play(action)) for action in board.legal_actions())


@pytest.mark.parametrize("threads", [1, 3])
def test_exact_labels_are_those_of_minimax(boards, threads):
    stuck = "OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX-- X"
    objects = [rv.Board.from_bitboards(*pair) for pair in boards]
    objects += [rv.Board(stuck), rv.Board("d3c3b3d2e1d6d7e3f4")]
    scores, actions = rv.solve(objects, threads=threads)
    all_scores = rv.solve_moves(objects, threads=threads)
    for board, score, action, row in zip(objects, scores, actions, all_scores, strict=True):
        expected = {action: -minimax(board.play(action)) for action in board.legal_actions()}
        assert {a: value for a, value in enumerate(row.tolist()) if value is not None} == expected
        assert score == minimax(board)
        assert action == -1 if board.is_over else expected[action] == score == row.data.max()
    assert actions[-2:].tolist() == [rv.PASS, -1]
    assert (rv.search(objects, depth=7, threads=threads)[0] == scores).all()
    assert rv.evaluate(objects)[-1] == -64


def test_a_large_solve_is_shared_between_threads():
    assert [array.tolist() for array in rv.solve([ENDGAME] * 2)] == [[-6, -6], [31, 31]]


def test_a_search_of_one_move_takes_the_best_evaluation(games):
    boards = [rv.Board.from_bitboards(*pair) for pair in rv.replay(games[:20]).bitboards[:, 20]]
    for evaluator in [None, "patterns", "classic"]:
        scores, actions = rv.search(boards, 1, evaluator=evaluator)
        all_scores = rv.search_moves(boards, 1, evaluator=evaluator)
        for board, score, action, row in zip(boards, scores, actions, all_scores, strict=True):
            after = [board.play(action) for action in board.legal_actions()]
            assert row.compressed() == pytest.approx(-rv.evaluate(after, evaluator=evaluator))
            assert score == row[action] == row.max()


def test_a_score_depends_on_neither_the_threads_nor_the_other_boards(games):
    boards = rv.replay(games[:40]).bitboards[:, 25]
    forwards, backwards = rv.search(boards, threads=1), rv.search(boards[::-1], threads=2)
    assert (forwards[0] == backwards[0][::-1]).all()


@pytest.mark.parametrize("limit", [{"nodes": 1000}, {"seconds": 0.01}])
def test_other_limits_end_a_search(limit):
    assert rv.search([""], **limit)[1][0] in rv.Board().legal_actions()
