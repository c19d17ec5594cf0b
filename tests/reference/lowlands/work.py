"""The work phase: whose turn it is, and placing a farmer."""

from .building import build_action
from .cards import draw_action
from .dike import dike_action
from .fences import can_fence, fence_action
from .gains import leave, set_off
from .market import market_action
from .pasture import total, working
from .position import Step, adding, removing

ACTION_RULES = {
    "build": build_action,
    "dike": dike_action,
    "fences": fence_action,
    "market": market_action,
    "draw": draw_action,
}
MOST_POINTS = 10


def next_turn(game, position, step):
    """Give the turn to the first player with a farmer, from `step.seat` on."""
    for seat in position.seats_from(step.seat):
        if position.farms[seat].farmers:
            following = (seat + 1) % game.players
            turn = Step("place_farmer", seat), Step("end_turn", seat)
            return position.then(*turn, Step("next_turn", following))
    return position.then(Step("next_phase"))


def action_points(game, farm, action, farmer, tokens):
    tiles = sum(effect["action"] == action for _, effect in working(game, farm, "extra_point"))
    laborers = farm.laborers.count(action) if action in ("dike", "fences", "draw") else 0
    return farmer + 2 * tokens + tiles + laborers


def is_possible(game, position, step):
    if step.kind == "fences":
        return can_fence(game, position.farms[step.seat], step.amount)
    # Drawing always is, and trying it would call on chance.
    return step.kind == "draw" or any(ACTION_RULES[step.kind](game, position, step))


def placements(game, position, seat):
    farm = position.farms[seat]
    for action in ACTION_RULES:
        fee = max(0, farm.occupied.count(action) - total(game, farm, "fee_discount"))
        if fee > farm.coins:
            continue
        for farmer in farm.farmers:
            for tokens in range(min(1, farm.farmer_tokens) + 1):
                after = position.gain(seat, coins=-fee, farmer_tokens=-tokens).with_farm(
                    seat,
                    farmers=removing(farm.farmers, farmer),
                    occupied=adding(farm.occupied, action),
                )
                step = Step(action, seat, action_points(game, farm, action, farmer, tokens))
                if is_possible(game, after, step):
                    yield set_off(game, after, seat, {f"{action}_action", "any_action"}).then(step)


def follow_up(game, position, step):
    """The follow-up action with index `step.amount` on the tile `step.name`."""
    effect = game.effects[step.name][step.amount]
    position = leave(position, step.name, step.amount)
    yield position
    points = action_points(game, position.farms[step.seat], effect["action"], effect["amount"], 0)
    action = Step(effect["action"], step.seat, min(points, MOST_POINTS))
    if is_possible(game, position, action):
        yield position.then(action)


def place_farmer(game, position, step):
    passing = position.with_farm(step.seat, farmers=position.farms[step.seat].farmers[1:])
    return list(placements(game, position, step.seat)) or [passing]
