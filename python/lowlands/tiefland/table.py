"""The typed properties that a State and a View of Lowlands share."""

from __future__ import annotations

from types import MappingProxyType
from typing import Any

from lowlands.components import fold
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
)

_PLAYER_COUNTS = {2: "two_players", 3: "three_players", 4: "four_players"}
_TERRAINS: dict[str, Terrain] = {"b": "bushes", "t": "tree", "l": "lake"}


def _word(spelling: str) -> str:
    return fold(spelling).replace(" ", "_")


def _clean(table: dict[str, Any]) -> dict[str, Any]:
    """A table of the components without its remarks, however its keys were spelled."""
    tidy = {_word(key): value for key, value in table.items()}
    return {key: value for key, value in tidy.items() if key not in ("source", "note")}


def _effects(table: dict[str, Any]) -> tuple[Effect, ...]:
    def effect(entry: dict[str, Any]) -> Effect:
        fields: dict[str, Any] = {
            key: _word(value) if isinstance(value, str) else value for key, value in entry.items()
        }
        return Effect(**fields)

    return tuple(effect(_clean(entry)) for entry in table["effects"])


def _fences(names: list[Any]) -> frozenset[Fence]:
    return frozenset(Fence(*name.split()) for name in names)


class Table(Position):
    """The table of a game of Lowlands, as far as this position shows it."""

    @property
    def round(self) -> int:
        """From 1 to 6. A round is a work phase and its upkeep."""
        return int(self._position()["round"])

    @property
    def stage(self) -> int:
        """From 1 to 3."""
        return int(self._derived["stage"])

    @property
    def phase(self) -> Phase:
        phase: Phase = self._derived["phase"]
        return phase

    @property
    def first_player(self) -> int:
        return int(self._position()["first_player"])

    @property
    def turn(self) -> Turn:
        turn = self._position()["turn"]
        return Turn(
            seat=turn["seat"],
            actor=turn["actor"],
            step=turn["step"],
            points=turn["points"],
            tile=None if turn["tile"] is None else self._tile(turn["tile"]),
            cost=Cards(**turn["cost"]),
            placed_fences=_fences(turn["placed_fences"]),
            contributed=turn["contributed"],
        )

    @property
    def farms(self) -> tuple[Farm, ...]:
        """By seat."""
        return tuple(self._farm(seat) for seat in range(self._game.players))

    @property
    def dike(self) -> Dike:
        dike, flood = self._position()["dike"], self._position()["flood"]
        tides = self.stage if self.is_terminal else self.stage - 1
        return Dike(
            segments=dike["segments"],
            segment_widths=tuple(self._part("dike")["segments"]),
            width=self._derived["dike_width"],
            flood=self._derived["flood"],
            holds=self._derived["dike_holds"],
            flood_cards=tuple(sorted(flood["revealed"])),
            sea=tuple(flood["sea"]),
            held=tuple(stage + 1 in dike["held"] for stage in range(tides)),
            yard=dike["yard"],
            yard_size=self._part("construction_yard")[_PLAYER_COUNTS[self._game.players]],
            yard_resource=dike["yard_resource"],
            markers=tuple(self._marker(seat) for seat in dike["order"]),
            progress_tokens=tuple(
                ProgressToken(step, name, _effects(self._named("progress_tokens", name)))
                for step, name in zip(
                    self._part("dike_track")["token_steps"], dike["progress_tokens"], strict=False
                )
            ),
        )

    @property
    def market(self) -> tuple[MarketRow, ...]:
        """The rows of the sheep market. Moves count them from 1."""
        rows = self._part("sheep_market")[_PLAYER_COUNTS[self._game.players]]
        flocks = self._position()["market"]
        return tuple(
            MarketRow(_clean(row)["spaces"], sheep) for row, sheep in zip(rows, flocks, strict=True)
        )

    @property
    def value_marker(self) -> int:
        """The marker's space on the value track, counted from 0 at the left."""
        return int(self._position()["value_marker"])

    @property
    def dike_value(self) -> int:
        """What a dike point is worth now."""
        return int(self._derived["dike_value"])

    @property
    def sheep_value(self) -> int:
        """What a sheep is worth now."""
        return int(self._derived["sheep_value"])

    @property
    def face_up_tiles(self) -> tuple[Tile, ...]:
        return tuple(self._tile(name) for name in self._position()["face_up_tiles"])

    @property
    def display(self) -> Cards:
        """The face-up resource cards."""
        return Cards(**self._position()["display"])

    @property
    def discard(self) -> Cards:
        return Cards(**self._position()["discard"])

    @property
    def deck(self) -> Cards | None:
        """The resource deck, and None in a view."""
        deck = self._derived["deck"]
        return None if deck is None else Cards(**deck)

    @property
    def deck_size(self) -> int:
        return int(self._derived["deck_size"])

    def _part(self, key: str) -> dict[str, Any]:
        return _clean(_clean(self._components)[key])

    def _named(self, key: str, name: str) -> dict[str, Any]:
        entries = _clean(self._components)[key]
        # The quick look finds any entry of a tidy file.
        exact = next((entry for entry in entries if entry.get("name") == name), None)
        return _clean(exact or next(e for e in entries if _clean(e)["name"].strip() == name))

    def _tile(self, name: str) -> Tile:
        tile = self._named("tiles", name)
        stack: Any = _word(tile["stack"])
        terrain = _TERRAINS.get(_word(tile["terrain"])[0])
        cost = Cards(**{key: count or 0 for key, count in _clean(tile["cost"]).items()})
        return Tile(name, stack, tile["level"], cost, terrain, tile["vp"], _effects(tile))

    def _terrain(self, farmyard: str | None) -> dict[str, frozenset[Terrain]]:
        rows = [] if farmyard is None else self._named("farmyards", farmyard)["rows"]
        return {
            column + row: terrains
            for row, line in zip(ROWS, rows, strict=False)
            for column, marks in zip(COLUMNS, fold(line).split(), strict=True)
            if (terrains := frozenset(_TERRAINS[mark] for mark in marks if mark != "."))
        }

    def _marker(self, seat: int) -> Marker:
        steps = self._position()["farms"][seat]["dike_steps"]
        return Marker(seat, steps, self._derived["farms"][seat]["track_space"])

    def _farm(self, seat: int) -> Farm:
        farm, derived = self._position()["farms"][seat], self._derived["farms"][seat]
        hand = None if isinstance(farm["hand"], int) else Cards(**farm["hand"])
        return Farm(
            seat=seat,
            farmyard=farm["farmyard"],
            terrain=MappingProxyType(self._terrain(farm["farmyard"])),
            fences=_fences(farm["fences"]),
            fence_stock=derived["fence_stock"],
            tiles=MappingProxyType({at: self._tile(name) for at, name in farm["tiles"].items()}),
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
