"""The table as text."""

from collections.abc import Iterator
from itertools import zip_longest

from lowlands import _words
from lowlands.tipperary.parts import Cell, Display, Tile
from lowlands.tipperary.table import Table
from lowlands.tipperary.words import TASKS, coordinate

_LEGEND = (
    "M meadow (M* on a bonus tile), P pasture, W wooden sheep, G grain field, D distillery,\n"
    "R ruin, B bog, S stone circle, H hometown, T tower, + wooden sheep symbol"
)
_WIDTH = 100


def draw(table: Table) -> str:
    displays = table.displays
    task = TASKS[table.phase].format(f"seat {table.turn.seat}")
    pile = sum(table.bonus_pile.values())
    return _words.paragraphs(
        [
            f"Tipperary, round {table.round} of {table.rounds}: {task}",
            f"Landscape tiles {len(table.bag)}, bonus tiles {pile}, "
            f"wooden sheep {table.sheep_supply}, towers {table.tower_supply}",
        ],
        *_wrapped([_area(index, tiles, displays) for index, tiles in enumerate(table.areas)]),
        *([*_summary(table, seat, one), *_grid(one)] for seat, one in enumerate(displays)),
        _turn(table),
        [_LEGEND],
        [_words.result(table)] if table.is_terminal else [],
    )


def _tile(tile: Tile) -> list[str]:
    def entry(cell: Cell) -> str:
        code = tile.spaces[cell].code if cell in tile.spaces else "."
        return f"{code + '+' * (cell in tile.symbols):<4}"

    rows = ("".join(entry(Cell(x, y)) for x in range(tile.width)) for y in range(tile.height))
    return [row.rstrip() for row in rows]


def _side_by_side(blocks: list[list[str]], gap: str) -> list[str]:
    widths = [max(map(len, block)) for block in blocks]
    return [gap.join(map(str.ljust, lines, widths)) for lines in zip_longest(*blocks, fillvalue="")]


def _wrapped(blocks: list[list[str]]) -> Iterator[list[str]]:
    gap = "  |  "
    line: list[list[str]] = []
    for block in blocks:
        if line and len(_side_by_side([*line, block], gap)[0]) > _WIDTH:
            yield _side_by_side(line, gap)
            line = []
        line.append(block)
    yield _side_by_side(line, gap)


def _area(index: int, tiles: tuple[Tile, ...], displays: tuple[Display, ...]) -> list[str]:
    whose = "".join(f" (seat {seat})" for seat, one in enumerate(displays) if one.area == index)
    blocks = [[tile.name, *_tile(tile)] for tile in tiles]
    return [f"Area {index}{whose}", *_side_by_side(blocks, "    ")]


def _summary(table: Table, seat: int, display: Display) -> Iterator[str]:
    held = {"the bag": table.bag_holder, "the Largest Flock marker": table.marker_holder}
    holds = " and ".join(thing for thing, holder in held.items() if holder == seat)
    town = "no hometown yet" if display.hometown is None else f"hometown {display.hometown}"
    yield f"Seat {seat}, {town}" + (f", holds {holds}" if holds else "")
    if display.spaces:
        best = display.largest_rectangle
        circles = sum(space.points for space in display.spaces.values())
        yield (
            f"Area {best.area} ({best.width} x {best.height}), flock {display.largest_flock}, "
            f"unexplored {len(display.unexplored)}, whiskey {display.whiskey}, "
            f"stone circles {circles}, towers {display.towers}"
        )


def _grid(display: Display) -> Iterator[str]:
    if not display.spaces:
        return
    left, top, width, height = display.bounds
    columns = range(left - 1, left + width + 1)
    yield " " * 5 + "".join(f"{coordinate(x, 'w', 'e'):<4}" for x in columns)
    for y in range(top - 1, top + height + 1):
        spaces = (display.spaces.get(Cell(x, y)) for x in columns)
        row = "".join(f"{space.code if space else '.':<4}" for space in spaces)
        yield f"{coordinate(y, 'n', 's'):<5}{row}"


def _turn(table: Table) -> Iterator[str]:
    turn = table.turn
    if tile := turn.tile or turn.bonus_tile:
        yield f"In hand: {tile.name}"
        yield from _tile(tile)
    if turn.row is not None:
        yield f"Chosen row: {coordinate(turn.row, 'n', 's')}"
    if turn.sheep_owed or turn.bonus_tiles_owed:
        yield f"Owed: wooden sheep {turn.sheep_owed}, bonus tiles {turn.bonus_tiles_owed}"
