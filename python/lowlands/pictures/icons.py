"""The icons that several games use."""

from lowlands.pictures.canvas import Icon
from lowlands.pictures.palette import (
    BLUE,
    BRICK,
    CARD,
    EARTH,
    GREEN,
    INK,
    LEAF,
    PINK,
    STONE,
    TIMBER,
    VERMILION,
    WHITE,
    YELLOW,
)


def shape(data: str, fill: str, stroke: str = INK) -> str:
    """A filled path with the thin outline that keeps an icon clear on any ground."""
    return f'<path d="{data}" fill="{fill}" stroke="{stroke}" stroke-width=".8"/>'


def lines(data: str, stroke: str = INK, weight: float = 1) -> str:
    return f'<path d="{data}" fill="none" stroke="{stroke}" stroke-width="{weight}"/>'


def ring(x: float, y: float, radius: float) -> str:
    """Path data for a circle."""
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y}{half} {2 * radius} 0{half} {-2 * radius} 0z"


def house(name: str, roof: str, behind: str = "") -> Icon:
    """`behind` is path data for a chimney or the like."""
    return Icon(
        name,
        (shape(behind, STONE) if behind else "")
        + shape("M-9-1H9V9H-9z", CARD)
        + shape("M-11.5 0-6-9H6L11.5 0z", roof)
        + shape("M-2 9V3h4v6z", EARTH)
        + lines("M-6 3v2M6 3v2", INK, 1.6),
    )


def person(name: str, fill: str) -> Icon:
    return Icon(name, shape("M-7 11q0-12 7-13 7 1 7 13z", fill) + shape(ring(0, -6, 4.5), fill))


_FLEECE = (
    "M-8 4a3.2 3.2 0 0 1-1.5-6 3.3 3.3 0 0 1 4-4 3.6 3.6 0 0 1 6-.5 3.3 3.3 0 0 1 5 2.5 3.4 3.4 0"
    " 0 1 1 6.5 3.3 3.3 0 0 1-5 2.5 3.4 3.4 0 0 1-5 0 3 3 0 0 1-4.5-1z"
)
SHEEP = Icon(
    "sheep",
    lines("M-5 4v5M3 4v5", INK, 1.9)
    + shape(_FLEECE, WHITE)
    + shape("M4.5-4.5q3-3 5.5 0t1.5 5q-2 1.5-4.5-.5t-1-2.5l-3-.5z", INK),
)
TREE = Icon(
    "tree",
    lines("M0 2v9", EARTH, 2.8)
    + shape("M-5 5a5 5 0 0 1-2-9 6 6 0 0 1 14 0 5 5 0 0 1-2 9z", LEAF, "#27552f"),
)
WOOD = Icon(
    "wood",
    shape("M-9 2 4-9a5.5 5.5 0 0 1 7 8L-2 10z", EARTH)
    + shape(ring(-5.5, 5.5, 5.3), "#e8c48e")
    + lines(ring(-5.5, 5.5, 2), TIMBER),
)
BRICKS = Icon(
    "bricks",
    shape("M-11 0H11V8H-11zM-6-8H6V0H-6z", BRICK) + lines("M0 1v6M-5 0H5", "#fbe3d3", 1.3),
)
ROCK = Icon(
    "rock", shape("M-11 4-7-5 1-9 9-4 11 5 5 9H-6z", STONE) + lines("M-7-5-1 0 9-4M-1 0-3 9", WHITE)
)
SHIELD = Icon("shield", shape("M-10-11H10V1Q10 8 0 12-10 8-10 1z", INK))
STAR = Icon("star", shape("M0-11 3-4 11-3 5 2 7 10 0 6-7 10-5 2-11-3-3-4z", YELLOW))
FLAG = Icon("flag", lines("M-6-10V11", INK, 1.8) + shape("M-6-10 10-5-6 1z", VERMILION))
TICK = Icon("tick", shape(ring(0, 0, 11), GREEN, GREEN) + lines("M-5 0-1 4 6-4", WHITE, 2.8))
CROSS = Icon(
    "cross", shape(ring(0, 0, 11), VERMILION, VERMILION) + lines("M-4-4 4 4M4-4-4 4", WHITE, 2.8)
)

# Each seat has a shape as well as a colour, and an ink that reads on it.
SEAT_COLOURS = (BLUE, VERMILION, YELLOW, GREEN, PINK)
SEAT_INKS = (WHITE, WHITE, INK, WHITE, INK)
_SEAT_SHAPES = (
    ring(0, 0, 11),
    "M-10-10H10V10H-10z",
    "M0-13 13 0 0 13-13 0z",
    "M-6-10.5H6L12 0 6 10.5H-6L-12 0z",
    "M0-12.5 12-3.5 7.5 10.5H-7.5L-12-3.5z",
)
SEATS = tuple(
    Icon(f"seat{seat}", lines(data, WHITE, 3.5) + shape(data, colour))
    for seat, (data, colour) in enumerate(zip(_SEAT_SHAPES, SEAT_COLOURS, strict=True))
)
