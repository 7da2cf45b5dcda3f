import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import reversi_engine as rv


def test_a_board_is_a_value():
    board = rv.Board("f5d6")
    assert board == rv.Board().play(37).play("D6") == rv.Board.from_bitboards(*board.bitboards)
    assert board == pickle.loads(pickle.dumps(board)) == eval(repr(board), vars(rv))
    assert len({board, copy.deepcopy(board), rv.Board.from_bitboards(*board.bitboards, 1)}) == 2
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")
    assert "black to play" in str(board)
    with pytest.raises(AttributeError):
        board.turn = 1


def test_the_empty_squares_go_to_the_winner():
    board = rv.Board("d3c3b3d2e1d6d7e3f4")
    assert (board.discs, board.margin, board.rewards) == ((13, 0), 64, (1, -1))


def test_every_form_of_boards_reads_alike(boards):
    objects = [rv.Board.from_bitboards(*pair) for pair in boards]
    squares = rv.to_squares(boards)
    forms = [
        objects,
        [repr(board)[7:-2] for board in objects],
        boards.tolist(),
        boards.view(np.int64),
        boards.astype(">u8"),
        np.asfortranarray(boards),
        squares,
        squares.astype(float),
        np.asfortranarray(squares),
        squares.tolist(),
        *(rv.observe(boards, dtype=dtype)[0] for dtype in ["float32", "uint8", "int8", bool]),
    ]
    for form in forms:
        assert (rv.to_bitboards(form) == boards).all()
    assert rv.to_squares(["f5"])[0, 4].tolist() == [0, 0, 0, -1, -1, -1, 0, 0]


def test_symmetries_are_numpys_turns_and_flips(boards):
    squares, (obs, mask) = rv.to_squares(boards), rv.observe(boards)
    turns = [np.rot90(squares, -turns, (1, 2)) for turns in range(4)]
    mirrors = [
        squares[:, :, ::-1],
        squares[:, ::-1],
        squares.swapaxes(1, 2),
        turns[2].swapaxes(1, 2),
    ]
    for symmetry, expected in enumerate(turns + mirrors):
        assert (rv.transform_boards(squares, symmetry) == expected).all()

    each = np.arange(len(boards)) % 8
    images = rv.transform_boards(boards, each)
    assert (rv.observe(images)[0] == rv.transform_boards(obs, each)).all()
    assert (rv.observe(images)[1] == rv.transform_policy(mask, each)).all()
    forms, symmetries = rv.canonical_boards(images)
    assert (forms == rv.canonical_boards(boards)[0]).all()
    assert (forms == rv.transform_boards(images, symmetries)).all()


def test_an_illegal_action_changes_no_game():
    env = rv.VectorEnv(3)
    before = env.bitboards
    with pytest.raises(ValueError, match="board 2: a1 is illegal"):
        env.step([37, 19, 0])
    assert (env.bitboards == before).all()
    assert env.step(np.array([37, 0, 19, 0, 26], np.uint8)[::2])[4].tolist() == [1, 1, 1]
    assert (pickle.loads(pickle.dumps(env)).bitboards == env.bitboards).all()
