"""The typed, read-only properties of a State or View of Rising Tide."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, cast

from lowlands._reading import follows, named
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


class _Names(NamedTuple):
    """The components in the order by which a position stores them."""

    spaces: list[str]
    locations: list[str]
    # Each region has two bits, one for each copy of its card.
    region_cards: list[str]
    events: list[str]
    roles: dict[int, str]


class _PrintedSpace(NamedTuple):
    is_high: bool
    colour: str | None
    neighbours: list[str]
    # The name of the dike location towards each neighbour that has one.
    locations: dict[str, str]


class Table(Position):
    """All that lies on the table."""

    @follows("step")
    def step(self) -> Step:
        """While a window for events is open, the step that goes on when it closes."""
        return cast(Step, self._position()["step"])

    @follows("prompt")
    def prompt(self) -> Prompt:
        """The kind of decision or draw that the game waits for."""
        return cast(Prompt, self._position()["prompt"])

    @follows("pending")
    def pending(self) -> Pending | None:
        """The action, event or Dike Failure card that is partly done."""
        table = self._position()["pending"]
        return Pending(**{**table, "targets": tuple(table.get("targets", ()))}) if table else None

    @follows("ending")
    def ending(self) -> Ending | None:
        """Why the game is over."""
        return cast(Ending | None, self._position()["ending"])

    @property
    def active_seat(self) -> int:
        """The seat whose turn it is. Another may be `current_player`, for an event or a discard."""
        return self._stored("turn")[0]

    @property
    def actions_left(self) -> int:
        """Of the seat whose turn it is."""
        return self._stored("actions")[0]

    @property
    def storms_pending(self) -> int:
        """The Storms that have been drawn and not yet begun."""
        return self._stored("storms")[0]

    @property
    def dike_failures_left(self) -> int:
        """The cards still to be drawn in the Dikes Fail step under way."""
        return self._stored("failures")[0]

    @property
    def sandbags(self) -> bool:
        """Whether this turn's Dikes Fail step will be skipped."""
        return bool(self._stored("sandbags")[0])

    @follows("shielded")
    def shielded(self) -> tuple[str, ...]:
        """The regions that gain nothing in this turn's Water Flows step."""
        return tuple(self._position()["shielded"])

    @follows("roles", "pawns", "hands", "events")
    def seats(self) -> tuple[Seat, ...]:
        """Each seat's role, pawn and hand."""
        names, pawns, roles = self._names, self._stored("pawns"), self._stored("roles")
        return tuple(
            Seat(names.roles.get(roles[seat]), names.spaces[pawns[seat]], *hand)
            for seat, hand in enumerate(self._hands)
        )

    @follows("low", "dikes", "water", "population", "buildings", "pawns")
    def spaces(self) -> Mapping[str, Space]:
        """Every region and sea, by name."""
        seas, dikes, water, population = self.seas, self.dikes, self.water, self.population
        ports, stations, seats = self.ports, self.pumping_stations, self.seats
        spaces = {
            name: Space(
                name,
                "sea" if name in seas else "high" if printed.is_high else "low",
                printed.colour,
                water.get(name, 0),
                population.get(name, 0),
                name in ports,
                name in stations,
                tuple(i for i, seat in enumerate(seats) if seat.pawn == name),
                tuple(printed.neighbours),
                MappingProxyType({to: dikes.get(at, 0) for to, at in printed.locations.items()}),
            )
            for name, printed in self._printed.items()
        }
        return MappingProxyType(spaces)

    @follows("water")
    def water(self) -> Mapping[str, int]:
        """The cubes in each region or sea that has any."""
        return self._cubes("water.over")

    @follows("population")
    def population(self) -> Mapping[str, int]:
        """The cubes in each region that has any."""
        return self._cubes("population.over")

    @follows("dikes")
    def dikes(self) -> Mapping[str, int]:
        """The dikes in each dike location that has any."""
        counts = zip(self._names.locations, self._stored("dikes"), strict=False)
        return MappingProxyType({location: count for location, count in counts if count})

    @follows("buildings")
    def ports(self) -> tuple[str, ...]:
        """The regions that have a port."""
        return tuple(self._position()["ports"])

    @follows("buildings")
    def pumping_stations(self) -> tuple[str, ...]:
        """The regions that have a pumping station."""
        return tuple(self._position()["pumping_stations"])

    @follows("built")
    def structures(self) -> tuple[str, ...]:
        """The hydraulic structures that have been built."""
        return tuple(self._position()["structures"])

    @follows("objectives", "built", "water", "population", "buildings", "dikes", "low")
    def objectives(self) -> tuple[Objective, ...]:
        """The objectives in play."""
        colours = {card["name"]: card["colour"] for card in self._components["objectives"]}
        met = self._derived["objectives_met"]
        return tuple(
            Objective(name, colours[name], name in met) for name in self._position()["objectives"]
        )

    @property
    def population_lost(self) -> int:
        """The cubes on the Population Loss card."""
        return self._stored("population_lost")[0]

    @follows("sea_marker")
    def sea_level(self) -> int:
        """The number on the marker's space of the Sea Level track."""
        return int(self._derived["sea_level"])

    @property
    def sea_level_space(self) -> int:
        """The marker's space on the Sea Level track, from 0."""
        return self._stored("sea_marker")[0]

    @follows("low")
    def seas(self) -> tuple[str, ...]:
        """The seas that no structure has closed."""
        return tuple(self._derived["seas"])

    @follows("water_supply", "dike_supply", "population", "population_lost", "buildings")
    def supply(self) -> Supply:
        """The pieces that are off the board."""
        return Supply(**self._derived["supply"])

    @follows("buildings", "water", "open", "low")
    def pump_reach(self) -> Mapping[str, tuple[str, ...]]:
        """For each pumping station, the regions that it could take a cube from."""
        reaches = self._derived["pump_reach"].items()
        return MappingProxyType({station: tuple(reach) for station, reach in reaches})

    @follows("water", "open", "low", "shielded")
    def water_after_flow(self) -> Mapping[str, int]:
        """What `water` would be if water flowed now, with cubes to spare."""
        return MappingProxyType(self._derived["water_after_flow"])

    @follows("deck")
    def player_deck(self) -> PlayerDeck:
        """What the players know of the Player deck."""
        deck = self._position()["player_deck"]
        return PlayerDeck(
            tuple(deck["revealed"]),
            tuple(Pile(**pile) for pile in deck["piles"]),
            tuple(self._derived["unseen_region_cards"]),
            deck["events"],
            tuple(self._derived["unseen_events"]),
        )

    @follows("discards", "discarded_events")
    def player_discards(self) -> tuple[str, ...]:
        return tuple(self._position()["player_discards"])

    @follows("layers", "layer_count")
    def dike_failure_deck(self) -> tuple[tuple[str, ...], ...]:
        """Its layers from the top down. The order within a layer is unknown."""
        return tuple(tuple(layer) for layer in self._position()["dike_failure_deck"])

    @follows("failure_discards")
    def dike_failure_discards(self) -> tuple[str, ...]:
        return tuple(self._position()["dike_failure_discards"])

    @follows()
    def _names(self) -> _Names:
        board, order = self._components["map"], ("low", "sea", "high")
        spaces = sorted(board["spaces"], key=lambda space: order.index(space["elevation"]))
        return _Names(
            [space["name"] for space in spaces],
            [border["name"] for border in board["borders"] if border["dike_location"]],
            [space["name"] for space in spaces for _ in range(2)],
            [event["name"] for event in self._components["events"]],
            dict(enumerate(role["name"] for role in self._components["roles"])),
        )

    @follows()
    def _printed(self) -> dict[str, _PrintedSpace]:
        board = self._components["map"]
        spaces = {
            space["name"]: _PrintedSpace(space["elevation"] == "high", space.get("colour"), [], {})
            for space in board["spaces"]
        }
        for border in board["borders"]:
            for one, other in (border["between"], border["between"][::-1]):
                spaces[one].neighbours.append(other)
                if border["dike_location"]:
                    spaces[one].locations[other] = border["name"]
        return spaces

    @follows("hands", "events")
    def _hands(self) -> tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]:
        """Each seat's Region cards and events."""
        names, events = self._names, self._stored("events")
        cards = (self._stored("hands.*.bits", seat)[0] for seat in range(self._game.players))
        return tuple(
            (tuple(named(bits, names.region_cards)), tuple(named(events[seat], names.events)))
            for seat, bits in enumerate(cards)
        )

    def _cubes(self, path: str) -> Mapping[str, int]:
        """Cubes are stored as the spaces with more than 0, those with more than 1, and so on."""
        spaces, cubes = self._names.spaces, dict[str, int]()
        for count, bits in enumerate(self._stored(path), 1):
            cubes |= dict.fromkeys(named(bits, spaces), count)
        return MappingProxyType(cubes)
