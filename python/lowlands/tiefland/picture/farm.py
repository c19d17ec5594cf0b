"""One player's farmyard, belongings and farmers."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, cycle, islice, zip_longest
from typing import get_args

from lowlands._words import counted
from lowlands.pictures import Box, Icon, Pattern, Point, Sheet, icons
from lowlands.pictures.areas import rectangle
from lowlands.pictures.canvas import polyline
from lowlands.pictures.lettering import words
from lowlands.pictures.palette import CARD, EARTH, GRASS, MEADOW, MUTED, ORANGE, TIMBER, WELL
from lowlands.pictures.sheet import Item
from lowlands.tiefland.parts import COLUMNS, ROWS, Action, Farm, Fence, Terrain, Tile
from lowlands.tiefland.picture import art
from lowlands.tiefland.picture.supplies import resources
from lowlands.tiefland.table import Table
from lowlands.tiefland.words import ACTIONS, summary

HEIGHT = 420
CELL = 66
# How far the hit area of a gap reaches into the spaces beside it.
_GAP_REACH = 12
_SPACES = {
    column + row: Box(x * CELL, y * CELL, CELL, CELL)
    for y, row in enumerate(ROWS)
    for x, column in enumerate(COLUMNS)
}


def draw_farm(sheet: Sheet, table: Table, farm: Farm, box: Box) -> None:
    turn = table.turn
    placed = turn.placed_fences if turn.actor == farm.seat else frozenset()
    notes = [(icons.FLAG, "First player")] * (farm.seat == table.first_player)
    with sheet.seat_panel(farm.seat, box, notes) as inner:
        seats = table.game.players
        asked = [
            Pattern("ask_opponent", {"opponent": step}, (farm.seat - step) % seats)
            for step in range(1, seats)
        ]
        sheet.area(box._replace(height=36), *asked)
        with sheet.group("farmyard", inner.x + 14, inner.y + 12):
            _farmyard(sheet, farm, placed)
            if sheet.has_areas:
                _yard_areas(sheet, farm)
        left = inner.x + 5 * CELL + 30
        _belongings(sheet, farm, Box(left, inner.y + 10, inner.right - left, 4 * CELL))
        _actions(sheet, farm, Box(inner.x, inner.bottom - 83, inner.width, 44))
        sheet.scorepad(farm.seat, Box(inner.x, inner.bottom - 32, inner.width, 32))


def _farmyard(sheet: Sheet, farm: Farm, placed: Collection[Fence]) -> None:
    enclosed = frozenset[str]().union(*farm.pastures)
    for x, column in enumerate(COLUMNS):
        sheet.centred(column, (x + 0.5) * CELL, -10, 10, MUTED)
    for y, row in enumerate(ROWS):
        sheet.centred(row, -11, (y + 0.5) * CELL, 10, MUTED)
    flock = _flock(farm, enclosed)
    for space, cell in _SPACES.items():
        with sheet.group(space):
            sheet.rect(cell, GRASS if space in enclosed else MEADOW, CARD)
            if tile := farm.tiles.get(space):
                _tile(sheet, tile, cell, flock[space])
            else:
                _ground(sheet, sorted(farm.terrain.get(space, ())), cell, flock[space])
    _fences(sheet, "old fences", [fence for fence in farm.fences if fence not in placed], TIMBER)
    _fences(sheet, "new fences", placed, ORANGE, "5 8")


def _yard_areas(sheet: Sheet, farm: Farm) -> None:
    """The spaces, and over their edges every gap, with or without a fence."""
    for space, cell in _SPACES.items():
        site = Pattern("site", {"space": space}, farm.seat)
        if tile := farm.tiles.get(space):
            built = Pattern("build tile_effect", {"tile": tile.name}, farm.seat)
            sheet.area(cell, site, built, tip=sheet.about("tiles", tile.name))
        else:
            sheet.area(cell, site, tip=", ".join([space, *sorted(farm.terrain.get(space, ()))]))
    gaps = [Fence(space, side) for space in _SPACES for side in ("north", "west")]
    gaps += [Fence(COLUMNS[-1] + row, "east") for row in ROWS]
    gaps += [Fence(column + ROWS[-1], "south") for column in COLUMNS]
    for gap in gaps:
        start, end = (complex(*point) for point in _ends(gap))
        # Pointed ends let four gaps meet at a post without covering each other.
        step = (end - start) / CELL * _GAP_REACH
        left, right = step * (1 + 1j), step * (1 - 1j)
        corners = start, start + left, end - right, end, end - left, start + right
        outline = polyline((corner.real, corner.imag) for corner in corners) + "z"
        middle = (start + end) / 2
        fence = Pattern("fence lift", {"gap": str(gap)}, farm.seat)
        sheet.outlined_area(outline, (middle.real, middle.imag), fence, tip=str(gap))


def _room(farm: Farm, space: str, enclosed: Collection[str]) -> int:
    def amount(tile: Tile, kind: str) -> int:
        effects = (e for e in tile.effects if e.kind == kind and (not e.where or space in enclosed))
        return sum(effect.amount or 0 for effect in effects)

    if tile := farm.tiles.get(space):
        return amount(tile, "house_sheep")
    if space not in enclosed:
        return 0
    here = _SPACES[space]
    return 1 + sum(
        amount(tile, "pastures_house")
        + amount(tile, "neighbours_house") * (math.dist(_SPACES[at].centre, here.centre) == CELL)
        for at, tile in farm.tiles.items()
    )


def _flock(farm: Farm, enclosed: Collection[str]) -> Counter[str]:
    """Sheep move freely, so they are spread over their room. Any without room stray."""
    spaces = sorted(_SPACES, key=lambda space: space in farm.tiles)
    room = {space: _room(farm, space, enclosed) for space in spaces}
    places = [space for n in range(max(room.values())) for space in spaces if room[space] > n]
    outside = [space for space in spaces if not room[space] and space not in farm.tiles] or spaces
    return Counter(islice(chain(places, cycle(outside)), farm.sheep))


def _ground(sheet: Sheet, terrain: list[Terrain], cell: Box, sheep: int) -> None:
    """Terrain fills an empty space, and makes way for sheep."""
    marks = [(art.TERRAIN[kind], "") for kind in terrain]
    if sheep:
        sheet.tally(marks, Box(cell.x + 6, cell.y + 5, CELL - 12, 20))
        top = 21 if marks else 13
        width = 42 if sheep == 1 else CELL - 10
        sheet.pieces(icons.SHEEP, sheep, Box(cell.centre[0] - width / 2, cell.y + top, width, 42))
    else:
        sheet.tally(marks, Box(cell.x + 4, cell.y + 14, CELL - 8, 38), anchor="middle")


def _tile(sheet: Sheet, tile: Tile, cell: Box, sheep: int) -> None:
    """A building's walls count as fences, so they are drawn as heavy. A feature has none."""
    x = cell.centre[0]
    with sheet.group(tile.name, tip=f"{words(tile.name)}: {words(summary(tile.effects))}"):
        if tile.is_building:
            sheet.rect(cell.inset(1), "#f8f1df", EARTH, 3, radius=2)
        else:
            sheet.rect(cell.inset(4), "#f3f6e2", radius=12)
        terrain = None if tile.is_building else tile.terrain
        icon = art.TERRAIN[terrain] if terrain else art.STACKS[tile.stack]
        sheet.icon(icon, x - 15 * bool(sheep), cell.y + 23, 26)
        sheet.pieces(icons.SHEEP, sheep, Box(x - 1, cell.y + 16, 30, 23))
        sheet.paragraph(words(tile.name), Box(cell.x + 5, cell.y + 37, CELL - 10, 24), 10)
        if tile.vp:
            sheet.shield(tile.vp, cell.right - 11, cell.y + 11, 14)


def _ends(fence: Fence) -> tuple[Point, Point]:
    cell = _SPACES[fence.space]
    if fence.side in ("north", "south"):
        y = cell.y if fence.side == "north" else cell.bottom
        return (cell.x, y), (cell.right, y)
    x = cell.x if fence.side == "west" else cell.right
    return (x, cell.y), (x, cell.bottom)


def _fences(
    sheet: Sheet, label: str, fences: Collection[Fence], wood: str, dash: str | None = None
) -> None:
    lines = sorted(map(_ends, fences))
    rails = "".join(map(polyline, lines))
    posts = "".join(polyline([end, end]) for end in sorted({end for line in lines for end in line}))
    with sheet.group(label):
        sheet.path(rails, stroke=EARTH, weight=6)
        sheet.path(rails, stroke=wood, weight=3.5, dash=dash)
        sheet.path(posts, stroke=EARTH, weight=10)


def _belongings(sheet: Sheet, farm: Farm, box: Box) -> None:
    shown = zip((art.CARD_BACK, art.COIN, art.CARD_OR_COIN), farm.income, strict=True)
    income = [(icon, str(count)) for icon, count in shown if count]
    lines: dict[str, list[Item]] = {
        "flock": [(icons.SHEEP, f"{farm.sheep} sheep, room for {farm.capacity}")],
        "coins": [(art.COIN, counted(farm.coins, "coin").replace("-", "\u2212"))],
        "dike points": [(art.DIKE, counted(farm.dike_points, "dike point"))],
        "breaches": [(art.BREACH, counted(farm.breaches, "breach token"))],
        "fence stock": [(art.FENCE, f"{counted(farm.fence_stock, 'fence')} left")],
    }
    for index, (label, items) in enumerate(lines.items()):
        with sheet.group(label):
            sheet.tally(items, Box(box.x, box.y + 25 * index, box.width, 20))
    with sheet.group("income"):
        sheet.caption("Income", box.x, box.y + 144)
        sheet.tally(income, Box(box.x + 52, box.y + 135, box.width - 52, 18))
    flock = Pattern("sell_to_supply buy_from_supply", seat=farm.seat)
    lambs = Pattern("breeding", {"changes": {"seat": farm.seat}})
    sheet.area(Box(box.x, box.y - 2, box.width, 24), flock, lambs)
    # A laborer that is not yet assigned stands on the income board.
    unassigned = Pattern("laborer", {"from": None}, farm.seat)
    chosen = Pattern("income_card income_coin", seat=farm.seat)
    sheet.area(Box(box.x, box.y + 130, box.width, 28), unassigned, chosen)
    with sheet.group("hand"):
        sheet.caption("Hand", box.x, box.y + 176)
        _hand(sheet, farm, Box(box.x, box.y + 186, box.width, 78))


def _hand(sheet: Sheet, farm: Farm, box: Box) -> None:
    """Another seat's cards lie face down, but for those that everyone has seen."""
    faces = resources(farm.known_cards if farm.hand is None else farm.hand)
    rows = 2 if farm.hand_size <= 14 else 3
    cells = box.grid(max(5, -(-farm.hand_size // rows)), rows, 3)
    for cell, face in zip_longest(cells[: farm.hand_size], faces):
        size, (x, y) = min(cell.width, cell.height) * 0.85, cell.centre
        sheet.rect(cell, WELL if face else art.BACK, MUTED, radius=3)
        sheet.icon(art.RESOURCES[face] if face else art.UNSEEN, x, y, size)
        if face:
            given = Pattern("discard pay_in contribute", {"resource": face}, farm.seat)
            sheet.area(
                cell, given, Pattern("substitute", {"paid": face}, farm.seat), tip=words(face)
            )


def _actions(sheet: Sheet, farm: Farm, box: Box) -> None:
    """The farmers at home, and the five actions with the farmers and laborers on them."""
    home, *cells = box.grid(6, gap=4)
    with sheet.group("at home"):
        sheet.centred("Unplaced", home.centre[0], home.y + 9, 10, MUTED)
        places = _workers(
            sheet, farm.seat, farm.free_farmers, [art.TOKEN] * farm.farmer_tokens, home
        )
        choices = [{"farmer": value} for value in farm.free_farmers]
        for place, choice in zip_longest(places, choices):
            sheet.area(place, Pattern("farmer", choice or {"token": True}, farm.seat))
    for cell, action in zip(cells, get_args(Action), strict=True):
        with sheet.group(action):
            sheet.rect(cell, WELL, radius=4)
            sheet.centred(words(action), cell.centre[0], cell.y + 9, 10, MUTED)
            laborers = [art.LABORER] * farm.laborers.count(action)
            farmers = farm.placed_farmers.get(action, ())
            places = _workers(sheet, farm.seat, farmers, laborers, cell)
            placed = Pattern("farmer", {"action": action}, farm.seat)
            assigned = Pattern("laborer", {"to": action}, farm.seat)
            tip = f"{words(action)}\n{ACTIONS[action]}"
            at = cell.centre[0], cell.y + 9
            sheet.outlined_area(rectangle(cell), at, placed, assigned, tip=tip)
            for place in places[len(farmers) :]:
                sheet.area(place, Pattern("laborer", {"from": action}, farm.seat), tip="Laborer")


def _workers(
    sheet: Sheet, seat: int, farmers: Sequence[int], others: list[Icon], cell: Box
) -> list[Box]:
    """Returns the place of each."""
    count = len(farmers) + len(others)
    step = min(25, (cell.width - 4) / max(count, 1))
    left, y = cell.centre[0] - (count - 1) * step / 2, cell.y + 29
    size = max(14, step - 4)
    for index, value in enumerate(farmers):
        sheet.marker(seat, left + index * step, y, size, str(value))
    for index, icon in enumerate(others, len(farmers)):
        sheet.icon(icon, left + index * step, y, size)
    return [Box(left + (index - 0.5) * step, y - 13, step, 28) for index in range(count)]
