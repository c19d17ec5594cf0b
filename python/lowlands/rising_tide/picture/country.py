"""The map with all that stands on it."""

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from lowlands._words import counted
from lowlands.pictures import Box, Icon, Pattern, Sheet, lettering
from lowlands.pictures.icons import ring
from lowlands.pictures.palette import CARD, EARTH, INK, MUTED, PAPER, VERMILION
from lowlands.rising_tide.parts import Space
from lowlands.rising_tide.picture import art
from lowlands.rising_tide.picture.atlas import Crossing, Pair, Plot, atlas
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
_DIKE_REACH = 13
_TO_A_REGION = "drive sail charter return embark pump region fail pawn"
# An icon in a region, and the structure whose site it is, if it is one.
_Mark: TypeAlias = tuple[Icon, str | None]


def naming_seat(seat: int) -> Pattern:
    return Pattern("give take direct send seat", {"seat": seat})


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
    if sheet.has_areas:
        _dike_areas(sheet, table, layout.crossings)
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


def _dike_areas(sheet: Sheet, table: Table, crossings: Mapping[Pair, Crossing]) -> None:
    """They follow the areas of all the regions, since each lies over two of them."""
    names = list(table.spaces)
    for (one, other), (x, y, _) in crossings.items():
        if location := table._printed[names[one]].locations.get(names[other]):
            sheet.outlined_area(
                ring(round(x), round(y), _DIKE_REACH),
                (x, y),
                Pattern("dike remove", {"location": location}),
                Pattern("dikes", {"changes": {"location": location}}),
                tip=f"{location}: {counted(table.dikes.get(location, 0), 'dike')}",
            )


def _marks(table: Table) -> dict[str, list[_Mark]]:
    """The sites of structures, and this turn's shelter from the water."""
    marks: dict[str, list[_Mark]] = {region: [(art.SHIELDED, None)] for region in table.shielded}
    for structure in table._components["structures"]:
        icon = art.STRUCTURE if structure["name"] in table.structures else art.SITE
        for site in structure["sites"]:
            marks.setdefault(site, []).append((icon, structure["name"]))
    return marks


def _contents(
    sheet: Sheet, space: Space, plot: Plot, suit: art.Suit | None, marks: Sequence[_Mark]
) -> None:
    """The name, a row of pieces and a row of pawns, stacked about the middle."""
    pieces = [art.WATER] * space.water + [art.POPULATION] * space.population
    pieces += [art.PORT] * space.has_port + [art.PUMP] * space.has_pumping_station
    pieces += [icon for icon, _ in marks]
    if space.elevation == "high":
        pieces.insert(0, art.HILLS)
    is_sea = space.elevation == "sea"
    size = 15 if is_sea else _NAME_SIZE
    lines = lettering.wrap(space.name, size, plot.width - 10, 2, bold=True)
    pawn = min(22, plot.width / max(len(space.pawns), 1))
    y = plot.y - (len(lines) * (size + 1) + bool(pieces) * 20 + bool(space.pawns) * 23) / 2
    sheet.outlined_area(
        plot.outline,
        (plot.x, y + size / 2),
        Pattern(_TO_A_REGION, {"region": space.name}),
        Pattern("water population", {"changes": {"region": space.name}}),
        Pattern("built removed shielded", {"regions": space.name}),
        tip=sheet.about("map.spaces", space.name),
    )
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
        places = sheet.tally([(piece, "") for piece in pieces], row, anchor="middle")
        for place, (_, name) in zip(reversed(places), reversed(marks), strict=False):
            if name:
                site = Pattern("construct", {"structure": name})
                sheet.area(place.inset(-1), site, tip=sheet.about("structures", name))
        y += 20
    for index, seat in enumerate(space.pawns):
        x = plot.x + (index - (len(space.pawns) - 1) / 2) * pawn
        sheet.marker(seat, x, y + 13, pawn - 2)
        sheet.area(Box(x - pawn / 2, y + 2, pawn, 22), naming_seat(seat), tip=sheet.names[seat])


def _sea_level(sheet: Sheet, table: Table) -> None:
    levels = [str(level) for level in table._components["sea_level"]["track"]]
    panel = Box(14, 14, 290, 68)
    sheet.area(panel, Pattern("sea_level"))
    with sheet.panel("Sea level", panel) as box:
        sheet.track(box, levels, table.sea_level_space)
