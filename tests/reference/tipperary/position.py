"""Everything on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from .display import Display, FrozenDict


class Phase(StrEnum):
    TILE = "tile"
    BONUS_TILE = "bonus_tile"
    TOWER = "tower"
    OVER = "over"


@dataclass(frozen=True)
class Player:
    display: Display
    hometown: int = 0  # its index in the component set
    side: str = "front"  # of the hometown
    barrel: int = 0  # spaces advanced on the whiskey track
    towers: int = 0  # earned and not placed

    def __post_init__(self) -> None:
        if not isinstance(self.display, FrozenDict):
            object.__setattr__(self, "display", FrozenDict(self.display))


@dataclass(frozen=True)
class Position:
    players: Sequence[Player]
    areas: Sequence[Sequence[str]]  # five of them, each kept as sorted tile names
    bag: Mapping[str, int]
    bonus_pile: Mapping[str, int]
    sheep_supply: int  # owed sheep are still in it, as owed bonus tiles are in the pile
    tower_supply: int
    round: int = 1
    wheel: int = 0
    bag_holder: int = 0
    marker_holder: int | None = None  # of the Largest Flock marker
    phase: Phase = Phase.TILE
    seat: int | None = 0  # who decides; None once the game is over
    bonus_tile: str | None = None  # drawn and not yet placed
    sheep_owed: int = 0
    bonus_tiles_owed: int = 0  # besides `bonus_tile`
    rules_version: int = 2

    def __post_init__(self) -> None:
        # One form for each position, so that equal positions compare equal.
        object.__setattr__(self, "players", tuple(self.players))
        object.__setattr__(self, "areas", tuple(tuple(sorted(area)) for area in self.areas))
        for deck in ("bag", "bonus_pile"):
            counts = {item: count for item, count in getattr(self, deck).items() if count}
            object.__setattr__(self, deck, FrozenDict(counts))

    @property
    def hometowns_are_dealt(self) -> bool:
        return self.rules_version >= 2

    @property
    def bonus_sheep_may_wait(self) -> bool:
        return self.rules_version == 1

    @property
    def player(self) -> Player:
        """The player who decides."""
        assert self.seat is not None
        return self.players[self.seat]

    def with_player(self, **changes: Any) -> "Position":
        """This position, with fields of the deciding player changed."""
        players = [
            replace(player, **changes) if seat == self.seat else player
            for seat, player in enumerate(self.players)
        ]
        return replace(self, players=players)
