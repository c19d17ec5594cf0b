"""Land, tiles and their supply, dikes and moors."""

from dataclasses import replace

from .components import FIELDS, named
from .goods import gain, pay
from .position import Moor, up_to, without


def empty_land(c, farm):
    start = c["start"]
    mainland = (
        start["empty_land"]
        + sum(start["tiles"].values())
        + sum(named(c["moors"], kind)["land"] * n for kind, n in start["moors"].items())
        + c["dikes"]["land"][farm.dikes]
    )
    moors = sum(named(c["moors"], moor.kind)["land"] for moor in farm.moors)
    return mainland - moors - sum(farm.tiles.values()) - len(farm.buildings)


def supply_left(c, farms, kind):
    """The tiles on the Supply Board with this land tile or piece of equipment on either side."""
    entries = c["tiles"] + c["equipment"]
    supply = named(entries, kind)["supply"]
    sides = [entry["name"] for entry in entries if entry["supply"] == supply]
    on_land = sum(farm.tiles[side] for farm in farms for side in sides)
    in_barns = sum(piece.kind in sides for farm in farms for piece in farm.barn)
    return c["supply"][supply] - on_land - in_barns


def place_tile(c, farm, rivals, kind):
    if empty_land(c, farm) < 1 or supply_left(c, (farm, *rivals), kind) < 1:
        return set()
    return {replace(farm, tiles=farm.tiles + {kind: 1})}


def replace_tile(c, farm, rivals, old, new):
    if old not in farm.tiles:
        return set()
    return place_tile(c, replace(farm, tiles=farm.tiles - {old: 1}), rivals, new)


def stall_to_stable(c, farm, rivals, cost):
    return {
        after
        for paid in pay(farm, cost)
        for after in replace_tile(c, paid, rivals, "stall", "stable")
    }


def field_to_forest(c, farm, rivals):
    return {after for field in FIELDS for after in replace_tile(c, farm, rivals, field, "forest")}


def flip_land_tile(c, farm):
    return {
        replace(farm, tiles=farm.tiles - {tile["name"]: 1} + {tile["flips_to"]: 1})
        for tile in c["tiles"]
        if tile["name"] in farm.tiles and "flips_to" in tile
    }


def build_dikes(c, farm, count):
    return replace(farm, dikes=min(farm.dikes + count, len(c["dikes"]["land"]) - 1))


def dehydrate(c, farm):
    dry = Moor("dehydrated_moor", named(c["moors"], "dehydrated_moor")["peat"])
    return {
        replace(farm, moors=(*without(farm.moors, moor), dry))
        for moor in farm.moors
        if moor.kind == "moor"
    }


def cut_peat(c, farm, times):
    """Cutting 1 to `times` Peat. A moor leaves the board with its last Peat."""

    def cut_one(farm):
        for moor in farm.moors:
            if moor.peat > 0:
                rest = (Moor(moor.kind, moor.peat - 1),) if moor.peat > 1 else ()
                yield gain(c, replace(farm, moors=without(farm.moors, moor) + rest), {"peat": 1})

    return up_to(times, cut_one, farm)
