"""The five scoring categories."""

from collections.abc import Iterable

from .components import Components, hometown_display
from .display import Cell, Display, Feature, cells_with
from .position import Position
from .sheep import largest_flock


def largest_rectangle(display: Iterable[Cell]) -> int:
    """The number of spaces in the largest rectangle without a gap."""
    occupied = set(display)
    best = 0
    for left, top in occupied:
        width = 1
        while (left + width - 1, top) in occupied:
            height = 1
            while all((left + i, top + height) in occupied for i in range(width)):
                height += 1
            best = max(best, width * height)
            width += 1
    return best


def is_enclosed(display: Display, hometown: Iterable[Cell]) -> bool:
    return all(
        (x + dx, y + dy) in display for x, y in hometown for dx in (-1, 0, 1) for dy in (-1, 0, 1)
    )


def score_sheet(components: Components, position: Position) -> list[dict[str, int]]:
    """Each seat's points by category, as things stand."""
    points = components["scoring"]
    sheet = []
    for seat, player in enumerate(position.players):
        display = player.display
        marker = points["largest_flock"] if position.marker_holder == seat else 0
        enclosed = is_enclosed(display, hometown_display(components, player.hometown, player.side))
        circles = cells_with(display, Feature.STONE_CIRCLE)
        sheet.append(
            {
                "area": largest_rectangle(display),
                "sheep": largest_flock(display) + marker,
                "exploration": points["exploration"] if enclosed else 0,
                "whiskey": components["whiskey_track"][player.barrel]["points"],
                "stone_circles": sum(display[cell].number for cell in circles),
            }
        )
    return sheet


def scores(components: Components, position: Position) -> list[int]:
    return [sum(column.values()) for column in score_sheet(components, position)]


def winners(components: Components, position: Position) -> list[int]:
    totals = scores(components, position)
    return [seat for seat, total in enumerate(totals) if total == max(totals)]
