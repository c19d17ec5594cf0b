"""The picture of Tipperary: the five areas, the piece in hand and every seat's display."""

from collections import Counter
from collections.abc import Sequence

from lowlands._second_person import agreeing
from lowlands._words import counted
from lowlands.pictures import Box, Pattern, Point, Sheet, icons
from lowlands.pictures.lettering import words
from lowlands.pictures.palette import MUTED
from lowlands.pictures.sheet import GAP, MARGIN, TOP, Item
from lowlands.tipperary.parts import Display, Tile, Turn
from lowlands.tipperary.picture import art
from lowlands.tipperary.picture.land import Grid, draw_display, draw_tile
from lowlands.tipperary.picture.pieces import draw_pieces
from lowlands.tipperary.table import Table
from lowlands.tipperary.words import TASKS, described

_WIDTH = 1120
_AREAS_HEIGHT = 206


def draw(sheet: Sheet, table: Table) -> Point:
    displays, turn, inside = table.displays, table.turn, _WIDTH - 2 * MARGIN
    task = words(TASKS[table.phase]).format(f"Seat {turn.seat or 0}")
    task = agreeing(task, sheet.names).replace(
        f"Seat {turn.seat or 0}", sheet.names[turn.seat or 0]
    )
    sheet.heading(_WIDTH, f"Round {table.round} of {table.rounds}", task)
    *areas, hand = Box(MARGIN, TOP, inside, _AREAS_HEIGHT).grid(len(table.areas) + 1, gap=GAP)
    _areas(sheet, table, displays, areas)
    _hand(sheet, turn, hand)
    columns = 2 if len(displays) in (2, 4) else 3
    rows = -(-len(displays) // columns)
    seats = Box(MARGIN, hand.bottom + GAP, inside, rows * (500 if columns == 2 else 430))
    boxes = seats.grid(columns, rows, GAP)
    grids = {seat: _seat(sheet, table, seat, one, boxes[seat]) for seat, one in enumerate(displays)}
    _key(sheet, table, Box(MARGIN, seats.bottom + 12, inside, 20))
    if sheet.has_areas and (grid := grids.get(table.current_player)):
        draw_pieces(sheet, table, grid)
    return _WIDTH, seats.bottom + 72


def _areas(sheet: Sheet, table: Table, displays: Sequence[Display], boxes: Sequence[Box]) -> None:
    # A seat that has laid its tile no longer has a first and a second.
    chooser = table.turn.seat if table.phase == "tile" else None
    for area, (tiles, box) in enumerate(zip(table.areas, boxes, strict=True)):
        with sheet.panel(f"Area {area}", box) as inner:
            is_offered = chooser is not None and displays[chooser].area == area
            for index, (tile, cell) in enumerate(zip(tiles, inner.grid(1, 2, 8), strict=False)):
                chosen = [Pattern("tile", {"index": index}, chooser)] * is_offered
                sheet.area(cell, *chosen, tip=_tip(tile))
                sheet.text(tile.name, cell.x, cell.centre[1], 10, MUTED, room=24)
                draw_tile(sheet, tile, Box(cell.x + 26, cell.y, cell.width - 26, cell.height), 26)
            for seat, display in enumerate(displays):
                if display.area == area:
                    sheet.marker(seat, box.right - 18, box.y + 17, 19)


def _tip(tile: Tile) -> str:
    counts = Counter(words(described(space)) for space in tile.spaces.values())
    lines = [name + f" \u00d7{count}" * (count > 1) for name, count in counts.items()]
    return "\n".join([tile.name, *lines, *["Earns a wooden sheep"] * bool(tile.symbols)])


def _hand(sheet: Sheet, turn: Turn, box: Box) -> None:
    with sheet.panel("In hand", box) as inner:
        if turn.bonus_tiles_owed:
            sheet.area(inner, Pattern("take_bonus_tile", seat=turn.seat))
        counts = {art.WOODEN_SHEEP: turn.sheep_owed, art.BONUS: turn.bonus_tiles_owed}
        owed = [(icon, f"{count} owed") for icon, count in counts.items() if count]
        sheet.tally(owed, Box(inner.x, inner.bottom - 20, inner.width, 20), 12, anchor="middle")
        if tile := turn.tile or turn.bonus_tile:
            draw_tile(sheet, tile, inner._replace(height=inner.height - 26), 36)
        elif not owed:
            sheet.centred("Nothing", *box.centre, 12, MUTED)


def _seat(sheet: Sheet, table: Table, seat: int, display: Display, box: Box) -> Grid | None:
    holds: list[Item] = [(art.BAG, "")] * (seat == table.bag_holder)
    holds += [(icons.SHEEP, "Largest Flock")] * (seat == table.marker_holder)
    holds += [(art.TOWER, str(display.towers))] * (display.towers > 0)
    turn, rows = table.turn, range(0)
    if turn.seat == seat and turn.row is not None:
        rows = range(turn.row, turn.row + (turn.tile.height if turn.tile else 1))
    with sheet.seat_panel(seat, box, holds) as inner:
        if display.hometown is not None:
            sheet.text(
                f"Hometown {display.hometown}", inner.x, inner.y + 2, 11, MUTED, room=inner.width
            )
        land = inner._replace(y=inner.y + 12, height=inner.height - 86)
        grid = draw_display(sheet, seat, display, land, rows)
        _whiskey(sheet, table, display, Box(inner.x, inner.bottom - 62, inner.width, 22))
        sheet.scorepad(seat, Box(inner.x, inner.bottom - 32, inner.width, 32))
    return grid


def _whiskey(sheet: Sheet, table: Table, display: Display, box: Box) -> None:
    track = table._components["whiskey_track"]
    with sheet.group("whiskey"):
        sheet.icon(art.BARREL, box.x + 9, box.centre[1], 22)
        spaces = Box(box.x + 24, box.y, box.width - 24, box.height)
        cells = sheet.track(spaces, [str(space["points"]) for space in track], display.barrel)
        for cell, space in zip(cells, track, strict=True):
            if space["wooden_sheep"]:
                sheet.icon(art.SYMBOL, cell.right - 3, cell.y + 1, 10)


def _key(sheet: Sheet, table: Table, box: Box) -> None:
    marks: list[Item] = [
        (art.SYMBOL, "Earns a wooden sheep"),
        (art.UNEXPLORED, "Unexplored"),
        (art.RECTANGLE, "Largest rectangle"),
    ]
    supply: list[Item] = [
        (None, "In supply:"),
        (art.BAG, counted(len(table.bag), "tile")),
        (art.BONUS, counted(sum(table.bonus_pile.values()), "bonus tile")),
        (art.WOODEN_SHEEP, f"{table.sheep_supply} wooden sheep"),
        (art.TOWER, counted(table.tower_supply, "tower")),
    ]
    with sheet.group("key"):
        sheet.tally(art.KEY, box, 12)
        sheet.tally(marks, box._replace(y=box.y + 27), 12)
    with sheet.group("supply"):
        sheet.tally(supply, box._replace(y=box.y + 27), 12, anchor="end")
