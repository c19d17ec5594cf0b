"""Taking goods and paying costs."""

from dataclasses import replace
from itertools import combinations

from .components import BUILDING_MATERIALS, TRACK_GOODS
from .position import Counts

STAND_INS = {"wood": "timber", "clay": "brick"}


def gain(c, farm, bundle):
    """The farm with the goods added. What the Goods Track cannot show is lost."""
    track = c["goods_track"]
    goods = dict(farm.goods + bundle)
    for good in TRACK_GOODS:
        indicators = track["food_indicators"] if good == "food" else 1
        goods[good] = min(goods.get(good, 0), indicators * track["length"])
    return replace(farm, goods=goods)


def lose(farm, bundle):
    return replace(farm, goods=farm.goods - bundle)


def with_stand_ins(bundle):
    """The bundle, with any of its Wood turned into Timber and any of its Clay into Bricks."""
    variants = [Counts(bundle)]
    for good, stand_in in STAND_INS.items():
        variants += [
            variant - {good: n} + {stand_in: n}
            for variant in variants
            for n in range(1, variant[good] + 1)
        ]
    return variants


def payments(goods, cost, different_materials=0):
    """Every bundle out of `goods` that pays for one of the cost's bundles and the materials."""
    candidates = {
        variant + dict.fromkeys(materials, 1)
        for bundle in cost
        for variant in with_stand_ins(bundle)
        for materials in combinations(BUILDING_MATERIALS, different_materials)
    }
    return {candidate for candidate in candidates if goods.covers(candidate)}


def pay(farm, cost, different_materials=0):
    """The farm after each way to pay: none if it cannot."""
    return {lose(farm, paid) for paid in payments(farm.goods, cost, different_materials)}


def with_fallback(goods, bundle, fallback):
    """The bundle with whatever `goods` lacks replaced by its fallback, as in "Grain (Flax)"."""
    bundle = Counts(bundle)
    for good, replacement in fallback.items():
        missing = max(0, bundle[good] - goods[good])
        bundle = bundle - {good: missing} + {replacement: missing}
    return bundle
