"""A fence action one fence at a time, for those with too many outcomes to list.

Another fence never takes room away. So a layout houses the flock exactly if it holds the rim of
some area with room enough, and it is enough to know the areas that the action points can close.
"""

from .grid import BORDERS, GAPS, SPACES
from .pasture import room


def rims_that_house(game, farm, points):
    """The fences round each area that houses the flock and lacks `points` of them at most."""
    buildings = game.buildings(farm)
    outside = {space: room(game, farm, space, False) for space in SPACES}
    areas = [(frozenset(), frozenset(), sum(outside.values()))]
    # A gap is settled once both its sides are. Beyond the board (None) is in no area.
    settled = {None}
    for space in (space for space in SPACES if space not in buildings):
        borders = [(between, other) for between, other in BORDERS[space] if other in settled]
        choices = [(set(), 0), ({space}, room(game, farm, space, True) - outside[space])]
        grown = (
            (
                area | added,
                rim | {between for between, other in borders if (other in area) != bool(added)},
                sheep + more,
            )
            for area, rim, sheep in areas
            for added, more in choices
        )
        areas = [entry for entry in grown if len(entry[1] - farm.fences) <= points]
        settled.add(space)
    return [rim for _, rim, sheep in areas if sheep >= farm.sheep]


class Fencing:
    """An action of `points` in which up to `affordable` fences can come from the income board."""

    def __init__(self, game, farm, points, affordable):
        self.old, self.points, self.affordable = farm.fences, points, affordable
        rims = rims_that_house(game, farm, points)
        self.rims = sorted(rims, key=lambda rim: len(rim - self.old))

    def can_place(self, rim, placed):
        """Whether an action that has placed these fences can go on to close the rim."""
        new = len(placed | rim - self.old)
        return new <= min(self.points, self.affordable + len(self.old - rim))

    def next_fences(self, placed):
        """The gaps that can take the next fence."""
        rims = [rim for rim in self.rims if self.can_place(rim, placed)]
        empty = GAPS - self.old - placed
        return {gap for gap in empty if any(self.can_place(rim, placed | {gap}) for rim in rims)}

    def closed(self, placed, lifted):
        """The rims that stand, and leave enough old fences free to be the ones that moved."""
        layout = self.old - lifted | placed
        return [rim for rim in self.rims if rim <= layout and self.can_place(rim, placed)]

    def next_lifts(self, placed, lifted):
        """The old fences that can be the next to have moved, once no more are placed."""
        if len(lifted) == len(placed):
            return set()
        return {gap for rim in self.closed(placed, lifted) for gap in self.old - lifted - rim}
