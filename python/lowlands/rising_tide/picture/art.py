"""The pieces, and the look of each colour of regions."""

from typing import NamedTuple

from lowlands.pictures import Icon
from lowlands.pictures.icons import lines, person, ring, shape
from lowlands.pictures.palette import CARD, DEEP, EARTH, INK, MUTED, ORANGE, STONE, WHITE, YELLOW


class Suit(NamedTuple):
    """A colour's tint on the map, and the symbol that stands for it."""

    tint: str
    symbol: Icon


def _suit(name: str, tint: str, ink: str, data: str) -> Suit:
    return Suit(tint, Icon(name, shape(data, ink, ink)))


SUITS = (
    _suit("suit0", "#e3d3ea", "#74459a", "M-3-10H3V-3H10V3H3V10H-3V3H-10V-3H-3z"),
    _suit("suit1", "#f8d2b0", "#c0520a", "M0-10 11 9H-11z"),
    _suit("suit2", "#f9edb0", "#8a6d00", ring(0, 0, 10) + "M-5 0a5 5 0 1 1 10 0 5 5 0 1 1-10 0z"),
    _suit("suit3", "#cde4bb", "#27703c", "M-10 10Q-12-10 10-10 12 10-10 10z"),
)

WATER = Icon(
    "water",
    f'<rect x="-10.5" y="-10.5" width="21" height="21" rx="3" fill="{DEEP}" stroke="{WHITE}"/>'
    + lines("M-6 1q3-5 6-1t6-1", WHITE, 2),
)
POPULATION = person("population", ORANGE)
DIKE = Icon("dike", f'<path d="M-13-3.5H13V3.5H-13z" fill="{EARTH}" stroke="{CARD}"/>')
NO_DIKE = Icon("no-dike", f'<path d="M-9-2.5H9V2.5H-9z" fill="{CARD}" stroke="#a5937f"/>')
PORT = Icon(
    "port",
    shape(ring(0, 0, 11.5), CARD)
    + lines(ring(0, -6, 2) + "M0-4V8M-3.5-1h7M-7 3q2 5 7 5t7-5", INK, 1.8),
)
PUMP = Icon(
    "pumping-station",
    shape(ring(0, 0, 11.5), INK)
    + shape("M-4.5 9-2-1H2L4.5 9z", WHITE)
    + lines("M-6-8 6 3M6-8-6 3", YELLOW, 2.4),
)
_GATE = "M-11 9V-9h5v4H6v-4h5V9H5V4a5 5 0 0 0-10 0v5z"
SITE = Icon("site", shape(_GATE, CARD, MUTED))
STRUCTURE = Icon("structure", shape(_GATE, INK))
SHIELDED = Icon("shielded", shape("M-9-10H9V1Q9 8 0 11-9 8-9 1z", STONE) + lines("M0-10V11"))
HILLS = Icon("hills", lines("M-12 6-4-7 4 6M2 1 6-4 12 6", "#7b7363", 2.2))
STORM = Icon("storm", shape("M3-12-8 2H-1L-3 12 8-3H1z", YELLOW))
EVENT = Icon("event", shape("M0-12 3-3 12 0 3 3 0 12-3 3-12 0-3-3z", INK))
OPEN = Icon("open", lines(ring(0, 0, 10), MUTED, 1.6))
