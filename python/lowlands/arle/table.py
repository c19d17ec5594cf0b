"""The typed properties that a State and a View share."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import cast

from lowlands._reading import Follows, follows, named, read_lazily
from lowlands.arle.parts import (
    ANIMALS,
    CARGO,
    GOODS_TRACK,
    MATERIALS,
    TEXTILES,
    TILES,
    Action,
    Building,
    Debt,
    Farm,
    Moor,
    Phase,
    Prompt,
    Season,
    Space,
    Vehicle,
)
from lowlands.position import Position

# What a farm stores a number of, in order.
_STOCK = (*GOODS_TRACK, *MATERIALS, *TEXTILES, *ANIMALS, *TILES, "peat_boat", "plow")


class Table(Position):
    """A position of Fields of Arle in the rulebook's words."""

    @property
    def half_year(self) -> int:
        """From 1. The odd ones are summers."""
        return self._stored("half_year")[0] + 1

    @follows("half_year")
    def season(self) -> Season:
        """The season of this half year."""
        return cast(Season, self._derived["season"])

    @follows("phase")
    def phase(self) -> Phase:
        """The part of the half year."""
        return cast(Phase, self._position()["phase"])

    @follows("prompt")
    def prompt(self) -> Prompt:
        """The kind of decision at hand."""
        return cast(Prompt, self._derived["prompt"])

    @property
    def turns(self) -> int:
        """The turns that have been finished in this half year, by both players together."""
        return self._stored("turn")[0]

    @property
    def starting_player(self) -> int:
        """The seat that started this half year."""
        return self._stored("starter")[0]

    @follows("half_year", "starter", "farms.*.workers")
    def next_starting_player(self) -> int:
        """Who starts the next half year as things stand, and so wins a tie."""
        return int(self._derived["next_starting_player"])

    @property
    def farms(self) -> tuple[Farm, ...]:
        """One for each seat."""
        return Farm._of_seats(self)

    @follows("farms.*.workers")
    def spaces(self) -> tuple[Space, ...]:
        """All thirty, in the order of the Game Board."""
        spaces = list(self._empty_spaces)
        for seat in range(self._game.players):
            for at in named(self._stored("farms.*.workers", seat)[0], range(len(spaces))):
                spaces[at] = spaces[at]._replace(worker=seat)
        return tuple(spaces)

    @follows("available", "farms.*.buildings")
    def buildings(self) -> tuple[Building, ...]:
        """The buildings of this game, built or not."""
        farms = self._position()["farms"]
        owners = {name: seat for seat, farm in enumerate(farms) for name in farm["buildings"]}
        return tuple(
            Building(**building, owner=owners.get(building["name"]))
            for building in self._derived["buildings"]
        )

    @follows("supply")
    def supply(self) -> Mapping[str, int]:
        """The tiles left in the general supply, named by their front."""
        return MappingProxyType(self._derived["supply"])

    @follows("action", "parts", "part", "left")
    def action(self) -> Action | None:
        """The action under way, if any of it is left."""
        if (action := self._position().get("action")) is None:
            return None
        name = action.get("space") or action["building"]
        return Action(name, tuple(action["parts"]), action.get("under_way"), action.get("left", 0))

    @follows("debt")
    def debt(self) -> Debt | None:
        """What is still to be paid."""
        if (debt := self._position().get("debt")) is None:
            return None
        ways = tuple(map(MappingProxyType, debt.get("one_of", ())))
        return Debt(ways, *(debt.get(name, 0) for name in Debt._fields[1:]))

    @follows("destination")
    def trip(self) -> str | None:
        """The Travel Destination whose sales are being made."""
        trip = self._position().get("trip")
        return None if trip is None else str(trip["destination"])

    @follows("houses")
    def houses(self) -> tuple[str, ...]:
        """The Starter Houses that the player has yet to use before this November."""
        return tuple(self._position().get("houses", ()))

    @follows("newborn", "phase")
    def newborn(self) -> Mapping[str, int]:
        """The animals picked so far in this breeding."""
        return _counts(self._position().get("newborn", {}), ANIMALS)

    @follows()
    def _empty_spaces(self) -> tuple[Space, ...]:
        return tuple(Space(**space, worker=None) for space in self._derived["spaces"])

    @property
    def _has_special_action(self) -> bool:
        """Whether a worker may yet go to a space of the other season in this half year."""
        taken = (space for space in self.spaces if space.worker is not None)
        return (
            self._game.players > 1
            and self.phase in ("placement", "action")
            and all(space.season == self.season for space in taken)
        )


def _counts(table: Mapping[str, int], names: Iterable[str]) -> Mapping[str, int]:
    return MappingProxyType({name: table.get(name, 0) for name in names})


def _farm(table: Table, seat: int) -> Farm:
    farm, derived = table._position()["farms"][seat], table._derived["farms"][seat]
    moors = [Moor("moor", 0)] * farm["moors"]
    moors += [Moor("dehydrated_moor", peat) for peat in farm["dehydrated_moors"]]
    if farm["boardwalk_peat"]:
        moors.append(Moor("small_boardwalk", farm["boardwalk_peat"]))
    return Farm(
        goods_track=_counts(farm["goods"], GOODS_TRACK),
        goods=_counts(farm["goods"], MATERIALS + TEXTILES),
        animals=_counts(farm["goods"], ANIMALS),
        animals_fit=derived["animals_fit"],
        tools=_counts(farm["tools"], farm["tools"]),
        tiles=_counts(farm["tiles"], TILES),
        buildings=tuple(farm["buildings"]),
        moors=tuple(moors),
        dikes=farm["dikes"],
        empty_land=derived["empty_land"],
        peat_boats=farm["peat_boats"],
        plows=farm["plows"],
        vehicles=tuple(
            Vehicle(**vehicle, **spaces)
            for vehicle, spaces in zip(farm["vehicles"], derived["vehicles"], strict=True)
        ),
        cargo=_counts(farm["cargo"], CARGO),
        underway=tuple(farm["underway"]),
        visited=tuple(farm["visited"]),
        travel=derived["travel"],
        workers=tuple(farm["workers"]),
        workers_left=derived["workers_left"],
        bottlenecks=farm["bottlenecks"],
    )


def _stocked(names: tuple[str, ...]) -> Follows:
    """The counts of a run of `_STOCK`."""
    first = _STOCK.index(names[0])

    def read(table: Table, seat: int) -> Mapping[str, int]:
        counts = table._stored("farms.*.stock", seat)[first:]
        return MappingProxyType(dict(zip(names, counts, strict=False)))

    return Follows("farms.*.stock", read=read)


read_lazily(
    Farm,
    _farm,
    goods_track=_stocked(GOODS_TRACK),
    goods=_stocked(MATERIALS + TEXTILES),
    animals=_stocked(ANIMALS),
    tiles=_stocked(TILES),
    peat_boats=f"farms.*.stock.{_STOCK.index('peat_boat')}",
    plows=f"farms.*.stock.{_STOCK.index('plow')}",
    tools=Follows("farms.*.tools"),
    buildings=Follows("farms.*.buildings"),
    moors=Follows("farms.*.moors"),
    dikes="farms.*.dikes",
    empty_land="farms.*.empty_land",
    vehicles=Follows("farms.*.vehicles"),
    cargo=Follows("farms.*.cargo"),
    underway=Follows("farms.*.underway"),
    visited=Follows("farms.*.visited"),
    travel=Follows("farms.*.visited"),
    workers=Follows("farms.*.workers"),
    workers_left=Follows("turn", "phase", "starter"),
    bottlenecks="farms.*.bottlenecks",
)
