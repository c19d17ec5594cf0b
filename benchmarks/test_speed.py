"""The pytest-benchmark suite: `pytest benchmarks`. It times each call as Python sees it."""

import numpy as np
import pytest

import lowlands

ROWS = 4096


@pytest.fixture(scope="module", params=lowlands.games())
def game(request):
    return lowlands.load(request.param)


@pytest.fixture(scope="module")
def batch(game):
    """A quarter of the way through a random game."""
    batch = lowlands.Batch(game, ROWS, autoreset=True)
    for _ in range(int(game.playouts(64).moves.mean()) // 4):
        batch.apply(batch.random_moves())
    return batch


@pytest.fixture
def state(batch):
    return batch[0]


def test_playouts(benchmark, game):
    assert benchmark(game.playouts, 1000).moves.min() > 0


def test_perft(benchmark, game):
    assert benchmark(lowlands.perft, game.new_state(), 4) > 0


def test_legal_moves(benchmark, state):
    assert benchmark(state.legal_moves)


def test_child(benchmark, state):
    assert benchmark(state.child, state.legal_moves()[0]) != state


def test_copy(benchmark, state):
    assert benchmark(state.copy) == state


def test_sample(benchmark, state):
    view = state.view(0)
    assert benchmark(view.sample, 1).view(0) == view


def test_save_and_load(benchmark, game, state):
    assert benchmark(lambda: game.state_from_bytes(state.to_bytes())) == state


def test_search(benchmark, state):
    bot = lowlands.bot("ismcts:iterations=1000")
    assert state.is_legal(benchmark(bot.search, state.view(state.current_player)).best)


@pytest.mark.parametrize("packed", [False, True], ids=["bytes", "bits"])
def test_batch_mask(benchmark, batch, packed):
    assert benchmark(batch.legal_mask, packed, batch.legal_mask(packed)).any(axis=1).all()


def test_batch_legal_moves(benchmark, batch):
    offsets, _ = benchmark(batch.legal_moves)
    assert np.diff(offsets).min() > 0


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_batch_observe(benchmark, batch, dtype):
    assert benchmark(batch.observe, batch.observe(dtype=dtype)).any(axis=1).all()


def test_batch_apply(benchmark, batch):
    stepped = batch.copy()
    benchmark.pedantic(stepped.apply, setup=lambda: ((stepped.random_moves(),), {}), rounds=500)
    assert (stepped.keys() != batch.keys()).all()


def test_batch_expand(benchmark, batch):
    children, _, _ = benchmark(batch.expand, (batch[:0], None, None))
    assert len(children) == batch.legal_mask().sum()
