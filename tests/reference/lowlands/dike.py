"""The construction yard, the dike track, and asking for help."""

from dataclasses import replace

from .cards import top_card
from .effects import effect_step, spare_steps
from .payment import discard, farm_payments
from .position import NO_CARDS, RESOURCES, Cards, Step


def dike_points(farm):
    return farm.dike_steps // 2


def dike_holds(game, position):
    return sum(game.components["dike"]["segments"][: position.segments]) >= position.flood


def is_finished(game, position):
    return position.segments == len(game.components["dike"]["segments"])


def yard_accepts(game, position, resource):
    if is_finished(game, position):
        return False
    if position.yard_filled:
        return resource == position.yard_resource
    return resource != position.yard_resource


def add_to_yard(game, position, resource):
    position = replace(position, yard_resource=resource, yard_filled=position.yard_filled + 1)
    if position.yard_filled == game.segment_cost:
        return replace(position, yard_filled=0, segments=position.segments + 1)
    return position


def contributions(game, position, seat, limit):
    """(position, resources) for each way to pay from one resource up to `limit` into the yard."""
    built = [(position, NO_CARDS)]
    for count in range(1, limit + 1):
        built = [
            (add_to_yard(game, before, resource), cost.plus(Cards.of(resource)))
            for before, cost in built
            for resource in RESOURCES
            if yard_accepts(game, before, resource)
        ]
        for after, cost in built:
            for paid in farm_payments(game, position.farms[seat], [cost]):
                yield discard(after, seat, paid), count


def move_marker(position, seat, steps):
    before, position = position, position.gain(seat, dike_steps=steps)
    if position == before:
        return position
    on_top = [seat] + [other for other in position.dike_order if other != seat]
    order = sorted(on_top, key=lambda other: -position.farms[other].dike_steps)
    return replace(position, dike_order=tuple(order))


def track_space(game, steps):
    """Where a marker stands after that many steps."""
    track = game.components["dike_track"]
    while steps > track["last_step"]:
        steps -= track["last_step"] + 1 - track["lap_step"]
    return steps


def dike_steps(game, position, step):
    token_steps = game.components["dike_track"]["token_steps"]
    tokens = dict(zip(token_steps, position.progress_tokens, strict=True))
    start = position.farms[step.seat].dike_steps
    position = move_marker(position, step.seat, step.amount)
    rewards = []
    for steps in range(start + 1, position.farms[step.seat].dike_steps + 1):
        if name := tokens.get(track_space(game, steps)):
            effects = game.tokens[name]["effects"]
            choice = Step("token", step.seat, name=name)
            rewards.append(choice if len(effects) > 1 else effect_step(step.seat, effects[0]))
    return position.then(*rewards)


def dike_action(game, position, step):
    seat = step.seat
    for after, count in contributions(game, position, seat, step.amount):
        ask = [] if is_finished(game, after) else [Step("ask_for_help", seat, count)]
        spare = spare_steps(seat, step.amount - count)
        yield after.then(Step("dike_steps", seat, count), *spare, *ask)


def dike_after_building(game, position, step):
    yield position
    for after, count in contributions(game, position, step.seat, step.amount):
        yield after.then(Step("dike_steps", step.seat, count))


def ask_for_help(game, position, step):
    for opponent in position.seats_from(step.seat)[1:]:
        yield position.then(Step("help", opponent, step.amount, asker=step.seat))
    if game.players == 2 and position.farms[step.seat].coins >= 1:
        yield market_helps(game, position.gain(step.seat, coins=-1), step.amount)


def give_help(game, position, step):
    yield position
    for after, count in contributions(game, position, step.seat, step.amount):
        yield after.then(Step("dike_steps", step.asker, 1), Step("dike_steps", step.seat, count))


def market_helps(game, position, count):
    revealed = NO_CARDS
    for _ in range(count):
        position, resource = top_card(game, position)
        if resource:
            revealed = revealed.plus(Cards.of(resource))
            if yard_accepts(game, position, resource):
                position = add_to_yard(game, position, resource)
    return replace(position, discards=position.discards.plus(revealed))
