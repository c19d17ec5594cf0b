"""Getting, flipping and returning equipment."""

from dataclasses import replace

from .components import named
from .home_board import supply_left
from .position import Equipment, without


def owned(farm, kind):
    return sum(piece.kind == kind for piece in farm.barn)


def large_vehicles(c, farm):
    return sum(named(c["equipment"], piece.kind)["large"] for piece in farm.barn)


def barn_fits(c, farm):
    barn = c["barn"]
    large = large_vehicles(c, farm)
    in_shared_spaces = max(0, len(farm.barn) - large - barn["small_spaces"])
    return (
        in_shared_spaces <= barn["shared_spaces"]
        and large + in_shared_spaces <= barn["large_spaces"]
    )


def take_equipment(c, farm, rivals, kind):
    after = replace(farm, barn=(*farm.barn, Equipment(kind)))
    if supply_left(c, (farm, *rivals), kind) < 1 or not barn_fits(c, after):
        return set()
    return {after}


def return_equipment(farm, kinds):
    """Returning one piece of one of these kinds, which must carry no load."""
    return {
        replace(farm, barn=without(farm.barn, piece))
        for piece in farm.barn
        if piece.kind in kinds and not piece.is_loaded
    }


def flip_equipment(c, farm):
    return {
        replace(farm, barn=(*without(farm.barn, piece), replace(piece, kind=back)))
        for piece in farm.barn
        if (back := named(c["equipment"], piece.kind).get("flips_to"))
    }
