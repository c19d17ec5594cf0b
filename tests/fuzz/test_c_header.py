"""The long run over the C library. The short one is in tests/consumer, which builds a library."""

import os

import pytest

from fuzz.c_header import fuzz
from fuzz.campaign import Campaign


@pytest.mark.soak
@pytest.mark.skipif("LOWLANDS_C_LIBRARY" not in os.environ, reason="run by .ci/harden address")
def test_calls(game):
    fuzz(os.environ["LOWLANDS_C_LIBRARY"], game, Campaign(f"C {game.name}", is_long=True))
