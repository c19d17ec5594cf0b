import pytest

import lowlands
from support import positions


@pytest.fixture
def states(game):
    """Chance nodes, decisions and an ended game."""
    return positions(game, 40, "explicit")


@pytest.fixture
def batch(states):
    return lowlands.Batch.from_states(states)
