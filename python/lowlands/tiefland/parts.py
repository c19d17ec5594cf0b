"""The things on the table, as immutable values. Spaces run from "a1" (north-west) to "e4"."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from lowlands._reading import Part
from lowlands.tiefland import words

Resource: TypeAlias = Literal["wood", "clay", "stone"]
Action: TypeAlias = Literal["build", "dike", "fences", "market", "draw"]
Terrain: TypeAlias = Literal["bushes", "tree", "lake"]
Phase: TypeAlias = Literal[
    "setup", "turn_of_the_tide", "work", "upkeep", "high_tide", "storm_surge", "over"
]

COLUMNS = "abcde"
ROWS = "1234"


class Cards(NamedTuple):
    """A pile of resource cards, or a cost."""

    wood: int = 0
    clay: int = 0
    stone: int = 0

    @property
    def total(self) -> int:
        return self.wood + self.clay + self.stone

    def __str__(self) -> str:
        counts = (f"{count} {name}" for name, count in self._asdict().items() if count)
        return ", ".join(counts) or "none"


def read_cards(table: Mapping[str, int]) -> Cards:
    """A cost in a component set, which may leave out a resource and hold remarks."""
    return Cards(*(table.get(name, 0) for name in Cards._fields))


class Fence(NamedTuple):
    """A fence. One between two spaces is on the west or north side of the second."""

    space: str
    side: Literal["north", "east", "south", "west"]

    def __str__(self) -> str:
        return f"{self.space} {self.side}"


class Income(NamedTuple):
    """The income icons that a farm shows."""

    card: int
    coin: int
    card_or_coin: int


@dataclass(frozen=True)
class Effect:
    """An effect of a tile or a progress token. The parameters that it was not given are None."""

    kind: str
    amount: int | None = None
    per: int | None = None
    action: Action | None = None
    resource: Resource | None = None
    icon: Literal["card", "coin", "card_or_coin"] | None = None
    where: Literal["inside", "outside"] | None = None
    when: str | None = None
    for_each: str | None = None
    text: str | None = None

    def __str__(self) -> str:
        return words.effect_in_brief(vars(self))


@dataclass(frozen=True)
class Tile:
    """A farm expansion: a feature or a building."""

    name: str
    stack: Literal["feature", "sheep", "action", "storm"]
    level: int
    cost: Cards
    terrain: Terrain | None
    vp: int
    effects: tuple[Effect, ...]
    coins: int = 0
    """What it costs besides its cards."""
    other_terrain: Terrain | None = None

    @property
    def terrains(self) -> tuple[Terrain, ...]:
        """Its space must show one of these, if there are any."""
        return tuple(terrain for terrain in (self.terrain, self.other_terrain) if terrain)

    @property
    def is_building(self) -> bool:
        return self.stack != "feature"


@dataclass(frozen=True)
class Farm(Part):
    """All that one player has."""

    seat: int
    farmyard: str | None
    """None until the setup has dealt it."""
    terrain: Mapping[str, frozenset[Terrain]]
    """The spaces that show any."""
    fences: frozenset[Fence]
    fence_stock: int
    """The fences on the income board."""
    tiles: Mapping[str, Tile]
    """By space."""
    pastures: tuple[frozenset[str], ...]
    sheep: int
    capacity: int
    coins: int
    hand: Cards | None
    """None in another seat's view."""
    hand_size: int
    known_cards: Cards
    """The part of the hand that everyone has seen."""
    free_farmers: tuple[int, ...]
    placed_farmers: Mapping[Action, tuple[int, ...]]
    laborers: tuple[Action, ...]
    """The action of each one that is assigned."""
    farmer_tokens: int
    income: Income
    dike_steps: int
    dike_points: int
    breaches: int


class Marker(NamedTuple):
    """A marker on the dike track. `steps` counts laps too, and `space` is where it stands."""

    seat: int
    steps: int
    space: int


class ProgressToken(NamedTuple):
    """A token on the dike track. Who reaches it chooses one of its effects."""

    step: int
    name: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Dike(Part):
    """The dike, the flood against it, the construction yard and the dike track."""

    segments: int
    segment_widths: tuple[int, ...]
    """Of every segment, built or not, in building order."""
    width: int
    """The flood that the segments built hold back."""
    flood: int
    holds: bool
    """Whether it would hold against the flood as it stands."""
    flood_cards: tuple[int, ...]
    """Those that have been turned over, in ascending order."""
    sea: tuple[Literal["low", "high"], ...]
    """The backs of the face-down flood cards, from the left."""
    held: tuple[bool, ...]
    """For each high tide so far, whether the dike held."""
    yard: int
    """The resources paid towards the next segment."""
    yard_size: int
    yard_resource: Resource | None
    """That of the segment begun or, if none is, of the last one built."""
    markers: tuple[Marker, ...]
    """The furthest first, and of those the topmost."""
    progress_tokens: tuple[ProgressToken, ...]
    top: Literal["low", "high"] | None = None
    """The back of the flood deck's top card, if it is known. Version 1 of the rules hides it."""


class MarketRow(NamedTuple):
    """A row of the sheep market."""

    spaces: int
    sheep: int


@dataclass(frozen=True)
class Turn(Part):
    """Whose turn it is, and how far it has come."""

    seat: int
    actor: int
    """Who decides or gains: another seat only while it helps."""
    step: str
    points: int
    """The action points that are left."""
    tile: Tile | None
    """The tile that is being built, or that offers a follow-up action."""
    cost: Cards
    """What is left to pay."""
    placed_fences: frozenset[Fence]
    """Those that the unfinished fence action has placed."""
    contributed: int
    fences_owed: int = 0
    """At `lift`: the new fences that must be paid for, unless as many old ones are lifted."""
