"""Tiles' gains: what sets them off, how they wait, and what they come to.

A gain goes by (its tile's name, its index on the tile).
"""

from dataclasses import replace

from .counts import counts
from .effects import effect_step
from .pasture import is_inside, works
from .position import Step

BUILT = {"feature_built", "building_built", "tile_built"}
SCORED = {"gain_vp", "gain_coins", "gain_sheep", "dike_steps"}
LARGEST_GAIN = 20


def is_scored(effect):
    """Whether it belongs to the surge's scoring, and so never waits."""
    return effect.get("when") == "surge" and effect["kind"] in SCORED


def set_off(game, position, seat, timings):
    """The seat's gains with one of these timings begin to wait."""
    gains = {
        (name, index)
        for _, name in position.farms[seat].tiles
        for index, effect in enumerate(game.effects[name])
        if effect.get("when") in timings and not is_scored(effect)
    }
    return replace(position, waiting=position.waiting | gains)


def own_gains(game, position, seat, name):
    """(position, steps) for a new tile's `at_once` gains. Its follow-up actions wait."""
    steps = []
    for index, effect in enumerate(game.effects[name]):
        if effect.get("when") != "at_once":
            continue
        if effect["kind"] == "take_action":
            position = replace(position, waiting=position.waiting | {(name, index)})
        else:
            steps.append(Step("take_gain", seat, index, name))
    return position, steps


def size(game, position, seat, name, effect):
    """How much the gain comes to as things stand: nothing if its tile lies wrong."""
    farm = position.farms[seat]
    space = next(space for space, tile in farm.tiles if tile == name)
    amount = effect.get("amount", 1)
    if "where" in effect and not works(effect, is_inside(game, farm, space)):
        amount = 0
    elif "for_each" in effect:
        count = counts(game, position, seat, space)[effect["for_each"]]
        amount *= count // effect.get("per", 1)
    game.watch(name, effect, amount)
    return amount


def leave(position, name, index):
    return replace(position, waiting=position.waiting - {(name, index)})


def take_gain(game, position, step):
    """Takes the gain with index `step.amount` on the tile `step.name`."""
    effect = game.effects[step.name][step.amount]
    amount = min(size(game, position, step.seat, step.name, effect), LARGEST_GAIN)
    if amount and effect["kind"] == "take_action":
        return position.then(step._replace(kind="follow_up"))
    position = leave(position, step.name, step.amount)
    if not amount:
        return position
    return position.then(effect_step(step.seat, {**effect, "amount": amount}))


def take_first(game, position, step, gains):
    """Takes the first of the gains in the set's order, and then comes back to `step`."""
    if not gains:
        return position
    name, index = min(gains, key=lambda gain: (list(game.tiles).index(gain[0]), gain[1]))
    return position.then(Step("take_gain", step.seat, index, name), step)


def take_built_gains(game, position, step):
    effects = {(name, index): game.effects[name][index] for name, index in position.waiting}
    due = [g for g, e in effects.items() if e["when"] in BUILT and e["kind"] != "take_action"]
    return take_first(game, position, step, due)


def end_turn(game, position, step):
    return take_first(game, position, step, position.waiting)


def occasion_steps(position, timing):
    return [Step("occasion", seat, name=timing) for seat in position.turn_order]


def occasion(game, position, step):
    """One seat's share of an upkeep, a high tide or the surge."""
    either = {"high_tide"} if step.name in ("dike_holds", "dike_breaks") else set()
    position = set_off(game, position, step.seat, {step.name} | either)
    return position.then(Step("end_turn", step.seat))
