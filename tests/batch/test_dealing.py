"""A new batch is dealt in parts, so that Ctrl-C can stop it."""

import signal

import pytest

import lowlands
from lowlands._batch import ROWS_BETWEEN_SIGNALS, Storage


def test_the_parts_hold_the_games_of_the_seed(game):
    batch = lowlands.Batch(game, ROWS_BETWEEN_SIGNALS + 2, seed=3, threads=2)
    for row in (0, *range(ROWS_BETWEEN_SIGNALS - 1, len(batch))):
        assert batch[row] == game.new_state(3, row)


def test_ctrl_c_leaves_the_last_part_undealt():
    game = lowlands.load()
    storage = Storage(game._core.kernels(), game._facts, 8 * ROWS_BETWEEN_SIGNALS, 1, False)
    storage.rows[[0, -1]] = 0
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.01)
            storage.start_first_games(False)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert storage.rows[0].any()
    assert not storage.rows[-1].any()
