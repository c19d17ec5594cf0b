"""Housing and breeding. A herd is a tuple of sheep, cattle and horses."""

from functools import lru_cache

from .components import ANIMALS
from .goods import lose
from .home_board import empty_land
from .position import Counts


def herd_of(farm):
    return tuple(farm.goods[animal] for animal in ANIMALS)


def stalls(farm):
    return farm.tiles["stall"] + 2 * farm.tiles["double_stall"]


def _changed(herd, kind, change):
    return tuple(n + change if index == kind else n for index, n in enumerate(herd))


@lru_cache(maxsize=100_000)
def _fits(herd, pens, mixed):
    """Whether the herd fits in pens of these sizes, one kind to a pen, and `mixed` other places."""
    if sum(herd) <= mixed:
        return True
    if not pens:
        return False
    return any(
        _fits(_changed(herd, kind, -min(n, pens[0])), pens[1:], mixed)
        for kind, n in enumerate(herd)
    )


def _outdoors(c, farm):
    """The pastures, and the number of places on Dikes and in Parks."""
    pastures = (c["housing"]["empty_land"],) * empty_land(c, farm)
    return pastures, c["dikes"]["animals"] + c["housing"]["park"] * farm.tiles["park"]


def animals_fit(c, farm):
    if farm.late_stables:
        return bool(births(c, farm))
    housing = c["housing"]
    pastures, mixed = _outdoors(c, farm)
    indoors = (housing["stable"],) * farm.tiles["stable"] + (housing["stall"],) * stalls(farm)
    return _fits(herd_of(farm), indoors + pastures, mixed)


def releases(farm):
    return {lose(farm, {animal: 1}) for animal in ANIMALS if animal in farm.goods}


def housed(c, farm):
    """The farm after each way to release animals just until the rest fit."""
    if animals_fit(c, farm):
        return {farm}
    return {after for fewer in releases(farm) for after in housed(c, fewer)}


def _late_stables_filled(housing, farm):
    """Animals move only in the Work Phase: a later Stable has its Stall's, and later animals."""
    fillings = {(herd_of(farm), (0, 0, 0), tuple(farm.late_animals[kind] for kind in ANIMALS))}
    for _ in range(farm.late_stables):
        fillings = {
            (
                _changed(outside, kind, -n),
                _changed(born, kind, housing["stable_births"][n]),
                _changed(late, kind, -max(0, n - housing["stall"])),
            )
            for outside, born, late in fillings
            for kind in range(len(ANIMALS))
            for n in range(min(housing["stable"], outside[kind], housing["stall"] + late[kind]) + 1)
        }
    return {(outside, born) for outside, born, _ in fillings}


def births(c, farm):
    """The newborns of every arrangement that houses all the animals."""
    housing = c["housing"]
    sheds = [(housing["stable"], housing["stable_births"])] * (
        farm.tiles["stable"] - farm.late_stables
    )
    sheds += [(housing["stall"], housing["stall_births"])] * stalls(farm)

    # Fill one shed after another in every way, keeping who is still outside and what is born.
    arrangements = _late_stables_filled(housing, farm)
    for room, young in sheds:
        arrangements = {
            (_changed(outside, kind, -n), _changed(born, kind, young[n]))
            for outside, born in arrangements
            for kind in range(len(ANIMALS))
            for n in range(min(room, outside[kind]) + 1)
        }
    pastures, mixed = _outdoors(c, farm)
    possible = {born for outside, born in arrangements if _fits(outside, pastures, mixed)}
    return {Counts(zip(ANIMALS, born, strict=True)) for born in possible}
