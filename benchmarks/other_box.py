"""Prints a set of Lowlands that differs much from the shipped one, for `lowlands train` to learn.

Within each stack the tiles' prices and their effects are shuffled apart. The tracks differ too.
"""

import random
from pathlib import Path

import tomli_w

import lowlands

LEARNT = Path(__file__).parents[1] / "tools" / "lowlands.learnt.toml"


def other_box() -> dict:
    box, rng = lowlands.load("lowlands", components=LEARNT).components, random.Random(0)
    for stack in sorted({tile["stack"] for tile in box["tiles"]}):
        tiles = [tile for tile in box["tiles"] if tile["stack"] == stack]
        for keys in (("level", "cost"), ("vp", "effects")):
            values = [{key: tile[key] for key in keys} for tile in rng.sample(tiles, len(tiles))]
            for tile, value in zip(tiles, values, strict=True):
                tile.update(value, source="estimated")
    box["set"] = {"game": "lowlands", "name": "other"}
    box["value_track"] |= {"dike": [4, 4, 3, 2, 2, 1, 1], "sheep": [1, 1, 2, 2, 3, 3, 4]}
    box["construction_yard"] |= {"two_players": 3, "three_players": 5, "four_players": 7}
    box["construction_yard"]["source"] = "estimated"
    box["dike_track"]["token_steps"] = [2, 6, 12, 20, 30]
    return box


if __name__ == "__main__":
    print(tomli_w.dumps(other_box()))
