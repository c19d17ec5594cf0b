"""Tiles and displays. A cell is one icon wide, and a group scales the whole to fit."""

from collections.abc import Collection, Iterable, Mapping
from itertools import product
from typing import NamedTuple

from lowlands.pictures import Box, Pattern, Sheet
from lowlands.pictures.canvas import ICON_SIZE as CELL
from lowlands.pictures.drawing import Drawing
from lowlands.pictures.lettering import words
from lowlands.pictures.palette import CARD, INK, MUTED, WELL
from lowlands.tipperary.parts import Cell, Display, Space, Tile
from lowlands.tipperary.picture import art
from lowlands.tipperary.words import coordinate, described

_LARGEST_CELL = 44
_LABELS = 20


class Grid(NamedTuple):
    """Where a display is drawn: the middle of its cell (0, 0), and the side of a cell."""

    x: float
    y: float
    size: float


def _rim(cells: Collection[Cell]) -> str:
    """Path data for the sides that only one of the cells has."""
    sides = []
    for x, y in sorted(cells):
        for step, direction in (((0, -1), "h"), ((0, 1), "h"), ((-1, 0), "v"), ((1, 0), "v")):
            if Cell(x + step[0], y + step[1]) not in cells:
                left, top = x + max(step[0], 0) - 0.5, y + max(step[1], 0) - 0.5
                sides.append(f"M{left * CELL:.0f} {top * CELL:.0f}{direction}{CELL}")
    return "".join(sides)


def draw_spaces(sheet: Drawing, spaces: Mapping[Cell, Space], symbols: Iterable[Cell] = ()) -> None:
    for (x, y), space in sorted(spaces.items()):
        sheet.icon(art.look(space), x * CELL, y * CELL)
        if space.points:
            sheet.centred(str(space.points), x * CELL, y * CELL, 11, bold=True)
    sheet.path(_rim(spaces), stroke=MUTED, weight=0.7)
    for x, y in sorted(symbols):
        sheet.icon(art.SYMBOL, x * CELL + 7, y * CELL - 7, 10)


def draw_tile(sheet: Drawing, tile: Tile, box: Box, largest: float) -> None:
    size = min(largest, box.width / tile.width, box.height / tile.height)
    x, y = box.centre
    origin = x - (tile.width - 1) * size / 2, y - (tile.height - 1) * size / 2
    with sheet.group(f"tile {tile.name}", *origin, size / CELL, tip=tile.name):
        draw_spaces(sheet, tile.spaces, tile.symbols)


def draw_display(sheet: Sheet, seat: int, display: Display, box: Box, rows: range) -> Grid | None:
    """The display, as large as fits. `rows` are those chosen for the piece in hand."""
    if not display.spaces:
        sheet.centred("No hometown yet", *box.centre, 12, MUTED)
        return None
    cells = [*display.spaces, *display.surroundings]
    if sheet.has_areas:
        # A piece touches the display, so one more ring has a cell of every place where it fits.
        cells += [Cell(x + step, y + step) for x, y in display.spaces for step in (-1, 1)]
    xs, ys = [x for x, _ in cells], [*(y for _, y in cells), *rows]
    across, down = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    room = Box(box.x + _LABELS, box.y + 12, box.width - _LABELS, box.height - 12)
    size = min(_LARGEST_CELL, room.width / len(across), room.height / len(down))
    x0 = room.centre[0] - (across[0] + across[-1]) / 2 * size
    y0 = room.centre[1] - (down[0] + down[-1]) / 2 * size
    left, top = x0 + (across[0] - 0.5) * size, y0 + (down[0] - 0.5) * size
    if rows:
        band = Box(room.x, y0 + (rows[0] - 0.5) * size, room.width, len(rows) * size)
        with sheet.group("chosen rows"):
            sheet.rect(band, WELL)
    every = 1 + int(_LABELS / size)
    for x in across:
        if x % every == 0:
            sheet.centred(coordinate(x, "w", "e"), x0 + x * size, top - 8, 9, MUTED)
    for y in down:
        if y % every == 0:
            sheet.text(coordinate(y, "n", "s"), left - 4, y0 + y * size, 9, MUTED, anchor="end")
    with sheet.group("display", x0, y0, size / CELL):
        _land(sheet, display)
    if sheet.has_areas:
        for cell in map(Cell._make, product(across, down)):
            square = Box(x0 + (cell.x - 0.5) * size, y0 + (cell.y - 0.5) * size, size, size)
            space = display.spaces.get(cell)
            tip = words(described(space)) if space else ""
            sheet.area(square, Pattern("column", {"cells": cell}, seat), tip=tip, cell=cell)
    return Grid(x0, y0, size)


def _land(sheet: Sheet, display: Display) -> None:
    for x, y in sorted(display.unexplored):
        sheet.icon(art.UNEXPLORED, x * CELL, y * CELL)
    draw_spaces(sheet, display.spaces)
    x, y, width, height = display.largest_rectangle
    frame = Box((x - 0.5) * CELL, (y - 0.5) * CELL, width * CELL, height * CELL)
    with sheet.group("largest rectangle"):
        sheet.rect(frame, "none", CARD, 3.4, radius=1)
        sheet.rect(frame, "none", INK, 1.8, radius=1)
