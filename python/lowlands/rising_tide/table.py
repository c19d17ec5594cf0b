"""The typed, read-only properties of a State or View of Rising Tide."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from lowlands.components import fold
from lowlands.position import Position
from lowlands.rising_tide.parts import (
    Ending,
    Objective,
    Pending,
    Pile,
    PlayerDeck,
    Prompt,
    Seat,
    Space,
    Step,
    Supply,
)


class _PrintedSpace(NamedTuple):
    is_high: bool
    colour: str | None
    neighbours: list[str]
    # The name of the dike location towards each neighbour that has one.
    locations: dict[str, str]


def _printed_spaces(board: dict[str, Any]) -> dict[str, _PrintedSpace]:
    spaces = {
        space["name"].strip(): _PrintedSpace(
            space["elevation"] == "high", space.get("colour"), [], {}
        )
        for space in board["spaces"]
    }

    def as_printed(name: str) -> str:
        """A border may spell a space in another case."""
        return name if name in spaces else next(own for own in spaces if fold(own) == fold(name))

    for border in board["borders"]:
        ends = [as_printed(end) for end in border["between"]]
        for one, other in (ends, ends[::-1]):
            spaces[one].neighbours.append(other)
            if border["dike_location"]:
                spaces[one].locations[other] = border["name"].strip()
    return spaces


class Table(Position):
    """All that lies on the table."""

    @property
    def step(self) -> Step:
        """While a window for events is open, the step that goes on when it closes."""
        step: Step = self._position()["step"]
        return step

    @property
    def prompt(self) -> Prompt:
        """The kind of decision or draw that the game waits for."""
        prompt: Prompt = self._position()["prompt"]
        return prompt

    @property
    def question(self) -> str | None:
        """What `current_player` must do, in words, if a seat is to move."""
        question: str | None = self._derived["question"]
        return question

    @property
    def pending(self) -> Pending | None:
        """The action, event or Dike Failure card that is partly done."""
        table = self._position()["pending"]
        return Pending(**{**table, "targets": tuple(table.get("targets", ()))}) if table else None

    @property
    def ending(self) -> Ending | None:
        """Why the game is over."""
        ending: Ending | None = self._position()["ending"]
        return ending

    @property
    def active_seat(self) -> int:
        """The seat whose turn it is. Another may be `current_player`, for an event or a discard."""
        return int(self._position()["active_seat"])

    @property
    def actions_left(self) -> int:
        return int(self._position()["actions_left"])

    @property
    def storms_pending(self) -> int:
        """The Storms that have been drawn and not yet begun."""
        return int(self._position()["storms_pending"])

    @property
    def dike_failures_left(self) -> int:
        """The cards still to be drawn in the Dikes Fail step under way."""
        return int(self._position()["dike_failures_left"])

    @property
    def sandbags(self) -> bool:
        """Whether this turn's Dikes Fail step will be skipped."""
        return bool(self._position()["sandbags"])

    @property
    def shielded(self) -> tuple[str, ...]:
        """The regions that gain nothing in this turn's Water Flows step."""
        return tuple(self._position()["shielded"])

    @property
    def seats(self) -> tuple[Seat, ...]:
        events = {event["name"].strip() for event in self._components["events"]}
        return tuple(
            Seat(
                seat["role"],
                seat["pawn"],
                tuple(card for card in seat["hand"] if card not in events),
                tuple(card for card in seat["hand"] if card in events),
            )
            for seat in self._position()["seats"]
        )

    @property
    def spaces(self) -> Mapping[str, Space]:
        """Every region and sea, by name."""
        position, seas, dikes = self._position(), self.seas, self.dikes
        spaces = {
            name: Space(
                name,
                "sea" if name in seas else "high" if printed.is_high else "low",
                printed.colour,
                position["water"].get(name, 0),
                position["population"].get(name, 0),
                name in position["ports"],
                name in position["pumping_stations"],
                tuple(i for i, seat in enumerate(position["seats"]) if seat["pawn"] == name),
                tuple(printed.neighbours),
                MappingProxyType({to: dikes.get(at, 0) for to, at in printed.locations.items()}),
            )
            for name, printed in _printed_spaces(self._components["map"]).items()
        }
        return MappingProxyType(spaces)

    @property
    def water(self) -> Mapping[str, int]:
        """The cubes in each region or sea that has any."""
        return MappingProxyType(self._position()["water"])

    @property
    def population(self) -> Mapping[str, int]:
        """The cubes in each region that has any."""
        return MappingProxyType(self._position()["population"])

    @property
    def dikes(self) -> Mapping[str, int]:
        """The dikes in each dike location that has any."""
        return MappingProxyType(self._position()["dikes"])

    @property
    def ports(self) -> tuple[str, ...]:
        return tuple(self._position()["ports"])

    @property
    def pumping_stations(self) -> tuple[str, ...]:
        return tuple(self._position()["pumping_stations"])

    @property
    def structures(self) -> tuple[str, ...]:
        """The hydraulic structures that have been built."""
        return tuple(self._position()["structures"])

    @property
    def objectives(self) -> tuple[Objective, ...]:
        colours = {card["name"].strip(): card["colour"] for card in self._components["objectives"]}
        met = self._derived["objectives_met"]
        return tuple(
            Objective(name, colours[name], name in met) for name in self._position()["objectives"]
        )

    @property
    def population_lost(self) -> int:
        """The cubes on the Population Loss card."""
        return int(self._position()["population_lost"])

    @property
    def sea_level(self) -> int:
        return int(self._derived["sea_level"])

    @property
    def sea_level_space(self) -> int:
        """The marker's space on the Sea Level track, from 0."""
        return int(self._position()["sea_level_space"])

    @property
    def seas(self) -> tuple[str, ...]:
        """The seas that no structure has closed."""
        return tuple(self._derived["seas"])

    @property
    def supply(self) -> Supply:
        return Supply(**self._derived["supply"])

    @property
    def pump_reach(self) -> Mapping[str, tuple[str, ...]]:
        """For each pumping station, the regions that it could take a cube from."""
        reaches = self._derived["pump_reach"].items()
        return MappingProxyType({station: tuple(reach) for station, reach in reaches})

    @property
    def water_after_flow(self) -> Mapping[str, int]:
        """What `water` would be if water flowed now, with cubes to spare."""
        return MappingProxyType(self._derived["water_after_flow"])

    @property
    def player_deck(self) -> PlayerDeck:
        deck = self._position()["player_deck"]
        return PlayerDeck(
            tuple(deck["revealed"]),
            tuple(Pile(**pile) for pile in deck["piles"]),
            tuple(self._derived["unseen_region_cards"]),
            deck["events"],
            tuple(self._derived["unseen_events"]),
        )

    @property
    def player_discards(self) -> tuple[str, ...]:
        return tuple(self._position()["player_discards"])

    @property
    def dike_failure_deck(self) -> tuple[tuple[str, ...], ...]:
        """Its layers from the top down. The order within a layer is unknown."""
        return tuple(tuple(layer) for layer in self._position()["dike_failure_deck"])

    @property
    def dike_failure_discards(self) -> tuple[str, ...]:
        return tuple(self._position()["dike_failure_discards"])
