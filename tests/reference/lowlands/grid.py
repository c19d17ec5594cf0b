"""The 20 spaces of a farmyard and the 49 gaps around them."""

COLUMNS = "abcde"
ROWS = "1234"
SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
SPACES = tuple(column + row for row in ROWS for column in COLUMNS)


def beyond(space, side):
    """The space on that side, or None at the edge of the board."""
    east, south = SIDES[side]
    other = chr(ord(space[0]) + east) + chr(ord(space[1]) + south)
    return other if other in SPACES else None


def gap(space, side):
    """A gap's one name: it is called north or west of a space wherever it can be."""
    other = beyond(space, side)
    if other and side == "south":
        return f"{other} north"
    if other and side == "east":
        return f"{other} west"
    return f"{space} {side}"


# For each space, its four (gap, space beyond it).
BORDERS = {space: [(gap(space, side), beyond(space, side)) for side in SIDES] for space in SPACES}
GAPS = frozenset(between for space in SPACES for between, _ in BORDERS[space])


def neighbours(space):
    return {other for _, other in BORDERS[space] if other}


def rim(spaces):
    """The gaps that run round a group of spaces."""
    return frozenset(
        between for space in spaces for between, other in BORDERS[space] if other not in spaces
    )
