"""Flocks, wooden sheep and the Largest Flock marker."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .display import Cell, Display, Feature, Space, cells_with, groups


def sheep_on(space: Space) -> int:
    if space.feature == Feature.PASTURE:
        return space.number
    return 1 if space.wooden_sheep else 0


def flocks(display: Display) -> list[int]:
    """The number of sheep in each flock, largest first."""
    pastures = [cell for cell, space in display.items() if sheep_on(space)]
    sizes = [sum(sheep_on(display[cell]) for cell in flock) for flock in groups(pastures)]
    return sorted(sizes, reverse=True)


def largest_flock(display: Display) -> int:
    return max(flocks(display), default=0)


def free_meadows(display: Display) -> set[Cell]:
    return {cell for cell in cells_with(display, Feature.MEADOW) if not display[cell].wooden_sheep}


def with_wooden_sheep(display: Display, meadows: Iterable[Cell]) -> Display:
    return {**display, **{cell: replace(display[cell], wooden_sheep=True) for cell in meadows}}


def marker_holder(largest_flocks: Sequence[int], holder: int | None) -> int | None:
    """Who has the marker after a sheep phase; None is the supply."""
    leaders = [seat for seat, size in enumerate(largest_flocks) if size == max(largest_flocks)]
    if len(leaders) == 1:
        return leaders[0]
    return holder if holder in leaders else None
