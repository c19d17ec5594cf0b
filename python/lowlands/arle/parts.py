"""The things on the table, as immutable values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from lowlands._reading import Part

Season: TypeAlias = Literal["summer", "winter"]
Phase: TypeAlias = Literal[
    "setup",
    "placement",
    "action",
    "end_of_work",
    "starter_houses",
    "vehicles_emptied",
    "breeding",
    "sustenance",
    "sustenance_due",
    "before_scoring",
    "over",
]
Prompt: TypeAlias = Literal[
    "none",
    "payment",
    "vehicle",
    "sale",
    "cut",
    "repeat",
    "newborn",
    "crowded",
    "worker",
    "choice",
    "house",
    "close",
]

GOODS_TRACK = ("food", "grain", "hide", "flax", "wool")
MATERIALS = ("wood", "clay", "timber", "brick", "peat")
TEXTILES = ("linen", "woolen", "leather", "summer_wear", "winter_wear", "leather_wear")
ANIMALS = ("sheep", "cattle", "horse")
TILES = ("grain_field", "flax_field", "forest", "park", "stall", "depot", "stable", "double_stall")
CARGO = ("timber", "brick", "summer_wear", "winter_wear", "leather_wear", "peat")


class Space(NamedTuple):
    """An action space, and the seat whose worker is on it."""

    name: str
    season: Season
    fee: int
    worker: int | None


class Building(NamedTuple):
    """A building of this game. Its `owner` is None while it is on the Game Board."""

    name: str
    category: str
    points: float
    owner: int | None


class Action(NamedTuple):
    """The space or building in use. Parts are indices of its `effects` in the components."""

    name: str
    parts: tuple[int, ...]
    """The parts that have not begun."""
    under_way: int | None
    left: int
    """How many more times the part under way may be used."""


class Debt(NamedTuple):
    """What is left of a payment in which the player has a choice."""

    one_of: tuple[Mapping[str, int], ...]
    wood: int
    """Pieces of Wood or Timber."""
    clay: int
    """Pieces of Clay or Bricks."""
    different_materials: int
    animals: int


class Moor(NamedTuple):
    """A tile that still covers land, and the Peat on it."""

    kind: Literal["moor", "dehydrated_moor", "small_boardwalk"]
    peat: int


class Vehicle(NamedTuple):
    """A vehicle in the barn: its Single and Double Spaces, and how many of each are taken."""

    name: str
    singles: int
    doubles: int
    singles_taken: int
    doubles_taken: int

    @property
    def is_loaded(self) -> bool:
        return self.singles_taken + self.doubles_taken > 0


@dataclass(frozen=True)
class Farm(Part):
    """A Home Board with its barn, goods and tools. The mappings hold every name, zeros too."""

    goods_track: Mapping[str, int]
    goods: Mapping[str, int]
    """The personal supply: Building Materials, Peat, fabrics and clothing."""
    animals: Mapping[str, int]
    animals_fit: bool
    tools: Mapping[str, int]
    """How many of each tool the player has: 3 spades at the start."""
    tiles: Mapping[str, int]
    buildings: tuple[str, ...]
    moors: tuple[Moor, ...]
    dikes: int
    """How many Dikes have been moved."""
    empty_land: int
    peat_boats: int
    plows: int
    vehicles: tuple[Vehicle, ...]
    """In the order that the move `vehicle N` counts them, from 0."""
    cargo: Mapping[str, int]
    """What the vehicles will give at the Inventorying."""
    underway: tuple[str, ...]
    """The Travel Destinations on vehicles."""
    visited: tuple[str, ...]
    travel: int
    """The covered spaces of the Travel Experience Track."""
    workers: tuple[str, ...]
    """The action spaces that the player occupies."""
    workers_left: int
    bottlenecks: int
