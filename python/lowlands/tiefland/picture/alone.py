"""Each component by itself, large enough to hold against the printed one."""

from collections.abc import Callable, Sequence
from typing import Any

from lowlands.pictures import Box, Icon, Point, icons
from lowlands.pictures.drawing import Drawing, Item
from lowlands.pictures.lettering import words
from lowlands.pictures.palette import (
    BRICK,
    CARD,
    DEEP,
    EARTH,
    GRASS,
    INK,
    LEAF,
    MEADOW,
    MUTED,
    RULE,
    STRAW,
    WELL,
    WHITE,
)
from lowlands.tiefland.parts import COLUMNS, ROWS
from lowlands.tiefland.picture import art
from lowlands.tiefland.picture.supplies import resources
from lowlands.tiefland.table import read_tile

_Entry = dict[str, Any]

MARKS = {"B": "bushes", "T": "tree", "L": "lake"}
INCOME = {
    "card": art.CARD_BACK,
    "coin": art.COIN,
    "card_or_coin": art.CARD_OR_COIN,
    "laborer": art.LABORER,
}
_WIDTH = 300
_INSIDE = _WIDTH - 28
_BANDS = {"feature": LEAF, "sheep": "#8f6c14", "action": BRICK, "storm": DEEP}
_SEATS = {"two_players": "2 players", "three_players": "3 players", "four_players": "4 players"}


def _tile(drawing: Drawing, entry: _Entry) -> Point:
    tile, band = read_tile(entry), _BANDS[entry["stack"]]
    drawing.rect(Box(8, 8, 284, 284), band, radius=10)
    drawing.rect(Box(13, 60, 274, 227), "#f8f1df" if tile.is_building else "#f3f6e2", radius=6)
    drawing.circle(36, 34, 18, CARD)
    drawing.centred(str(tile.level), 36, 34, 22, bold=True)
    drawing.text(words(tile.name), 64, 34, 21, WHITE, bold=True, room=216)
    cost: list[Item] = [(art.RESOURCES[name], "") for name in resources(tile.cost)]
    cost += [(art.COIN, str(tile.coins))] * bool(tile.coins)
    drawing.tally(cost, Box(24, 70, 204, 30), 19)
    drawing.shield(tile.vp, 257, 90, 40)
    drawing.icon(art.STACKS[tile.stack], 150, 148, 76)
    sites: list[Item] = [(art.TERRAIN[terrain], "") for terrain in tile.terrains]
    drawing.tally(sites, Box(24, 150, 76, 36))
    drawing.rect(Box(21, 195, 258, 84), CARD, RULE, radius=6)
    lines = Box(27, 199, 246, 76).grid(1, len(tile.effects))
    for line, effect in zip(lines, tile.effects, strict=False):
        drawing.paragraph(words(str(effect)), line, (18, 15, 11)[len(lines) - 1])
    return _WIDTH, 300


def _farmyard(drawing: Drawing, entry: _Entry) -> Point:
    cells = iter(Box(24, 24, 265, 212).grid(len(COLUMNS), len(ROWS)))
    for row, line in zip(ROWS, entry["rows"], strict=True):
        for column, marks in zip(COLUMNS, line.split(), strict=True):
            cell, is_fenced = next(cells), column + row in entry.get("pasture", ())
            drawing.rect(cell, GRASS if is_fenced else MEADOW, CARD, 1.5)
            shown = [(art.TERRAIN[kind], "") for mark, kind in MARKS.items() if mark in marks]
            drawing.tally(shown, Box(cell.x + 3, cell.y + 9, 47, 35), anchor="middle")
            if row == ROWS[0]:
                drawing.centred(column, cell.centre[0], 13, 12, MUTED)
            if column == COLUMNS[0]:
                drawing.centred(row, 13, cell.centre[1], 12, MUTED)
    return _WIDTH, 248


def _token(drawing: Drawing, entry: _Entry) -> Point:
    drawing.circle(150, 100, 88, STRAW, EARTH)
    drawing.circle(150, 100, 80, CARD)
    items: list[Item] = []
    for effect in entry["effects"]:
        items += [(None, "or")] * bool(items)
        icon = art.RESOURCES.get(effect.get("resource")) or art.EFFECTS[effect["kind"]]
        items.append((icon, str(effect.get("amount", ""))))
    drawing.tally(items, Box(78, 72, 144, 56), 28, anchor="middle")
    return _WIDTH, 200


def _value_track(drawing: Drawing, entry: _Entry) -> Point:
    for top, key, icon in ((16, "dike", art.DIKE), (62, "sheep", icons.SHEEP)):
        drawing.icon(icon, 28, top + 20, 30)
        drawing.track(Box(50, top, 236, 40), list(map(str, entry[key])), entry["start"])
    return _WIDTH, 118


def _dike_track(drawing: Drawing, entry: _Entry) -> Point:
    steps = range(entry["last_step"] + 1)
    rows = -(-len(steps) // 10)
    for step, cell in zip(steps, Box(14, 14, _INSIDE, rows * 27).grid(10, rows, 2), strict=False):
        has_token, edge = step in entry["token_steps"], INK if step == entry["lap_step"] else None
        drawing.rect(cell, STRAW if has_token else WELL, edge, radius=3)
        drawing.centred(str(step), *cell.centre, 12, INK if has_token else MUTED, bold=has_token)
    return _WIDTH, rows * 27 + 28


def _market(drawing: Drawing, entry: _Entry) -> Point:
    for block, (key, title) in zip(
        Box(14, 0, _INSIDE, 1).grid(3, gap=10), _SEATS.items(), strict=True
    ):
        drawing.caption(title, block.x, 20)
        for index, row in enumerate(entry[key]):
            cells = Box(block.x, 32 + 25 * index, block.width, 22).grid(
                max(4, row["spaces"]), gap=2
            )
            for place, cell in enumerate(cells[: row["spaces"]]):
                drawing.rect(cell, GRASS if place < row["sheep"] else CARD, RULE, radius=3)
                if place < row["sheep"]:
                    drawing.icon(icons.SHEEP, *cell.centre, cell.width - 2)
    return _WIDTH, 142


def _strip(drawing: Drawing, title: str, top: float, spaces: Sequence[Icon | None]) -> None:
    """A titled row of numbered spaces, some of them with an icon."""
    drawing.caption(title, 14, top + 6)
    cells = Box(14, top + 16, _INSIDE, 30).grid(max(len(spaces), 9), gap=2)
    for number, (cell, icon) in enumerate(zip(cells, spaces, strict=False), 1):
        drawing.rect(cell, CARD, RULE, radius=3)
        if icon:
            drawing.icon(icon, *cell.centre, cell.width - 5)
        else:
            drawing.centred(str(number), *cell.centre, 11, MUTED)


def _income(drawing: Drawing, entry: _Entry) -> Point:
    uncovered = {section["fences"]: INCOME[section["icon"]] for section in entry["fence_sections"]}
    _strip(drawing, "Always", 14, [INCOME[icon] for icon in entry["base"]])
    _strip(drawing, "Fences built", 74, [uncovered.get(n + 1) for n in range(entry["fences"])])
    _strip(drawing, "Buildings built", 134, [INCOME[icon] for icon in entry["buildings"]])
    return _WIDTH, 194


def _yard(drawing: Drawing, entry: _Entry) -> Point:
    for index, (key, title) in enumerate(_SEATS.items()):
        _strip(drawing, title, 14 + 60 * index, [None] * entry[key])
    return _WIDTH, 194


# By the section of a component set. Each returns the width and height of what it drew.
DRAW: dict[str, Callable[[Drawing, _Entry], Point]] = {
    "tiles": _tile,
    "farmyards": _farmyard,
    "progress_tokens": _token,
    "value_track": _value_track,
    "dike_track": _dike_track,
    "sheep_market": _market,
    "income": _income,
    "construction_yard": _yard,
}
