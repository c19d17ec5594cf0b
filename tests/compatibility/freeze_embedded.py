"""Saves a release's environments, OpenSpiel states, bots and episodes, each in mid-game.

Run `python -m compatibility.freeze_embedded` in `tests/`, with that release installed. Use the
oldest NumPy that it admits, as an old NumPy cannot open the pickles of a new one.
"""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pyspiel

import lowlands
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
        "game": pickle.dumps(game),
        "state": pickle.dumps(state),
        "serialized": state.serialize(),
        "game and state": pyspiel.serialize_game_and_state(game, state),
        "ending": play_on(state),
        "envs": pickle.dumps(envs),
    }


def uniform(observations, masks):
    return masks, np.full((len(masks), 2), 0.5)


if __name__ == "__main__":
    openspiel.register()
    (episode,) = lowlands.selfplay(lowlands.load("lowlands", 2), uniform, 1, iterations=1)
    frozen = {name: saved(name) for name in lowlands.games()}
    frozen["search"] = pickle.dumps((episode, lowlands.bot("greedy", 7)))
    path = FOLDER / f"{lowlands.__version__}.pickle.gz"
    path.write_bytes(gzip.compress(pickle.dumps(frozen), mtime=0))
