"""The any-time actions."""

from dataclasses import replace

from .animals import animals_fit, releases
from .barn import owned, return_equipment
from .components import ANIMALS, named, names
from .effects import uses
from .goods import gain, pay
from .parts import run_on
from .position import Phase
from .vehicles import loadings

WORK_PHASE = (Phase.PLACE_WORKER, Phase.ACTION, Phase.END_OF_WORK)


def peat_boat_trades(c, farm):
    if not owned(farm, "peat_boat"):
        return set()
    return {
        gain(c, paid, {good: 1})
        for paid in pay(farm, [{"peat": c["peat_boat"]["peat"]}])
        for good in c["peat_boat"]["options"]
    }


def small_house_uses(c, farm, rivals, may_load):
    results = set()
    for name in farm.buildings:
        building = named(c["buildings"], name)
        if building["timing"] == "any_time":
            (effect,) = building["effects"]
            if may_load or effect["kind"] != "load_peat":
                results |= uses(c, farm, rivals, effect)
    return results


def _with_latecomers(before, after):
    arrived = {kind: max(0, after.goods[kind] - before.goods[kind]) for kind in ANIMALS}
    return replace(
        after,
        late_stables=before.late_stables + after.tiles["stable"] - before.tiles["stable"],
        late_animals=before.late_animals + arrived,
    )


def any_time_actions(c, position):
    if position.phase in (Phase.BREEDING, Phase.OVER) or position.must_act:
        return set()
    farm, may_load = position.farm, position.phase in WORK_PHASE
    farms = releases(farm)
    if position.homeless_animals_count or animals_fit(c, farm):
        farms |= (
            return_equipment(farm, names(c["equipment"]))
            | peat_boat_trades(c, farm)
            | small_house_uses(c, farm, position.rivals, may_load)
            | (loadings(c, farm) if may_load else set())
        )
    if position.phase == Phase.VEHICLES_EMPTIED and position.season == "winter":
        farms = {_with_latecomers(farm, after) for after in farms}
    return {run_on(c, position.with_farm(after)) for after in farms}
