"""What the seat to move could lay, in each orientation, with the places where it fits."""

from collections import defaultdict

from lowlands.pictures import Sheet
from lowlands.pictures.canvas import ICON_SIZE as CELL
from lowlands.tipperary.parts import SPACES, Cell, Tile
from lowlands.tipperary.picture.land import Grid, draw_spaces
from lowlands.tipperary.table import Table


def draw_pieces(sheet: Sheet, table: Table, grid: Grid) -> None:
    placements = table.placements()
    fits: dict[int, list[dict[str, list[int]]]] = defaultdict(list)
    for moves, x, y in zip(*(placements[key].tolist() for key in ("moves", "x", "y")), strict=True):
        # A move that is not needed, or is already made, is negative.
        fits[moves[0]].append({"at": [x, y], "moves": [move for move in moves if move >= 0]})
    pieces = [_piece(table, move, int(placements["spaces"][0, 0])) for move in fits]
    for piece, places in zip(pieces, fits.values(), strict=True):
        turn, flip = (
            pieces.index(other if other in pieces else piece)
            for other in (_turned(piece), _flipped(piece))
        )
        facts: dict[str, object] = {"cells": sorted(piece.spaces), "size": round(grid.size, 3)}
        facts |= {"turn": turn, "flip": flip, "fits": places}
        with sheet.piece(facts), sheet.group("", grid.x, grid.y, grid.size / CELL):
            draw_spaces(sheet, piece.spaces, piece.symbols)


def _piece(table: Table, move: int, space: int) -> Tile:
    """What a tile move takes, or else what is in hand. `space` is what a small piece shows."""
    if move >= 0:
        _, choice = table.game.move_info(move)
        tile: Tile = table.areas[table.displays[table.current_player].area or 0][choice["index"]]
        tile = _flipped(tile) if choice["flipped"] else tile
        for _ in range(choice["turned"] // 90):
            tile = _turned(tile)
        return tile
    if held := table.turn.tile:
        return held
    shown = SPACES[space]
    assert shown is not None
    return Tile("", {Cell(0, 0): shown}, frozenset())


def _flipped(tile: Tile) -> Tile:
    return _moved(tile, {cell: Cell(tile.width - 1 - cell.x, cell.y) for cell in tile.spaces})


def _turned(tile: Tile) -> Tile:
    return _moved(tile, {cell: Cell(tile.height - 1 - cell.y, cell.x) for cell in tile.spaces})


def _moved(tile: Tile, to: dict[Cell, Cell]) -> Tile:
    spaces = {to[cell]: space for cell, space in tile.spaces.items()}
    return Tile(tile.name, spaces, frozenset(to[cell] for cell in tile.symbols))
