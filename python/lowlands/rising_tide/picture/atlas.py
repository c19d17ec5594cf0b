"""Where each space and border is drawn.

A map that fits our outlines is drawn on them, and any other as a network of boxes.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from lowlands.components import fold
from lowlands.pictures import Box, Point
from lowlands.pictures.canvas import polyline
from lowlands.rising_tide.picture.outlines import HEIGHT, OUTLINES, WIDTH

Edge: TypeAlias = tuple[Point, Point]
Pair: TypeAlias = tuple[int, int]
Graph: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]

_NODE_WIDTH, _NODE_HEIGHT = 92, 62
# The network keeps clear of the Sea Level track above it.
_NETWORK = Box(60, 130, WIDTH - 120, HEIGHT - 175)


class Plot(NamedTuple):
    """A space's outline as path data, and the middle and width of its lettering."""

    outline: str
    x: float
    y: float
    width: float


class Crossing(NamedTuple):
    """The middle of a border, and its direction in degrees."""

    x: float
    y: float
    turn: float


class Atlas(NamedTuple):
    """Spaces go by their index, and borders by two indices, the lower first."""

    plots: list[Plot]
    crossings: dict[Pair, Crossing]
    links: str = ""
    """The borders of a network."""
    barriers: str = ""
    """Where outlines touch although the map has no border."""


@functools.lru_cache(maxsize=8)
def atlas(graph: Graph) -> Atlas:
    """The layout of a map, given as each space's name and neighbours."""
    names = [name for name, _ in graph]
    borders = sorted(
        (index, names.index(other))
        for index, (_, neighbours) in enumerate(graph)
        for other in neighbours
        if index < names.index(other)
    )
    by_name = {fold(name): outline for name, outline in OUTLINES.items()}
    named = [by_name[fold(name)] for name in names if fold(name) in by_name]
    for outlines in (named, list(OUTLINES.values())):
        if len(outlines) == len(names) and (found := _on_outlines(outlines, borders)):
            return found
    return _network(len(names), borders)


def _point(text: str) -> Point:
    x, y = text.split(",")
    return int(x), int(y)


def _edges(corners: Sequence[Point]) -> Iterator[Edge]:
    for one, other in zip(corners, [*corners[1:], corners[0]], strict=True):
        yield min(one, other), max(one, other)


def _towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _crossing(edge: Edge, turn: float = 0) -> Crossing:
    (x0, y0), (x1, y1) = edge
    return Crossing(*_towards(*edge, 0.5), math.degrees(math.atan2(y1 - y0, x1 - x0)) + turn)


def _rounded(corners: Sequence[Point], sharp: set[Point]) -> str:
    """A corner is rounded alike from both of its sides, so that neighbours still meet."""
    steps = []
    for index, corner in enumerate(corners):
        if corner in sharp:
            steps.append("L{:.0f} {:.0f}".format(*corner))
            continue
        ends = corners[index - 1], corners[(index + 1) % len(corners)]
        before, after = (_towards(corner, end, 0.3) for end in ends)
        steps.append("L{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*before, *corner, *after))
    return f"M{''.join(steps)[1:]}z"


def _on_outlines(outlines: list[str], borders: list[Pair]) -> Atlas | None:
    rows = [outline.split() for outline in outlines]
    shapes = [[_point(corner) for corner in row[2:]] for row in rows]
    sides: defaultdict[Edge, list[int]] = defaultdict(list)
    for index, corners in enumerate(shapes):
        for edge in _edges(corners):
            sides[edge].append(index)
    shared: defaultdict[Pair, list[Edge]] = defaultdict(list)
    for edge, spaces in sides.items():
        if len(spaces) == 2:
            shared[spaces[0], spaces[1]].append(edge)
    if not shared.keys() >= set(borders):
        return None
    ends = [corner for edge in sides for corner in edge]
    sharp = {(x, y) for x, y in ends if ends.count((x, y)) > 2 or x in (0, WIDTH)}
    return Atlas(
        [
            Plot(_rounded(corners, sharp), *_point(row[0]), int(row[1]))
            for row, corners in zip(rows, shapes, strict=True)
        ],
        {pair: _crossing(max(shared[pair], key=lambda e: math.dist(*e))) for pair in borders},
        barriers="".join(
            polyline(e) for pair in shared if pair not in borders for e in shared[pair]
        ),
    )


def _distances(count: int, borders: list[Pair]) -> list[list[int]]:
    """Borders crossed between any two spaces. Separate parts of a map lie a few apart."""
    steps = [[0 if one == other else 6 for other in range(count)] for one in range(count)]
    for one, other in borders:
        steps[one][other] = steps[other][one] = 1
    for via in range(count):
        for one, other in combinations(range(count), 2):
            shortest = min(steps[one][other], steps[one][via] + steps[via][other])
            steps[one][other] = steps[other][one] = shortest
    return steps


def _network(count: int, borders: list[Pair]) -> Atlas:
    """Spaces on a staggered grid, swapped about while that brings neighbours nearer."""
    side = math.isqrt(count - 1) + 1
    across, down = _NETWORK.width / (side - 0.5), _NETWORK.height / max(side - 1, 1)
    slots = [
        (_NETWORK.x + (column + row % 2 / 2) * across, _NETWORK.y + row * down)
        for row in range(side)
        for column in range(side)
    ]
    steps = _distances(count, borders)

    def strain(space: int) -> float:
        return sum(
            (math.dist(slots[space], slots[other]) / across / apart - 1) ** 2
            for other, apart in enumerate(steps[space] if space < count else ())
            if apart
        )

    for _ in range(6):
        for one, other in combinations(range(len(slots)), 2):
            before = strain(one) + strain(other)
            slots[one], slots[other] = slots[other], slots[one]
            if strain(one) + strain(other) >= before:
                slots[one], slots[other] = slots[other], slots[one]
    links = {
        pair: _link(slots[pair[0]], slots[pair[1]], 1.3 * max(across, down)) for pair in borders
    }
    return Atlas(
        [Plot(_node(x, y), x, y, _NODE_WIDTH - 8) for x, y in slots[:count]],
        {pair: crossing for pair, (_, crossing) in links.items()},
        links="".join(path for path, _ in links.values()),
    )


def _node(x: float, y: float) -> str:
    left, top = x - _NODE_WIDTH / 2, y - _NODE_HEIGHT / 2
    return f"M{left:.0f} {top:.0f}h{_NODE_WIDTH}v{_NODE_HEIGHT}h{-_NODE_WIDTH}z"


def _link(start: Point, end: Point, near: float) -> tuple[str, Crossing]:
    """A line, bowed if it is long enough to run through a space between its ends."""
    x, y, turn = _crossing((start, end), 90)
    bow = 0 if math.dist(start, end) <= near else 62
    dx, dy = bow * math.cos(math.radians(turn)), bow * math.sin(math.radians(turn))
    path = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, x + 2 * dx, y + 2 * dy, *end)
    return path, Crossing(x + dx, y + dy, turn)
