"""Effects and turns in a few plain words."""

from lowlands.pictures.lettering import counted, words
from lowlands.tiefland.parts import Effect, Tile, Turn

_EFFECTS = {
    "gain_coins": "{coins}",
    "draw_cards": "{cards}",
    "gain_sheep": "{amount} sheep",
    "free_fences": "{fences}",
    "laborer": "a laborer",
    "farmer_token": "a farmer +2 token",
    "dike_steps": "{steps}",
    "build_feature": "build a feature up to level {amount}",
    "extra_point": "+1 point on {action}",
    "fee_discount": "stacking fees {amount} less",
    "workshop": "{resource} cards pay double",
    "fence_discount": "{fences} in each action",
    "dike_after_building": "after building, up to {amount} to the dike",
    "sale_bonus": "+{coins} a sheep sold",
    "upkeep_sell_sheep": "upkeep: sell a sheep for +{amount}",
    "upkeep_buy_sheep": "upkeep: buy a sheep for {amount}",
    "income": "income: {icon}",
    "house_sheep": "houses {amount}",
    "neighbours_house": "neighbours house +{amount}",
    "pastures_house": "pasture spaces house +{amount}",
    "vp_per_coins": "surge: {amount} VP per {per} coins",
    "vp_per_pasture": "surge: {amount} VP a pasture",
    "vp_per_feature": "surge: {amount} VP a feature",
    "vp_per_empty_neighbour": "surge: {amount} VP an empty neighbour",
    "steps_per_dike_points": "surge: +{amount} per {per} dike points",
    "sheep_per_sheep": "surge: +{amount} per {per} sheep",
    "discard_breaches": "surge: discard breaches, if {amount} or fewer",
}
_NOUNS = {"coins": "coin", "cards": "card", "fences": "free fence", "steps": "dike step"}


def effect_words(effect: Effect) -> str:
    amounts = {key: counted(effect.amount or 0, noun) for key, noun in _NOUNS.items()}
    phrase = _EFFECTS[effect.kind].format(**vars(effect), **amounts).replace("_", " ")
    return f"{phrase} {effect.where} a pasture" if effect.where else phrase


def tile_words(tile: Tile) -> str:
    return words("; ".join(map(effect_words, tile.effects)))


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
