"""The picture of Lowlands: the coast, the farms behind it, and what is on offer."""

from lowlands._words import counted
from lowlands.pictures import Box, Point, Sheet
from lowlands.pictures.lettering import words
from lowlands.pictures.sheet import GAP, MARGIN, TOP
from lowlands.tiefland.picture import coast, farm, supplies
from lowlands.tiefland.table import Table
from lowlands.tiefland.words import fences_owed, prompt

_WIDTH = 1120
_INSIDE = _WIDTH - 2 * MARGIN


def draw(sheet: Sheet, table: Table) -> Point:
    _heading(sheet, table)
    top = _main_board(sheet, table) + GAP
    farms = table.farms
    rows = -(-len(farms) // 2)
    cells = Box(MARGIN, top, _INSIDE, rows * (farm.HEIGHT + GAP) - GAP).grid(2, rows, GAP)
    for one, cell in zip(farms, cells, strict=False):
        farm.draw_farm(sheet, table, one, cell)
    if len(farms) < len(cells):
        tiles, columns = cells[-1], 2
    else:
        height = supplies.tiles_height(table)
        tiles, columns = Box(MARGIN, cells[-1].bottom + GAP, _INSIDE, height), 4
    supplies.draw_tiles(sheet, table, tiles, columns)
    return _WIDTH, tiles.bottom + MARGIN


def _heading(sheet: Sheet, table: Table) -> None:
    if table.is_terminal:
        sheet.heading(_WIDTH, "After the storm surge")
        return
    turn = table.turn
    task = prompt(turn.step, has_tile=turn.tile is not None)
    if turn.tile:
        task += f" · {words(turn.tile.name)}"
    if turn.step == "lift":
        task += f" · {fences_owed(turn.fences_owed)}"
    if turn.cost.total:
        task += f" · {turn.cost} to pay"
    if turn.points and not turn.step.startswith("income"):
        task += f" · {counted(turn.points, 'point')} left"
    sheet.heading(_WIDTH, f"Stage {table.stage} · Round {table.round} · {words(table.phase)}", task)


def _main_board(sheet: Sheet, table: Table) -> float:
    """Returns where it ends."""
    dike = table.dike
    shore = Box(MARGIN, TOP, _INSIDE, 120)
    track = Box(MARGIN, shore.bottom + GAP, _INSIDE, 94)
    sea, yard, values, market, cards = Box(MARGIN, track.bottom + GAP, _INSIDE, 110).grid(
        5, gap=GAP
    )
    coast.draw_dike(sheet, dike, shore)
    coast.draw_track(sheet, table, dike, track)
    coast.draw_sea(sheet, dike, sea)
    coast.draw_yard(sheet, dike, yard)
    coast.draw_values(sheet, table, values)
    supplies.draw_market(sheet, table, market)
    supplies.draw_cards(sheet, table, cards)
    return cards.bottom
