"""The hydraulic structures and their benefits."""

from .objectives import has_won
from .pieces import dike_on_each, place_dikes, remove_water


def build(c, p, name, focus):
    """Yields every position after a structure, already paid for, is built."""
    structure = c.structures[name]
    kind = structure["kind"]
    regions = c.coloured(structure["colour"])
    p = p.but(structures=p.structures | {name})
    if kind == "close_sea":
        sea = structure["sea"]
        yield p.but(water=p.water.set(sea, min(p.water[sea], c.rules["region_capacity"])))
    elif has_won(c, p):
        yield p
    elif kind == "dike_each":
        yield from dike_on_each(c, p, structure["borders"], focus, optional=True)
    elif kind == "place_dikes":
        yield from place_dikes(c, p, structure["count"], c.dike_locations(*regions), focus)
    elif kind == "remove_water":
        yield from remove_water(p, structure["count"], regions, focus)
    else:
        raise ValueError(f"unknown kind of structure: {kind}")
