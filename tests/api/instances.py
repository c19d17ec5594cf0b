"""An instance of every public class."""

import importlib
import inspect
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import pyspiel
import pytest

import lowlands
from compatibility.freeze import RELEASES
from compatibility.surface import MODULES
from lowlands import bench
from lowlands.adapters import gymnasium, openspiel, pettingzoo
from search.sample_bots import Exits
from support import decisions, walk

CLASSES = {
    f"{module.__name__}.{name}": value
    for module in map(importlib.import_module, MODULES)
    for name in module.__all__
    if inspect.isclass(value := getattr(module, name))
}


def uniform(observations, masks):
    return masks, np.full((len(masks), 2), 0.5)


def adapted(game, components="standard"):
    openspiel.register()
    loaded = pyspiel.load_game(game.name, {"players": 2, "components": components})
    envs = [make(game) for make in (gymnasium.GameEnv, gymnasium.GameVectorEnv, pettingzoo.GameEnv)]
    for env in envs:
        env.reset(seed=0)
    return [*envs, loaded, openspiel.State(loaded, game.new_state()), loaded.make_py_observer()]


def roots(folder):
    """What the API returns. A public class that none of these leads to needs an entry here."""
    duel = lowlands.load("lowlands", 2)
    view = next(state.view(state.current_player) for state in decisions(duel, 1))
    results = lowlands.tournament(duel, ["random"] * 2, 4)
    with pytest.raises(lowlands.BotError) as failed:
        lowlands.tournament(duel, [Exits] * 2, 1)
    record = lowlands.Record(duel.new_state())
    record.apply(record.state.legal_moves()[0])
    yield from (
        duel,
        duel.observation_layout,
        results,
        results.standings(),
        results.compare(results),
        failed.value,
    )
    yield from (
        record,
        record.events(),
        lowlands.review(record),
        record.event_info(),
        duel.move_info(0),
        lowlands.balance(duel, "random", 2),
    )
    yield from (
        lowlands.Batch(duel, 2, autoreset=True),
        duel.playouts(1),
        lowlands.components.values(duel.components),
    )
    yield from (lowlands.bot("greedy"), lowlands.bot("ismcts:iterations=2").search(view))
    yield from (lowlands.Puct(uniform), *lowlands.selfplay(duel, uniform, 1, iterations=1))
    yield from (duel.new_state().expand_turn(limit=10), duel.new_state().evaluate())
    yield from (lowlands.bot("expert:level=1").search(view), lowlands.Sprt())
    league = lowlands.league(duel, ["random", "greedy"], 4)
    yield from (league, league.standings(), league.verdict())
    yield lowlands.train(duel, folder / "tiny.weights", games=2)
    yield lowlands.plan(lowlands.load("arle", 1).new_state(), width=1)
    yield bench.Report.load(next(RELEASES.glob("*/bench.json")))
    yield from (*adapted(duel), openspiel.Bot("greedy"))
    yield from (kind("cause") for kind in CLASSES.values() if issubclass(kind, Exception))
    for name in lowlands.games():
        for state in decisions(lowlands.load(name), 12):
            yield from (state, state.view(0))
    yield next(state.debt for state, _ in walk(lowlands.load("arle"), 0) if state.debt)
    yield lowlands.load("rising-tide", objectives=4).new_state()


def attributes(value):
    """The public ones that can be read."""
    found = {}
    for name in dir(value):
        with suppress(AttributeError, lowlands.LowlandsError):
            found |= {} if name.startswith("_") else {name: getattr(value, name)}
    return found


def parts(value):
    """What a container holds, or the public attributes of an instance of a public class."""
    if isinstance(value, Mapping):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    return list(attributes(value).values()) if type(value) in CLASSES.values() else []


def instances_by_class(folder):
    found, level = {}, list(roots(folder))
    for _ in range(7):
        found = {type(value): value for value in level} | found
        # A game leads only to its component set, which is large and holds no class of ours.
        level = [
            part for value in level if type(value) is not lowlands.Game for part in parts(value)
        ]
    return found
