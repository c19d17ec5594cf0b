"""Trains a game's shipped weights again, to the same bytes.

They are written to build/GAME.weights. Copy them to python/lowlands/data and build again.
"""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

import lowlands

TOOLS = Path(__file__).resolve().parent
GENERATION = 128


class Recipe(NamedTuple):
    players: tuple[int, ...]
    """A count that is repeated is played more often, and so is a repeated variant."""
    variants: list[dict[str, Any]]
    settings: dict[str, Any]


DIFFICULTIES = ("Heroic", "Standard", "Heroic", "Apprentice", "Heroic", "Introductory Master")
RECIPES = {
    "lowlands": Recipe(
        (2, 2, 3, 4),
        [{"rules_version": 1}, {"rules_version": 2, "components": TOOLS / "lowlands.learnt.toml"}],
        {"units": 160, "games": 150_000, "reuse": 14, "learning_rate": 0.002},
    ),
    "arle": Recipe(
        (1, 2),
        [{}],
        {"units": 96, "games": 36_000, "window": 4096, "reuse": 6, "learning_rate": 0.002},
    ),
    "tipperary": Recipe(
        (2, 3, 2, 4, 2, 5),
        [{}],
        {"units": 64, "games": 32_000, "reuse": 10, "learning_rate": 0.002},
    ),
    "rising-tide": Recipe(
        (2, 4, 3, 2, 4, 5),
        [{"difficulty": difficulty} for difficulty in DIFFICULTIES],
        {"units": 32, "games": 9216, "reuse": 16},
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RECIPES)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    players, variants, settings = RECIPES[arguments.game]
    forms = [lowlands.load(arguments.game, seats, **each) for each in variants for seats in players]
    out = TOOLS.parent / "build" / f"{arguments.game}.weights"
    out.parent.mkdir(exist_ok=True)
    lowlands.train(
        forms,
        out,
        generation=GENERATION,
        threads=arguments.threads,
        progress=lambda share, _: print(f"{share:.0%}", end="\r", flush=True),
        **settings,
    )
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()
