"""Lines of ruins."""

from .display import Cell, Display, Feature, cells_with


def ruin_lines(display: Display, dx: int, dy: int) -> list[set[Cell]]:
    """The unbroken lines of three or more ruins in one direction, each at its full length."""
    ruins = cells_with(display, Feature.RUIN)
    lines = []
    for x, y in ruins:
        if (x - dx, y - dy) in ruins:
            continue
        line = set()
        cell = (x, y)
        while cell in ruins:
            line.add(cell)
            cell = (cell[0] + dx, cell[1] + dy)
        if len(line) >= 3:
            lines.append(line)
    return lines


def towers_earned(before: Display, after: Display) -> int:
    return sum(
        not any(old <= line for old in ruin_lines(before, dx, dy))
        for dx, dy in ((1, 0), (0, 1))
        for line in ruin_lines(after, dx, dy)
    )
