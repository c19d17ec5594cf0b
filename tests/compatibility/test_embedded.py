"""What a release pickled, or saved through an adapter, opens under the rules that it had."""

import copy
import gzip
import pickle

import pyspiel
import pytest

import lowlands
from api.instances import CLASSES, attributes
from compatibility.freeze_embedded import FOLDER, play_on
from lowlands.adapters import openspiel

FROZEN = {
    path.name.removesuffix(".pickle.gz"): pickle.loads(gzip.decompress(path.read_bytes()))
    for path in sorted(FOLDER.glob("*.pickle.gz"))
}
GAMES = [(each, name) for each in FROZEN for name in lowlands.games() if name in FROZEN[each]]
OBJECTS = [(each, name) for each in FROZEN for name in FROZEN[each].get("objects", ())]

openspiel.register()


def game_of(release, name):
    return lowlands.load(name, 2, rules_version=FROZEN[release][name].get("rules version", 1))


def test_this_release_has_its_pickles():
    assert lowlands.__version__ in FROZEN


@pytest.mark.parametrize(("release", "name"), GAMES)
def test_an_openspiel_state_plays_on_as_it_would_have(release, name):
    saved, old = FROZEN[release][name], game_of(release, name)
    newest = pyspiel.load_game(name, {"players": 2})
    assert pickle.loads(saved["game"]).game == old
    for state in (
        pickle.loads(saved["state"]),
        newest.deserialize_state(saved["serialized"]),
        pyspiel.deserialize_game_and_state(saved["game and state"])[1],
    ):
        sample = state.resample_from_infostate(0, lambda: 0.5)
        assert sample.information_state_string(0) == state.information_state_string(0)
        twins = copy.deepcopy(state), pickle.loads(pickle.dumps(state)), sample
        for twin in (state, *twins, openspiel.State(newest, state.game_state)):
            assert twin.get_game().game == twin.game_state.game == old
        assert play_on(state) == saved["ending"]


@pytest.mark.parametrize(("release", "name"), GAMES)
def test_environments_play_on_into_their_next_games(release, name):
    single, vector, turns = pickle.loads(FROZEN[release][name]["envs"])
    old = game_of(release, name)
    assert single.game_state == vector.batch[0]
    for _ in range(10):
        action = single.action_masks().argmax()
        single.step(action)
        vector.step([action, vector.action_masks()[1].argmax()])
        turns.step(turns.last()[0]["action_mask"].argmax())
    assert single.game_state == vector.batch[0]
    for env in (single, vector, turns):
        env.reset()
    assert single.game_state == vector.batch[0]
    assert turns.game_state == old.new_state(3, 2**32)


@pytest.mark.parametrize("release", FROZEN)
def test_an_episode_and_a_bot_open(release):
    episode, bot = pickle.loads(FROZEN[release]["search"])
    assert isinstance(episode, lowlands.Episode)
    assert (bot.spec, bot.seed) == ("greedy", 7)
    state = game_of(release, "lowlands").new_state(0, episode.index)
    for move in episode.moves:
        state.apply(move)
    assert state.scores() == episode.scores.tolist()


@pytest.mark.parametrize(("release", "name"), OBJECTS)
def test_an_object_opens_with_all_its_attributes(release, name):
    pickled, had = FROZEN[release]["objects"][name]
    value = pickle.loads(pickled)
    assert type(value) is CLASSES[name]
    assert set(had) <= set(attributes(value))
