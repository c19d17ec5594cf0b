"""What one effect of an action space or a building does to a farm."""

from dataclasses import replace

from . import barn, home_board, tools
from .animals import stalls
from .components import ANIMALS, FIELDS, named, names, reached
from .goods import gain, pay, with_fallback
from .position import Counts, as_it_is, up_to
from .vehicles import take_spaces


def quantity(c, farm, per):
    if per in names(c["tools"]):
        return farm.tools[per]
    if per in ANIMALS:
        return farm.goods[per]
    return {
        "dairy_animals": farm.goods["sheep"] + farm.goods["cattle"],
        "fields": sum(farm.tiles[field] for field in FIELDS),
        "forest": farm.tiles["forest"],
        "stalls": stalls(farm),
        "stable": farm.tiles["stable"],
        "plow": barn.owned(farm, "plow"),
        "peat_boat": barn.owned(farm, "peat_boat"),
    }[per]


def times(c, farm, effect):
    """The effect's number N."""
    have = quantity(c, farm, effect["per"]) if "per" in effect else 1
    if "thresholds" in effect:
        return [0, *effect["amounts"]][reached(effect["thresholds"], have)]
    return effect.get("count", 1) * have


def is_automatic(effect):
    return effect["kind"] in ("gain", "advance", "dikes") and not effect.get("optional", False)


def is_empty(c, effect, before, after):
    """Whether this use of the effect is no acting."""
    only_gives = effect["kind"] in ("gain", "choose", "advance", "dikes")
    return times(c, before, effect) == 0 or (only_gives and after == before)


def takes_animals(effect):
    """Whether the effect can be paid with animals, or needs them."""
    prices = [trade["pay"] for trade in effect.get("trades", ())] + effect.get("cost", [])
    wanted = [*prices, effect.get("needs", {}), effect.get("fallback", {}).values()]
    return any(good in ANIMALS for goods in wanted for good in goods)


def _convert_once(c, farm, effect):
    if not farm.goods.covers(effect.get("needs", {})):
        return
    for trade in effect["trades"]:
        price = with_fallback(farm.goods, trade["pay"], effect.get("fallback", {}))
        for paid in pay(farm, [price]):
            converted = gain(c, paid, trade["gain"])
            yield converted
            yield from home_board.cut_peat(c, converted, effect.get("cut_peat", 0))


def _place_one(c, farm, rivals, effect):
    for paid in pay(farm, effect.get("cost", [{}])):
        for kind in effect["options"]:
            yield from home_board.place_tile(c, paid, rivals, kind)


def _build_equipment(c, farm, rivals, effect):
    for kind in effect["options"]:
        cost = [{}] if effect.get("free", False) else named(c["equipment"], kind)["cost"]
        for paid in pay(farm, cost):
            yield from barn.take_equipment(c, paid, rivals, kind)


def _exchange_one(c, farm, rivals, effect):
    for returned in barn.return_equipment(farm, effect["options"]):
        yield from barn.take_equipment(c, returned, rivals, "plow")


def uses(c, farm, rivals, effect, between=as_it_is):
    """The farm after each way to use the effect. Skipping it is not among them."""
    n = times(c, farm, effect)
    match effect["kind"]:
        case "gain":
            return {gain(c, farm, Counts(effect["goods"]) * n)}
        case "advance":
            return {tools.advance(c, farm, effect["tool"], n)}
        case "dikes":
            return {home_board.build_dikes(c, farm, n)}
        case "choose":
            return up_to(n, lambda f: [gain(c, f, {good: 1}) for good in effect["options"]], farm)
        case "convert":
            return up_to(n, lambda f: _convert_once(c, f, effect), farm, between)
        case "master":
            return tools.master(c, farm, lambda f: times(c, f, effect))
        case "cut_peat":
            return home_board.cut_peat(c, farm, n)
        case "dehydrate":
            return home_board.dehydrate(c, farm)
        case "flip":
            return (
                home_board.flip_land_tile(c, farm)
                | home_board.dehydrate(c, farm)
                | barn.flip_equipment(c, farm)
            )
        case "place":
            return up_to(n, lambda f: _place_one(c, f, rivals, effect), farm, between)
        case "stable":
            return home_board.stall_to_stable(c, farm, rivals, effect["cost"])
        case "equipment":
            return set(_build_equipment(c, farm, rivals, effect))
        case "fields_to_forests":
            return up_to(n, lambda f: home_board.field_to_forest(c, f, rivals), farm)
        case "exchange_for_plows":
            return up_to(len(farm.barn), lambda f: _exchange_one(c, f, rivals, effect), farm)
        case "load_peat":
            return take_spaces(c, farm, 1, {"peat": 1})
    raise ValueError(f"no effect on a farm is called {effect['kind']!r}")


def build(c, farm, name):
    """The farm after each way to pay for the building and place it, before its own effects."""
    building = named(c["buildings"], name)
    if home_board.empty_land(c, farm) < 1:
        return set()
    return {
        replace(paid, buildings=farm.buildings | {name})
        for paid in pay(farm, building["cost"], building["different_materials"])
    }
