"""A copy or a save is exact, and a damaged one is refused."""

import copy
import json
import multiprocessing
import pickle
import random

import pytest

import lowlands
from support import decisions, finish, positions


def test_dicts_and_bytes_are_exact_at_every_kind_of_node(variant):
    for state in positions(variant, 80, "explicit"):
        saved = json.loads(json.dumps(state.to_dict()))
        assert variant.state_from_dict(saved) == state
        assert variant.state_from_bytes(state.to_bytes()) == state
        view = state.view(state.key() % variant.players)
        assert variant.view_from_dict(json.loads(json.dumps(view.to_dict()))) == view


COPIES = {
    "copy": lambda state: state.copy(),
    "copy.copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda state: pickle.loads(pickle.dumps(state)),
}


@pytest.mark.parametrize("way", COPIES)
def test_a_copy_goes_on_identically_and_independently(game, way):
    for state in decisions(game, 4):
        twin, before = COPIES[way](state), state.to_bytes()
        assert type(twin) is type(state)
        finish(twin)
        assert state.to_bytes() == before
        assert finish(state) == twin


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_another_process_plays_the_same_games(method):
    states = [decisions(lowlands.load(name), 3)[1] for name in lowlands.games()]
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(finish, states) == [finish(state) for state in states]


def test_a_reseeded_copy_keeps_the_position(game):
    state = decisions(game, 3)[1]
    assert state.copy(seed=1).key() == state.key()
    assert state.copy(seed=1) == state.copy(seed=1) != state.copy(seed=2)


def test_settings_survive_every_way_of_moving_a_game(variant):
    batch = lowlands.Batch(variant, 2, autoreset=True)
    while not batch.just_ended.any():
        batch.apply(batch.random_moves())
    batch.reset()
    for moved in (batch, batch[0], batch[0].view(0)):
        assert pickle.loads(pickle.dumps(moved)).game.identity() == variant.identity()


def test_truncated_bytes_are_refused(game):
    blob = decisions(game, 3)[1].to_bytes()
    for size in range(len(blob)):
        with pytest.raises(lowlands.InvalidStateError):
            game.state_from_bytes(blob[:size])
    with pytest.raises(lowlands.InvalidStateError):
        game.state_from_bytes(blob + b"\0")


def test_altered_bytes_are_refused(game):
    blob, rng = decisions(game, 3)[1].to_bytes(), random.Random(0)
    for at in range(len(blob)):
        altered = bytearray(blob)
        altered[at] ^= 1 << rng.randrange(8)
        with pytest.raises(lowlands.InvalidStateError):
            game.state_from_bytes(altered)


def test_a_save_loads_as_no_other_game(game, variant):
    state = variant.new_state()
    if game == variant:
        assert game.state_from_bytes(state.to_bytes()) == state
    else:
        with pytest.raises(lowlands.InvalidStateError):
            game.state_from_bytes(state.to_bytes())


def test_a_view_is_not_a_state(game):
    state = game.new_state()
    with pytest.raises(lowlands.InvalidStateError, match="lowlands-state"):
        game.state_from_dict(state.view(0).to_dict())
    with pytest.raises(lowlands.InvalidStateError, match="lowlands-view"):
        game.view_from_dict(state.to_dict())


@pytest.mark.parametrize("key", ["version", "rules_version"])
def test_a_save_from_a_newer_release_says_so(game, key):
    with pytest.raises(lowlands.InvalidStateError, match="newer release"):
        game.state_from_dict(game.new_state().to_dict() | {key: 1000})


def test_a_misspelt_key_is_named(game):
    saved = game.new_state().to_dict()
    saved["position"]["shep"] = 1
    with pytest.raises(lowlands.InvalidStateError, match="shep"):
        game.state_from_dict(saved)
