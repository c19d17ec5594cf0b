"""The picture of Fields of Arle: the Game Board above, and the farms below."""

from lowlands.arle.parts import Season
from lowlands.arle.picture import art, farm
from lowlands.arle.table import Table
from lowlands.pictures import Box, Pattern, Point, Sheet
from lowlands.pictures.lettering import words
from lowlands.pictures.palette import CARD, INK, MUTED, RULE, WELL
from lowlands.pictures.sheet import GAP, MARGIN, TOP

_WIDTH = 1180
_SEASONS: dict[Season, str] = {"summer": "#f9e9b0", "winter": "#d3e6f2"}
_SPACES_HEIGHT = 140
_BUILDINGS_HEIGHT = 126
_LAID = ("grain_field", "flax_field", "forest", "stall")
_SMALL = {"peat_boat": art.PEAT_BOAT, "plow": art.PLOW}
_PHASES = {
    "setup": "Setup",
    "placement": "Work Phase",
    "action": "Work Phase",
    "end_of_work": "End of the Work Phase",
    "before_scoring": "Before scoring",
    "over": "Game over",
}


def draw(sheet: Sheet, table: Table) -> Point:
    half_years = table._components["calendar"]["half_years"]
    phase = _PHASES.get(table.phase, "Inventorying")
    status = f"Half year {table.half_year} of {half_years} · {words(table.season)} · {phase}"
    sheet.heading(_WIDTH, status, words(table.question or ""))
    inside, farms = _WIDTH - 2 * MARGIN, table.farms
    if len(farms) == 1:
        board, home = Box(MARGIN, TOP, inside, farm.HEIGHT).grid(2, gap=GAP)
        summer, winter = board._replace(height=2 * _SPACES_HEIGHT + GAP).grid(1, 2, GAP)
        top = winter.bottom + GAP
        buildings, homes = Box(board.x, top, board.width, board.bottom - top), [home]
    else:
        summer, winter = Box(MARGIN, TOP, inside, _SPACES_HEIGHT).grid(2, gap=GAP)
        buildings = Box(MARGIN, winter.bottom + GAP, inside, _BUILDINGS_HEIGHT)
        homes = Box(MARGIN, buildings.bottom + GAP, inside, farm.HEIGHT).grid(2, gap=GAP)
    _spaces(sheet, table, "summer", summer)
    _spaces(sheet, table, "winter", winter)
    _buildings(sheet, table, buildings)
    for seat, (one, box) in enumerate(zip(farms, homes, strict=True)):
        farm.draw_farm(sheet, table, seat, one, box)
    supply = ", ".join(f"{words(name)} {count}" for name, count in table.supply.items())
    with sheet.group("supply"):
        sheet.text(
            f"Tiles in supply: {supply}", MARGIN + 2, homes[0].bottom + 18, 12, MUTED, room=inside
        )
    bottom = homes[0].bottom + 36
    if sheet.has_areas:
        _offers(sheet, table, Box(MARGIN, bottom - 4, inside, 34))
        bottom += 44
    return _WIDTH, bottom


def _offers(sheet: Sheet, table: Table, box: Box) -> None:
    """The plain picture only counts the supply, which leaves nothing to click for a new tile."""
    offers = [("tiles", name, Pattern("lay", {"tile": name})) for name in _LAID]
    offers.append(("tiles", "stable", Pattern("build_stable")))
    for name in (entry["name"] for entry in table._components["equipment"]):
        offers.append(("equipment", name, Pattern("equip", {"equipment": name})))
    with sheet.group("offers"):
        for cell, (part, name, pattern) in zip(box.grid(len(offers), gap=3), offers, strict=True):
            icon = art.TILES[name][1] if part == "tiles" else _SMALL.get(name, art.VEHICLE)
            sheet.rect(cell, CARD, RULE, radius=4)
            sheet.icon(icon, cell.x + 14, cell.centre[1], 18)
            sheet.text(words(name), cell.x + 27, cell.centre[1], 11, room=cell.width - 30)
            sheet.area(cell, pattern, tip=sheet.about(part, name))


def _spaces(sheet: Sheet, table: Table, season: Season, box: Box) -> None:
    spaces = [space for space in table.spaces if space.season == season]
    is_now = season == table.season
    in_use = table.action.name if table.action else None
    with sheet.panel(words(season), box, "this half year" if is_now else "") as inner:
        for cell, space in zip(inner.grid(5, -(-len(spaces) // 5), 3), spaces, strict=False):
            with sheet.group(space.name):
                taken = Pattern("place block imitate", {"space": space.name})
                sheet.area(cell, taken, tip=sheet.about("spaces", space.name))
                edge = INK if space.name == in_use else None if is_now else RULE
                sheet.rect(cell, _SEASONS[season] if is_now else CARD, edge, radius=4)
                room = cell.width - 12
                if space.worker is not None:
                    sheet.marker(space.worker, cell.right - 14, cell.centre[1], 20)
                    room -= 21
                elif space.fee:
                    fee = Box(cell.right - 27, cell.centre[1] - 6, 25, 12)
                    sheet.tally([(art.GOODS["food"], str(space.fee))], fee, 10)
                    room -= 23
                name = words(space.name.removeprefix(f"{season}_"))
                label = Box(cell.x + 7, cell.y, room, cell.height)
                sheet.paragraph(name, label, 11.5, INK if is_now else MUTED, anchor="start")


def _buildings(sheet: Sheet, table: Table, box: Box) -> None:
    """A building keeps its place on the board once built, with its owner's marker."""
    buildings, columns = table.buildings, int(box.width // 125)
    with sheet.panel("Buildings", box) as inner:
        cells = inner.grid(columns, max(2, -(-len(buildings) // columns)), 3)
        for cell, building in zip(cells, buildings, strict=False):
            y, is_free = cell.centre[1], building.owner is None
            with sheet.group(building.name, tip=words(building.category)):
                chosen = Pattern(
                    "build" if is_free else "build use", {"building": building.name}, building.owner
                )
                sheet.area(cell, chosen, tip=sheet.about("buildings", building.name))
                sheet.rect(cell, WELL if is_free else CARD, None if is_free else RULE, radius=4)
                if building.owner is None:
                    sheet.icon(art.BUILDINGS[building.category], cell.x + 16, y, 22)
                else:
                    sheet.marker(building.owner, cell.x + 16, y, 18)
                label = Box(cell.x + 31, cell.y, cell.width - 54, cell.height)
                sheet.paragraph(building.name, label, 11, INK if is_free else MUTED, anchor="start")
                sheet.shield(building.points, cell.right - 12, y)
