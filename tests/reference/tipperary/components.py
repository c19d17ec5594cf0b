"""Reading the component file's diagrams."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from .display import Display, Feature, FrozenDict, Space

Components = Mapping[str, Any]

SYMBOL = "+"
LEGEND = {
    "M": Space(Feature.MEADOW),
    "P1": Space(Feature.PASTURE, 1),
    "P2": Space(Feature.PASTURE, 2),
    "G": Space(Feature.GRAIN_FIELD),
    "D": Space(Feature.DISTILLERY),
    "R": Space(Feature.RUIN),
    "B": Space(Feature.BOG),
    "H": Space(Feature.TOWN),
    **{f"S{points}": Space(Feature.STONE_CIRCLE, points) for points in range(1, 10)},
    # These two arise only in play.
    "T": Space(Feature.TOWER),
    "W": Space(Feature.MEADOW, wooden_sheep=True),
}


def parse_display(rows: Iterable[str]) -> Display:
    """Read a diagram, in which `T` may also stand for a tower and `W` for a wooden sheep."""
    return FrozenDict(
        {
            (x, y): LEGEND[entry.removesuffix(SYMBOL)]
            for y, row in enumerate(rows)
            for x, entry in enumerate(row.split())
            if entry != "."
        }
    )


def named(components: Components, table: str, name: str) -> Mapping[str, Any]:
    entries: dict[str, Mapping[str, Any]] = {entry["name"]: entry for entry in components[table]}
    return entries[name]


def landscape_tile(components: Components, name: str) -> Display:
    return parse_display(named(components, "landscape_tiles", name)["diagram"])


def sheep_symbols(components: Components, name: str) -> int:
    return sum(row.count(SYMBOL) for row in named(components, "landscape_tiles", name)["diagram"])


def bonus_space(components: Components, name: str) -> Space:
    return replace(LEGEND[named(components, "bonus_tiles", name)["space"]], bonus_tile=True)


def hometown_display(components: Components, hometown: int, side: str) -> Display:
    return parse_display(components["hometowns"][hometown][side])


def full_bag(components: Components) -> dict[str, int]:
    return {tile["name"]: 1 for tile in components["landscape_tiles"]}


def full_bonus_pile(components: Components) -> dict[str, int]:
    return {kind["name"]: kind["count"] for kind in components["bonus_tiles"]}


def last_round(components: Components, players: int) -> int:
    return int(components["river"]["rounds"][players - 2])
