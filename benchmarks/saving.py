"""The seconds that a million different rows take to save and load, as a file and as a pickle."""

import argparse
import pickle
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lowlands
from lowlands.bench.timing import short
from lowlands.bench.workloads import staggered

GAMES = 20_000
STEPS = 50


def million_rows(game: lowlands.Game[Any]) -> lowlands.Batch[Any]:
    """The rows of one game lie too far apart for the compression to gain from their likeness."""
    batch, parts = staggered(game, GAMES), []
    for _ in range(STEPS):
        parts.append(batch.copy())
        batch.apply(batch.random_moves())
    return lowlands.Batch.concat(parts)


def timed(work: Callable[[], Any]) -> tuple[Any, str]:
    start = time.perf_counter()
    return work(), f"{short(time.perf_counter() - start, 2)} s"


def row(game: lowlands.Game[Any], path: Path) -> str:
    batch = million_rows(game)
    saving = timed(lambda: batch.save(path))[1]
    loading = timed(lambda: lowlands.Batch.load(path))[1]
    pickled, pickling = timed(lambda: pickle.dumps(batch))
    unpickling = timed(lambda: pickle.loads(pickled))[1]
    size = f"{short(path.stat().st_size / 1e6, 2)} MB"
    return f"| {' | '.join([game.title, saving, loading, pickling, unpickling, size])} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=lowlands.games(), action="append")
    names = parser.parse_args().game or lowlands.games()
    print("| game | save | load | pickle | unpickle | file |\n| --- |" + " ---: |" * 5)
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            print(row(lowlands.load(name), Path(folder, "batch.zip")), flush=True)
