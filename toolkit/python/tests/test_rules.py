"""The rules, against OpenSpiel's Othello. REVERSI_GAMES sets the number of games."""

import os

import numpy as np
import pyspiel

import reversi_engine as rv

GAMES = int(os.environ.get("REVERSI_GAMES", "500"))
OTHELLO = pyspiel.load_game("othello")


def discs(state):
    """+1 for Black and -1 for White."""
    _, black, white = np.reshape(state.observation_tensor(0), (3, 8, 8))
    return black - white


def test_random_games_boards_and_replays_agree_at_every_move():
    games, passes = rv.random_games(GAMES, seed=2), 0
    for moves, trace in zip(games, rv.replay(games), strict=True):
        state, board = OTHELLO.new_initial_state(), rv.Board()
        for index, square in enumerate(moves[moves >= 0]):
            assert trace.moved[index] == state.current_player() == board.turn
            before = discs(state)
            for action in [square, rv.PASS]:
                if action == square or state.legal_actions() == [rv.PASS]:
                    state.apply_action(action)
                    board, passes = board.play(action), passes + (action == rv.PASS)
                    assert board.legal_actions() == state.legal_actions()
            after = discs(state)
            assert (trace.board[index] == after).all()
            assert (trace.flipped[index] == (before * after < 0)).all()
            assert np.flatnonzero(trace.legal[index]).tolist() == state.legal_actions()
            assert trace.to_move[index] == max(state.current_player(), -1)
            assert (trace.relative[index] == after * (1 - 2 * board.turn)).all()
        assert state.is_terminal()
        assert board.is_over
        assert list(board.rewards) == state.returns()
        assert board.discs == ((after > 0).sum(), (after < 0).sum())
    assert passes > GAMES / 5


def test_a_vector_env_agrees_at_every_step():
    env, rng, finished = rv.VectorEnv(50), np.random.default_rng(0), 0
    states = [OTHELLO.new_initial_state() for _ in range(env.num_envs)]
    _, mask = env.reset()
    while finished < GAMES:
        actions = (rng.random(mask.shape) * mask).argmax(axis=1)
        obs, mask, reward, done, player = env.step(actions)
        for index, state in enumerate(states):
            state.apply_action(actions[index])
            assert (done[index], reward[index].tolist()) == (state.is_terminal(), state.returns())
            assert np.sign(env.margins[index]) == state.returns()[0]
            if done[index]:
                states[index] = state = OTHELLO.new_initial_state()
                finished += 1
            assert player[index] == state.current_player()
            assert np.flatnonzero(mask[index]).tolist() == state.legal_actions()
            assert obs[index, :2].ravel().tolist() == state.observation_tensor()[64:]
        assert (obs[:, 2].reshape(-1, 64) == mask[:, :64]).all()
