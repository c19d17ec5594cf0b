"""Prompts, spaces and coordinates in plain words."""

from lowlands.tipperary.parts import Space

# The braces take the player whose turn it is.
TASKS = {
    "refill": "the areas are being filled",
    "hometown": "{} lays its hometown",
    "spin": "the wheel is to be spun",
    "bonus_draw": "{} draws a bonus tile",
    "tile": "{} places a landscape tile",
    "wooden_sheep": "{} places a wooden sheep",
    "bonus_tile": "{} places a bonus tile",
    "tower": "{} may place a tower",
    "over": "the game is over",
}


def described(space: Space) -> str:
    if space.feature == "pasture":
        return f"pasture with {space.sheep} sheep"
    return space.feature.replace("_", " ") + f" worth {space.points}" * bool(space.points)


def coordinate(offset: int, below: str, above: str) -> str:
    """As in the names of moves: `row north 2` is n2."""
    return f"{below if offset < 0 else above}{abs(offset)}" if offset else "0"
