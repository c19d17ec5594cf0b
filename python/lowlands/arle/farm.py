"""All that one player owns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

GOODS_TRACK = ("food", "grain", "hide", "flax", "wool")
MATERIALS = ("wood", "clay", "timber", "brick", "peat")
TEXTILES = ("linen", "woolen", "leather", "summer_wear", "winter_wear", "leather_wear")
ANIMALS = ("sheep", "cattle", "horse")
TILES = ("grain_field", "flax_field", "forest", "park", "stall", "depot", "stable", "double_stall")
CARGO = ("timber", "brick", "summer_wear", "winter_wear", "leather_wear", "peat")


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
class Farm:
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


def counts(table: Mapping[str, int], names: Iterable[str]) -> Mapping[str, int]:
    return MappingProxyType({name: table.get(name, 0) for name in names})


def read_farm(farm: dict[str, Any], derived: dict[str, Any]) -> Farm:
    moors = [Moor("moor", 0)] * farm["moors"]
    moors += [Moor("dehydrated_moor", peat) for peat in farm["dehydrated_moors"]]
    if farm["boardwalk_peat"]:
        moors.append(Moor("small_boardwalk", farm["boardwalk_peat"]))
    return Farm(
        goods_track=counts(farm["goods"], GOODS_TRACK),
        goods=counts(farm["goods"], MATERIALS + TEXTILES),
        animals=counts(farm["goods"], ANIMALS),
        animals_fit=derived["animals_fit"],
        tools=counts(farm["tools"], farm["tools"]),
        tiles=counts(farm["tiles"], TILES),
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
        cargo=counts(farm["cargo"], CARGO),
        underway=tuple(farm["underway"]),
        visited=tuple(farm["visited"]),
        travel=derived["travel"],
        workers=tuple(farm["workers"]),
        workers_left=derived["workers_left"],
        bottlenecks=farm["bottlenecks"],
    )
