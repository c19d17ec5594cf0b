"""Building and moving fences."""

from dataclasses import replace
from itertools import combinations

from .effects import icon_steps, spare_steps
from .grid import GAPS
from .layouts import Placings, set_bits
from .pasture import capacity, total
from .payment import discard, farm_payments
from .position import RESOURCES, Cards


def fence_payments(game, farm, built):
    """Every payment for building that many fences in one action."""
    if not 0 <= built <= farm.fence_stock:
        return set()
    owed = max(0, built - total(game, farm, "fence_discount"))
    return farm_payments(game, farm, [Cards.of(resource, owed) for resource in RESOURCES])


def is_fence_action(game, before, after, points):
    """Whether one action can take the farm `before` to the fences and the hand of `after`."""
    built = len(after.fences) - len(before.fences)
    return (
        after.fences <= GAPS
        and 1 <= len(after.fences - before.fences) <= points
        and before.hand.minus(after.hand) in fence_payments(game, before, built)
        and capacity(game, replace(before, fences=after.fences)) >= before.sheep
    )


def liftings(game, farm, placed):
    """Every set of old fences that can be among `placed`, the player affording the others."""
    for moved in range(placed + 1):
        if fence_payments(game, farm, placed - moved):
            yield from combinations(sorted(farm.fences), moved)


def fence_layouts(game, farm, points):
    """Yield once each layout that an action with that many points can end in."""
    for placed in range(1, points + 1):
        placings = Placings(game, farm, placed)
        for lifted in liftings(game, farm, placed):
            for index in set_bits(placings.housing(lifted)):
                yield placings.layout(lifted, index)


def icons_uncovered(game, stock):
    """The icons that show while that many fences are left on the income board."""
    board = game.components["income"]
    built = board["fences"] - stock
    return [section["icon"] for section in board["fence_sections"] if section["fences"] <= built]


def set_fences(game, position, seat, layout):
    farm = position.farms[seat]
    stock = farm.fence_stock - (len(layout) - len(farm.fences))
    icons = icons_uncovered(game, stock)[len(icons_uncovered(game, farm.fence_stock)) :]
    return position.with_farm(seat, fences=layout, fence_stock=stock).then(*icon_steps(seat, icons))


def finish(game, position, step, layout, paid):
    spent = len(layout - position.farms[step.seat].fences)
    position = position.then(*spare_steps(step.seat, step.amount - spent))
    return set_fences(game, discard(position, step.seat, paid), step.seat, layout)


def after_fence_action(game, position, layout, paid):
    """The outcome of the pending fence action with that layout and payment. `settle` it next."""
    step, *rest = position.pending
    return finish(game, replace(position, pending=tuple(rest)), step, frozenset(layout), paid)


def fence_action(game, position, step):
    farm = position.farms[step.seat]
    prices = [fence_payments(game, farm, built) for built in range(step.amount + 1)]
    for layout in fence_layouts(game, farm, step.amount):
        for paid in prices[len(layout) - len(farm.fences)]:
            yield finish(game, position, step, layout, paid)


def random_fence_action(game, position, step, rng):
    """One outcome of the action, placing over four fences only if nothing else is legal."""
    farm = position.farms[step.seat]
    counts = list(range(1, step.amount + 1))
    for placed in rng.sample(counts[:4], len(counts[:4])) + counts[4:]:
        placings = Placings(game, farm, placed)
        choices = list(liftings(game, farm, placed))
        rng.shuffle(choices)
        for lifted in choices:
            if housing := placings.housing(lifted):
                layout = placings.layout(lifted, rng.choice(set_bits(housing)))
                paid = rng.choice(sorted(fence_payments(game, farm, placed - len(lifted))))
                return finish(game, position, step, layout, paid)
    raise ValueError("no fence action is legal")


def free_fences(game, position, step):
    farm = position.farms[step.seat]
    for count in range(min(step.amount, farm.fence_stock) + 1):
        for placed in combinations(sorted(GAPS - farm.fences), count):
            yield set_fences(game, position, step.seat, farm.fences | set(placed))
