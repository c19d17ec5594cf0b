"""Effects and turns in a few plain words."""

from lowlands.pictures.lettering import words
from lowlands.tiefland.parts import Tile, Turn


def tile_words(tile: Tile) -> str:
    return words("; ".join(map(str, tile.effects)))


# Each step that is missing here draws a resource card.
_STEPS = {
    "farmer": "Place a farmer",
    "tile": "Choose a tile",
    "feature": "Choose a feature",
    "pay": "Pay",
    "site": "Choose a space",
    "contribute": "Contribute to the dike",
    "contribute_extra": "Contribute to the dike",
    "help": "Help with the dike, or decline",
    "ask": "Ask for help",
    "fence": "Place fences",
    "lift": "Lift fences",
    "free_fence": "Place free fences",
    "trade": "Buy or sell sheep",
    "draw": "Draw cards",
    "laborer": "Assign a laborer",
    "reward": "Choose a reward",
    "sell_sheep": "Sell a sheep, or decline",
    "buy_sheep": "Buy a sheep, or decline",
    "income": "Take a card or a coin",
    "discard": "Discard to the hand limit",
    "flood_back": "A flood card is laid out",
    "flood_value": "A flood card is turned over",
    "marker": "The dike markers are stacked",
    "farmyard": "A farmyard is dealt",
    "progress_token": "A progress token is laid out",
    "new_tile": "A tile is turned up",
    "starting_tile": "A tile is turned up",
}


def task_words(turn: Turn) -> str:
    parts = [_STEPS.get(turn.step, "A card is drawn")]
    if turn.tile:
        parts.append(words(turn.tile.name))
    if turn.cost.total:
        parts.append(f"{turn.cost} to pay")
    return " · ".join(parts)
