"""The flood against the dike, and the tracks and yard that go with it."""

from collections import Counter
from itertools import accumulate

from lowlands._words import counted
from lowlands.pictures import Box, Pattern, Sheet, icons
from lowlands.pictures.canvas import polyline
from lowlands.pictures.palette import (
    BLUE,
    CARD,
    DEEP,
    INK,
    LEAF,
    MEADOW,
    MUTED,
    SEA,
    STRAW,
    VERMILION,
    WELL,
)
from lowlands.pictures.sheet import Item
from lowlands.tiefland.parts import Dike
from lowlands.tiefland.picture import art
from lowlands.tiefland.table import Table


def draw_dike(sheet: Sheet, dike: Dike, box: Box) -> None:
    """Flood pieces above the segments, on one scale, so that the longer row shows at once."""
    with sheet.panel("Flood and dike", box) as inner:
        sheet.area(inner, Pattern("segment flood high_tide"))
        verdict = "enough" if dike.holds else f"{dike.flood - dike.width} short"
        summary = f"Flood {dike.flood}, dike {dike.width}: {verdict}"
        note = [(icons.TICK if dike.holds else icons.CROSS, summary)]
        sheet.tally(note, Box(inner.x + 110, box.y + 8, 260, 16))
        tides: list[Item] = [
            (None, f"Stage {stage}: {'held' if held else 'broke'}")
            for stage, held in enumerate(dike.held, 1)
        ]
        sheet.tally(tides, Box(inner.right - 380, box.y + 8, 380, 16), 11, anchor="end", fill=MUTED)
        sheet.rect(inner, MEADOW, radius=5)
        sheet.rect(inner._replace(height=44), SEA, radius=5)
        unit = (inner.width - 12) / max(sum(dike.segment_widths), dike.flood)
        left = inner.x + 6
        _flood(sheet, dike, Box(left, inner.y + 8, unit, 34))
        ends = accumulate(dike.segment_widths)
        for index, (width, end) in enumerate(zip(dike.segment_widths, ends, strict=True)):
            cell = Box(left + (end - width) * unit + 1, inner.y + 46, width * unit - 2, 26)
            _segment(sheet, cell, end, index < dike.segments)


def _flood(sheet: Sheet, dike: Dike, first: Box) -> None:
    """The pieces that no segment faces spill on to the land."""
    if not dike.holds:
        gap = (dike.flood - dike.width) * first.width
        breach = Box(first.x + dike.width * first.width, first.y - 2, gap, first.height + 37)
        sheet.rect(breach, "#a3d0ee", VERMILION, 2.5, radius=4)
    for piece in range(dike.flood):
        cell = first._replace(x=first.x + piece * first.width + 1, width=first.width - 2)
        spills = piece >= dike.width
        sheet.rect(cell, DEEP if spills else BLUE, radius=3)
        sheet.icon(art.SPILL if spills else art.WAVE, *cell.centre, min(24, cell.width * 0.9))


def _segment(sheet: Sheet, cell: Box, holds: int, is_built: bool) -> None:
    """A bank, with the flood that the dike holds once it stands."""
    slope = min(7, cell.width / 4)
    crest = (cell.x + slope, cell.y), (cell.right - slope, cell.y)
    outline = polyline([(cell.x, cell.bottom), *crest, (cell.right, cell.bottom)]) + "z"
    with sheet.group("segment built" if is_built else "segment"):
        if is_built:
            sheet.path(outline, LEAF, "#27552f")
        else:
            sheet.path(outline, stroke="#93a06b", dash="3")
        sheet.centred(str(holds), *cell.centre, 12, CARD if is_built else MUTED, bold=is_built)


def draw_track(sheet: Sheet, table: Table, dike: Dike, box: Box) -> None:
    """Markers stand above their step, the topmost in front, and progress tokens below."""
    last = table._components["dike_track"]["last_step"]
    with sheet.panel("Dike track", box) as inner:
        tokens = {token.step: token for token in dike.progress_tokens}
        cells = Box(inner.x, inner.y + 20, inner.width, 16).grid(last + 1, gap=1.5)
        every = 1 + int(16 / cells[0].width)
        for step, cell in enumerate(cells):
            sheet.rect(cell, STRAW if step in tokens else WELL, radius=2)
            if step % every == 0:
                sheet.centred(str(step), *cell.centre, 10, INK if step in tokens else MUTED)
        for step, token in tokens.items():
            items: list[Item] = []
            for effect in token.effects:
                items += [(None, "or")] * bool(items)
                icon = (
                    art.RESOURCES[effect.resource] if effect.resource else art.EFFECTS[effect.kind]
                )
                items.append((icon, str(effect.amount or "")))
            tip = " or ".join(map(str, token.effects))
            with sheet.group(f"token {step}", tip=tip):
                place = Box(cells[step].centre[0] - 45, inner.y + 39, 90, 17)
                sheet.tally(items, place, 11, anchor="middle")
                sheet.area(place.inset(-2), tip=sheet.about("progress_tokens", token.name))
        stacked: Counter[int] = Counter()
        for marker in reversed(dike.markers):
            x, height = cells[marker.space].centre[0], stacked[marker.space]
            with sheet.group(f"marker {marker.seat}", tip=counted(marker.steps, "step")):
                sheet.marker(marker.seat, x + 13 * height, inner.y + 9 - height, 18)
            stacked[marker.space] += 1


def draw_sea(sheet: Sheet, dike: Dike, box: Box) -> None:
    with sheet.panel("Flood cards", box) as inner:
        cells = inner._replace(height=50).grid(3, gap=5)
        for cell, back in zip(cells, dike.sea, strict=False):
            sheet.rect(cell, DEEP if back == "high" else "#2f83bb", radius=4)
            sheet.icon(art.WAVE, cell.centre[0], cell.y + 17)
            sheet.centred(back, cell.centre[0], cell.y + 38, 11, CARD, bold=True)
        if dike.top and len(dike.sea) < len(cells):
            x, y = cells[-1].centre[0], cells[-1].y
            with sheet.group("top flood card", tip="The top card of the flood deck"):
                sheet.rect(cells[-1], WELL, radius=4)
                sheet.centred("deck", x, y + 17, 11, MUTED)
                sheet.centred(dike.top, x, y + 38, 11, INK, bold=True)
        turned = " ".join(map(str, dike.flood_cards)) or "none"
        sheet.text(f"Turned: {turned}", inner.x, inner.bottom - 5, 11, MUTED, room=inner.width)


def draw_yard(sheet: Sheet, dike: Dike, box: Box) -> None:
    if dike.segments == len(dike.segment_widths):
        rule = "The dike is finished"
    elif dike.yard:
        rule = f"{dike.yard} of {dike.yard_size} {dike.yard_resource}"
    else:
        rule = f"Any resource but {dike.yard_resource}" if dike.yard_resource else "Any resource"
    with sheet.panel("Construction yard", box) as inner:
        sheet.area(inner, Pattern("contribute"))
        rows = 1 + (dike.yard_size > 6)
        cells = inner._replace(height=50).grid(-(-dike.yard_size // rows), rows, 3)
        for index, cell in enumerate(cells[: dike.yard_size]):
            sheet.rect(cell, WELL, radius=4)
            if dike.yard_resource and index < dike.yard:
                size = min(cell.width, cell.height) * 0.8
                sheet.icon(art.RESOURCES[dike.yard_resource], *cell.centre, size)
        sheet.text(rule, inner.x, inner.bottom - 5, 11, MUTED, room=inner.width)


def draw_values(sheet: Sheet, table: Table, box: Box) -> None:
    track = table._components["value_track"]
    with sheet.panel("Value track", box) as inner:
        sheet.area(inner, Pattern("values"))
        rows = {"dike": art.DIKE, "sheep": icons.SHEEP}
        for row, (name, icon) in zip(inner.grid(1, 2, 3), rows.items(), strict=True):
            with sheet.group(f"{name} value"):
                sheet.icon(icon, row.x + 12, row.centre[1])
                spaces = Box(row.x + 30, row.y, row.width - 30, row.height)
                sheet.track(spaces, [str(value) for value in track[name]], table.value_marker)
