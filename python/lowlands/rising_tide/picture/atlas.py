"""Where each space and border is drawn.

A map that fits our outlines but for a few borders is drawn on them, and any other as a network.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from lowlands._names import loose
from lowlands.pictures import Box, Point
from lowlands.pictures.canvas import polyline
from lowlands.rising_tide.picture.network import arrange
from lowlands.rising_tide.picture.outlines import HEIGHT, OUTLINES, WIDTH

Edge: TypeAlias = tuple[Point, Point]
Pair: TypeAlias = tuple[int, int]
Graph: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]

_MOST_LINKS = 6
_HALF_WIDTH, _HALF_HEIGHT = 44, 27
_NODE = f"h{2 * _HALF_WIDTH}v{2 * _HALF_HEIGHT}h{-2 * _HALF_WIDTH}z"
# The network keeps clear of the Sea Level track above it.
_NETWORK = Box(56, 120, WIDTH - 112, HEIGHT - 160)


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
    links: str
    """The borders between spaces that do not touch."""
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
    by_name = {loose(name): outline for name, outline in OUTLINES.items()}
    named = [by_name[loose(name)] for name in names if loose(name) in by_name]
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


def _crossing(edge: Edge) -> Crossing:
    (x0, y0), (x1, y1) = edge
    return Crossing(*_towards(*edge, 0.5), math.degrees(math.atan2(y1 - y0, x1 - x0)))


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
    far = [pair for pair in borders if pair not in shared]
    if len(far) > _MOST_LINKS:
        return None
    ends = [corner for edge in sides for corner in edge]
    sharp = {(x, y) for x, y in ends if ends.count((x, y)) > 2 or x in (0, WIDTH)}
    plots = [
        Plot(_rounded(corners, sharp), *_point(row[0]), int(row[1]))
        for row, corners in zip(rows, shapes, strict=True)
    ]
    links, crossings = _links(plots, far)
    for pair in shared.keys() & set(borders):
        crossings[pair] = _crossing(max(shared[pair], key=lambda edge: math.dist(*edge)))
    closed = (edge for pair, edges in shared.items() if pair not in crossings for edge in edges)
    return Atlas(plots, dict(sorted(crossings.items())), links, "".join(map(polyline, closed)))


def _network(count: int, borders: list[Pair]) -> Atlas:
    plots = [
        Plot(f"M{x - _HALF_WIDTH} {y - _HALF_HEIGHT}{_NODE}", x, y, 2 * _HALF_WIDTH - 6)
        for x, y in arrange(count, borders, _NETWORK)
    ]
    links, crossings = _links(plots, borders)
    return Atlas(plots, crossings, links)


def _links(plots: list[Plot], borders: list[Pair]) -> tuple[str, dict[Pair, Crossing]]:
    """Lines between spaces that do not touch, each with its dikes where they cover least."""
    taken = [(plot.x, plot.y) for plot in plots]
    lines, crossings = [], {}
    for one, other in borders:
        start, end = taken[one], taken[other]
        stops = [_towards(start, end, share / 10) for share in (5, 4, 6, 3, 7, 2, 8)]
        x, y = max(stops, key=lambda stop: min(60, *(math.dist(stop, at) for at in taken)))
        crossings[one, other] = Crossing(x, y, _crossing((start, end)).turn + 90)
        lines.append(polyline([_rim(start, end), _rim(end, start)]))
        taken.append((x, y))
    return "".join(lines), crossings


def _rim(centre: Point, towards: Point) -> Point:
    """Where a link leaves the lettering of a space."""
    reach = max(
        abs(towards[0] - centre[0]) / _HALF_WIDTH, abs(towards[1] - centre[1]) / _HALF_HEIGHT
    )
    return _towards(centre, towards, 1 / max(reach, 2))
