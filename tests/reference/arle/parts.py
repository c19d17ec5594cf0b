"""Working through the pending parts of an action, and everything that needs no decision."""

from dataclasses import replace
from functools import partial

from .animals import animals_fit, housed
from .components import named
from .effects import build, is_automatic, is_empty, takes_animals, uses
from .goods import pay, with_fallback
from .inventorying import harvest, milk
from .position import Part, Phase, as_it_is, without
from .vehicles import empty_vehicles


def _entry(c, source):
    return named(c["spaces"] + c["buildings"], source)


def _effect(c, part):
    return _entry(c, part.source)["effects"][part.index]


def parts_of(c, source):
    return tuple(Part(source, index) for index in range(len(_entry(c, source)["effects"])))


def use_space(c, position, name):
    """Paying the space's fee, then beginning its action or, if workers may idle, declining it."""
    space = named(c["spaces"], name)
    fallback = {"food": space["fee_fallback"]} if "fee_fallback" in space else {}
    fee = with_fallback(position.farm.goods, {"food": space["fee"]}, fallback)
    parts, results = parts_of(c, name), set()
    for farm in pay(position.farm, [fee]):
        paid = position.with_farm(farm)
        if position.workers_may_idle:
            results |= {paid, replace(paid, pending=parts + paid.pending)}
        elif can_act(c, replace(paid, pending=parts, must_act=True)):
            results.add(replace(paid, pending=parts + paid.pending, must_act=True))
    return results


def can_act(c, position):
    """Whether the worker has acted, or still can with the parts that are pending."""
    if position.must_act:
        position = run_on(c, position)
    return not position.must_act or bool(position.pending and choices(c, position))


def _build(c, position):
    for name in position.buildings:
        immediate = named(c["buildings"], name)["timing"] == "immediate"
        pending = (parts_of(c, name) if immediate else ()) + position.pending
        for farm in build(c, position.farm, name):
            yield position.with_farm(
                farm, buildings=position.buildings - {name}, pending=pending, must_act=False
            )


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
    is_checked = takes_animals(effect) and not position.homeless_animals_count
    between = partial(housed, c) if is_checked else as_it_is
    return {
        position.with_farm(
            farm, must_act=position.must_act and is_empty(c, effect, position.farm, farm)
        )
        for farm in uses(c, position.farm, position.rivals, effect, between)
    }


def choices(c, position):
    """Making one pending choice, or skipping: the first part, or all if their order is free."""
    first = position.pending[0]
    order = _entry(c, first.source).get("order", "listed")
    if order == "listed":
        offered = [first]
    else:
        offered = [part for part in position.pending if part.source == first.source]
    skipped = replace(position, pending=[part for part in position.pending if part not in offered])

    results = {skipped} if can_act(c, skipped) else set()
    for part in offered:
        rest = without(position.pending, part) if order == "any" else skipped.pending
        used = _carry_out(c, replace(position, pending=rest), part)
        imitates = _effect(c, part)["kind"] == "imitate"
        results |= {after for after in used if imitates or not after.must_act}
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
