"""Every way in which water arrives: the seas, degrading, floods and flow."""

from itertools import combinations

from .position import Bag, Result


def unprotected_neighbours(c, p, space):
    """The low regions that water can reach from a space in one step."""
    low = c.low_regions(p)
    return {
        neighbour
        for neighbour, border in c.neighbours[space].items()
        if neighbour in low and c.borders[border]["dike_location"] and p.dikes[border] == 0
    }


def place_water(c, p, water):
    """One placement, after which the board holds `water`."""
    if water.total() > c.pieces["water_cubes"]:
        return p.but(result=Result.NO_WATER_CUBES)
    capacity = c.rules["region_capacity"]
    survivors = Bag({r: min(n, capacity - water[r]) for r, n in p.population.items()})
    lost = p.population_lost + p.population.total() - survivors.total()
    p = p.but(water=water, population=survivors, population_lost=lost)
    if lost >= c.rules["population_loss_limit"]:
        return p.but(result=Result.POPULATION_LOSS)
    return p


def raised(water, spaces, level):
    for space in spaces:
        water = water.set(space, max(water[space], level))
    return water


def sea_levels_rise(c, p):
    p = p.but(sea_level_space=min(p.sea_level_space + 1, len(c.track) - 1))
    return place_water(c, p, raised(p.water, c.seas(p), c.sea_level(p)))


def flood(c, p, region):
    """The position after a flood in the region, with all its chain reactions."""
    water = p.water
    flooded = {region}
    waiting = [region]
    while waiting:
        for neighbour in sorted(unprotected_neighbours(c, p, waiting.pop(0)) - flooded):
            if water[neighbour] < c.rules["region_capacity"]:
                water = water.add(neighbour)
            else:
                flooded.add(neighbour)
                waiting.append(neighbour)
    return place_water(c, p, water)


def degrade(c, p, region, times=1, floods=True):
    """The set of positions after one card degrades a region. Setup has no floods."""
    dikes = [border for border in sorted(c.dike_locations(region)) for _ in range(p.dikes[border])]
    failing = min(times, len(dikes))
    results = set()
    for failed in set(combinations(dikes, failing)):
        q = p
        for border in failed:
            q = q.but(dikes=q.dikes.remove(border))
        results.add(degrade_without_dikes(c, q, region, times - failing, floods))
    return results


def degrade_without_dikes(c, p, region, times, floods):
    for _ in range(times):
        if p.water[region] == c.rules["region_capacity"]:
            return flood(c, p, region) if floods else p
        p = place_water(c, p, p.water.add(region))
        if p.result:
            break
    return p


def water_flows(c, p):
    """The position after water has flowed, from the deepest spaces down."""
    water = p.water
    for level in range(max(water.values(), default=0), 1, -1):
        for source in [space for space in water if water[space] == level]:
            reached = unprotected_neighbours(c, p, source) - p.shielded
            water = raised(water, reached, min(level - 1, c.rules["region_capacity"]))
    return place_water(c, p, water)
