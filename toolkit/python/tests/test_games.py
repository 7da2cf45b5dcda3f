import numpy as np
import pytest

import reversi_engine as rv

WIPEOUT = "d3c3b3d2e1d6d7e3f4"


def test_a_seed_names_one_series_of_games():
    games = rv.random_games(5000, 3, threads=2)
    assert (games.dtype, games.shape) == (np.int8, (5000, 60))
    assert (games[4000:] == rv.random_games(1000, 3, start=4000, threads=1)).all()
    assert not rv.duplicates(np.concatenate([games, rv.random_games(5000, 4)])).any()
    _, counts = np.unique(games[:, :2], axis=0, return_counts=True)
    assert len(counts) == 12
    assert abs(counts - 5000 / 12).max() < 80


def test_the_first_illegal_move_is_found():
    rows = [
        [37, 43, 18],
        [37, -1, -1],
        [0, 43, 18],
        [37, 37, 18],
        [37, -1, 43],
        [37, 43, 18 + 256],
        [37, 64, 43],
        [37, -2, -1],
    ]
    assert rv.first_illegal(rows).tolist() == [-1, -1, 0, 1, 2, 2, 1, 1]
    for call in [rv.replay, rv.canonical_games]:
        with pytest.raises(ValueError, match="game 2, move 0: a1 is illegal"):
            call(rows)


def test_the_images_of_a_game_are_duplicates(games):
    images = rv.transform_actions(games, np.resize([0, 2, 6, 7], len(games)))
    forms = rv.canonical_games(images)
    assert (forms == rv.canonical_games(games)).all()
    assert (forms[:, 0] == 37).all()
    assert rv.duplicates(np.concatenate([games, images])).tolist() == [False] * 300 + [True] * 300


def test_tokens_skip_the_centre(games):
    assert rv.to_tokens([-1, 0, 26, 29, 34, 37, 63]).tolist() == [0, 1, 27, 28, 33, 34, 60]
    assert rv.to_tokens([37], transpose=True) == rv.to_tokens([44])
    for transpose in [False, True]:
        tokens = rv.to_tokens(games, transpose=transpose)
        assert (rv.from_tokens(tokens, transpose=transpose) == games).all()


def test_a_trace_is_empty_after_the_end_and_can_be_indexed():
    trace = rv.replay([[19, 18, 17, 11, 4, 43, 51, 20, 29, -1]] * 2)
    assert trace.moved[0].tolist() == [0, 1] * 4 + [0, -1]
    assert trace.to_move[0].tolist() == [1, 0] * 4 + [-1, -1]
    assert trace.board[0, 8:].sum(axis=(1, 2)).tolist() == [13, 0]
    for index in [np.s_[1], np.s_[:, 3], np.s_[[0, 1], [2, 5]], trace.moved == 1]:
        assert np.array_equal(trace[index].board, trace.board[index])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_games_come_back_from_a_file(games, tmp_path, encoding):
    path = tmp_path / "games.txt"
    path.write_text("\r\n".join(rv.transcripts(games)), encoding, newline="")
    moves, info = rv.read_games(path)
    assert (moves == games).all()
    assert info["margin"].tolist() == [rv.Board(text).margin for text in rv.transcripts(games)]
    boards, info = rv.read_boards(path)
    assert (boards == rv.to_bitboards(rv.transcripts(games))).all()


def test_tags_and_scores_become_columns(tmp_path):
    path = tmp_path / "mixed.txt"
    path.write_text('[Event "club"]\n[Black "engine"]\n1. F5 D6 *\n')
    moves, info = rv.read_games(path)
    assert rv.transcripts(moves) == ["f5d6"]
    assert [info[name][0] for name in ["event", "black", "white"]] == ["club", "engine", None]
    assert np.isnan(info["reward"][0])

    path.write_text(repr(rv.Board("f5"))[7:-2] + "; D6:+2;\n")
    _, info = rv.read_boards(path)
    assert (info["turn"][0], info["score"][0]) == (rv.WHITE, 2)
    with pytest.raises(ValueError, match="line 1: this is no game from the standard start"):
        rv.read_games(path)


def test_a_bad_record_is_raised_or_skipped(tmp_path):
    path = tmp_path / "games.txt"
    with pytest.raises(FileNotFoundError, match=r"games\.txt"):
        rv.read_games(path)
    path.write_text(f"f5d6\nf5a1\n{WIPEOUT}\n")
    with pytest.raises(ValueError, match="line 2"):
        rv.read_games(path)
    with pytest.warns(UserWarning, match="skipped .* line 2"):
        moves, info = rv.read_games(path, skip_bad=True)
    assert (rv.transcripts(moves), info["record"].tolist()) == (["f5d6", WIPEOUT], [1, 3])
