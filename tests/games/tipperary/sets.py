"""Component sets for tests."""

import random

import lowlands
from lowlands.components import changed

STANDARD = lowlands.components.read("tipperary")

# As long as a hometown can be, and with no feature that an effect looks at.
WIDE_TOWN = ["H H H S1 S1", "H H H S1 ."]
TALL_TOWN = ["H H", "H H", "H H", "S1 S1", "S1 ."]


def load(changes, players=2, **options):
    return lowlands.load("tipperary", players, changed(STANDARD, changes), **options)


def tiles(diagrams):
    return [{"name": f"t{index:02}", "diagram": rows} for index, rows in enumerate(diagrams, 1)]


def eventful(seed, players, **options):
    """The shipped shapes, crowded with a few features, and with supplies that may run out."""
    rng = random.Random(seed)
    entries = ["M", "M+", "P1", "P2+", "S9", *rng.sample(["G D", "R R R", "B B"], 2)]
    entries = " ".join(entries).split()

    def redrawn(row):
        return " ".join(entry if entry == "." else rng.choice(entries) for entry in row.split())

    diagrams = [list(map(redrawn, tile["diagram"])) for tile in STANDARD["landscape_tiles"]]
    changes = {
        "landscape_tiles": tiles(diagrams),
        "river.rounds": [7, 5, 4, 3],
        "supply.wooden_sheep": rng.choice([3, 24, 60]),
        "supply.towers": rng.choice([1, 4, 12]),
        "whiskey_track": STANDARD["whiskey_track"][: rng.choice([3, 9])],
        "bonus_tiles": rng.sample(STANDARD["bonus_tiles"], rng.choice([2, 7])),
    }
    return load(changes, players, **options)


def distilling(seed, **options):
    """A short game in which tiles found several sites, and bonus tiles often earn sheep."""
    rng = random.Random(seed)
    shapes = ["B B G B B", "B B G+ B B", "B B M B B", "G R R R G", "M+ G M"]
    changes = {
        "landscape_tiles": tiles([[rng.choice(shapes)] for _ in range(30)]),
        "river.rounds": [3, 3, 3, 3],
        "supply.wooden_sheep": rng.choice([4, 24]),
        "supply.towers": 2,
        "bonus_tiles": [
            {"name": "distillery", "space": "D", "count": 9},
            {"name": "meadow", "space": "M", "count": 3},
        ],
        **{f"whiskey_track.{index}.wooden_sheep": True for index in range(1, 9)},
    }
    return load(changes, **options)
