"""Keep a million positions in about a megabyte, as the seed of their games and the moves played."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import lowlands


def play(file: Path, games: int, seed: int) -> None:
    """The moves are random here. Any other source of legal moves would do."""
    game = lowlands.load("lowlands", players=4)
    batch, steps = lowlands.Batch(game, games, seed), []
    while not batch.is_terminal.all():
        steps.append(batch.random_moves())
        batch.apply(steps[-1])
    # A game's own moves lie together, which compresses best. A seed deals the same games for as
    # long as the rules and the components are the same, so the file names both.
    with file.open("xb") as opened:
        np.savez_compressed(
            opened,
            moves=np.array(steps, np.int16).T.copy(),
            seed=seed,
            rules_version=game.rules_version,
            components=game.component_set,
        )


def positions(file: Path) -> Iterator[lowlands.Batch[Any]]:
    """Every position in which a move was played, as a batch for each step."""
    with np.load(file) as saved:
        game = lowlands.load(
            "lowlands", 4, str(saved["components"]), rules_version=int(saved["rules_version"])
        )
        moves, seed = saved["moves"], int(saved["seed"])
    batch = lowlands.Batch(game, len(moves), seed)
    for step in moves.T:
        yield batch[step != lowlands.NO_MOVE]
        batch.apply(step)


if __name__ == "__main__":
    path = Path(sys.argv[1] if len(sys.argv) > 1 else "positions.npz")
    play(path, games=2700, seed=0)
    count = sum(map(len, positions(path)))
    print(f"{count:,} positions in {path.stat().st_size / 1e6:.2f} MB")
