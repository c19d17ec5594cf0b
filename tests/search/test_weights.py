"""Weights files: what NumPy writes is what the network computes, and a bad file is refused."""

import pickle
import zlib
from importlib.resources import files

import numpy as np
import pytest

import lowlands
from support import mover

GAME = lowlands.load("lowlands", 2)
START = GAME.new_state(0)
SHIPPED = (files("lowlands") / "data" / "lowlands.weights").read_bytes()
INPUTS, _, STAGES = np.frombuffer(SHIPPED, "<u4", count=3, offset=24).tolist()


def sealed(body):
    return body + zlib.crc32(body).to_bytes(4, "little")


def network(bias=0, slope=0, offset=0, sharpness=1, units=32):
    """Every hidden unit is its bias, whatever the position."""
    hidden, outputs = np.zeros((INPUTS + 1, units)), np.zeros((STAGES, 2, units + 1))
    hidden[-1], outputs[:, 0, :-1], outputs[:, 0, -1] = bias, slope, offset
    weights = np.concatenate([hidden.ravel(), outputs.ravel(), np.full(STAGES, sharpness)])
    header = SHIPPED[:28] + units.to_bytes(4, "little") + SHIPPED[32:64]
    return sealed(header + weights.astype("<f4").tobytes())


@pytest.fixture
def saved(tmp_path):
    def save(data, name="own.weights"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.mark.parametrize("units", [32, 96, 256])
def test_the_outputs_are_those_of_the_documented_formula(saved, units):
    baseline = START.evaluate(weights=saved(network())).scores
    bias = np.linspace(-1, 2, units).round(1) * 1.25
    data = network(bias, slope=0.01, offset=-0.5, sharpness=3, units=units)
    returns, scores = START.evaluate(weights=saved(data))
    assert np.allclose(scores, baseline + 8 * (0.01 * bias.clip(0).sum() - 0.5), atol=1e-3)
    odds = np.exp((scores - scores.max()) * 3 / 8)
    assert np.allclose(returns, odds / odds.sum(), atol=1e-3)


def test_the_shipped_file_is_what_the_core_holds(game, saved):
    path = saved((files("lowlands") / "data" / f"{game.name}.weights").read_bytes())
    state = game.new_state(3)
    assert np.array_equal(state.evaluate(weights=path), state.evaluate())


def test_a_bot_keeps_its_weights_when_the_file_is_gone(saved):
    path = saved(network(), "a, b.weights")
    bot = lowlands.bot(f"expert:weights={path},level=1")
    expected = bot.search(mover(START))
    assert expected != lowlands.bot("expert:level=1").search(mover(START))
    path.unlink()
    assert pickle.loads(pickle.dumps(bot)).search(mover(START)) == expected
    assert len(lowlands.tournament(GAME, [bot, "random"], 2)) == 2


def test_a_resumed_tournament_tells_weights_of_one_name_apart(saved, tmp_path):
    entrants = [f"expert:level=1,weights={saved(network())}", "random"]
    lowlands.tournament(GAME, entrants, 2, out=tmp_path / "results.parquet")
    saved(network(offset=1))
    with pytest.raises(lowlands.LowlandsError, match="bot"):
        lowlands.tournament(GAME, entrants, 4, out=tmp_path / "results.parquet")


def changed(at, data):
    return sealed(SHIPPED[:at] + data + SHIPPED[at + len(data) : -4])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a weights file"),
        (b"PK\x03\x04" + bytes(100), "not a weights file"),
        (SHIPPED[:40], "cut short"),
        (SHIPPED[:-1], "its header calls for"),
        (SHIPPED + b"\n", "its header calls for"),
        (SHIPPED[:99] + bytes([SHIPPED[99] ^ 1]) + SHIPPED[100:], "checksum"),
        (SHIPPED + bytes(5 << 20), "too large"),
        (changed(16, b"\x02"), "has version 2"),
        (changed(20, bytes(4)), "trained on other inputs"),
        (changed(24, b"\xff\xff\xff\xff"), "up to 2048 inputs"),
        (changed(28, b"\x21"), "multiple of 32"),
        (changed(36, b"arle\0"), "for .arle., and this is lowlands"),
        (changed(36, b"\x1b[2J"), "names no game"),
        (changed(64, np.float32("nan").tobytes()), "weight 0 is not a number"),
        (changed(68, np.float32(1e9).tobytes()), "weight 1 is not a number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_fault(saved, data, cause):
    path = saved(data)
    with pytest.raises(lowlands.LowlandsError, match=cause):
        START.evaluate(weights=path)
    with pytest.raises(lowlands.LowlandsError, match=cause):
        lowlands.bot(f"expert:weights={path}").choose(mover(START))
