"""Indexing, `out=`, pickles and memory."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import lowlands
from lowlands import _checks


def test_gather(batch, states):
    assert batch[-1] == batch[np.int8(len(states) - 1)] == states[-1]
    assert list(batch[5:1:-2]) == states[5:1:-2]
    assert list(batch[[3, 3, -1]]) == [states[3], states[3], states[-1]]
    assert list(batch[batch.is_terminal]) == [state for state in states if state.is_terminal]
    assert len(batch[[]]) == 0


def test_what_is_gathered_is_a_copy(batch, states):
    part, state = batch[:2], batch[0]
    part.apply(part.random_moves())
    state.apply(state.drawn_outcome())
    assert list(batch) == states


def test_scatter(batch, states):
    batch[[0, 1]] = batch[[5, 4]]
    batch[2:4] = states[9]
    assert list(batch) == [states[5], states[4], states[9], states[9], *states[4:]]
    before = list(batch)
    batch[::-1] = batch
    assert list(batch) == before[::-1]


@pytest.mark.parametrize("index", [40, -41, 2**70, [0, 40], [True], np.array([2**63], np.uint64)])
def test_a_missing_row_is_an_index_error(batch, states, index):
    with pytest.raises(IndexError):
        batch[index]
    with pytest.raises(IndexError):
        batch[index] = states[0]


def test_a_batch_holds_one_game_and_one_chance_mode(batch, states, game):
    others = [players for players in game.player_counts if players != game.players]
    foreign = lowlands.load(game.name, others[0]).new_state(chance="explicit")
    for state in (foreign, game.new_state()):
        with pytest.raises(lowlands.LowlandsError, match="and the batch"):
            batch[0] = state
        with pytest.raises(lowlands.LowlandsError, match="row 1"):
            lowlands.Batch.from_states([states[0], state])
    with pytest.raises(lowlands.LowlandsError, match="2 rows in 3 places"):
        batch[:3] = batch[:2]
    assert list(batch) == states


READERS = {
    "mask": lambda batch, out=None: batch.legal_mask(out=out),
    "packed": lambda batch, out=None: batch.legal_mask(packed=True, out=out),
    "observe": lambda batch, out=None: batch.observe(out=out),
    "floats": lambda batch, out=None: batch.observe(out=out, dtype=np.float32),
    "keys": lambda batch, out=None: batch.keys(out=out),
    "scores": lambda batch, out=None: batch.scores(out=out),
    "returns": lambda batch, out=None: batch.returns(out=out),
    "random_moves": lambda batch, out=None: batch.copy().random_moves(out=out),
    "bot_moves": lambda batch, out=None: batch.bot_moves("random", out=out),
}


@pytest.mark.parametrize("name", READERS)
def test_arrays_are_fresh_unless_out_is_given(batch, name):
    read = READERS[name]
    first = read(batch)
    assert not np.shares_memory(first, read(batch))
    out = np.ones_like(first)
    assert read(batch, out) is out
    assert np.array_equal(out, first)


@pytest.mark.parametrize("name", READERS)
def test_a_wrong_out_is_refused(batch, name):
    read = READERS[name]
    good = read(batch)
    frozen = good.copy()
    frozen.flags.writeable = False
    for wrong in (good[1:], np.repeat(good, 2, axis=0)[::2], frozen):
        with pytest.raises(lowlands.LowlandsError, match="out must"):
            read(batch, wrong)
    for wrong in (good.astype(np.complex64), good.tolist()):
        with pytest.raises(TypeError, match="out must"):
            read(batch, wrong)


def test_results_of_unknown_length_fill_the_start_of_out(batch):
    for read in (batch.legal_moves, batch.chance_outcomes):
        offsets, *rest = read()
        room = [np.zeros(len(part) + 5, part.dtype) for part in rest]
        results = read(out=(np.zeros_like(offsets), *room))
        for result, expected in zip(results, (offsets, *rest), strict=True):
            assert np.array_equal(result, expected)
        assert np.shares_memory(results[1], room[0])
        with pytest.raises(lowlands.LowlandsError, match="are needed"):
            read(out=(offsets, *(part[:-1] for part in rest)))


def test_expand_sample_and_playouts_write_into_out(batch):
    children, parents, moves = batch.expand()
    expected, memory = list(children[: np.searchsorted(parents, 9)]), children.states
    assert batch[:9].expand(out=(children, parents, moves))[0] is children
    assert list(children) == expected
    assert np.shares_memory(children.states, memory)
    assert list(batch.sample(1, out=children)) == list(batch.sample(1))
    run = batch.playouts(2, seed=1)
    batch.playouts(2, seed=2, out=run)
    assert np.array_equal(run.moves, batch.playouts(2, seed=2).moves)
    with pytest.raises(lowlands.LowlandsError, match="another batch"):
        batch.sample(out=batch)


@pytest.mark.parametrize("clone", [copy.copy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copied_batch_goes_on_identically(game, clone):
    batch = lowlands.Batch(game, 5, seed=2, autoreset=True)
    while not batch.just_ended.any():
        batch.apply(batch.random_moves())
    twin = clone(batch)
    assert np.array_equal(twin.final_scores, batch.final_scores)
    for each in (batch, twin):
        for _ in range(300):
            each.apply(each.random_moves())
    assert list(twin) == list(batch)


def test_what_is_too_large_for_memory_is_refused(game, monkeypatch):
    batch = lowlands.Batch(game, 1000)
    monkeypatch.setattr(_checks, "_memory", lambda: 2**17)
    for job in (batch.expand, lambda: batch.playouts(100), lambda: lowlands.Batch(game, 1000)):
        with pytest.raises(lowlands.LowlandsError, match="would take"):
            job()


@pytest.mark.parametrize("size", [-1, 2**25 + 1, 2**64])
def test_a_size_out_of_range_is_refused(game, size):
    with pytest.raises(lowlands.LowlandsError, match="size of a batch"):
        lowlands.Batch(game, size)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_a_million_rows_fit_in_450_megabytes():
    program = """
import lowlands
batch = lowlands.Batch(lowlands.load("lowlands", players=4), 1_000_000)
batch.apply(batch.random_moves())
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) * 1024 < 450e6
