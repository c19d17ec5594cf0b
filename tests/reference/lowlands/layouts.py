"""Brute force over fence layouts, many at a time.

Every layout is tried; nothing is pruned. To make that bearable, one integer holds a yes or no for
each way of placing the new fences: bit i answers for the i-th of `itertools.combinations`. `&` and
`|` then carry one flood fill through all of those layouts at once.
"""

from functools import cache
from math import comb

from .grid import BORDERS, GAPS, SPACES
from .pasture import room


@cache
def containing(items, chosen):
    """For each of the items, the combinations of `chosen` of them that contain it."""
    if chosen == 0 or chosen > items:
        return (0,) * items
    # The combinations with the first item come first, then those without it.
    with_first = comb(items - 1, chosen - 1)
    rest = zip(containing(items - 1, chosen - 1), containing(items - 1, chosen), strict=True)
    return ((1 << with_first) - 1, *(early | late << with_first for early, late in rest))


def combination(items, chosen, index):
    """`list(itertools.combinations(items, chosen))[index]`."""
    found = []
    for place, item in enumerate(items):
        if len(found) == chosen:
            break
        with_item = comb(len(items) - place - 1, chosen - len(found) - 1)
        if index < with_item:
            found.append(item)
        else:
            index -= with_item
    return frozenset(found)


def set_bits(bits):
    return [index for index, digit in enumerate(bin(bits)[:1:-1]) if digit == "1"]


class Placings:
    """All the ways to put `count` fences on a farm's empty gaps."""

    def __init__(self, game, farm, count):
        self.farm = farm
        self.count = count
        self.empty = sorted(GAPS - farm.fences)
        self.everywhere = (1 << comb(len(self.empty), count)) - 1
        fenced = zip(self.empty, containing(len(self.empty), count), strict=True)
        self.left_open = {between: self.everywhere ^ bits for between, bits in fenced}
        buildings = game.buildings(farm)
        self.spaces = [space for space in SPACES if space not in buildings]
        outside = {space: room(game, farm, space, False) for space in SPACES}
        self.gain = {s: room(game, farm, s, True) - outside[s] for s in self.spaces}
        self.needed = max(0, farm.sheep - sum(outside.values()))

    def housing(self, lifted):
        """The placings that house the flock once the old fences `lifted` are gone."""
        is_open = self.left_open | dict.fromkeys(lifted, self.everywhere)
        # Where a sheep could walk off the board (None). It never gets through a building.
        escapes = dict.fromkeys(SPACES, 0) | {None: self.everywhere}
        before = None
        while escapes != before:
            before = dict(escapes)
            for space in self.spaces:
                for between, other in BORDERS[space]:
                    escapes[space] |= is_open.get(between, 0) & escapes[other]
        # at_least[n]: where the spaces counted so far house n sheep or more.
        at_least = [self.everywhere] + [0] * self.needed
        for space in self.spaces:
            inside = self.everywhere ^ escapes[space]
            at_least = [
                bits | inside & at_least[max(0, n - self.gain[space])]
                for n, bits in enumerate(at_least)
            ]
        return at_least[self.needed]

    def layout(self, lifted, index):
        return self.farm.fences - set(lifted) | combination(self.empty, self.count, index)
