"""Changes to a tree of dicts and lists that a reader has a fair chance to accept.

A node's shape is its path without the list indices: all farms' coins have one shape.
"""

import marshal
from collections import defaultdict
from typing import NamedTuple

from fuzz.texts import garbled

EDGES = [0, 1, 7, 8, 15, 16, 31, 32, 63, 64, 99, 100, 127, 128, 200, 250, 255, 256, 32767, 65535]
STRANGERS = [
    *(None, True, -1, 0.5, 1e300, float("nan"), 2**31, -(2**63), 2**64, 10**40),
    *("", " ", "?", "\0", "\ud800", "é" * 500, "<&>", "{0}", "seat 9"),
    *([], {}, [[]], [None], [0] * 300, {"": {}}, {"name": 1}),
]


def clone(tree):
    # Version 2 keeps no references, so no two nodes of the copy are one object.
    return marshal.loads(marshal.dumps(tree, 2))


class Node(NamedTuple):
    parent: dict | list
    path: tuple
    shape: tuple

    @property
    def value(self):
        return self.parent[self.path[-1]]

    def set(self, value):
        self.parent[self.path[-1]] = value

    def __str__(self):
        return ".".join(map(ascii, self.path)).replace("'", "")


def nodes(tree):
    """Every node but the root, by shape."""
    found = defaultdict(list)

    def visit(parent, path, shape):
        is_table = isinstance(parent, dict)
        for key, item in parent.items() if is_table else enumerate(parent):
            node = Node(parent, (*path, key), (*shape, key if is_table else "*"))
            found[node.shape].append(node)
            if isinstance(item, dict | list):
                visit(item, node.path, node.shape)

    visit(tree, (), ())
    return found


class Corpus:
    """Real trees, and the different values that they have for each shape."""

    def __init__(self, trees):
        self.trees = trees
        seen = defaultdict(dict)
        for tree in trees:
            for shape, alike in nodes(tree).items():
                seen[shape].update((repr(node.value), node.value) for node in alike)
        self.values = {shape: list(values.values()) for shape, values in seen.items()}

    def changed(self, tree, rng, changes=None):
        """A copy with one change, and what that was."""
        while True:
            mutation = Mutation(clone(tree), self, rng)
            change = rng.choice(changes or CHANGES)
            told = change(mutation)
            if told and (mutation.tree != tree or change is Mutation.estrange):
                return mutation.tree, f"{change.__name__}: {told}"


class Mutation:
    """Each change says what it did, or gives None if the tree has no place for it."""

    def __init__(self, tree, corpus, rng):
        self.tree, self.corpus, self.rng = tree, corpus, rng
        self.nodes = nodes(tree)

    def pick(self, kinds=None, where=lambda shape: True):
        """By shape first, so that a long list gets no more attention than a single flag."""
        shapes = list(self.nodes)
        self.rng.shuffle(shapes)
        for shape in filter(where, shapes):
            node = self.rng.choice(self.nodes[shape])
            if kinds is None or type(node.value) in kinds:
                return node
        return None

    def put(self, node, value):
        node.set(clone(value))
        return f"{node} = {value!a}"

    def _seen(self, node):
        return self.rng.choice(self.corpus.values.get(node.shape, [node.value]))

    def nudge(self):
        if node := self.pick([int, bool]):
            step = self.rng.choice([-2, -1, 1, 1, 2, 3])
            return self.put(node, not node.value if type(node.value) is bool else node.value + step)

    def extreme(self):
        if node := self.pick([int]):
            return self.put(node, self.rng.choice(EDGES))

    def borrow(self):
        node = self.pick()
        return self.put(node, self._seen(node))

    def splice(self):
        """Several fields of one table at once, as they stand together in another tree."""
        node = self.pick([dict])
        table, donor = self.tree, self.rng.choice(self.corpus.trees)
        if node and self.rng.random() < 0.7:
            table, donor = node.value, self._seen(node)
        if isinstance(donor, dict):
            taken = {key: item for key, item in donor.items() if self.rng.random() < 0.4}
            table.update(clone(taken))
            return f"{'' if table is self.tree else node} |= {taken!a}"

    def transfer(self):
        """Units go from one count to another, mostly of the same name, and the sum is kept."""
        source = self.pick([int])
        if source is None or source.value <= 0:
            return None
        anywhere = self.rng.random() < 0.2
        target = self.pick([int], lambda shape: anywhere or shape[-1] == source.shape[-1])
        if target:
            units = self.rng.choice([1, source.value])
            told = self.put(source, source.value - units)
            return f"{told}, {self.put(target, target.value + units)}"

    def swap(self):
        first = self.pick()
        second = self.rng.choice(self.nodes[first.shape])
        one, other = first.value, second.value
        return f"{self.put(first, other)}, {self.put(second, one)}"

    def relocate(self):
        """An entry goes from one list or table to another, as a card changes hands."""
        node = self.pick()
        alike = self.rng.random() < 0.6
        home = self.pick([type(node.parent)], lambda shape: not alike or shape == node.shape[:-1])
        if home and home.path[: len(node.path)] != node.path:
            target = home.value
            self._insert(target, node.path[-1], node.parent.pop(node.path[-1]))
            return f"{node} to {home}"

    def _insert(self, container, key, value):
        if isinstance(container, dict):
            container[key] = value
        else:
            container.insert(self.rng.randint(0, len(container)), value)

    def grow(self):
        node = self.pick([list, dict])
        donor = node and self._seen(node)
        if donor and type(donor) is type(node.value):
            key = self.rng.choice(list(donor) if isinstance(donor, dict) else range(len(donor)))
            times = self.rng.choice([1, 1, 1, 2, 5, 30])
            for _ in range(times):
                entry = clone(donor[key])
                if isinstance(entry, dict) and "name" in entry:
                    entry["name"] = f"new {len(node.value)}"
                self._insert(node.value, key, entry)
            return f"{node} gets {key!a}: {donor[key]!a}, {times} times"

    def drop(self):
        node = self.pick()
        if len(self.tree) > 1:
            del node.parent[node.path[-1]]
            return str(node)

    def empty(self):
        if node := self.pick([list, dict]):
            return self.put(node, type(node.value)())

    def shorten(self):
        if node := self.pick([list]):
            del node.value[self.rng.randint(0, len(node.value)) :]
            return f"{node} keeps {len(node.value)}"

    def misspell(self):
        node = self.pick([str, dict])
        if node and isinstance(node.value, str):
            return self.put(node, garbled(node.value, self.rng))
        if node and node.value:
            key = self.rng.choice(list(node.value))
            typed = garbled(key, self.rng)
            node.value[typed] = node.value.pop(key)
            return f"{node}.{key!a} becomes {typed!a}"

    def estrange(self):
        return self.put(self.pick(), self.rng.choice(STRANGERS))


CHANGES = [
    *[Mutation.nudge, Mutation.borrow, Mutation.transfer, Mutation.splice] * 3,
    *[Mutation.extreme, Mutation.swap, Mutation.relocate, Mutation.grow] * 2,
    *[Mutation.drop, Mutation.empty, Mutation.shorten, Mutation.misspell, Mutation.estrange],
]
