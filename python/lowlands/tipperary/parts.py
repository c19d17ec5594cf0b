"""Spaces, tiles and displays, as read-only values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias

from lowlands._reading import Part

Phase: TypeAlias = Literal[
    "refill",
    "hometown",
    "spin",
    "bonus_draw",
    "tile",
    "wooden_sheep",
    "bonus_tile",
    "tower",
    "over",
]
"""What happens next. Chance decides the first four."""

Feature: TypeAlias = Literal[
    "meadow",
    "wooden_sheep",
    "pasture",
    "grain_field",
    "distillery",
    "ruin",
    "bog",
    "town",
    "tower",
    "stone_circle",
]


class Cell(NamedTuple):
    """`x` runs east and `y` south from the top left of the hometown."""

    x: int
    y: int


class Space(NamedTuple):
    """What is uppermost on a cell. `code` is its entry in a diagram."""

    code: str
    feature: Feature
    sheep: int = 0
    points: int = 0


SPACES: tuple[Space | None, ...] = (
    None,
    Space("M", "meadow"),
    Space("M*", "meadow"),
    Space("W", "wooden_sheep", sheep=1),
    Space("P1", "pasture", sheep=1),
    Space("P2", "pasture", sheep=2),
    Space("G", "grain_field"),
    Space("D", "distillery"),
    Space("R", "ruin"),
    Space("B", "bog"),
    Space("H", "town"),
    Space("T", "tower"),
    *(Space(f"S{points}", "stone_circle", points=points) for points in range(1, 10)),
)
"""What the numbers in observations and arrays of placements stand for."""

_BY_CODE = {space.code: space for space in SPACES if space}


@dataclass(frozen=True)
class Tile:
    """A landscape or bonus tile, with its top left at (0, 0)."""

    name: str
    spaces: Mapping[Cell, Space]
    symbols: frozenset[Cell]
    """The spaces that show the wooden sheep symbol."""

    @property
    def width(self) -> int:
        return 1 + max(cell.x for cell in self.spaces)

    @property
    def height(self) -> int:
        return 1 + max(cell.y for cell in self.spaces)


class Flock(NamedTuple):
    """Connected pastures, and the sheep on them."""

    sheep: int
    cells: frozenset[Cell]


class Rectangle(NamedTuple):
    """`x` and `y` are those of its top left space."""

    x: int
    y: int
    width: int
    height: int

    @property
    def area(self) -> int:
        return self.width * self.height


@dataclass(frozen=True)
class Display(Part):
    """All that lies in front of one seat. It has no spaces until the hometown is laid."""

    hometown: str
    side: Literal["front", "back"] | None
    spaces: Mapping[Cell, Space]
    bounds: Rectangle
    largest_rectangle: Rectangle
    flocks: tuple[Flock, ...]
    """The largest first."""
    surroundings: frozenset[Cell]
    """The 18 cells around the hometown."""
    barrel: int
    """Spaces advanced on the whiskey track."""
    whiskey: int
    """The points on the barrel's space."""
    towers: int
    """Earned and not placed."""
    area: int | None
    """The area to which the coat of arms points, in the placement phase."""

    @property
    def largest_flock(self) -> int:
        return self.flocks[0].sheep if self.flocks else 0

    @property
    def unexplored(self) -> frozenset[Cell]:
        """The cells around the hometown that are still empty."""
        return self.surroundings.difference(self.spaces)


@dataclass(frozen=True)
class Turn(Part):
    """How far the seat has come with its turn."""

    seat: int | None
    """Whose turn it is or is about to be; None once the game is over."""
    tile: Tile | None
    """The chosen landscape tile, as it will lie. It stays in its area until it is placed."""
    flipped: bool
    turned: int
    """Degrees clockwise, after any flip."""
    bonus_tile: Tile | None
    """Drawn and not yet placed."""
    row: int | None
    """The `y` chosen for the top of the piece."""
    sheep_owed: int
    bonus_tiles_owed: int


def _entries(rows: Iterable[str]) -> dict[Cell, str]:
    return {
        Cell(x, y): entry
        for y, row in enumerate(rows)
        for x, entry in enumerate(row.split())
        if entry != "."
    }


def read_spaces(rows: Iterable[str], left: int, top: int) -> Mapping[Cell, Space]:
    """A diagram that the core has accepted, with its first entry at (left, top)."""
    return MappingProxyType(
        {
            Cell(left + x, top + y): _BY_CODE[entry.removesuffix("+")]
            for (x, y), entry in _entries(rows).items()
        }
    )


def read_tile(name: str, rows: list[str]) -> Tile:
    entries = _entries(rows)
    left, top = min(x for x, _ in entries), min(y for _, y in entries)
    symbols = (Cell(x - left, y - top) for (x, y), entry in entries.items() if "+" in entry)
    return Tile(name, read_spaces(rows, -left, -top), frozenset(symbols))
