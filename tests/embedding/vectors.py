"""Holds the native vector environment to Gymnasium's own."""

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import TimeLimit

from lowlands.adapters.gymnasium import GameEnv, GameVectorEnv


def assert_same(ours, theirs):
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        ours, theirs = [ours[key] for key in theirs], list(theirs.values())
    if theirs is None:
        assert ours is None
    elif isinstance(theirs, tuple | list) or theirs.dtype.kind == "O":
        for own, other in zip(ours, theirs, strict=True):
            assert_same(own, other)
    else:
        assert ours.dtype == theirs.dtype
        assert np.array_equal(ours, theirs)


def legal_actions(masks, rng):
    return (rng.random(masks.shape) + masks).argmax(axis=1)


def compare(game, mode, games=2, limit=None, **settings):
    """Until each of three rows has finished some games. One action in ten is any id at all."""
    ours = GameVectorEnv(game, 3, autoreset_mode=mode, max_episode_steps=limit, **settings)
    theirs = SyncVectorEnv(
        [lambda: TimeLimit(GameEnv(game, **settings), limit or 10**9)] * 3, autoreset_mode=mode
    )
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    seeds, rng, finished = [5, 2**64 - 1, 0], np.random.default_rng(1), np.zeros(3)
    assert_same(ours.reset(seed=seeds), theirs.reset(seed=seeds))
    assert ours.np_random_seed == theirs.np_random_seed
    while finished.min() < games:
        actions = legal_actions(ours.action_masks(), rng)
        actions = np.where(rng.random(3) < 0.1, rng.integers(game.num_moves, size=3), actions)
        step = ours.step(actions)
        assert_same(step, theirs.step(actions))
        finished += (ended := step[2] | step[3])
        if mode == AutoresetMode.DISABLED and ended.any():
            resets = (
                env.reset(seed=[None, 9, None], options={"reset_mask": ended})
                for env in (ours, theirs)
            )
            assert_same(*resets)
    assert_same(ours.reset(), theirs.reset())
