"""Breadth-first search by whole turns: how many paths, and how many distinct positions?"""

from collections.abc import Iterator
from typing import Any

import numpy as np

import lowlands


def levels(root: lowlands.State[Any], depth: int, **turn_options: Any) -> Iterator[tuple[int, int]]:
    """The paths and the positions at each depth. A step is a seat's turn or a chance outcome."""
    frontier = lowlands.Batch.from_states([root.copy(chance="explicit")], threads=2)
    paths = np.ones(1, np.int64)
    for _ in range(depth):
        turns = frontier.expand_turn(**turn_options)
        if not turns.complete.all():
            raise SystemExit("a turn has more results than the limit")
        drawn, parents, _ = frontier.expand(where=frontier.current_player == lowlands.CHANCE)
        children = lowlands.Batch.concat([turns.states, drawn])
        arriving = paths[np.concatenate([turns.parents, parents])]

        # Paths that meet in one position go on as one row, which keeps their number.
        _, first, merged = np.unique(children.keys(), return_index=True, return_inverse=True)
        frontier, paths = children[first], np.zeros(len(first), np.int64)
        np.add.at(paths, merged, arriving)
        yield int(paths.sum()), len(frontier)


if __name__ == "__main__":
    # The hands of the other seats are a guess, so the search learns nothing that seat 0 cannot see.
    start = lowlands.load("lowlands", players=4).new_state(seed=0).view(0).sample(seed=1)
    for level, (count, positions) in enumerate(levels(start, 2, candidates=True), 1):
        print(f"depth {level}: {count:,} paths to {positions:,} positions")
