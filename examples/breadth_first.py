"""Breadth-first search with Batch.expand: how many paths, and how many distinct positions?"""

from collections.abc import Iterator
from typing import Any

import numpy as np

import lowlands


def levels(root: lowlands.State[Any], depth: int) -> Iterator[tuple[int, int]]:
    """The paths and the positions at each depth. A step is a move or a chance outcome."""
    frontier = lowlands.Batch.from_states([root.copy(chance="explicit")])
    paths = np.ones(1, np.int64)
    for _ in range(depth):
        children, parents, _ = frontier.expand()
        # Paths that meet in one position go on as one row, which keeps their number.
        _, first, merged = np.unique(children.keys(), return_index=True, return_inverse=True)
        arriving, paths = paths[parents], np.zeros(len(first), np.int64)
        np.add.at(paths, merged, arriving)
        frontier = children[first]
        yield int(paths.sum()), len(frontier)


if __name__ == "__main__":
    start = lowlands.load("lowlands", players=4).new_state(seed=0)
    for level, (count, positions) in enumerate(levels(start, 5), 1):
        print(f"depth {level}: {count:,} paths to {positions:,} positions")
