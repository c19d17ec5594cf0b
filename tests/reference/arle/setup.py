"""Setting up a game."""

from .components import named, names
from .position import Counts, Farm, Moor, Position

DECKS = ("small_house", "minor_craft", "inn")
IN_EVERY_GAME = ("major_craft", "large")


def starting_farm(c):
    start = c["start"]
    return Farm(
        goods=Counts(start["goods"]) + start["supply"],
        tools={tool["name"]: tool["counts"][0] for tool in c["tools"]},
        tiles=start["tiles"],
        moors=[
            Moor(kind, named(c["moors"], kind)["peat"])
            for kind, count in start["moors"].items()
            for _ in range(count)
        ],
        destinations=names(c["destinations"]),
    )


def of_category(c, *categories):
    return [building["name"] for building in c["buildings"] if building["category"] in categories]


def drawn_buildings(c, draw):
    drawn = []
    for deck in DECKS:
        for earlier in range(c["draw"][deck]):
            left = {name: 1 for name in of_category(c, deck) if name not in drawn}
            drawn.append(draw(deck, earlier, left))
    return drawn


def new_game(c, players=2, buildings="random", draw=None, rules_version=2):
    if players not in (1, 2):
        raise ValueError(f"{players} players")
    if buildings == "random":
        buildings = drawn_buildings(c, draw)
    elif buildings == "first-game":
        buildings = c["first_game"]["buildings"]

    categories = [named(c["buildings"], name)["category"] for name in set(buildings)]
    decks = ["small_house" if category == "starter_house" else category for category in categories]
    wanted = [deck for deck in DECKS for _ in range(c["draw"][deck])]
    if sorted(decks) != sorted(wanted) or len(buildings) != len(wanted):
        raise ValueError(f"these buildings do not fill the Game Board: {buildings}")

    return Position(
        farms=[starting_farm(c)] * players,
        buildings=[*buildings, *of_category(c, *IN_EVERY_GAME)],
        rules_version=rules_version,
    )
