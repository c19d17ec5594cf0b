"""The look of terrain, resources, tiles and tokens."""

from lowlands.pictures import Icon, icons
from lowlands.pictures.icons import house, lines, person, ring, shape
from lowlands.pictures.palette import (
    BLUE,
    BRICK,
    CARD,
    DEEP,
    EARTH,
    INK,
    LEAF,
    PINK,
    SAND,
    SKY,
    STONE,
    TIMBER,
    VERMILION,
    WHITE,
    YELLOW,
)

TERRAIN = {
    "bushes": Icon(
        "bushes",
        shape(
            "M-9 7a4 4 0 0 1 0-8 4.5 4.5 0 0 1 8-3 4 4 0 0 1 7 2 4.6 4.6 0 0 1 2 9z",
            "#86b04f",
            LEAF,
        )
        + lines("M-6 3h0M-3-1h0M2 3h0M4 0h0M7 4h0", "#8c2f39", 2),
    ),
    "tree": icons.TREE,
    "lake": Icon(
        "lake",
        shape("M-11 1Q-11-6-3-5T7-6 11 1Q10 8 0 7T-11 1z", SKY, BLUE)
        + lines("M-6 0q1.5-2 3 0t3 0M1 3q1.5-2 3 0t3 0", WHITE),
    ),
}
RESOURCES = {
    "wood": icons.WOOD,
    "clay": icons.BRICKS._replace(name="clay"),
    "stone": icons.ROCK._replace(name="stone"),
}
STACKS = {
    "feature": Icon(
        "feature",
        lines("M0 0V11M0 9 6 4M0 9-6 4", LEAF, 1.8)
        + shape("M-6-10-3-6 0-11 3-6 6-10Q7 2 0 2T-6-10z", PINK),
    ),
    "sheep": house("sheep-building", "#d9b45b"),
    "action": house("action-building", BRICK),
    "storm": house("storm-building", DEEP),
}

BACK = "#54646e"
UNSEEN = Icon("unseen", lines("M0-6 4 0 0 6-4 0z", CARD, 1.2))
COIN = Icon("coin", shape(ring(0, 0, 10), YELLOW) + lines(ring(0, 0, 6), "#a9821a", 1.4))
CARD_BACK = Icon("card", shape("M-8-11H8V11H-8z", BACK) + UNSEEN.markup)
CARD_OR_COIN = Icon(
    "card-or-coin",
    shape("M-11-11H0V4H-11z", BACK) + shape(ring(5.5, 5.5, 6), YELLOW) + lines("M8-10-7 11"),
)
FENCE = Icon("fence", lines("M-11-3H11M-11 4H11", TIMBER, 2.6) + lines("M-7-8V9M7-8V9", EARTH, 3))
LABORER = person("laborer", STONE)
BREACH = Icon("breach", shape("M-11 9-6-8H0L-3-2 1 2-2 9zM11 9 6-8H4L2-2 6 2 3 9z", VERMILION))
DIKE = Icon("dike", shape("M-12 8-5-7H5L12 8z", LEAF) + lines("M-4-4H4", SAND, 2))
WAVE = Icon(
    "wave",
    lines("M-9-3q2.2-4 4.5 0t4.5 0 4.5 0 4.5 0M-9 5q2.2-4 4.5 0t4.5 0 4.5 0 4.5 0", WHITE, 1.5),
)
SPILL = Icon("spill", lines("M0-8V7M-6 1 0 8 6 1", WHITE, 2.6))
TOKEN = Icon(
    "farmer-token",
    shape(ring(0, 0, 11), CARD) + lines("M-8 0h6M-5-3v6M1-3q5-4 5 0L1 5h6", INK, 1.5),
)

EFFECTS = {
    "gain_coins": COIN,
    "draw_cards": CARD_BACK,
    "gain_sheep": icons.SHEEP,
    "free_fences": FENCE,
    "laborer": LABORER,
    "farmer_token": TOKEN,
}
