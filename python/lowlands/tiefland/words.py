"""Effects and prompts in plain words."""

from collections.abc import Iterable, Mapping
from typing import Any

from lowlands._words import counted

# Each kind of effect in brief, as on a tile, and in full. The braces take one of its values, or its
# amount with a noun.
_EFFECTS = {
    "gain_coins": ("{coins}", "At once, gain {coins}"),
    "draw_cards": ("{cards}", "At once, draw {cards}"),
    "gain_sheep": ("{amount} sheep", "At once, gain {amount} sheep if there is room"),
    "free_fences": ("{free_fences}", "At once, place up to {fences} for free"),
    "laborer": ("a laborer", "At once, assign or move a laborer"),
    "farmer_token": (
        "a farmer +2 token",
        "At once, gain a token that adds 2 action points to one farmer, once",
    ),
    "dike_steps": ("{dike_steps}", "At once, go {steps} along the dike track"),
    "build_feature": (
        "build a feature up to level {amount}",
        "At once, you may build a feature of level {amount} or less, at its cost",
    ),
    "extra_point": (
        "+1 action point on {action}",
        "Each farmer that you place on {action} has 1 more action point",
    ),
    "fee_discount": (
        "stacking fees {amount} less",
        "The stacking fee, paid to use an action again in a round, is {coins} less",
    ),
    "workshop": ("{resource} cards pay double", "Each {resource} card pays for 2 {resource}"),
    "fence_discount": (
        "{free_fences} in each action",
        "Each fences action includes {fences} for which you pay no card",
    ),
    "dike_after_building": (
        "after building, up to {amount} to the dike",
        "After each build action, you may give the dike up to {resources}",
    ),
    "sale_bonus": ("+{coins} a sheep sold", "Each sheep that you sell brings {coins} more"),
    "upkeep_sell_sheep": (
        "upkeep: sell a sheep for +{amount}",
        "In each upkeep, you may sell a sheep for its value and {coins} more",
    ),
    "upkeep_buy_sheep": (
        "upkeep: buy a sheep for {amount}",
        "In each upkeep, you may buy a sheep for {coins}",
    ),
    "income": ("income: {icon}", "In each upkeep, your income has 1 more {icon}"),
    "house_sheep": ("houses {amount}", "It houses {amount} sheep"),
    "neighbours_house": (
        "neighbours house +{amount}",
        "Each free pasture space beside it houses {amount} more sheep",
    ),
    "pastures_house": (
        "pasture spaces house +{amount}",
        "Each of your free pasture spaces houses {amount} more sheep",
    ),
    "vp_per_coins": (
        "surge: {amount} VP per {per} coins",
        "At the storm surge, score {amount} VP for every {per} coins",
    ),
    "vp_per_pasture": (
        "surge: {amount} VP a pasture",
        "At the storm surge, score {amount} VP for each pasture",
    ),
    "vp_per_feature": (
        "surge: {amount} VP a feature",
        "At the storm surge, score {amount} VP for each of your features",
    ),
    "vp_per_empty_neighbour": (
        "surge: {amount} VP an empty neighbour",
        "At the storm surge, score {amount} VP for each space beside it with no tile or sheep",
    ),
    "steps_per_dike_points": (
        "surge: +{amount} per {per} dike points",
        "At the storm surge, go {steps} on for every {per} dike points",
    ),
    "sheep_per_sheep": (
        "surge: +{amount} per {per} sheep",
        "At the storm surge, gain {amount} sheep for every {per} that you have",
    ),
    "discard_breaches": (
        "surge: discard breaches, if {amount} or fewer",
        "At the storm surge, discard your breach tokens if {amount} or fewer",
    ),
}
_NOUNS = ("coin", "card", "fence", "free fence", "step", "dike step", "resource")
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
    "lift": "Lift fences or pay",
    "free_fence": "Place free fences",
    "trade": "Buy or sell sheep",
    "draw": "Draw cards",
    "laborer": "Assign a laborer",
    "reward": "Choose a reward",
    "sell_sheep": "Sell a sheep, or decline",
    "buy_sheep": "Buy a sheep, or decline",
    "income": "Take a card or a coin",
    "discard": "Discard to the hand limit",
    "flood_back": "The back of a flood card is seen",
    "flood_value": "A flood card is turned over",
    "marker": "The dike markers are stacked",
    "farmyard": "A farmyard is dealt",
    "progress_token": "A progress token is laid out",
    "new_tile": "A tile is turned up",
    "starting_tile": "A tile is turned up",
}


def _filled(phrase: str, effect: Mapping[str, Any]) -> str:
    amount = effect.get("amount") or 0
    amounts = {f"{noun.replace(' ', '_')}s": counted(amount, noun) for noun in _NOUNS}
    return phrase.format(**effect, **amounts).replace("_", " ")


def effect_in_brief(effect: Mapping[str, Any]) -> str:
    phrase = _filled(_EFFECTS[effect["kind"]][0], effect)
    return f"{phrase} {effect['where']} a pasture" if effect.get("where") else phrase


def effect_in_full(effect: Mapping[str, Any]) -> str:
    where = f", while it lies {effect['where']} a pasture" if effect.get("where") else ""
    return f"{_filled(_EFFECTS[effect['kind']][1], effect)}{where}."


def summary(effects: Iterable[object]) -> str:
    """A tile's Effects in one line."""
    return "; ".join(map(str, effects))


def fences_owed(count: int) -> str:
    return f"{counted(count, 'fence')} owed"


def prompt(step: str) -> str:
    return _STEPS.get(step, "A card is drawn")
