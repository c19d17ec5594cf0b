"""Loading vehicles, and selling at the Travel Destinations."""

from dataclasses import replace

from .barn import return_equipment
from .components import named, names
from .goods import gain, lose
from .position import Counts, Equipment, without


def placements(c, piece, size):
    """The piece of equipment after each way to put a tile of this size on it."""
    entry = named(c["equipment"], piece.kind)
    spaces = entry["spaces"]
    results = set()
    for first in range(len(spaces)):
        for last in range(first, len(spaces) if entry["large"] else first + 1):
            run = spaces[first : last + 1]
            singles, doubles = piece.singles + run.count(1), piece.doubles + run.count(2)
            if sum(run) == size and singles <= spaces.count(1) and doubles <= spaces.count(2):
                results.add(Equipment(piece.kind, singles, doubles))
    return results


def take_spaces(c, farm, size, cargo):
    return {
        replace(farm, barn=(*without(farm.barn, piece), loaded), cargo=farm.cargo + cargo)
        for piece in farm.barn
        for loaded in placements(c, piece, size)
    }


def _give_up_one(c, farm, item):
    if item == "moor_tile":
        return {replace(farm, moors=without(farm.moors, moor)) for moor in farm.moors}
    if item in names(c["equipment"]):
        return return_equipment(farm, [item])
    if item in farm.tiles:
        return {replace(farm, tiles=farm.tiles - {item: 1})}
    if item in farm.goods:
        return {lose(farm, {item: 1})}
    return set()


def _give_up(c, farm, bundle):
    farms = {farm}
    for item, count in bundle.items():
        for _ in range(count):
            farms = {after for before in farms for after in _give_up_one(c, before, item)}
    return farms


def sales(c, farm, destination):
    """The farm after each way to make at least one of the destination's sales, each once at most.

    This is the selling alone: it neither needs nor loads a vehicle.
    """
    sold = set()  # pairs of a farm and its proceeds
    for sale in named(c["destinations"], destination)["sales"]:
        sold |= {
            (after, food + sale["food"])
            for before, food in sold | {(farm, 0)}
            for bundle in sale["items"]
            for after in _give_up(c, before, bundle)
        }
    return {gain(c, after, {"food": food}) for after, food in sold}


def loadings(c, farm):
    """Every way to load one good or one Travel Destination."""
    results = set()
    for load in c["loads"]:
        price = Counts({load["name"]: 1}) + {"peat": load["peat"]}
        if farm.goods.covers(price):
            results |= take_spaces(c, lose(farm, price), load["size"], {load["becomes"]: 1})
    for name in farm.destinations:
        for loaded in take_spaces(c, farm, named(c["destinations"], name)["size"], {}):
            results |= sales(c, replace(loaded, destinations=farm.destinations - {name}), name)
    return results


def empty_vehicles(c, farm):
    visited = [entry for entry in c["destinations"] if entry["name"] not in farm.destinations]
    return replace(
        gain(c, farm, farm.cargo),
        cargo={},
        barn=[Equipment(piece.kind) for piece in farm.barn],
        travel=sum(entry["size"] for entry in visited),
    )
