"""Building and moving fences."""

from dataclasses import replace
from itertools import combinations

from .areas import Fencing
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


def layout_payments(game, farm, layout):
    """Every payment for an action that ends in this layout, if one may, points aside."""
    if layout <= farm.fences or capacity(game, replace(farm, fences=layout)) < farm.sheep:
        return set()
    return fence_payments(game, farm, len(layout) - len(farm.fences))


def is_fence_action(game, before, after, points):
    """Whether one action can take the farm `before` to the fences and the hand of `after`."""
    return (
        after.fences <= GAPS
        and len(after.fences - before.fences) <= points
        and before.hand.minus(after.hand) in layout_payments(game, before, after.fences)
    )


def fencing(game, farm, points):
    affordable = max(built for built in range(points + 1) if fence_payments(game, farm, built))
    return Fencing(game, farm, points, affordable)


def can_fence(game, farm, points):
    # One fence is quickly tried, and nearly always possible.
    return any(fence_layouts(game, farm, min(points, 1))) or bool(
        fencing(game, farm, points).next_fences(frozenset())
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


def fence_action(game, position, step):
    farm = position.farms[step.seat]
    prices = [fence_payments(game, farm, built) for built in range(step.amount + 1)]
    for layout in fence_layouts(game, farm, step.amount):
        for paid in prices[len(layout) - len(farm.fences)]:
            yield finish(game, position, step, layout, paid)


def random_fence_action(game, position, step, rng):
    """One outcome of the action."""
    farm = position.farms[step.seat]
    action = fencing(game, farm, step.amount)
    placed = lifted = frozenset()
    while True:
        layout = farm.fences - lifted | placed
        prices = sorted(layout_payments(game, farm, layout))
        fences = set() if lifted else action.next_fences(placed)
        choices = sorted(fences | action.next_lifts(placed, lifted))
        if prices and (not choices or rng.random() < 0.3):
            return finish(game, position, step, layout, rng.choice(prices))
        gap = rng.choice(choices)
        placed, lifted = (placed | {gap}, lifted) if gap in fences else (placed, lifted | {gap})


def free_fences(game, position, step):
    farm = position.farms[step.seat]
    for count in range(min(step.amount, farm.fence_stock) + 1):
        for placed in combinations(sorted(GAPS - farm.fences), count):
            yield set_fences(game, position, step.seat, farm.fences | set(placed))
