"""Spaces, displays and adjacency."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenDict(Mapping[K, V]):
    """A mapping that cannot change, so that it can be hashed."""

    def __init__(self, items: Mapping[K, V]) -> None:
        self._items = dict(items.items())
        self._hash = hash(frozenset(self._items.items()))

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return repr(self._items)


class Feature(StrEnum):
    MEADOW = "meadow"
    PASTURE = "pasture"
    GRAIN_FIELD = "grain_field"
    DISTILLERY = "distillery"
    RUIN = "ruin"
    BOG = "bog"
    STONE_CIRCLE = "stone_circle"
    TOWN = "town"
    TOWER = "tower"


@dataclass(frozen=True)
class Space:
    """What is uppermost on an occupied cell."""

    feature: Feature
    number: int = 0  # a pasture's printed sheep or a stone circle's points
    wooden_sheep: bool = False  # only on a meadow
    bonus_tile: bool = False


Cell = tuple[int, int]
Display = Mapping[Cell, Space]


def adjacent(cell: Cell) -> set[Cell]:
    x, y = cell
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def border(display: Display) -> set[Cell]:
    """The empty cells that are adjacent to an occupied one."""
    return {near for cell in display for near in adjacent(cell)} - set(display)


def cells_with(display: Display, feature: Feature) -> set[Cell]:
    return {cell for cell, space in display.items() if space.feature == feature}


def groups(cells: Iterable[Cell]) -> list[set[Cell]]:
    """Split cells into orthogonally connected groups."""
    left = set(cells)
    found = []
    while left:
        group = {left.pop()}
        while more := {near for cell in group for near in adjacent(cell)} & left:
            group |= more
            left -= more
        found.append(group)
    return found
