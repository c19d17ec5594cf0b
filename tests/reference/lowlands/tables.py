"""The table of three on which the reference's own tests set up their examples."""

import tomllib
from dataclasses import replace
from pathlib import Path

from reference import lowlands as ref
from reference.lowlands import Cards

DATA = Path(__file__).parents[3] / "python" / "lowlands" / "data" / "lowlands.toml"
COMPONENTS = tomllib.loads(DATA.read_text(encoding="utf-8"))
GAME = ref.Game(COMPONENTS, players=3)
TOKENS = ("coins_or_laborer", "farmer_token", "cards", "sheep", "fences")
START = replace(ref.new_position(GAME), pending=(), progress_tokens=TOKENS)
FARM = replace(START.farms[0], hand=Cards())
SUE, JOHN, JOE = range(3)


def tiles(**by_space):
    return frozenset(by_space.items())


def table(*steps, **changes):
    return replace(START, pending=steps, **changes)


def each(position, field):
    return [getattr(farm, field) for farm in position.farms]


def only(positions):
    (position,) = positions
    return position
