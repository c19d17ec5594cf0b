"""Whole actions."""

from dataclasses import dataclass, replace

from .bogs import bonus_tile_cells
from .chance import Draw
from .components import Components, bonus_space, landscape_tile, sheep_symbols
from .display import Cell, Display, Feature, Space
from .effects import lay, place_at_once, settle
from .placement import placements, tower_cells
from .position import Phase, Position
from .rounds import later_seats, offer_towers, offered_tiles


@dataclass(frozen=True)
class LayTile:
    name: str
    spaces: Display


@dataclass(frozen=True)
class LayBonusTile:
    cell: Cell


@dataclass(frozen=True)
class LayTower:
    cell: Cell


@dataclass(frozen=True)
class Stop:
    """Leave the remaining towers unplaced."""


Choice = LayTile | LayBonusTile | LayTower | Stop


def choices(components: Components, position: Position) -> list[Choice]:
    """The legal choices, in an order that is the same in every run."""
    if position.phase == Phase.OVER:
        return []
    display = position.player.display
    if position.phase == Phase.BONUS_TILE:
        return [LayBonusTile(cell) for cell in sorted(bonus_tile_cells(display))]
    if position.phase == Phase.TOWER:
        return [*(LayTower(cell) for cell in sorted(tower_cells(display))), Stop()]
    return [
        LayTile(name, spaces)
        for name in offered_tiles(components, position)
        for spaces in sorted(placements(display, landscape_tile(components, name)), key=_order)
    ]


def _order(spaces: Display) -> list[tuple[Cell, str, int]]:
    return sorted((cell, space.feature, space.number) for cell, space in spaces.items())


def play(components: Components, position: Position, choice: Choice, draw: Draw) -> set[Position]:
    """The positions to which `choice`, which must be one of `choices`, can lead."""
    match choice:
        case LayTile(name, spaces):
            areas = [[tile for tile in area if tile != name] for area in position.areas]
            symbols = sheep_symbols(components, name)
            laid = lay(components, replace(position, areas=areas), spaces, symbols)
            return settle(components, laid, draw)
        case LayBonusTile(cell):
            assert position.bonus_tile is not None
            space = bonus_space(components, position.bonus_tile)
            laid = lay(components, replace(position, bonus_tile=None), {cell: space}, 0)
            if position.bonus_sheep_may_wait:
                return settle(components, laid, draw)
            ways = place_at_once(laid, waiting=position.sheep_owed)
            return {after for placed in ways for after in settle(components, placed, draw)}
        case LayTower(cell):
            assert position.seat is not None
            display = {**position.player.display, cell: Space(Feature.TOWER)}
            laid = position.with_player(display=display, towers=position.player.towers - 1)
            return {offer_towers(laid, [position.seat, *later_seats(position)])}
        case Stop():
            return {offer_towers(position, later_seats(position))}


def outcomes(components: Components, position: Position, draw: Draw) -> set[Position]:
    """Every position that one whole action can lead to."""
    return {
        outcome
        for choice in choices(components, position)
        for outcome in play(components, position, choice, draw)
    }
