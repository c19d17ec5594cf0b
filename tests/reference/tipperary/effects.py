"""What laying a tile triggers, and the ways to settle it."""

from dataclasses import replace
from itertools import combinations

from .bogs import sites_founded
from .chance import Draw, take
from .components import Components, full_bonus_pile
from .display import Display
from .position import Phase, Position
from .rounds import end_turn
from .ruins import towers_earned
from .sheep import free_meadows, with_wooden_sheep
from .whiskey import advance_barrel, whiskey_produced


def lay(components: Components, position: Position, spaces: Display, symbols: int) -> Position:
    """Add a landscape or bonus tile, move the barrel, take towers and note what is owed."""
    player = position.player
    before, after = player.display, {**player.display, **spaces}
    barrel, sheep = advance_barrel(components, player.barrel, whiskey_produced(before, after))
    towers = min(towers_earned(before, after), position.tower_supply)
    bonus_tiles = position.bonus_tiles_owed + sites_founded(before, after)
    return replace(
        position.with_player(display=after, barrel=barrel, towers=player.towers + towers),
        tower_supply=position.tower_supply - towers,
        sheep_owed=min(position.sheep_owed + symbols + sheep, position.sheep_supply),
        bonus_tiles_owed=min(bonus_tiles, sum(position.bonus_pile.values())),
    )


def place_at_once(position: Position, waiting: int) -> list[Position]:
    """Every way to place the sheep owed beyond `waiting`. Those without a meadow are lost."""
    count = min(position.sheep_owed - waiting, len(free_meadows(position.player.display)))
    return [replace(placed, sheep_owed=waiting) for placed in place_sheep(position, count)]


def settle(components: Components, position: Position, draw: Draw) -> set[Position]:
    """Every way on, as far as the next bonus tile in hand or the next turn."""
    most = min(position.sheep_owed, len(free_meadows(position.player.display)))
    if position.bonus_tiles_owed:
        # The order is the player's, so any number of the sheep may come before the bonus tile.
        return {
            draw_bonus_tile(components, placed, draw)
            for count in range(most + 1)
            for placed in place_sheep(position, count)
        }
    return {
        end_turn(components, replace(placed, sheep_owed=0), draw)
        for placed in place_sheep(position, most)
    }


def place_sheep(position: Position, count: int) -> list[Position]:
    """Every way to place `count` of the owed sheep."""
    display = position.player.display
    taken = replace(
        position,
        sheep_owed=position.sheep_owed - count,
        sheep_supply=position.sheep_supply - count,
    )
    return [
        taken.with_player(display=with_wooden_sheep(display, meadows))
        for meadows in combinations(free_meadows(display), count)
    ]


def draw_bonus_tile(components: Components, position: Position, draw: Draw) -> Position:
    name, pile = take(draw, "bonus", full_bonus_pile(components), position.bonus_pile)
    return replace(
        position,
        phase=Phase.BONUS_TILE,
        bonus_tile=name,
        bonus_pile=pile,
        bonus_tiles_owed=position.bonus_tiles_owed - 1,
    )
