"""What release 1.0.0 saved through an adapter opens under the rules that it was played by."""

import copy
import gzip
import pickle

import pyspiel
import pytest

import lowlands
from compatibility.freeze_embedded import FOLDER, play_on
from lowlands.adapters import openspiel

FROZEN = pickle.loads(gzip.decompress((FOLDER / "1.0.0.pickle.gz").read_bytes()))
NAMES = [name for name in lowlands.games() if name in FROZEN]

openspiel.register()


@pytest.mark.parametrize("name", NAMES)
def test_an_openspiel_state_plays_on_as_it_would_have(name):
    saved, old = FROZEN[name], lowlands.load(name, 2, rules_version=1)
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


@pytest.mark.parametrize("name", NAMES)
def test_environments_play_on_into_their_next_games(name):
    single, vector, turns = pickle.loads(FROZEN[name]["envs"])
    old = lowlands.load(name, 2, rules_version=1)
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


def test_an_episode_and_a_bot_open():
    episode, bot = pickle.loads(FROZEN["search"])
    assert isinstance(episode, lowlands.Episode)
    assert (bot.spec, bot.seed) == ("greedy", 7)
    state = lowlands.load("lowlands", 2, rules_version=1).new_state(0, episode.index)
    for move in episode.moves:
        state.apply(move)
    assert state.scores() == episode.scores.tolist()
