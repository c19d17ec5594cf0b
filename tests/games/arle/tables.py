"""Positions of Fields of Arle typed by hand, and what moves change in them."""

import functools
from collections import Counter

import lowlands
from support import played

COMPONENTS = lowlands.load("arle").components
CATEGORY = {building["name"]: building["category"] for building in COMPONENTS["buildings"]}
SEASON = {space["name"]: space["season"] for space in COMPONENTS["spaces"]}
FARM = {
    "goods": {},
    "tiles": {"grain_field": 1, "flax_field": 1, "stall": 1},
    "moors": 3,
    "boardwalk_peat": 4,
}


def of_category(*categories):
    return [name for name, category in CATEGORY.items() if category in categories]


@functools.cache
def load(players, components, buildings, rules_version):
    options = {"buildings": list(buildings), "rules_version": rules_version}
    return lowlands.load("arle", players, components, **options)


def game_with(players=1, wanted=(), components="standard", rules_version=2):
    """A game whose setup has these buildings."""
    chosen = []
    for count, *kinds in [(4, "starter_house", "small_house"), (2, "minor_craft"), (3, "inn")]:
        chosen += sorted(of_category(*kinds), key=lambda name: name not in wanted)[:count]
    return load(players, components, tuple(chosen), rules_version)


def table(
    mine=None, theirs=None, *, offering=(), components="standard", rules_version=2, **position
):
    """Solo unless there is a second farm. By default a farm has its starting land only."""
    farms = [FARM | (mine or {})] + ([] if theirs is None else [FARM | theirs])
    for farm in farms:
        vehicles = farm.get("vehicles", ())
        farm["vehicles"] = [{"name": v} if isinstance(v, str) else v for v in vehicles]
    built = [name for farm in farms for name in farm.get("buildings", ())]
    game = game_with(len(farms), (*offering, *built), components, rules_version)
    setup = game.options["buildings"] + of_category("major_craft", "large")
    left = [name for name in setup if name not in built]
    defaults = {"half_year": 1, "phase": "placement", "buildings": left, "farms": farms}
    return game.state_from_dict({"position": defaults | position})


def play(state, moves):
    """The state after moves that are separated by commas."""
    return played(state, *filter(None, moves.split(",")))


def holdings(farm):
    counts = Counter(dikes=farm.dikes, peat_boat=farm.peat_boats, plow=farm.plows)
    for part in (farm.goods_track, farm.goods, farm.animals, farm.tools, farm.tiles):
        counts.update(part)
    counts.update(vehicle.name for vehicle in farm.vehicles)
    counts.update(moor.kind for moor in farm.moors)
    counts.update({f"loaded_{good}": count for good, count in farm.cargo.items()})
    counts.update(uncut=sum(moor.peat for moor in farm.moors), bottlenecks=farm.bottlenecks)
    return counts


def changes(state, moves):
    """What the moves add to the first farm, or take from it."""
    after = holdings(play(state, moves).farms[0])
    after.subtract(holdings(state.farms[0]))
    return {name: change for name, change in after.items() if change}
