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


# A probe costs a load, so its answer serves every number of that shape.
_RANGES = {}


def stated_limits(game, load, errors, most):
    """A change that takes up to `most` numbers to an end of the range that the reader states."""

    def stated_range(tree, node):
        own = node.value
        node.set(123_456_789)
        try:
            load(tree)
        except errors as error:
            if stated := re.search(r"(-?\d+) to (-?\d+), found 123456789", str(error)):
                return int(stated[1]), int(stated[2])
        finally:
            node.set(own)
        return 0, 255

    def to_the_limit(mutation, node):
        if (game, node.shape) not in _RANGES:
            _RANGES[game, node.shape] = stated_range(mutation.tree, node)
        rng, (low, high) = mutation.rng, _RANGES[game, node.shape]
        value = rng.choice([low, low, high, high, rng.randint(low, high)])
        if rng.random() < 0.6:
            return mutation.put(node, value)
        for alike in mutation.nodes[node.shape]:
            alike.set(value)
        return f"every {'.'.join(node.shape)} = {value}"

    def limits(mutation):
        picked = [mutation.pick([int]) for _ in range(mutation.rng.randint(1, most))]
        return ", ".join(to_the_limit(mutation, node) for node in picked if node)

    return limits
