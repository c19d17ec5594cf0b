"""The typed properties that a State and a View share. Nothing is hidden in Tipperary."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import cast

import numpy as np
from numpy.typing import NDArray

from lowlands import _core
from lowlands._names import matches
from lowlands._reading import Follows, follows, named, read_lazily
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

_AREAS = 5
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
        return self._stored("round")[0]

    @follows()
    def rounds(self) -> int:
        """How many rounds the game has."""
        return int(self._derived["rounds"])

    @follows("phase")
    def phase(self) -> Phase:
        """What is due next."""
        return cast(Phase, self._position()["phase"])

    @follows("round")
    def bag_holder(self) -> int:
        """The seat that goes first in this round."""
        return int(self._derived["bag_holder"])

    @follows("wheel")
    def wheel(self) -> int | None:
        """Where the wheel stopped, from 0 to 4; None outside the placement phase."""
        return cast(int | None, self._position()["wheel"])

    @follows("marker")
    def marker_holder(self) -> int | None:
        """The seat with the Largest Flock marker; None while it is in the supply."""
        return cast(int | None, self._position()["marker_holder"])

    @follows("areas")
    def areas(self) -> tuple[tuple[Tile, ...], ...]:
        """The landscape tiles in each of the five areas: the first, and the second."""
        tiles, areas = self._tiles, (self._stored(f"areas.{area}") for area in range(_AREAS))
        return tuple(tuple(tiles[at] for at in area if at < len(tiles)) for area in areas)

    @follows("bag")
    def bag(self) -> tuple[Tile, ...]:
        """The landscape tiles still to be drawn, in the order of the component set."""
        low, high = self._stored("bag")
        return tuple(named(low | high << 64, self._tiles))

    @follows("bonus_pile")
    def bonus_pile(self) -> Mapping[str, int]:
        """How many bonus tiles of each kind are still to be drawn."""
        return MappingProxyType(self._position()["bonus_pile"])

    @property
    def sheep_supply(self) -> int:
        """The wooden sheep that are in no display."""
        return self._stored("sheep_supply")[0]

    @property
    def tower_supply(self) -> int:
        """The towers that no seat has earned."""
        return self._stored("tower_supply")[0]

    @property
    def displays(self) -> tuple[Display, ...]:
        """One for each seat."""
        return Display._of_seats(self)

    @property
    def turn(self) -> Turn:
        """How far the turn has come."""
        return Turn._of(self)

    def placements(self, tile: str | None = None) -> NDArray[np.void]:
        """Every way to finish what the seat is placing, as a new array of `PLACEMENT`.

        `tile` keeps those of one landscape tile. The array is empty where `legal_moves` is.
        """
        found = _core.tipperary_placements(self).view(PLACEMENT)
        return found if tile is None else found[found["tile"] == self._tile_index(tile)]

    def _tile_index(self, name: str) -> int:
        if not isinstance(name, str):
            raise TypeError(f"a tile's name must be a str, not {type(name).__name__}")
        names = [tile.name for tile in self._tiles]
        if len(meant := matches(name, names)) != 1:
            raise LowlandsError(f"there is no landscape tile {name[:60]!r}")
        return names.index(meant[0])

    @follows()
    def _tiles(self) -> tuple[Tile, ...]:
        """The landscape tiles, which a position stores by their index."""
        entries = self._components["landscape_tiles"]
        return tuple(read_tile(entry["name"], entry["diagram"]) for entry in entries)


def _display(table: Table, seat: int) -> Display:
    player, derived = table._position()["seats"][seat], table._derived["seats"][seat]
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


def _turn(table: Table) -> Turn:
    position = table._position()
    turn, piece = position["turn"], table._derived["piece"]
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


read_lazily(
    Display,
    _display,
    hometown=Follows("dealt_hometowns.*"),
    side=Follows("players.*.side"),
    spaces=Follows("players.*.display"),
    bounds=Follows("players.*.display.low", "players.*.display.high", "players.*.side"),
    largest_rectangle=Follows("players.*.display"),
    flocks=Follows("players.*.display"),
    surroundings=Follows("dealt_hometowns.*", "players.*.side"),
    barrel="players.*.barrel",
    whiskey=Follows("players.*.barrel"),
    towers="players.*.towers",
    area=Follows("dealt_hometowns.*", "wheel"),
)
read_lazily(
    Turn,
    _turn,
    seat=Follows("seat"),
    tile=Follows("choice", "areas", "wheel", "seat", "dealt_hometowns"),
    flipped=Follows("choice"),
    turned=Follows("choice"),
    bonus_tile=Follows("bonus_tile", "choice"),
    row=Follows("row"),
    sheep_owed="sheep_owed",
    bonus_tiles_owed="bonus_tiles_owed",
)
