"""Where landscape tiles and towers may go."""

from .display import Cell, Display, FrozenDict, border


def orientations(tile: Display) -> set[Display]:
    """The tile's different rotations and reflections, each moved up against the axes."""
    found: set[Display] = set()
    for _side in range(2):
        for _quarter_turn in range(4):
            left = min(x for x, _ in tile)
            top = min(y for _, y in tile)
            found.add(FrozenDict({(x - left, y - top): space for (x, y), space in tile.items()}))
            tile = {(-y, x): space for (x, y), space in tile.items()}
        tile = {(-x, y): space for (x, y), space in tile.items()}
    return found


def placements(display: Display, tile: Display) -> set[Display]:
    """Every way to add the tile, as the spaces that it would add."""
    occupied = set(display)
    targets = border(display)
    found: set[Display] = set()
    for turned in orientations(tile):
        # A tile touches the display exactly when one of its spaces lies on the display's border.
        shifts = {(tx - x, ty - y) for tx, ty in targets for x, y in turned}
        for dx, dy in shifts:
            laid = {(x + dx, y + dy): space for (x, y), space in turned.items()}
            if occupied.isdisjoint(laid):
                found.add(FrozenDict(laid))
    return found


def tower_cells(display: Display) -> set[Cell]:
    return border(display)
