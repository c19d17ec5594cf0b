"""Two threads against one: a batch's step by its size, and playouts. It needs two idle cores."""

import argparse
from typing import Any

import lowlands
from lowlands.bench.timing import Workload, measure, short
from lowlands.bench.workloads import batch_step, playouts, staggered

SIZES = (64, 256, 1024, 4096, 16_384)


def gain(one: Workload, two: Workload, seconds: float) -> str:
    alone, together = measure([one, two], seconds)
    return f"{short(together.per_second / alone.per_second, 2)}x"


def row(game: lowlands.Game[Any], sizes: list[int], seconds: float) -> str:
    pairs = [[batch_step(staggered(game, size, 0, team)) for team in (1, 2)] for size in sizes]
    pairs.append([playouts(game, 0, team)[0] for team in (1, 2)])
    return f"| {game.title} | {' | '.join(gain(*pair, seconds) for pair in pairs)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=lowlands.games(), action="append")
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each side of each cell")
    arguments = parser.parse_args()
    print("| game |", *(f"{size:,} rows |" for size in arguments.sizes), "playouts |")
    print("| --- |" + " ---: |" * (len(arguments.sizes) + 1))
    for name in arguments.game or lowlands.games():
        print(row(lowlands.load(name), arguments.sizes, arguments.seconds), flush=True)


if __name__ == "__main__":
    main()
