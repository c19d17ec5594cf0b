"""What is on offer: sheep, resource cards and tiles."""

from lowlands.pictures import Box, Pattern, Sheet, icons
from lowlands.pictures.lettering import words
from lowlands.pictures.palette import CARD, GRASS, MUTED, RULE, WELL
from lowlands.tiefland.parts import Cards, Tile
from lowlands.tiefland.picture import art
from lowlands.tiefland.table import Table
from lowlands.tiefland.words import summary

_STACKS = {
    "feature": "Features",
    "sheep": "Sheep buildings",
    "action": "Action buildings",
    "storm": "Storm surge buildings",
}
_TILE_HEIGHT = 41


def resources(cards: Cards) -> list[str]:
    return [name for name, count in cards._asdict().items() for _ in range(count)]


def draw_market(sheet: Sheet, table: Table, box: Box) -> None:
    rows = table.market
    with sheet.panel("Sheep market", box) as inner:
        columns = max(row.spaces for row in rows)
        lines = inner.grid(1, len(rows), 2)
        for number, (line, row) in enumerate(zip(lines, rows, strict=True), 1):
            with sheet.group(f"row {number}"):
                sheet.area(line.inset(-1), Pattern("buy sell", {"row": number}))
                sheet.text(str(number), line.x, line.centre[1], 10, MUTED)
                cells = Box(line.x + 12, line.y, line.width - 12, line.height).grid(columns, gap=2)
                for index, cell in enumerate(cells[: row.spaces]):
                    sheet.rect(cell, GRASS if index < row.sheep else WELL, radius=3)
                    if index < row.sheep:
                        sheet.icon(icons.SHEEP, *cell.centre, min(cell.width - 4, cell.height + 2))


def draw_cards(sheet: Sheet, table: Table, box: Box) -> None:
    cards = resources(table.display)
    with sheet.panel("Resource cards", box) as inner:
        cells = inner._replace(height=50).grid(max(4, len(cards)), gap=4)
        for cell, name in zip(cells, cards, strict=False):
            sheet.rect(cell, WELL, MUTED, radius=4)
            sheet.icon(art.RESOURCES[name], *cell.centre, min(26, cell.width - 4))
            sheet.area(cell, Pattern("take", {"resource": name}), tip=words(name))
        piles = f"Deck {table.deck_size}, discards {table.discard.total}"
        sheet.text(piles, inner.x, inner.bottom - 5, 11, MUTED, room=inner.width)
        sheet.area(Box(inner.x, inner.y + 53, inner.width, 24), Pattern("draw"), tip="The deck")


def _most_face_up(table: Table) -> int:
    display = table._components["tile_display"]
    return int(max(display["face_up"], table.game.players + display["extra_storm_tiles"]))


def tiles_height(table: Table) -> float:
    """What the tiles need with their stacks side by side."""
    return 38 + _most_face_up(table) * _TILE_HEIGHT


def draw_tiles(sheet: Sheet, table: Table, box: Box, columns: int) -> None:
    tiles = table.face_up_tiles
    with sheet.group("tiles"):
        sheet.rect(box, CARD, RULE, radius=8)
        blocks = box.inset(11).grid(columns, len(_STACKS) // columns, 10)
        for block, (stack, title) in zip(blocks, _STACKS.items(), strict=True):
            offer = [tile for tile in tiles if tile.stack == stack]
            sheet.icon(art.STACKS[stack], block.x + 8, block.y + 4, 16)
            sheet.caption(title, block.x + 21, block.y + 5)
            room = Box(block.x, block.y + 18, block.width, block.height - 18)
            cells = room.grid(1, max(len(offer), _most_face_up(table)), 3)
            for cell, tile in zip(cells, offer, strict=False):
                with sheet.group(tile.name, tip=words(summary(tile.effects))):
                    _offer(sheet, tile, cell)
                offered = Pattern("build tile", {"tile": tile.name})
                sheet.area(cell, offered, tip=sheet.about("tiles", tile.name))


def _offer(sheet: Sheet, tile: Tile, cell: Box) -> None:
    """The level on the left and the VP on the right; between them name, cost and effects."""
    upper, lower = cell.y + cell.height * 0.3, cell.y + cell.height * 0.74
    sheet.rect(cell, "#f5f0e3", radius=4)
    sheet.circle(cell.x + 12, upper, 7.5, CARD, MUTED)
    sheet.centred(str(tile.level), cell.x + 12, upper, 10.5, bold=True)
    cost = [(art.RESOURCES[name], "") for name in resources(tile.cost)]
    cost += [(art.COIN, str(tile.coins))] * bool(tile.coins)
    width = min(15 * (len(cost) + bool(tile.coins)), 84)
    sheet.text(words(tile.name), cell.x + 24, upper, 11.5, bold=True, room=cell.width - 54 - width)
    sheet.tally(cost, Box(cell.right - 25 - width, upper - 7, width, 14), anchor="end")
    if tile.vp:
        sheet.shield(tile.vp, cell.right - 12, upper + 1, 17)
    left = cell.x + 6
    for terrain in tile.terrains:
        sheet.icon(art.TERRAIN[terrain], left + 6, lower, 16)
        left += 18
    sheet.text(words(summary(tile.effects)), left, lower, 10.5, MUTED, room=cell.right - left - 4)
