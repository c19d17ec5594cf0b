import functools
import random

import pytest

import lowlands

NAMES = ["Ann", "Bob", "Cai", "Dee", "Eli"]


def _record_of(game, seed=0, moves=None, names=None):
    """A seeded random game, to its end or for so many moves."""
    record = lowlands.Record(game.new_state(seed), names or NAMES[: game.players])
    rng = random.Random(seed)
    while not record.state.is_terminal and len(record) != moves:
        record.apply(rng.choice(record.state.legal_moves()))
    return record


@pytest.fixture(scope="session")
def record_of():
    return _record_of


@pytest.fixture(scope="session")
def whole():
    """One finished record of a game, shared by the tests that only read it."""
    return functools.cache(_record_of)
