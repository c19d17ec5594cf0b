"""The values that the properties of a position return."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

Step: TypeAlias = Literal[
    "setup", "actions", "operate_pumps", "draw", "storms", "dikes_fail", "water_flows", "over"
]
Prompt: TypeAlias = Literal[
    "none",
    "objective",
    "role",
    "player_card",
    "dike_failure_card",
    "action",
    "event",
    "hand_limit",
    "failing_dike",
    "payment",
    "dike",
    "spare_dike",
    "spare_building",
    "cube",
    "region",
    "seat",
    "other_seat",
    "card",
    "other_card",
]
Ending: TypeAlias = Literal["won", "no_water_cubes", "no_player_cards", "population_loss"]


class Space(NamedTuple):
    """A region or a sea, with all that stands on it."""

    name: str
    elevation: Literal["low", "high", "sea"]
    """A sea that a structure has closed is low."""
    colour: str | None
    water: int
    population: int
    has_port: bool
    has_pumping_station: bool
    pawns: tuple[int, ...]
    """The seats whose pawns stand here."""
    neighbours: tuple[str, ...]
    dikes: Mapping[str, int]
    """By neighbour, for each border that is a dike location."""


class Seat(NamedTuple):
    """A player's role, pawn and open hand."""

    role: str | None
    """None until it is dealt."""
    pawn: str
    region_cards: tuple[str, ...]
    events: tuple[str, ...]

    @property
    def hand(self) -> tuple[str, ...]:
        return self.region_cards + self.events


class Objective(NamedTuple):
    """An objective in play. One that is met can be lost again."""

    name: str
    colour: str
    is_met: bool


class Supply(NamedTuple):
    """The pieces that are not on the board."""

    water_cubes: int
    population_cubes: int
    dikes: int
    ports: int
    pumping_stations: int


class Pile(NamedTuple):
    """What is left of one of the piles that the Player deck was stacked from."""

    cards: int
    """Its Storm is counted."""
    storm: bool


class PlayerDeck(NamedTuple):
    """The Player deck as the players know it."""

    revealed: tuple[str, ...]
    """The known cards that lie on the piles, from the top down."""
    piles: tuple[Pile, ...]
    """From the top down."""
    region_cards: tuple[str, ...]
    """Those somewhere in the piles."""
    events: int
    """How many of `unseen_events` are in the piles. The others are in the box."""
    unseen_events: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.revealed) + sum(pile.cards for pile in self.piles)

    @property
    def storms(self) -> int:
        return self.revealed.count("Storm") + sum(pile.storm for pile in self.piles)


class Pending(NamedTuple):
    """What has been chosen so far for the action, event or Dike Failure card under way."""

    task: str | None = None
    """An action, role, structure or event; None for a Dike Failure card."""
    left: int = 0
    """Pieces, cards or degradings to go."""
    region: str | None = None
    location: str | None = None
    """Where a dike goes once it has been taken from elsewhere."""
    targets: tuple[str, ...] = ()
    """The dike locations that may still get a dike."""
    seat: int | None = None
    other_seat: int | None = None
    card: str | None = None
