"""Places for the spaces of a map that our outlines do not fit."""

import cmath
from collections.abc import Sequence
from itertools import combinations, permutations

from lowlands.pictures import Box, Point

# Points are complex numbers here. These are the least distances between two spaces, and between a
# space and a border that is not its own.
_APART = 132
_CLEAR = 62


def arrange(count: int, borders: Sequence[tuple[int, int]], box: Box) -> list[Point]:
    """Centres within the box, with neighbours near each other and room for the links."""
    points = _stretched(_by_distance(_distances(count, borders)), box)
    for _ in range(40):
        for index in range(count):
            points[index] += _shove(index, points, borders) / 2
        points = [
            complex(min(max(p.real, box.x), box.right), min(max(p.imag, box.y), box.bottom))
            for p in points
        ]
    return [(round(point.real), round(point.imag)) for point in points]


def _distances(count: int, borders: Sequence[tuple[int, int]]) -> list[list[int]]:
    """Borders crossed between any two spaces. Separate parts of a map lie a few apart."""
    steps = [[0 if one == other else 6 for other in range(count)] for one in range(count)]
    for one, other in borders:
        steps[one][other] = steps[other][one] = 1
    for via in range(count):
        for one, other in combinations(range(count), 2):
            shortest = min(steps[one][other], steps[one][via] + steps[via][other])
            steps[one][other] = steps[other][one] = shortest
    return steps


def _by_distance(steps: list[list[int]]) -> list[complex]:
    """Pairs move towards their distance on the map, ever more gently."""
    points = [cmath.rect(1 + index / 9, 2.4 * index) for index in range(len(steps))]
    for sweep in range(60):
        rate = 30 * 0.87**sweep
        for one, other in permutations(range(len(steps)), 2):
            apart, wanted = points[one] - points[other], steps[one][other]
            move = (apart - wanted * _direction(apart)) * min(1, rate / wanted**2) / 2
            points[one] -= move
            points[other] += move
    return points


def _direction(offset: complex) -> complex:
    return offset / abs(offset) if offset else 1


def _stretched(points: list[complex], box: Box) -> list[complex]:
    def shares(values: list[float]) -> list[float]:
        low, high = min(values), max(values)
        return [(value - low) / (high - low or 1) for value in values]

    xs, ys = shares([point.real for point in points]), shares([point.imag for point in points])
    return [
        complex(box.x + x * box.width, box.y + y * box.height) for x, y in zip(xs, ys, strict=True)
    ]


def _shove(index: int, points: list[complex], borders: Sequence[tuple[int, int]]) -> complex:
    """Away from the spaces and links that are too near."""
    here = points[index]
    offsets = [(here - point, _APART) for other, point in enumerate(points) if other != index]
    for one, other in borders:
        if index not in (one, other) and (link := points[other] - points[one]):
            along = ((here - points[one]) / link).real
            if 0 < along < 1:
                offsets.append((here - points[one] - along * link, _CLEAR))
    return sum((_direction(to) * (least - abs(to)) for to, least in offsets if abs(to) < least), 0j)
