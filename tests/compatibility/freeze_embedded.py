"""Pickles a release's environments and OpenSpiel states in mid-game, and every public class.

Run `python -m compatibility.freeze_embedded` in `tests/`, with that release installed. Use the
oldest NumPy that it admits, as an old NumPy cannot open the pickles of a new one.
"""

import gzip
import pickle
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pyspiel

import lowlands
from api.instances import CLASSES, attributes, instances_by_class, uniform
from lowlands.adapters import gymnasium, openspiel, pettingzoo

FOLDER = Path(__file__).parent / "embedded"


def play_on(state):
    """The history and the returns of an OpenSpiel state, after actions that follow a fixed rule."""
    while not state.is_terminal():
        actions = state.legal_actions()
        state.apply_action(actions[state.move_number() * 7 % len(actions)])
    return state.history(), state.returns()


def saved(name):
    game = pyspiel.load_game(name, {"players": 2})
    state = game.new_initial_state()
    for _ in range(60):
        state.apply_action(state.legal_actions()[state.move_number() % len(state.legal_actions())])
    envs = [
        gymnasium.GameEnv(name, players=2),
        gymnasium.GameVectorEnv(name, 2, players=2),
        pettingzoo.GameEnv(name, players=2),
    ]
    for env in envs:
        env.reset(seed=3)
    return {
        "rules version": game.game.rules_version,
        "game": pickle.dumps(game),
        "state": pickle.dumps(state),
        "serialized": state.serialize(),
        "game and state": pyspiel.serialize_game_and_state(game, state),
        "ending": play_on(state),
        "envs": pickle.dumps(envs),
    }


def public_objects():
    """Each pickle with the attributes that it had. No pickle holds the path of a real folder."""
    with TemporaryDirectory() as folder, chdir(folder):
        found = instances_by_class(Path())
    return {
        name: (pickle.dumps(found[kind]), sorted(attributes(found[kind])))
        for name, kind in CLASSES.items()
        if kind in found
    }


if __name__ == "__main__":
    openspiel.register()
    (episode,) = lowlands.selfplay(lowlands.load("lowlands", 2), uniform, 1, iterations=1)
    frozen = {name: saved(name) for name in lowlands.games()}
    frozen["search"] = pickle.dumps((episode, lowlands.bot("greedy", 7)))
    frozen["objects"] = public_objects()
    path = FOLDER / f"{lowlands.__version__}.pickle.gz"
    path.write_bytes(gzip.compress(pickle.dumps(frozen), mtime=0))
