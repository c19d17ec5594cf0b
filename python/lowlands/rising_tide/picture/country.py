"""The map with all that stands on it."""

import math
from collections.abc import Mapping, Sequence

from lowlands.pictures import Box, Icon, Sheet, lettering
from lowlands.pictures.palette import CARD, EARTH, INK, MUTED, PAPER, VERMILION
from lowlands.rising_tide.parts import Space
from lowlands.rising_tide.picture import art
from lowlands.rising_tide.picture.atlas import Crossing, Plot, atlas
from lowlands.rising_tide.picture.outlines import HEIGHT, WIDTH
from lowlands.rising_tide.table import Table

_ABROAD = "#e9e3d3"
_OPEN_SEA = "#3f80ab"
_HIGH = "#d3ccbd"
_RECLAIMED = "#eef0dc"
# By water cubes, so that the flood shows from afar.
_WET = ("#cbe5f5", "#a3d0ee", "#77b7e4")
_NAME_SIZE = 11.5
_PIECE = 17


def draw_country(sheet: Sheet, table: Table, suits: Mapping[str, art.Suit]) -> None:
    spaces = list(table.spaces.values())
    layout = atlas(tuple((space.name, space.neighbours) for space in spaces))
    sheet.rect(Box(0, 0, WIDTH, HEIGHT), _ABROAD)
    for space, plot in zip(spaces, layout.plots, strict=True):
        sheet.path(plot.outline, _ground(space, suits), CARD, 2.5)
    with sheet.group("links"):
        sheet.path(layout.links, stroke=MUTED, weight=1.5)
    with sheet.group("barriers"):
        sheet.path(layout.barriers, stroke=INK, weight=4)
    at_issue = table.pending.region if table.pending else None
    for space, plot in zip(spaces, layout.plots, strict=True):
        if space.name == at_issue:
            sheet.path(plot.outline, stroke=VERMILION, weight=3, dash="7 6")
    for (one, other), crossing in layout.crossings.items():
        if (dikes := spaces[one].dikes.get(spaces[other].name)) is not None:
            with sheet.group(f"{spaces[one].name} / {spaces[other].name}"):
                _dikes(sheet, crossing, dikes)
    marks = _marks(table)
    for space, plot in zip(spaces, layout.plots, strict=True):
        with sheet.group(space.name):
            _contents(sheet, space, plot, suits.get(space.colour or ""), marks.get(space.name, []))
    # Two frames round the map's corners, where a clipping path would need an id.
    for radius in (0, 10):
        sheet.rect(Box(0, 0, WIDTH, HEIGHT).inset(-2), "none", PAPER, 6, radius=radius)
    _sea_level(sheet, table)


def _ground(space: Space, suits: Mapping[str, art.Suit]) -> str:
    if space.elevation != "low":
        return _OPEN_SEA if space.elevation == "sea" else _HIGH
    if space.water:
        return _WET[min(space.water, len(_WET)) - 1]
    return suits[space.colour].tint if space.colour else _RECLAIMED


def _dikes(sheet: Sheet, crossing: Crossing, count: int) -> None:
    """One or two dikes lie side by side, and more are one with their number."""
    x, y, turn = crossing
    across = math.radians(turn + 90)
    for offset in (-4, 4) if count == 2 else (0,):
        at = x + offset * math.cos(across), y + offset * math.sin(across)
        sheet.icon(art.DIKE if count else art.NO_DIKE, *at, turn=turn)
    if count > 2:
        sheet.rect(Box(x - 10, y - 7, 20, 14), EARTH, CARD, radius=2)
        sheet.centred(f"\u00d7{count}", x, y, 10, CARD, bold=True)


def _marks(table: Table) -> dict[str, list[Icon]]:
    """The sites of structures, and this turn's shelter from the water."""
    marks = {region: [art.SHIELDED] for region in table.shielded}
    for structure in table._components["structures"]:
        icon = art.STRUCTURE if structure["name"] in table.structures else art.SITE
        for site in structure["sites"]:
            marks.setdefault(site, []).append(icon)
    return marks


def _contents(
    sheet: Sheet, space: Space, plot: Plot, suit: art.Suit | None, marks: Sequence[Icon]
) -> None:
    """The name, a row of pieces and a row of pawns, stacked about the middle."""
    pieces = [art.WATER] * space.water + [art.POPULATION] * space.population
    pieces += [art.PORT] * space.has_port + [art.PUMP] * space.has_pumping_station + [*marks]
    if space.elevation == "high":
        pieces.insert(0, art.HILLS)
    is_sea = space.elevation == "sea"
    size = 15 if is_sea else _NAME_SIZE
    lines = lettering.wrap(space.name, size, plot.width - 10, 2, bold=True)
    pawn = min(22, plot.width / max(len(space.pawns), 1))
    y = plot.y - (len(lines) * (size + 1) + bool(pieces) * 20 + bool(space.pawns) * 23) / 2
    ink = CARD if is_sea else "#555047" if space.elevation == "high" else INK
    for index, line in enumerate(lines):
        indent = 10 if suit and index == 0 else 0
        # With no room to spare, a line has this width in any font, and keeps clear of its symbol.
        width = min(plot.width - indent, lettering.measure(line, size, bold=True))
        x = plot.x + indent / 2
        if suit and indent:
            sheet.icon(suit.symbol, x - width / 2 - 7, y + size / 2, 10)
        sheet.centred(line, x, y + size / 2, size, ink, bold=True, room=width)
        y += size + 1
    if pieces:
        row = Box(plot.x - plot.width / 2, y + 2, plot.width, _PIECE + 3 * is_sea)
        sheet.tally([(piece, "") for piece in pieces], row, anchor="middle")
        y += 20
    for index, seat in enumerate(space.pawns):
        sheet.marker(seat, plot.x + (index - (len(space.pawns) - 1) / 2) * pawn, y + 13, pawn - 2)


def _sea_level(sheet: Sheet, table: Table) -> None:
    levels = [str(level) for level in table._components["sea_level"]["track"]]
    with sheet.panel("Sea level", Box(14, 14, 290, 68)) as box:
        sheet.track(box, levels, table.sea_level_space)
