import pytest

import reversi_engine as rv


@pytest.fixture(scope="session")
def games():
    """They include passes and early ends."""
    return rv.random_games(300, seed=1)


@pytest.fixture(scope="session")
def boards(games):
    """Endgames with seven empty squares, and a few that are over."""
    return rv.replay(games).bitboards[:, 52]
