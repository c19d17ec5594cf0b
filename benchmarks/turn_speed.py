"""`expand_turn` against the same search written with `expand`, `keys` and `numpy.unique`."""

import argparse
from typing import Any

import numpy as np

import lowlands
from lowlands.bench.timing import Workload, measure, repeated, short
from lowlands.bench.workloads import BATCH_SIZE, staggered, turn_results, turn_roots

RESULTS = 300_000


def with_numpy(root: lowlands.State[Any]) -> lowlands.Batch[Any]:
    """The results of a turn, breadth first. It keeps no lines, which is in its favour."""
    frontier = lowlands.Batch.from_states([root.copy(chance="explicit")])
    seen, results = np.empty(0, np.uint64), []
    while len(frontier):
        children = frontier.expand()[0]
        known = len(seen)
        seen, firsts = np.unique(np.concatenate([seen, children.keys()]), return_index=True)
        fresh = firsts[firsts >= known] - known
        ends = ((children.current_player != root.current_player) | children.at_turn_start)[fresh]
        results.append(children[fresh[ends]])
        frontier = children[fresh[~ends]]
    return lowlands.Batch.concat(results)


def row(game: lowlands.Game[Any], seconds: float) -> str:
    roots = turn_roots(staggered(game, BATCH_SIZE), RESULTS)
    for root in roots:
        if not np.array_equal(
            *map(np.sort, (with_numpy(root).keys(), root.expand_turn().states.keys()))
        ):
            raise SystemExit(f"{game.name}: the two searches found different results")
    plain = Workload("NumPy", "", repeated(lambda: sum(len(with_numpy(root)) for root in roots)))
    ours, theirs = (
        rate.per_second for rate in measure([turn_results(lambda: roots), plain], seconds)
    )
    cells = (
        game.title,
        len(roots),
        short(ours, 2),
        short(theirs, 2),
        f"{short(ours / theirs, 2)}x",
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=lowlands.games(), action="append")
    parser.add_argument("--seconds", type=float, default=0.5, help="for each side in each game")
    arguments = parser.parse_args()
    print("| game | turns | results a second | with NumPy | ratio |\n| --- |" + " ---: |" * 4)
    for name in arguments.game or lowlands.games():
        print(row(lowlands.load(name), arguments.seconds), flush=True)


if __name__ == "__main__":
    main()
