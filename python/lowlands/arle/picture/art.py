"""The look of goods, land and equipment, by their names in the components."""

from lowlands.pictures import Icon, icons
from lowlands.pictures.icons import house, lines, ring, shape
from lowlands.pictures.palette import (
    BLUE,
    BRICK,
    CARD,
    EARTH,
    GRASS,
    INK,
    LEAF,
    MEADOW,
    SAND,
    SKY,
    STRAW,
    TIMBER,
    WHITE,
    YELLOW,
)

_FLAX = "#d5e4f2"
_PEAT = "#3a2c26"
_BOLT = "M-11-7H7a4 4 0 0 1 0 8V9H-11z"
_SHIRT = "M-4-10Q0-6 4-10L11-5 8 0 6-1V10H-6V-1L-8 0-11-5z"
_COAT = "M-4-11 0-8 4-11 9-8 12 5 8 6 6-1 7 11H-7L-6-1-8 6-12 5-9-8z"
_EAR = lines("M0 11V-10M-4-8 0-4 4-8M-4-3 0 1 4-3M-4 2 0 6 4 2", "#9a6f12", 2)
_BLOSSOM = (
    lines("M0 0V11M0 8 5 4", LEAF, 1.6)
    + shape(
        "".join(ring(x, y, 3) for x, y in ((0, -8), (4, -5), (2.5, 0), (-2.5, 0), (-4, -5))),
        SKY,
        BLUE,
    )
    + shape(ring(0, -3.6, 1.8), YELLOW)
)

GOODS = {
    icon.name: icon
    for icon in (
        Icon(
            "food",
            shape("M-11 7Q-12-7 0-7T11 7z", "#e3ac5c")
            + lines("M-6 0-4-4M-1 0 1-4M4 0 6-3", EARTH, 1.3),
        ),
        Icon("grain", _EAR),
        Icon(
            "hide",
            shape("M-3-11H3L5-7 10-8 7-2V3L10 9 4 7 0 11-4 7-10 9-7 3V-2L-10-8-5-7z", "#cfa57a"),
        ),
        Icon("flax", _BLOSSOM),
        Icon(
            "wool",
            shape(ring(0, 0, 9.5), WHITE)
            + lines("M-8-4Q2-4 7 6M-9 1Q-1 1 3 9M-4-8Q5-7 9 1M5 8q3 4 7 2", INK, 0.8),
        ),
        icons.WOOD,
        Icon(
            "clay",
            shape("M-11 8Q-11 0-6-1-5-9 2-7 8-7 8 0 12 2 11 8z", "#d9946a")
            + lines("M-4 3q3-3 7-1", EARTH),
        ),
        Icon(
            "timber",
            shape("M-11-7H9v6H-11zM-9 1H11v6H-9z", "#e8c48e") + lines("M-7-4H2M-2 4H7", TIMBER),
        ),
        icons.BRICKS._replace(name="brick"),
        Icon(
            "peat",
            shape("M-10-2-4-7H11V3L5 8H-10z", _PEAT) + lines("M-9-2H5L10-6M5-2V7", "#a08d7d"),
        ),
        Icon("linen", shape(_BOLT, _FLAX) + lines("M-11 1H7")),
        Icon("woolen", shape(_BOLT, BLUE) + lines("M-7-6V8M-2-6V8M3-6V8M-10 1H7", WHITE)),
        Icon("leather", shape(_BOLT, EARTH) + lines("M-8 5h2M-3 5h2M2 5h2M-10 1H7", SAND)),
        Icon("summer_wear", shape(_SHIRT, _FLAX)),
        Icon("winter_wear", shape(_COAT, BLUE) + lines("M0-7V10", WHITE)),
        Icon(
            "leather_wear", shape("M-7-11H3V1L11 5V10H-7z", EARTH) + lines("M-6-7H2M-6 7H10", SAND)
        ),
        icons.SHEEP,
        Icon(
            "cattle",
            shape("M-11-5H5L7-7H10L12-1 8 1 6 3V10H3V4H-7V10H-10z", WHITE)
            + shape("M-8-5h6q0 5-3 5t-3-5zM1 4q-1-5 4-5v5z", INK)
            + lines("M7-7 6-10M10-7l1-3"),
        ),
        Icon(
            "horse",
            shape("M-8-3H1L5-10 7-12V-10L12-5 10-3 7-5 5 2V11H3L2 4H-5L-6 11H-8z", "#8a5630")
            + lines("M-8-2Q-12-1-11 6", INK, 1.8),
        ),
    )
}

_CONIFER = "M0-11 6-2H3L8 6H-8L-3-2H-6z"


def _barn(name: str, roof: str, doors: str) -> Icon:
    return Icon(
        name,
        shape("M-10-2H10V9H-10z", SAND) + shape("M-12-1 0-10 12-1z", roof) + shape(doors, EARTH),
    )


# The ground of each land tile, and what stands on it.
TILES = {
    "grain_field": (STRAW, Icon("grain_field", _EAR)),
    "flax_field": (_FLAX, Icon("flax_field", _BLOSSOM)),
    "forest": (GRASS, Icon("forest", lines("M0 5v6", EARTH, 2.6) + shape(_CONIFER, LEAF))),
    "park": (GRASS, icons.TREE._replace(name="park")),
    "stall": (MEADOW, _barn("stall", TIMBER, "M-3 9V2h6v7z")),
    "depot": (MEADOW, _barn("depot", INK, "M-7 9V5h4v4zM-2 9V5h4v4zM3 9V5h4v4z")),
    "stable": (MEADOW, _barn("stable", BRICK, "M-5 9V5a5 4 0 0 1 10 0v4z")),
    "double_stall": (MEADOW, _barn("double_stall", TIMBER, "M-7 9V2h5v7zM2 9V2h5v7z")),
}
BUILDINGS = {
    "starter_house": house("starter-house", GRASS),
    "small_house": house("small-house", LEAF),
    "minor_craft": house("minor-craft", YELLOW, "M5-12h4v9H5z"),
    "major_craft": house("major-craft", "#c99a1c", "M5-12h4v9H5zM-9-12h4v9h-4z"),
    "inn": house("inn", SKY, "M0-8V-15L8-12.5 0-10z"),
    "large": house("large", BRICK, "M-3-8V-12L0-16 3-12V-8z"),
}
PEAT_BOAT = Icon("peat_boat", shape("M-12 4H12L8 10H-8z", EARTH) + shape("M-2 2V-11L8 2z", CARD))
PLOW = Icon(
    "plow", lines("M-11-8-2 3H11M-6-9 0 0", EARTH, 2) + shape("M-4 2H2L8 10H-5z", "#a9b0b5")
)
VEHICLE = Icon(
    "vehicle",
    shape("M-11-6H7L5 3H-9z", TIMBER)
    + lines("M6 0 12-2", EARTH, 1.6)
    + shape(ring(-2, 5, 5), CARD)
    + lines("M-7 5H3M-2 0V10"),
)
TIDAL_FLAT = Icon(
    "tidal-flat", lines("M-12-3q3-4 6 0t6 0 6 0 6 0M-12 4q3-4 6 0t6 0 6 0 6 0", "#7fb2d0", 1.2)
)
