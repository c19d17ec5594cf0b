"""Small steps that tiles, tokens and actions share."""

from .position import ACTIONS, Step, adding, removing

LABORERS = 2


def effect_step(seat, effect):
    return Step(effect["kind"], seat, effect.get("amount", 0), effect.get("resource"))


def spare_steps(seat, points):
    return [Step("spare_cards", seat, points)] if points else []


def icon_steps(seat, icons):
    """What newly uncovered icons set off. Income icons wait for the upkeep."""
    return [Step("laborer", seat) for icon in icons if icon == "laborer"]


def gain_coins(game, position, step):
    return position.gain(step.seat, coins=step.amount)


def farmer_token(game, position, step):
    return position.gain(step.seat, farmer_tokens=1)


def laborer(game, position, step):
    yield position
    assigned = position.farms[step.seat].laborers
    staying = [removing(assigned, action) for action in assigned]
    if len(assigned) < LABORERS:
        staying.append(assigned)
    for others in staying:
        for action in ACTIONS:
            if others.count(action) < (1 if action == "market" else 2):
                yield position.with_farm(step.seat, laborers=adding(others, action))


def token(game, position, step):
    for effect in game.tokens[step.name]["effects"]:
        yield position.then(effect_step(step.seat, effect))
