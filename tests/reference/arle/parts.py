"""Working through the pending parts of an action, and everything that needs no decision."""

from dataclasses import replace

from .animals import animals_fit
from .components import named
from .effects import build, is_automatic, uses
from .goods import pay, with_fallback
from .inventorying import harvest, milk
from .position import Part, Phase, without
from .vehicles import empty_vehicles


def _entry(c, source):
    return named(c["spaces"] + c["buildings"], source)


def _effect(c, part):
    return _entry(c, part.source)["effects"][part.index]


def parts_of(c, source):
    return tuple(Part(source, index) for index in range(len(_entry(c, source)["effects"])))


def use_space(c, position, name):
    """Paying the space's fee, then beginning its action or declining it."""
    space = named(c["spaces"], name)
    fallback = {"food": space["fee_fallback"]} if "fee_fallback" in space else {}
    fee = with_fallback(position.farm.goods, {"food": space["fee"]}, fallback)
    return {
        position.with_farm(paid, pending=parts + position.pending)
        for paid in pay(position.farm, [fee])
        for parts in (parts_of(c, name), ())
    }


def _build(c, position):
    for name in position.buildings:
        immediate = named(c["buildings"], name)["timing"] == "immediate"
        pending = (parts_of(c, name) if immediate else ()) + position.pending
        for farm in build(c, position.farm, name):
            yield position.with_farm(farm, buildings=position.buildings - {name}, pending=pending)


def _imitate(c, position, laborer):
    if named(c["spaces"], laborer)["season"] != position.season:
        return
    for name in position.occupied - {laborer}:
        if named(c["spaces"], name)["season"] == position.season:
            yield from use_space(c, position, name)


def _carry_out(c, position, part):
    """Using a part that has already been taken off the pending list."""
    effect = _effect(c, part)
    if effect["kind"] == "building":
        return set(_build(c, position))
    if effect["kind"] == "imitate":
        return set(_imitate(c, position, part.source))
    return {position.with_farm(farm) for farm in uses(c, position.farm, position.rivals, effect)}


def choices(c, position):
    """Making one pending choice, or skipping: the first part, or all if their order is free."""
    first = position.pending[0]
    order = _entry(c, first.source).get("order", "listed")
    if order == "listed":
        offered = [first]
    else:
        offered = [part for part in position.pending if part.source == first.source]
    skipped = replace(position, pending=[part for part in position.pending if part not in offered])

    results = {skipped}
    for part in offered:
        rest = without(position.pending, part) if order == "any" else skipped.pending
        results |= _carry_out(c, replace(position, pending=rest), part)
    return results


def _empty_vehicles(c, position):
    emptied = position.with_farm(empty_vehicles(c, position.farm), phase=Phase.VEHICLES_EMPTIED)
    timings = [named(c["buildings"], name)["timing"] for name in position.farm.buildings]
    return emptied if "any_time" in timings else take_stock(c, emptied)


def take_stock(c, position):
    farm = position.farm
    if position.season == "summer":
        return position.with_farm(harvest(c, milk(c, farm)), phase=Phase.SUSTENANCE)
    return position.with_farm(farm, phase=Phase.BREEDING)


def run_on(c, position):
    """The position at which someone must next decide."""
    while position.pending and is_automatic(_effect(c, position.pending[0])):
        if not animals_fit(c, position.farm):
            return position
        first, *rest = position.pending
        (position,) = _carry_out(c, replace(position, pending=rest), first)

    houses_done = not position.pending and not position.houses
    if position.phase == Phase.STARTER_HOUSES and houses_done and animals_fit(c, position.farm):
        return _empty_vehicles(c, position)
    return position
