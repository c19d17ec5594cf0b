"""An instance of every public class survives pickling and deep copying."""

import copy
import itertools
import pickle
import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pyspiel
import pytest

import lowlands
from api.instances import CLASSES, adapted, instances_by_class, uniform
from compatibility.freeze import RELEASES
from lowlands.adapters import openspiel
from search.sample_bots import Contrary

PROTOCOLS = ("lowlands.Bot", "lowlands.BatchedBot")
COPIERS = [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.fixture(scope="module")
def instances(tmp_path_factory):
    return instances_by_class(tmp_path_factory.mktemp("roots"))


def contents(value):
    """What a copy must agree on, for the classes that have no equality of their own."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, pyspiel.Game | pyspiel.State):
        return str(value)
    if isinstance(value, Mapping):
        return {key: contents(part) for key, part in value.items()}
    if isinstance(value, lowlands.Evaluation):
        return contents(value._asdict())
    if isinstance(value, lowlands.Batch):
        return list(value)
    if type(value) in CLASSES.values() and type(value).__eq__ is object.__eq__:
        return contents({name: part for name, part in vars(value).items() if name[0] != "_"})
    return repr(value) if isinstance(value, np.random.Generator | float) else value


@pytest.mark.parametrize("name", [name for name in CLASSES if name not in PROTOCOLS])
def test_an_instance_of_every_public_class_is_copied(name, instances):
    kinds = [kind for kind in instances if issubclass(kind, CLASSES[name])]
    assert kinds, f"roots() leads to no {name}"
    for value, copier in itertools.product(map(instances.get, kinds), COPIERS):
        twin = copier(value)
        assert type(twin) is type(value)
        assert contents(twin) == contents(value)


@pytest.mark.parametrize("copier", COPIERS)
def test_copies_of_bots_and_observers_work(copier):
    *_, state, observer = adapted(lowlands.load("lowlands", 2))
    view = state.game_state.view(state.current_player())
    for bot in (lowlands.bot("random", 3), Contrary(2), lowlands.Puct(uniform, 5, seed=3)):
        assert copier(bot).choose(view) == bot.choose(view)
    assert copier(openspiel.Bot("random", 3)).step(state) == lowlands.bot("random", 3).choose(view)
    twin = copier(observer)
    twin.set_from(state, view.seat)
    assert np.array_equal(np.concatenate(list(twin.dict.values())), view.observation())
    assert not observer.tensor.any()


def test_a_pickle_needs_no_component_file(game, tmp_path):
    path = Path(shutil.copy(RELEASES / "1.0.0" / game.name / "custom.toml", tmp_path))
    custom = lowlands.load(game.name, 2, path)
    state = custom.new_state()
    values = [custom, state, state.view(0), lowlands.Record(state), *adapted(custom, str(path))]
    path.unlink()
    for value, copier in itertools.product(values, COPIERS):
        assert contents(copier(value)) == contents(value)
