"""The typed properties that a State and a View share. Nothing is hidden in Tipperary."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from lowlands import _core
from lowlands.components import fold
from lowlands.errors import LowlandsError
from lowlands.position import Position
from lowlands.tipperary.parts import (
    Cell,
    Display,
    Flock,
    Phase,
    Rectangle,
    Tile,
    Turn,
    read_spaces,
    read_tile,
)

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from lowlands.game import Game

PLACEMENT = np.dtype(
    [
        ("moves", np.int16, (3,)),
        ("tile", np.int16),
        ("x", np.int16),
        ("y", np.int16),
        ("size", np.int16),
        ("cells", np.int16, (6, 2)),
        ("spaces", np.uint8, (6,)),
    ]
)
"""An entry of `placements()`."""


class Table(Position):
    """Everything on the table."""

    @property
    def round(self) -> int:
        """From 1 to `rounds`."""
        return int(self._position()["round"])

    @property
    def rounds(self) -> int:
        return int(self._derived["rounds"])

    @property
    def phase(self) -> Phase:
        phase: Phase = self._position()["phase"]
        return phase

    @property
    def bag_holder(self) -> int:
        """The seat that goes first in this round."""
        return int(self._derived["bag_holder"])

    @property
    def wheel(self) -> int | None:
        """Where the wheel stopped, from 0 to 4; None outside the placement phase."""
        stop: int | None = self._position()["wheel"]
        return stop

    @property
    def marker_holder(self) -> int | None:
        """The seat with the Largest Flock marker; None while it is in the supply."""
        seat: int | None = self._position()["marker_holder"]
        return seat

    @property
    def areas(self) -> tuple[tuple[Tile, ...], ...]:
        """The landscape tiles in each of the five areas: the first, and the second."""
        return tuple(self._tiles(names) for names in self._position()["areas"])

    @property
    def bag(self) -> tuple[Tile, ...]:
        """The landscape tiles still to be drawn, in the order of the component set."""
        return self._tiles(self._position()["bag"])

    @property
    def bonus_pile(self) -> Mapping[str, int]:
        """How many bonus tiles of each kind are still to be drawn."""
        return MappingProxyType(self._position()["bonus_pile"])

    @property
    def sheep_supply(self) -> int:
        """The wooden sheep that are in no display."""
        return int(self._derived["sheep_supply"])

    @property
    def tower_supply(self) -> int:
        return int(self._derived["tower_supply"])

    @property
    def displays(self) -> tuple[Display, ...]:
        """One for each seat."""
        return tuple(map(_display, self._position()["seats"], self._derived["seats"]))

    @property
    def turn(self) -> Turn:
        position = self._position()
        turn, piece = position["turn"], self._derived["piece"]
        return Turn(
            seat=position["seat"],
            tile=read_tile(turn["tile"], piece) if "tile" in turn else None,
            flipped=turn.get("flipped", False),
            turned=turn.get("turned", 0),
            bonus_tile=read_tile(turn["bonus_tile"], piece) if "bonus_tile" in turn else None,
            row=turn.get("row"),
            sheep_owed=turn.get("sheep_owed", 0),
            bonus_tiles_owed=turn.get("bonus_tiles_owed", 0),
        )

    def placements(self, tile: str | None = None) -> NDArray[np.void]:
        """Every way to finish what the seat is placing, as a new array of `PLACEMENT`.

        `tile` keeps those of one landscape tile. The array is empty where `legal_moves` is.
        """
        found = _core.tipperary_placements(self).view(PLACEMENT)
        return found if tile is None else found[found["tile"] == self._tile_index(tile)]

    def _tile_index(self, name: str) -> int:
        if not isinstance(name, str):
            raise TypeError(f"a tile's name must be a str, not {type(name).__name__}")
        for index, known in enumerate(_landscape_tiles(self._game)):
            if fold(known) == fold(name):
                return index
        raise LowlandsError(f"there is no landscape tile {name[:60]!r}")

    def _tiles(self, names: list[str]) -> tuple[Tile, ...]:
        tiles = _landscape_tiles(self._game)
        return tuple(tiles[name] for name in names)


@functools.lru_cache(maxsize=16)
def _landscape_tiles(game: Game[Any]) -> dict[str, Tile]:
    entries = game._components["landscape_tiles"]
    tiles = (read_tile(entry["name"].strip(" \t"), entry["diagram"]) for entry in entries)
    return {tile.name: tile for tile in tiles}


def _display(player: dict[str, Any], derived: dict[str, Any]) -> Display:
    bounds = Rectangle(**derived["bounds"])
    flocks = (Flock(flock["sheep"], _cells(flock["cells"])) for flock in derived["flocks"])
    return Display(
        hometown=derived["hometown"],
        side=player["side"],
        spaces=read_spaces(player["display"], bounds.x, bounds.y),
        bounds=bounds,
        largest_rectangle=Rectangle(**derived["largest_rectangle"]),
        flocks=tuple(sorted(flocks, key=lambda flock: -flock.sheep)),
        surroundings=_cells(derived["surroundings"]),
        barrel=player["barrel"],
        whiskey=derived["whiskey"],
        towers=player["towers"],
        area=derived["area"],
    )


def _cells(pairs: list[list[int]]) -> frozenset[Cell]:
    return frozenset(Cell(*pair) for pair in pairs)
