"""The typed properties that a State and a View of Lowlands share."""

from types import MappingProxyType
from typing import Any, cast

from lowlands._reading import Follows, follows, read_lazily
from lowlands.position import Position
from lowlands.tiefland.parts import (
    COLUMNS,
    ROWS,
    Cards,
    Dike,
    Effect,
    Farm,
    Fence,
    Income,
    Marker,
    MarketRow,
    Phase,
    ProgressToken,
    Terrain,
    Tile,
    Turn,
    read_cards,
)

_PLAYER_COUNTS = {2: "two_players", 3: "three_players", 4: "four_players"}
_TERRAINS: dict[str, Terrain] = {"B": "bushes", "T": "tree", "L": "lake"}


def _effects(entry: dict[str, Any]) -> tuple[Effect, ...]:
    return tuple(
        Effect(**{key: value for key, value in effect.items() if key not in ("source", "note")})
        for effect in entry["effects"]
    )


def _fences(names: list[Any]) -> frozenset[Fence]:
    return frozenset(Fence(*name.split()) for name in names)


class Table(Position):
    """The table of a game of Lowlands, as far as this position shows it."""

    @property
    def round(self) -> int:
        """From 1 to 6. A round is a work phase and its upkeep."""
        return self._stored("round")[0] + 1

    @follows("round")
    def stage(self) -> int:
        """From 1 to 3."""
        return int(self._derived["stage"])

    @follows("step", "sea", "occasion")
    def phase(self) -> Phase:
        return cast(Phase, self._derived["phase"])

    @property
    def first_player(self) -> int:
        return self._stored("first")[0]

    @property
    def turn(self) -> Turn:
        return Turn._of(self)

    @property
    def farms(self) -> tuple[Farm, ...]:
        """By seat."""
        return Farm._of_seats(self)

    @property
    def dike(self) -> Dike:
        return Dike._of(self)

    @follows("market")
    def market(self) -> tuple[MarketRow, ...]:
        """The rows of the sheep market. Moves count them from 1."""
        rows = self._components["sheep_market"][_PLAYER_COUNTS[self._game.players]]
        flocks = self._stored("market")
        return tuple(
            MarketRow(row["spaces"], sheep) for row, sheep in zip(rows, flocks, strict=False)
        )

    @property
    def value_marker(self) -> int:
        """The marker's space on the value track, counted from 0 at the left."""
        return self._stored("value")[0]

    @follows("value")
    def dike_value(self) -> int:
        """What a dike point is worth now."""
        return int(self._derived["dike_value"])

    @follows("value")
    def sheep_value(self) -> int:
        """What a sheep is worth now."""
        return int(self._derived["sheep_value"])

    @follows("tiles")
    def face_up_tiles(self) -> tuple[Tile, ...]:
        return tuple(self._tiles[name] for name in self._position()["face_up_tiles"])

    @property
    def display(self) -> Cards:
        """The face-up resource cards."""
        return self._cards("display")

    @property
    def discard(self) -> Cards:
        return self._cards("discard")

    @property
    def deck(self) -> Cards | None:
        """The resource deck, and None in a view."""
        return self._cards("deck") if self._viewer is None else None

    @property
    def deck_size(self) -> int:
        return self._stored("deck")[3]

    @follows()
    def _tiles(self) -> dict[str, Tile]:
        return {entry["name"]: read_tile(entry) for entry in self._components["tiles"]}

    def _cards(self, path: str, seat: int = 0) -> Cards:
        """A pile is stored as a count for each resource, and then their total."""
        return Cards(*self._stored(path, seat)[:3])

    def _named(self, part: str, name: str) -> dict[str, Any]:
        entries: list[dict[str, Any]] = self._components[part]
        return next(entry for entry in entries if entry["name"] == name)


def read_tile(entry: dict[str, Any]) -> Tile:
    """A tile of a component set."""
    terrain, cost = entry["terrain"], entry["cost"]
    first, other = terrain if isinstance(terrain, list) else (terrain, None)
    return Tile(
        name=entry["name"],
        stack=entry["stack"],
        level=entry["level"],
        cost=read_cards(cost),
        terrain=None if first == "any" else first,
        vp=entry["vp"],
        effects=_effects(entry),
        coins=cost.get("coins", 0),
        other_terrain=other,
    )


def _terrain(table: Table, farmyard: str | None) -> dict[str, frozenset[Terrain]]:
    rows = [] if farmyard is None else table._named("farmyards", farmyard)["rows"]
    return {
        column + row: terrains
        for row, line in zip(ROWS, rows, strict=False)
        for column, marks in zip(COLUMNS, line.split(), strict=True)
        if (terrains := frozenset(_TERRAINS[mark] for mark in marks if mark != "."))
    }


def _hand(table: Table, seat: int) -> Cards | None:
    return table._cards("farms.*.hand", seat) if table._viewer in (None, seat) else None


def _marker(table: Table, seat: int) -> Marker:
    steps = table._position()["farms"][seat]["dike_steps"]
    return Marker(seat, steps, table._derived["farms"][seat]["track_space"])


def _farm(table: Table, seat: int) -> Farm:
    farm, derived = table._position()["farms"][seat], table._derived["farms"][seat]
    hand = None if isinstance(farm["hand"], int) else Cards(**farm["hand"])
    return Farm(
        seat=seat,
        farmyard=farm["farmyard"],
        terrain=MappingProxyType(_terrain(table, farm["farmyard"])),
        fences=_fences(farm["fences"]),
        fence_stock=derived["fence_stock"],
        tiles=MappingProxyType({at: table._tiles[name] for at, name in farm["tiles"].items()}),
        pastures=tuple(frozenset(spaces) for spaces in derived["pastures"]),
        sheep=farm["sheep"],
        capacity=derived["capacity"],
        coins=farm["coins"],
        hand=hand,
        hand_size=farm["hand"] if hand is None else hand.total,
        known_cards=Cards(**farm["known_cards"]),
        free_farmers=tuple(derived["free_farmers"]),
        placed_farmers=MappingProxyType(
            {action: tuple(values) for action, values in farm["placed_farmers"].items()}
        ),
        laborers=tuple(farm["laborers"]),
        farmer_tokens=farm["farmer_tokens"],
        income=Income(**derived["income"]),
        dike_steps=farm["dike_steps"],
        dike_points=derived["dike_points"],
        breaches=farm["breaches"],
    )


def _dike(table: Table) -> Dike:
    dike, flood = table._position()["dike"], table._position()["flood"]
    tides = table.stage - (table.phase not in ("high_tide", "storm_surge", "over"))
    return Dike(
        segments=dike["segments"],
        segment_widths=tuple(table._components["dike"]["segments"]),
        width=table._derived["dike_width"],
        flood=table._derived["flood"],
        holds=table._derived["dike_holds"],
        flood_cards=tuple(sorted(flood["revealed"])),
        sea=tuple(flood["sea"]),
        top=flood.get("top"),
        held=tuple(stage + 1 in dike["held"] for stage in range(tides)),
        yard=dike["yard"],
        yard_size=table._components["construction_yard"][_PLAYER_COUNTS[table._game.players]],
        yard_resource=dike["yard_resource"],
        markers=tuple(_marker(table, seat) for seat in dike["order"]),
        progress_tokens=tuple(
            ProgressToken(step, name, _effects(table._named("progress_tokens", name)))
            for step, name in zip(
                table._components["dike_track"]["token_steps"],
                dike["progress_tokens"],
                strict=False,
            )
        ),
    )


def _fences_owed(table: Table, turn: dict[str, Any]) -> int:
    if turn["step"] != "lift":
        return 0
    effects = (one for tile in table.farms[turn["actor"]].tiles.values() for one in tile.effects)
    free = sum(effect.amount or 0 for effect in effects if effect.kind == "fence_discount")
    return max(len(turn["placed_fences"]) - int(turn["count"]) - free, 0)


def _turn(table: Table) -> Turn:
    turn = table._position()["turn"]
    return Turn(
        seat=turn["seat"],
        actor=turn["actor"],
        step=turn["step"],
        points=turn["points"],
        tile=None if turn["tile"] is None else table._tiles[turn["tile"]],
        cost=Cards(**turn["cost"]),
        placed_fences=_fences(turn["placed_fences"]),
        contributed=turn["contributed"],
        fences_owed=_fences_owed(table, turn),
    )


read_lazily(
    Farm,
    _farm,
    seat=Follows(read=lambda _, seat: seat),
    farmyard=Follows("farms.*.farmyard"),
    terrain=Follows("farms.*.farmyard"),
    fences=Follows("farms.*.fences"),
    fence_stock=Follows("farms.*.fences", "placed", "count", "actor"),
    tiles=Follows("tiles"),
    pastures=Follows("farms.*.fences", "farms.*.buildings"),
    sheep="farms.*.sheep",
    capacity="farms.*.capacity",
    coins="farms.*.coins",
    hand=Follows("farms.*.hand", read=_hand),
    hand_size="farms.*.hand.3",
    known_cards=Follows(
        "farms.*.known", read=lambda table, seat: table._cards("farms.*.known", seat)
    ),
    free_farmers=Follows("farms.*.free_farmers"),
    placed_farmers=Follows("farms.*.placed_farmers"),
    laborers=Follows("farms.*.laborers"),
    farmer_tokens="farms.*.farmer_tokens",
    income=Follows("farms.*.fences", "placed", "count", "actor", "tiles", "farms.*.laborers"),
    dike_steps="steps.*",
    dike_points=Follows("steps.*"),
    breaches="breaches.*",
)
read_lazily(
    Dike,
    _dike,
    segments="segments",
    segment_widths=Follows(),
    width=Follows("segments"),
    flood="flood",
    holds=Follows("flood", "segments"),
    flood_cards=Follows("flood_deck"),
    sea=Follows("sea", "flood_backs"),
    held=Follows("held", "round", "step", "occasion"),
    progress_tokens=Follows("progress_tokens"),
    yard="yard",
    yard_size=Follows(),
    yard_resource=Follows("yard_resource"),
    markers=Follows("steps", "heights", "step"),
)
read_lazily(
    Turn,
    _turn,
    seat="turn",
    actor="actor",
    step=Follows("step"),
    points="points",
    tile=Follows("tile"),
    cost=Follows("pending", "step"),
    placed_fences=Follows("placed"),
    contributed="contributed",
)
