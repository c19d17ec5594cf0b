"""The steps of November and May, on one farm."""

from dataclasses import replace
from itertools import combinations_with_replacement

from .animals import births
from .components import ANIMALS, reached
from .goods import gain, lose
from .position import Counts


def milk(c, farm):
    food = sum(reached(c["milking"][kind], farm.goods[kind]) for kind in ("sheep", "cattle"))
    return gain(c, farm, {"food": food})


def harvest(c, farm):
    for tile, count in farm.tiles.items():
        farm = gain(c, farm, Counts(c["harvest"].get(tile, {})) * count)
    return farm


def shear(c, farm):
    return gain(c, farm, {"wool": reached(c["shearing"]["sheep"], farm.goods["sheep"])})


def breed_and_shear(c, farm):
    settled = replace(farm, late_stables=0, late_animals={})
    return {shear(c, gain(c, settled, newborns)) for newborns in births(c, farm)}


def _pay_in_turn(farm, due, groups):
    """Paying from each group of goods until it runs out. The rest is a bottleneck."""
    if not groups:
        return {replace(farm, bottlenecks=farm.bottlenecks + due)}
    group, *later = groups
    count = min(due, sum(farm.goods[good] for good in group))
    results = set()
    for picked in combinations_with_replacement(group, count):
        bundle = {good: picked.count(good) for good in group}
        if farm.goods.covers(bundle):
            results |= _pay_in_turn(lose(farm, bundle), due - count, later)
    return results


def sustenance(c, farm, november):
    """The farm after each way to pay for Food and, in November, for fuel."""
    due = c["sustenance"]
    food = due["november_food"] if november else due["may_food"]
    fuel = due["november_peat"] if november else 0
    return {
        warmed
        for fed in _pay_in_turn(farm, food, [("food",), ("grain",), ANIMALS])
        for warmed in _pay_in_turn(fed, fuel, [("peat",), ("wood", "timber")])
    }
