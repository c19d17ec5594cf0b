"""Time and memory of a four-player Lowlands batch by its size, each in a process of its own."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import lowlands
from lowlands.bench.timing import short

SIZES = (100_000, 300_000, 1_000_000)
STEPS = 20


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def measure(size: int) -> str:
    game = lowlands.load("lowlands", players=4)
    before, start = peak_megabytes(), time.perf_counter()
    batch = lowlands.Batch(game, size)
    dealing, stepping = time.perf_counter() - start, 0.0
    for _ in range(STEPS):
        moves = batch.random_moves()
        start = time.perf_counter()
        batch.apply(moves)
        stepping += time.perf_counter() - start
    peak = peak_megabytes()
    return (
        f"| {size:,} | {short(peak, 2)} MB | {short((peak - before) * 1e6 / size, 2)} "
        f"| {short(dealing / size * 1e6, 2)} µs | {short(stepping / STEPS / size * 1e9, 2)} ns |"
    )


if __name__ == "__main__":
    print("| rows | peak of the process | bytes a row | deal a row | apply a row |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        print(*pool.map(measure, SIZES), sep="\n")
