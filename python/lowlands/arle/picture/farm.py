"""One player's Home Board, barn, goods and tools."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lowlands._words import counted
from lowlands.arle.parts import Farm, Vehicle
from lowlands.arle.picture import art, patterns
from lowlands.arle.table import Table
from lowlands.pictures import Box, Icon, Pattern, Sheet, icons
from lowlands.pictures.lettering import words
from lowlands.pictures.palette import CARD, EARTH, INK, LEAF, MEADOW, MOOR, MUTED, SEA, TIMBER, WELL
from lowlands.pictures.sheet import Item

HEIGHT = 580
_HOME_WIDTH = 252


class _Plot(NamedTuple):
    name: str
    ground: str
    icon: Icon | None = None
    patterns: Sequence[Pattern] = ()
    tip: str = ""


def draw_farm(sheet: Sheet, table: Table, seat: int, farm: Farm, box: Box) -> None:
    notes: list[Item] = [(icons.FLAG, "")] * (seat == table.starting_player)
    notes.append((None, f"{counted(farm.workers_left, 'worker')} left"))
    if farm.bottlenecks:
        notes.append((icons.CROSS, counted(farm.bottlenecks, "bottleneck")))
    with sheet.seat_panel(seat, box, notes) as inner:
        x, y = inner.x + _HOME_WIDTH + 14, inner.y
        width = inner.right - x
        _home_board(sheet, table, seat, farm, Box(inner.x, y, _HOME_WIDTH, 396))
        _animals(sheet, seat, farm, Box(inner.x, y + 404, _HOME_WIDTH, 32))
        _goods_track(sheet, table, seat, farm, Box(x, y, width, 108))
        _goods(sheet, seat, farm, Box(x, y + 116, width, 98))
        _tools(sheet, table, seat, farm, Box(x, y + 224, width, 104))
        _barn(sheet, seat, farm, Box(x, y + 338, width, 100))
        _travel(sheet, table, seat, farm, Box(inner.x, y + 448, inner.width, 40))
        sheet.scorepad(seat, Box(inner.x, inner.bottom - 32, inner.width, 32))


def _plots(sheet: Sheet, table: Table, seat: int, farm: Farm) -> Iterator[_Plot]:
    """Places on the Home Board do not matter, so they are laid out from the sea inland."""
    land = table._components["dikes"]["land"]
    flat = _Plot("", SEA, art.TIDAL_FLAT, [Pattern("move_dikes", seat=seat)], "Tidal flat")
    yield from [flat] * (land[-1] - land[farm.dikes])
    yield from [_Plot("", MEADOW)] * farm.empty_land
    for name, count in farm.tiles.items():
        tip = sheet.about("tiles", name)
        yield from [_Plot(words(name), *art.TILES[name], patterns.tile(seat, name), tip)] * count
    categories = {building.name: building.category for building in table.buildings}
    for name in farm.buildings:
        used = [Pattern("build use", {"building": name}, seat)]
        tip = sheet.about("buildings", name)
        yield _Plot(name, WELL, art.BUILDINGS[categories[name]], used, tip)


def _home_board(sheet: Sheet, table: Table, seat: int, farm: Farm, box: Box) -> None:
    plots = list(_plots(sheet, table, seat, farm))
    moors = {moor["name"]: moor["land"] for moor in table._components["moors"]}
    sizes = [moors[moor.kind] for moor in farm.moors]
    total = len(plots) + sum(sizes)
    columns = 3 if total <= 24 else 4 if total <= 36 else 6
    cells = Box(box.x, box.y + 16, box.width, box.height - 16).grid(
        columns, -(-total // columns), 2
    )
    with sheet.group("home board"):
        most = len(table._components["dikes"]["land"]) - 1
        sheet.caption(f"Home Board · {farm.dikes} of {most} dikes moved", box.x, box.y + 5)
        places = _moor_places(cells[:total], columns, sizes)
        free = [cell for cell in cells[:total] if not any(cell in place for place in places)]
        # A moor that is taller than its column leaves cells over.
        del free[len(plots) :]
        for plot, cell in zip(plots, free, strict=True):
            _plot(sheet, plot, cell)
        flats = [cell for plot, cell in zip(plots, free, strict=True) if plot.ground == SEA]
        dike = "".join(f"M{c.x + 2:.0f} {c.bottom:.0f}H{c.right - 2:.0f}" for c in flats[-columns:])
        sheet.path(dike, stroke=LEAF, weight=6)
        for moor, place in zip(farm.moors, places, strict=True):
            if place:
                top, bottom = place[-1], place[0]
                whole = top._replace(height=bottom.bottom - top.y)
                _moor(sheet, moor.kind, moor.peat, whole)
                sheet.area(whole, *patterns.moor(seat, moor), tip=sheet.about("moors", moor.kind))


def _moor_places(cells: list[Box], columns: int, sizes: list[int]) -> list[list[Box]]:
    """The cells of each moor from the bottom up, in the column that has most of them left."""
    stacks = [cells[column::columns] for column in range(columns)]
    places = []
    for size in sizes:
        stack = max(stacks, key=len)
        places.append([stack.pop() for _ in range(min(size, len(stack)))])
    return places


def _plot(sheet: Sheet, plot: _Plot, cell: Box) -> None:
    x, y = cell.centre
    with sheet.group(plot.name or ("tidal flat" if plot.icon else "empty land")):
        sheet.rect(cell, plot.ground, radius=3)
        if plot.patterns:
            sheet.area(cell, *plot.patterns, tip=plot.tip)
        if plot.icon:
            lift = 10 if plot.name else 0
            sheet.icon(plot.icon, x, y - lift, min(26, cell.height - 2 * lift - 4))
        if plot.name:
            sheet.paragraph(plot.name, Box(cell.x + 2, cell.bottom - 24, cell.width - 4, 23), 9.8)


def _moor(sheet: Sheet, kind: str, peat: int, box: Box) -> None:
    x, y = box.centre
    is_wet = kind == "moor"
    with sheet.group(words(kind)):
        sheet.rect(box, MOOR if is_wet else "#d3bfa8", radius=3)
        label = Box(box.x + 8, y - (0 if peat else 12), box.width - 16, 24)
        sheet.paragraph(words(kind), label, 10, CARD if is_wet else INK, bold=is_wet)
        sheet.pieces(art.GOODS["peat"], peat, Box(box.x + 4, y - 20, box.width - 8, 18))
        if is_wet:
            sheet.icon(art.TIDAL_FLAT, x, y - 22, 28)


def _animals(sheet: Sheet, seat: int, farm: Farm, box: Box) -> None:
    items: list[Item] = [(art.GOODS[name], str(count)) for name, count in farm.animals.items()]
    if not farm.animals_fit:
        items.append((None, "too many"))
    with sheet.group("animals"):
        places = sheet.tally(items, box, 18, anchor="middle")
    for name, place in zip(farm.animals, places, strict=False):
        sheet.area(place, *patterns.good(seat, name), tip=words(name))


def _goods_track(sheet: Sheet, table: Table, seat: int, farm: Farm, box: Box) -> None:
    """A bar for each good, with a notch at each space that scores. Food has two indicators."""
    track = table._components["goods_track"]
    sheet.caption("Goods Track", box.x, box.y + 5)
    rows = Box(box.x, box.y + 14, box.width, box.height - 14).grid(1, len(farm.goods_track))
    for row, (name, count) in zip(rows, farm.goods_track.items(), strict=True):
        y = row.centre[1]
        laps = Box(row.x + 84, y - 5, row.width - 84, 10).grid(
            1, track["food_indicators"] if name == "food" else 1, 1
        )
        step = laps[0].width / track["length"]
        sheet.area(row, *patterns.good(seat, name))
        with sheet.group(name):
            sheet.icon(art.GOODS[name], row.x + 9, y, 17)
            sheet.text(words(name), row.x + 23, y, 11)
            sheet.text(str(count), row.x + 77, y, 13, anchor="end", bold=True)
            for lap, bar in enumerate(laps):
                sheet.rect(bar, WELL)
                filled = min(max(count - lap * track["length"], 0), track["length"])
                sheet.rect(bar._replace(width=filled * step), TIMBER)
            notches = (
                f"M{row.x + 84 + n * step:.0f} {y - 6:.0f}v12" for n in track["point_spaces"]
            )
            sheet.path("".join(notches), stroke=MUTED)


def _goods(sheet: Sheet, seat: int, farm: Farm, box: Box) -> None:
    for cell, (name, count) in zip(box.grid(6, 2, 2), farm.goods.items(), strict=False):
        x = cell.centre[0]
        sheet.area(cell, *patterns.good(seat, name))
        with sheet.group(name):
            sheet.rect(cell, WELL if count else CARD, radius=3)
            sheet.icon(art.GOODS[name], x - 8, cell.y + 14, 20)
            ink = INK if count else MUTED
            sheet.centred(str(count), x + 12, cell.y + 14, 13, ink, bold=count > 0, room=20)
            sheet.paragraph(words(name), Box(cell.x, cell.y + 25, cell.width, 22), 9.5, MUTED)


def _tools(sheet: Sheet, table: Table, seat: int, farm: Farm, box: Box) -> None:
    tracks = {tool["name"]: tool["counts"] for tool in table._components["tools"]}
    sheet.caption("Tools", box.x, box.y + 5)
    cells = Box(box.x - 4, box.y + 14, box.width + 8, box.height - 14).grid(
        2, -(-len(farm.tools) // 2)
    )
    for cell, (name, count) in zip(cells, farm.tools.items(), strict=False):
        counts, y = tracks[name], cell.centre[1]
        sheet.area(cell, Pattern("advance", {"tool": name}, seat), tip=sheet.about("tools", name))
        with sheet.group(name):
            sheet.text(words(name), cell.x + 4, y, 10.5, room=cell.width - 57)
            step = min(6, 30 / len(counts))
            for index, reached in enumerate(counts):
                pip = Box(cell.right - 47 + index * step, y - 4, step - 1.5, 8)
                sheet.rect(pip, EARTH if reached <= count else "#ddd5c2")
            sheet.text(str(count), cell.right - 5, y, 12, anchor="end", bold=True)


def _barn(sheet: Sheet, seat: int, farm: Farm, box: Box) -> None:
    with sheet.group("barn"):
        sheet.caption("Barn", box.x, box.y + 5)
        kinds = (art.PEAT_BOAT, farm.peat_boats, "peat_boat"), (art.PLOW, farm.plows, "plow")
        small = {
            name: (icon, counted(count, name.replace("_", " ")))
            for icon, count, name in kinds
            if count
        }
        places = sheet.tally([*small.values()], Box(box.x + 44, box.y - 4, box.width - 44, 18), 11)
        for name, place in zip(small, places, strict=True):
            tip = sheet.about("equipment", name)
            sheet.area(place.inset(-3), *patterns.equipment(seat, name), tip=tip)
        rows = max(3, -(-len(farm.vehicles) // 2))
        cells = Box(box.x, box.y + 18, box.width, box.height - 38).grid(2, rows, 2)
        for index, (cell, vehicle) in enumerate(zip(cells, farm.vehicles, strict=False)):
            _vehicle(sheet, vehicle, cell)
            chosen = Pattern("vehicle", {"index": index}, seat)
            tip = sheet.about("equipment", vehicle.name)
            sheet.area(cell.inset(-1), chosen, *patterns.equipment(seat, vehicle.name), tip=tip)
        if not small and not farm.vehicles:
            sheet.text("Empty", box.x, box.y + 24, 11, MUTED)
        if cargo := [(art.GOODS[name], str(count)) for name, count in farm.cargo.items() if count]:
            sheet.tally([(None, "Loaded:"), *cargo], Box(box.x, box.bottom - 17, box.width, 17), 11)


def _vehicle(sheet: Sheet, vehicle: Vehicle, cell: Box) -> None:
    """Its loading spaces are dark where they are taken."""
    spaces = [(1, index < vehicle.singles_taken) for index in range(vehicle.singles)]
    spaces += [(2, index < vehicle.doubles_taken) for index in range(vehicle.doubles)]
    step = min(11, 48 / max(1, sum(size for size, _ in spaces)))
    x, y = cell.right - 50, cell.centre[1]
    with sheet.group(vehicle.name):
        sheet.icon(art.VEHICLE, cell.x + 9, y, min(18, cell.height))
        sheet.text(words(vehicle.name), cell.x + 21, y, 11, room=cell.width - 74)
        for size, is_taken in spaces:
            sheet.rect(Box(x, y - 4.5, size * step - 2, 9), EARTH if is_taken else CARD, EARTH)
            x += size * step


def _travel(sheet: Sheet, table: Table, seat: int, farm: Farm, box: Box) -> None:
    names = [destination["name"] for destination in table._components["destinations"]]
    with sheet.group("travel"):
        sheet.caption(f"Travel · {counted(farm.travel, 'space')} covered", box.x, box.y + 5)
        cells = Box(box.x, box.y + 16, box.width, box.height - 18).grid(len(names), gap=3)
        for cell, name in zip(cells, names, strict=True):
            is_visited, is_underway = name in farm.visited, name in farm.underway
            trip = Pattern("travel", {"destination": name}, seat)
            sheet.area(cell, trip, tip=sheet.about("destinations", name))
            with sheet.group("visited" if is_visited else "underway" if is_underway else ""):
                edge = INK if is_underway else None
                sheet.rect(cell, INK if is_visited else WELL, edge, 1.5, radius=3, dash="3")
                ink = CARD if is_visited else INK if is_underway else MUTED
                sheet.centred(name, *cell.centre, 11, ink, room=cell.width - 4)
