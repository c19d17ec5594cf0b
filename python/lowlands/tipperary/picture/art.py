"""The look of each space, ground and all."""

from lowlands.pictures import Icon, icons
from lowlands.pictures.icons import lines, ring, shape
from lowlands.pictures.palette import (
    BRICK,
    CARD,
    EARTH,
    GRASS,
    INK,
    MEADOW,
    STONE,
    STRAW,
    TIMBER,
    WHITE,
)
from lowlands.tipperary.parts import Space


def _at(markup: str, scale: float, x: float = 0, y: float = 0) -> str:
    return f'<g transform="translate({x} {y})scale({scale})">{markup}</g>'


def _space(name: str, ground: str, markup: str) -> Icon:
    square = f'<path d="M-12-12H12V12H-12z" fill="{ground}" stroke="{CARD}" stroke-width=".6"/>'
    return Icon(name, square + markup)


WOODEN_SHEEP = Icon(
    "wooden-sheep-piece",
    shape("M-9 9V2Q-12-7-3-7H3Q5-11 9-8L12-3 8-1V9H3V4H-4V9z", "#d39a52", EARTH)
    + lines("M-6-3H1M-5 0H4M7-5.5h0", EARTH),
)
TOWER = Icon(
    "tower-piece",
    shape("M-4.5 11-3.5-4h7l1 15z", STONE)
    + shape("M-5-4 0-12 5-4z", INK)
    + lines("M0-1v2M0 7v3", INK, 1.8),
)
BARREL = Icon(
    "barrel",
    shape("M-6-10H6Q11 0 6 10H-6Q-11 0-6-10z", TIMBER) + lines("M-8-4H8M-8 4H8", EARTH, 1.8),
)
BAG = Icon("bag", shape("M-5-11H5L3-5Q12 2 9 11H-9Q-12 2-3-5z", TIMBER) + lines("M-4-5H4", INK, 2))
SYMBOL = Icon("sheep-symbol", shape(ring(0, 0, 11), WHITE) + lines("M-6 0H6M0-6V6", EARTH, 3.5))
BONUS = Icon("bonus-tile", shape("M-10-10H10V10H-10z", MEADOW) + _at(icons.STAR.markup, 0.6))
UNEXPLORED = Icon(
    "unexplored",
    '<path d="M-9-9H9V9H-9z" fill="none" stroke="#a5937f" stroke-dasharray="2.5"/>',
)
RECTANGLE = Icon("rectangle", lines("M-10-8H10V8H-10z", INK, 2.4))

_TUFTS = lines("M-6-2-7-5M-5-2-4-5M4 6 3 3M5 6 6 3", "#9db26c", 0.9)
_EAR = lines("M0 9V-8M-2-7 0-5 2-7M-2-4 0-2 2-4M-2-1 0 1 2-1", "#9a6f12", 1)
_STILL = (
    shape("M-7 9Q-11 1-4-2V-6Q-2-11 3-8L10-3 9-1 2-5 1-2Q8 1 4 9z", BRICK)
    + lines("M-7 4H4", "#fbe3d3")
    + lines("M9.5 3v1", INK, 2)
)
_RUIN = shape("M-8 8V-8h4v3h3v3h4v-2h5V8H3V4a3 3 0 0 0-6 0v4z", "#68727a")
_BOG = (
    '<ellipse cy="4" rx="9" ry="4.5" fill="#3d3340"/>'
    + lines("M-3 4-4-3M1 4V-5M4 4 6-1", "#e9dcc0", 0.9)
    + lines("M-4-3-4.4-6M1-5V-8", "#e9dcc0", 2.2)
)
_STONES = (
    '<circle r="8.5" fill="none" stroke="#58626a" stroke-width="3.6" stroke-linecap="butt" '
    'stroke-dasharray="3.7 2.97"/>'
)
_BY_FEATURE = {
    "meadow": _space("meadow", MEADOW, _TUFTS),
    "wooden_sheep": _space("wooden-sheep", GRASS, _at(WOODEN_SHEEP.markup, 0.8)),
    "pasture": _space("pasture", GRASS, _at(icons.SHEEP.markup, 0.8)),
    "grain_field": _space("grain-field", STRAW, "".join(_at(_EAR, 0.9, x) for x in (-6, 0, 6))),
    "distillery": _space("distillery", "#f6d5b8", _at(_STILL, 0.9)),
    "ruin": _space("ruin", "#d9dad6", _RUIN),
    "bog": _space("bog", "#85708a", _BOG),
    "town": _space("town", "#c9b79c", _at(icons.house("", "#4a5862").markup, 0.7)),
    "tower": _space("tower", "#f1ead9", _at(TOWER.markup, 0.9, 0, 0.5)),
    "stone_circle": _space("stone-circle", "#d3e6e8", _STONES),
}
_TWO_SHEEP = _space(
    "pasture-of-two",
    GRASS,
    _at(icons.SHEEP.markup, 0.6, -3.5, -5) + _at(icons.SHEEP.markup, 0.6, 3.5, 5),
)

KEY = [(icon, feature.replace("_", " ").capitalize()) for feature, icon in _BY_FEATURE.items()]


def look(space: Space) -> Icon:
    return _TWO_SHEEP if space.sheep == 2 else _BY_FEATURE[space.feature]
