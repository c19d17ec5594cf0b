"""Ctrl-C stops a change of a batch halfway, and the batch's next use finishes it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import lowlands
from lowlands._batch import ROWS_BETWEEN_SIGNALS
from support import decisions, is_interrupted, walk

GAME = lowlands.load("lowlands", 2)
# A kernel first listens after 50 ms, so a faster machine needs more rows to be caught halfway.
SIZES = [2**power + 7 for power in range(17, 23)]


def mixed(size, threads=1):
    """Games at all stages, some one move from their end."""
    *_, (last, _), _ = walk(GAME, 0)
    few = lowlands.Batch.from_states([*decisions(GAME, 10), last], autoreset=True, threads=threads)
    batch = few[np.arange(size) % len(few)]
    batch.reset(5, where=np.arange(size) % 97 == 1)
    return batch


def most(batch):
    flags = np.arange(len(batch)) % 5 != 1
    flags[-1] = True
    return flags


def is_stopped_halfway(batch, call):
    ends = batch.states[:: len(batch) - 1]
    first, last = (end.tobytes() for end in ends)
    return is_interrupted(call, lambda: ends[0].tobytes() != first and ends[1].tobytes() == last)


def assert_same(batch, twin):
    assert np.array_equal(batch.keys(), twin.keys())
    for name in ("origins", "just_ended", "final_scores", "final_returns"):
        assert np.array_equal(getattr(batch, name), getattr(twin, name))
    assert np.array_equal(batch.random_moves(), twin.random_moves())


CHANGES = {
    "apply": lambda batch: partial(batch.apply, batch.random_moves()),
    "apply where": lambda batch: partial(batch.apply, batch.random_moves(), where=most(batch)),
    "reset": lambda batch: batch.reset,
    "reset to a seed": lambda batch: partial(batch.reset, 9),
    "reset where": lambda batch: partial(
        batch.reset, np.arange(len(batch), dtype=np.uint64) + 9, where=most(batch)
    ),
    "a state": lambda batch: partial(batch.__setitem__, slice(None), GAME.new_state(77)),
}


@pytest.mark.parametrize(
    ("change", "threads"), [*((name, 1) for name in CHANGES), ("apply where", 2), ("reset", 3)]
)
def test_an_interrupted_change_has_its_whole_effect(change, threads):
    for size in SIZES:
        batch = mixed(size, threads)
        twin = batch.copy()
        if is_stopped_halfway(batch, CHANGES[change](batch)):
            CHANGES[change](twin)()
            return assert_same(batch, twin)
    pytest.fail("the change never listened for Ctrl-C")


def test_the_call_that_finishes_a_change_can_be_interrupted_too():
    for size in SIZES:
        batch = lowlands.Batch(GAME, size, seed=1)
        last = batch.states[-1:]
        undealt = last.tobytes()
        if not is_stopped_halfway(batch, batch.reset):
            continue
        if is_interrupted(batch.keys) and last.tobytes() == undealt:
            for row in [*range(0, size, 509), size - 1]:
                assert batch[row] == GAME.new_state(1, row + 2**32)
            return
    pytest.fail("the rest of the change never listened for Ctrl-C")


def test_the_callers_arrays_are_not_needed_to_finish():
    for size in SIZES:
        batch = lowlands.Batch(GAME, size, seed=1)
        seeds, where = np.full(size, 3, np.uint64), np.ones(size, np.bool_)
        if is_stopped_halfway(batch, partial(batch.reset, seeds, where=where)):
            seeds[:], where[:] = 4, False
            assert batch[-1] == GAME.new_state(3)
            return
    pytest.fail("the change never listened for Ctrl-C")


def test_an_interrupted_copy_takes_the_rows_that_its_source_had():
    batch = mixed(3 * ROWS_BETWEEN_SIGNALS)
    source, rows = batch[::-1], np.arange(len(batch))
    keys, origins = source.keys(), source.origins
    assert is_stopped_halfway(batch, partial(batch.__setitem__, rows, source))
    rows[:] = 0
    source[:] = GAME.new_state(77)
    assert np.array_equal(batch.keys(), keys)
    assert np.array_equal(batch.origins, origins)


def test_two_threads_may_each_use_one_side_of_an_interrupted_copy():
    batch = mixed(4 * ROWS_BETWEEN_SIGNALS)
    source = batch[::-1]
    keys = source.keys()
    assert is_stopped_halfway(batch, partial(batch.__setitem__, slice(None), source))
    with ThreadPoolExecutor(2) as pool:
        ours, theirs = pool.map(lowlands.Batch.keys, [batch, source])
    assert np.array_equal(ours, keys)
    assert np.array_equal(theirs, keys)


def test_long_lists_do_what_arrays_do():
    size = ROWS_BETWEEN_SIGNALS + 3
    batch, twin = (lowlands.Batch(GAME, size, seeds) for seeds in (range(size), np.arange(size)))
    moves, where = batch.random_moves(), most(batch)
    batch.apply(moves.tolist(), where=where.tolist())
    twin.apply(moves, where=where)
    assert np.array_equal(batch[list(range(size))].keys(), twin.keys())


def test_a_selection_of_many_rows_is_whole():
    few = lowlands.Batch(GAME, 5, seed=2)
    rows = np.arange(ROWS_BETWEEN_SIGNALS + 3) % 5
    assert np.array_equal(few[rows].keys(), few.keys()[rows])


def test_a_new_batch_needs_a_seed():
    with pytest.raises(TypeError, match="seed"):
        lowlands.Batch(GAME, 2, seed=None)
