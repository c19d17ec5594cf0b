"""The real games, positions and component sets that the fuzzers start from."""

import functools
import random
import re

import lowlands
from fuzz.trees import Corpus
from support import SETTINGS, walk

EACH_GAME = 150


@functools.cache
def variants(name):
    return [lowlands.load(name, **settings) for own, settings in SETTINGS if own == name]


@functools.cache
def states(game):
    """States at every kind of node. The rarer a kind of move is, the likelier its states are."""
    by_kind, rng = {}, random.Random(0)
    for seed in range(4):
        for state, move in walk(game, seed, "explicit"):
            kind = "" if move is None else game.move_name(move).split()[0]
            by_kind.setdefault(kind, []).append(state)
    each = -(-EACH_GAME // len(by_kind))
    return [
        state for alike in by_kind.values() for state in rng.sample(alike, min(each, len(alike)))
    ]


def without(keys, tree):
    if isinstance(tree, dict):
        return {key: without(keys, item) for key, item in tree.items() if key not in keys}
    return [without(keys, item) for item in tree] if isinstance(tree, list) else tree


def essentials(position):
    """What follows from the other fields is left out, so that it need not be kept in step."""
    return without(["derived"], position.to_dict()["position"])


@functools.cache
def positions(game):
    return Corpus([essentials(state) for state in states(game)])


@functools.cache
def component_sets(name):
    sets = [lowlands.components.read(name, own) for own in lowlands.components.shipped(name)]
    return Corpus([without(["source", "note", "set"], tree) for tree in sets])


def stated_limit(load, errors):
    """A change that asks the reader for the range of a number, and goes to an end of it."""

    def to_the_limit(mutation):
        rng, node = mutation.rng, mutation.pick([int])
        if node is None:
            return None
        node.set(123_456_789)
        try:
            load(mutation.tree)
            return f"{node} = {node.value}"
        except errors as error:
            stated = re.search(r"(-?\d+) to (-?\d+), found 123456789", str(error))
        if stated is None:
            return None
        low, high = map(int, stated.groups())
        value = rng.choice([low, high, high, rng.randint(low, high)])
        if rng.random() < 0.7:
            return mutation.put(node, value)
        for alike in mutation.nodes[node.shape]:
            alike.set(value)
        return f"every {'.'.join(node.shape)} = {value}"

    return to_the_limit
