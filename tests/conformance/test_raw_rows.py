"""A saved batch holds its states' bytes, so `validate` must be right about any bytes at all."""

import os
import random

import numpy as np
import pytest

import lowlands
from support import finish, positions


def damaged(batch, rng):
    """A copy of a batch of one row with a few bytes of its state changed, not yet validated."""
    copy, facts = batch.copy(), batch.game._facts
    state = copy._storage.rows[0, facts["state_offset"] :][: facts["state_size"]]
    used = np.flatnonzero(state)
    for _ in range(rng.choice([1, 1, 1, 2, 3, 40])):
        at = rng.choice(used) if len(used) and rng.random() < 0.5 else rng.randrange(len(state))
        old = int(state[at])
        new = rng.choice(
            [old + 1, old - 1, old ^ 1 << rng.randrange(8), 0, 255, rng.randrange(256)]
        )
        state[at] = new % 256
    return copy


def check_damage(game, count, tries):
    rng, accepted, refused = random.Random(int(os.environ.get("LOWLANDS_FUZZ_SEED", 0))), 0, 0
    for state in positions(game, count, "explicit"):
        whole = lowlands.Batch.from_states([state])
        for _ in range(tries):
            batch = damaged(whole, rng)
            try:
                batch._storage.restore(True)
            except lowlands.InvalidStateError:
                refused += 1
                continue
            accepted += 1
            loaded = batch[0]
            if loaded != state:
                changed = batch._storage.rows != whole._storage.rows
                offsets = np.flatnonzero(changed[0, game._facts["state_offset"] :])
                try:
                    assert game.state_from_bytes(loaded.to_bytes()) == loaded
                    lowlands.Batch.from_states([loaded]).observe()
                    finish(loaded.copy()).validate()
                except (AssertionError, lowlands.LowlandsError) as error:
                    position = loaded.to_dict()["position"]
                    error.add_note(f"validate accepted {position}, damaged at bytes {offsets}")
                    raise
    assert accepted
    assert refused


def test_what_is_accepted_is_a_state_that_saves_and_plays_on(variant):
    check_damage(variant, 20, 25)


@pytest.mark.soak
def test_the_same_at_length(variant):
    check_damage(variant, 200, 100)
