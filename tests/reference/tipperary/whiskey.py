"""Grain fields, distilleries and the whiskey track."""

from .components import Components
from .display import Cell, Display, Feature, adjacent, cells_with


def whiskey_pairs(display: Display) -> set[tuple[Cell, Cell]]:
    return {
        (field, distillery)
        for field in cells_with(display, Feature.GRAIN_FIELD)
        for distillery in cells_with(display, Feature.DISTILLERY)
        if distillery in adjacent(field)
    }


def whiskey_produced(before: Display, after: Display) -> int:
    return len(whiskey_pairs(after) - whiskey_pairs(before))


def advance_barrel(components: Components, barrel: int, whiskey: int) -> tuple[int, int]:
    """Where the barrel stops, and how many wooden sheep it earns on the way."""
    entered = components["whiskey_track"][barrel + 1 : barrel + 1 + whiskey]
    return barrel + len(entered), sum(space["wooden_sheep"] for space in entered)
