"""`Batch.save` and `Batch.load`, and the pickles that hold the same bytes."""

import json
import pickle
import random
import zipfile

import numpy as np
import pytest

import lowlands
from support import with_one_value_changed


@pytest.fixture
def path(batch, tmp_path):
    batch.save(tmp_path / "batch.zip")
    return tmp_path / "batch.zip"


def rewritten(path, member, change):
    """The archive with one member changed or left out, and every checksum right."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[member] = change(members[member])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            if data is not None:
                archive.writestr(name, data)
    return path


def with_header(path, **fields):
    return rewritten(path, "batch.json", lambda text: json.dumps(json.loads(text) | fields))


def test_a_loaded_batch_equals_the_saved_one(batch, states, path):
    loaded = lowlands.Batch.load(path, threads=2)
    assert list(loaded) == states
    assert (loaded.game, loaded.chance, loaded.threads) == (batch.game, "explicit", 2)
    assert np.array_equal(loaded.legal_mask(), batch.legal_mask())


def test_a_loaded_batch_plays_on_as_the_saved_one(game, tmp_path):
    batch = lowlands.Batch(game, 9, seed=4, autoreset=True)
    while not batch.just_ended.any():
        batch.apply(batch.random_moves())
    batch.save(tmp_path / "batch")
    loaded = lowlands.Batch.load(tmp_path / "batch")
    for _ in range(400):
        for name in ("origins", "just_ended", "final_scores", "final_returns"):
            assert np.array_equal(getattr(loaded, name), getattr(batch, name))
        for each in (batch, loaded):
            each.apply(each.random_moves())
    assert list(loaded) == list(batch)


def test_a_file_holds_its_rules_and_its_own_components(game, tmp_path):
    for own in (with_one_value_changed(game)[0], lowlands.load(game.name, rules_version=1)):
        for size in (0, 3):
            lowlands.Batch(own, size).save(tmp_path / "batch")
            assert list(lowlands.Batch.load(tmp_path / "batch")) == list(lowlands.Batch(own, size))
            assert lowlands.Batch.load(tmp_path / "batch").game == own


def test_many_rows_are_saved_whole():
    batch = lowlands.Batch(lowlands.load("rising-tide"), 20_000, threads=2)
    assert np.array_equal(pickle.loads(pickle.dumps(batch)).keys(), batch.keys())


def test_damage_is_refused_or_harmless(states, path):
    """Some bytes of an archive, such as its dates, mean nothing."""
    whole, rng, refused = path.read_bytes(), random.Random(0), 0
    for number in range(60):
        data, at = bytearray(whole), rng.randrange(len(whole))
        data[at] ^= 1 << rng.randrange(8)
        path.write_bytes(data if number % 4 else whole[:at])
        try:
            assert list(lowlands.Batch.load(path)) == states
        except lowlands.InvalidStateError as error:
            assert path.name in str(error)
            refused += 1
    assert refused > 45


def test_a_row_that_breaks_the_rules_is_named(batch, path):
    size = batch.game._facts["state_size"]
    rewritten(path, "states", lambda data: data[: 7 * size] + b"\xee" * size + data[8 * size :])
    with pytest.raises(lowlands.InvalidStateError, match="row 7: "):
        lowlands.Batch.load(path)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 2}, "newer release"),
        ({"rules_version": 99}, "newer release"),
        ({"format": "lowlands-record"}, "lowlands-batch"),
        ({"rows": 2**20}, "wrong size"),
        ({"rows": -1}, "rows"),
        ({"rows": None}, "rows: missing"),
        ({"autoreset": True}, "lacks just_ended"),
        ({"chance": "sampled"}, "a draw is due"),
        ({"chance": "loaded"}, "chance"),
        ({"colour": 1}, "colour"),
    ],
)
def test_a_wrong_header_gives_its_cause(tmp_path, fields, cause):
    lowlands.Batch(lowlands.load(), 2, chance="explicit").save(tmp_path / "batch")
    with pytest.raises(lowlands.InvalidStateError, match=cause):
        lowlands.Batch.load(with_header(tmp_path / "batch", **fields))


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "notes").write_text("sheep")
    with pytest.raises(lowlands.InvalidStateError, match="not a saved batch"):
        lowlands.Batch.load(tmp_path / "notes")
    with pytest.raises(FileNotFoundError):
        lowlands.Batch.load(tmp_path / "nothing")
