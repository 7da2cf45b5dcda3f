import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import reversi_engine as rv
from reversi_engine import pettingzoo
from reversi_engine.gymnasium import ReversiEnv


def first_square(obs, mask):
    return mask.argmax(axis=1)


def test_a_searching_policy_beats_a_random_player():
    result = rv.match(lambda obs, _: rv.search(obs, 2)[1], "random", 80)
    assert (result.games, result.opponent_forfeits) == (80, 0)
    assert result.share > 0.9
    assert 200 < result.interval[0] < result.elo < result.interval[1]
    assert f"{result.wins} won" in str(result)


def test_scores_choose_the_best_legal_action():
    by_actions = rv.match(first_square, "engine:skill=2", 20, seed=1, threads=1)
    for scores in [-np.arange(65), np.full(65, -np.inf)]:
        policy = lambda obs, _, scores=scores: np.tile(scores, (len(obs), 1))  # noqa: E731
        assert rv.match(policy, "engine:skill=2", 20, seed=1) == by_actions


def test_repeated_games_are_reported():
    result = rv.match(first_square, "engine:depth=1,book=off", 10, opening_moves=0)
    assert str(result).endswith("4 repeated pairs")


@pytest.mark.parametrize("opponent", ["random", "engine:skill=3"])
def test_gymnasiums_checker_passes(opponent):
    env = gymnasium.make("reversi_engine.gymnasium:Reversi-v0", opponent=opponent).unwrapped
    check_env(env)


@pytest.mark.parametrize("player", [rv.BLACK, rv.WHITE])
def test_an_agent_sees_its_own_side_and_never_passes(player):
    env, rng = pickle.loads(pickle.dumps(ReversiEnv(player=player))), np.random.default_rng(0)
    for seed in range(20):
        (obs, info), done = env.reset(seed=seed), False
        while not done:
            assert env.board.turn == player
            obs, reward, done, _, info = env.step(
                rng.choice(np.flatnonzero(info["action_mask"][:64]))
            )
        own, other = obs[:2].sum(axis=(1, 2))
        assert (own, reward) == (env.board.discs[player], np.sign(own - other))
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)


def test_an_illegal_action_loses_or_raises():
    lenient, strict = ReversiEnv(player=0), ReversiEnv(player=0, illegal="raise")
    lenient.reset()
    _, reward, done, _, info = lenient.step(0)
    assert (reward, done, info["illegal"]) == (-1, True, True)
    strict.reset()
    with pytest.raises(ValueError, match="a1 is illegal"):
        strict.step(0)
    assert strict.board == rv.Board()
    assert not strict.step(37)[2]


# It warns of every observation that comes with a mask, but those of its own games.
@pytest.mark.filterwarnings("ignore:Observation")
def test_pettingzoos_checker_passes():
    api_test(pettingzoo.env(), num_cycles=300)
    seed_test(pettingzoo.env)


def test_both_agents_hear_of_the_result():
    env, actions, rewards = pettingzoo.env(), [19, 18, 17, 11, 4, 43, 51, 20, 29], {}
    for agent in env.agent_iter():
        seen, rewards[agent], done, _, _ = env.last()
        assert seen["observation"][0].sum() == env.board.discs[agent == "player_1"]
        env.step(None if done else actions.pop(0))
    assert rewards == {"player_0": 1, "player_1": -1}
