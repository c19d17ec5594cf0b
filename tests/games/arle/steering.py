"""Positions and play that meet the rare rules. Uniform play starves and builds next to nothing."""

import functools
import random
from collections import defaultdict

import lowlands
from games.arle.tables import CATEGORY, COMPONENTS, game_with, table
from lowlands.arle.parts import ANIMALS, GOODS_TRACK, MATERIALS, TEXTILES, TILES

VEHICLES = [piece["name"] for piece in COMPONENTS["equipment"] if piece["spaces"]]
WASTE = ("block", "pass", "release", "return", "done")


def some(rng, names, most):
    return rng.sample(names, rng.randint(0, most))


def random_farm(rng, houses):
    goods = {good: rng.choice([0, 2, 5, 10, 14, 15]) for good in GOODS_TRACK}
    goods["food"] = rng.choice([0, 1, 9, 17, 27, 30])
    goods |= {good: rng.choice([0, 1, 3, 4, 7]) for good in MATERIALS}
    goods |= {good: rng.choice([0, 1, 3]) for good in TEXTILES}
    goods |= {kind: rng.choice([0, 1, 2, 4, 6]) for kind in ANIMALS}
    dry = [rng.randint(1, 4) for _ in range(rng.randint(0, 2))]
    return {
        "goods": goods,
        "tools": {tool["name"]: rng.choice(tool["counts"]) for tool in COMPONENTS["tools"]},
        "tiles": {tile: rng.choice([1, 1, 2]) for tile in some(rng, TILES, 6)},
        "buildings": houses,
        "dikes": rng.randint(0, 7),
        "moors": rng.randint(0, 3 - len(dry)),
        "dehydrated_moors": dry,
        "boardwalk_peat": rng.randint(0, 4),
        "peat_boats": rng.randint(0, 2),
        "plows": rng.randint(0, 2),
        "vehicles": rng.choices(VEHICLES, k=rng.randint(0, 3)),
        "visited": some(rng, [place["name"] for place in COMPONENTS["destinations"]], 8),
    }


def rich_table(seed, rules_version=2):
    """A well-stocked position late in a half year, for one player or two, in either set."""
    rng = random.Random(seed)
    offering = rng.sample(sorted(CATEGORY), 12)
    houses = game_with(1, tuple(offering)).options["buildings"][:4]
    players, components = rng.choice([1, 2]), rng.choice(["standard", "printed"])
    for _ in range(1000):
        own = rng.randint(0, len(houses))
        farms = [random_farm(rng, houses[:own]), random_farm(rng, houses[own:])][:players]
        try:
            return table(
                *farms,
                offering=offering,
                components=components,
                rules_version=rules_version,
                half_year=rng.randint(1, 9),
                turns=rng.randint(1, 3) * players,
            )
        except lowlands.InvalidStateError:
            continue  # More than the land, the barn or the supply holds.
    raise AssertionError(f"seed {seed} gives no possible position")


@functools.cache
def move_names():
    game = lowlands.load("arle")
    return [game.move_name(move) for move in range(game.num_moves)]


class Curious:
    """A player who prefers the legal move that it has played least, and seldom wastes a turn."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.played = defaultdict(int)

    def choose(self, state):
        def weight(move):
            name = move_names()[move]
            liking = 0.03 if name.startswith(WASTE) else 1
            return liking / (1 + self.played[move]) ** 2

        moves = state.legal_moves()
        (move,) = self.rng.choices(moves, [weight(move) for move in moves])
        self.played[move] += 1
        return move
