"""Effects and prompts in plain words."""

from collections.abc import Iterable, Mapping
from typing import Any

from lowlands._words import counted

ACTIONS = {
    "build": "Pay a tile's level in points and its cost in cards, and lay it on your farm.",
    "dike": "Give a card for each point, and go a step along the track for each. Two steps "
    "are a dike point. Then ask another seat to help.",
    "fences": "Place a fence for a point and a card, or move one for a point. Each empty "
    "space that fences and buildings enclose houses a sheep.",
    "market": "Buy or sell sheep in one row, a point for each, at the sheep's value.",
    "draw": "Take a card for each point, from the display or the deck.",
}
# Each part of an effect in brief, as on a tile, and in full. The braces take one of its values, or
# its amount with a noun.
_GAINS = {
    "gain_coins": ("{coins}", "gain {coins}"),
    "draw_cards": ("{cards}", "draw {cards}"),
    "gain_resource": ("{amount} {resource}", "take {amount} {resource}"),
    "gain_sheep": ("{amount} sheep", "gain {amount} sheep"),
    "free_fences": ("{free_fences}", "place up to {fences} for free"),
    "laborer": ("a laborer", "assign or move a laborer"),
    "farmer_token": (
        "a farmer +2 token",
        "gain a token that adds 2 action points to one farmer, once",
    ),
    "dike_steps": ("{dike_steps}", "go {steps} along the dike track"),
    "take_action": (
        "a {action} action of value {amount}",
        "you may take a follow-up {action} action of value {amount}",
    ),
    "build_feature": (
        "build a feature up to level {amount}",
        "you may build a feature of level {amount} or less, at its cost",
    ),
    "gain_vp": ("{amount} VP", "score {amount} VP"),
}
_WHENS = {
    "at_once": ("", "At once"),
    "feature_built": ("on building a feature: ", "Whenever you build another feature"),
    "building_built": ("on building a building: ", "Whenever you build another building"),
    "tile_built": ("on building: ", "Whenever you build another tile"),
    **{
        f"{action}_action": (f"after {action}: ", f"After each farmer that you place on {action}")
        for action in ("build", "dike", "fences", "market", "draw")
    },
    "any_action": ("after each action: ", "After each farmer that you place"),
    "upkeep": ("upkeep: ", "In each upkeep"),
    "dike_holds": ("dike holds: ", "Whenever the dike holds at high tide"),
    "dike_breaks": ("dike breaks: ", "Whenever the dike breaks at high tide"),
    "high_tide": ("high tide: ", "At each high tide"),
    "surge": ("surge: ", "At the storm surge"),
}
# One of what `for_each` counts, with its plural's ending in braces.
_COUNTS = {
    **{resource: f"{resource} card{{s}} in hand" for resource in ("wood", "clay", "stone")},
    "bushes": "bush space{s} with no tile",
    "trees": "tree space{s} with no tile",
    "lakes": "lake space{s} with no tile",
    "sheep": "sheep",
    "breaches": "breach token{s}",
    "cards": "card{s} in hand",
    "laborers": "assigned laborer{s}",
    "largest_pasture": "space{s} of the largest pasture",
    "spare_room": "free place{s} for sheep",
    "segments": "dike segment{s}",
    "tides_held": "high tide{s} held",
}
_OTHERS = {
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
    "buy_discount": ("sheep cost {amount} less", "Each sheep that you buy costs {coins} less"),
    "extra_lambs": ("breeding: +{amount}", "A flock of two or more breeds {amount} more sheep"),
    "hand_limit": ("hand limit +{amount}", "Your hand limit is {amount} higher"),
    "note": ("not played: {text}", "Not played: {text}"),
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
    icon = (effect.get("icon") or "").replace("_", " ")
    return phrase.format_map({**effect, **amounts, "icon": icon})


def _times(effect: Mapping[str, Any], *, in_full: bool) -> str:
    if not (counts := effect.get("for_each")):
        return ""
    per = effect.get("per") or 1
    noun = _COUNTS.get(counts, counts[:-1].replace("_", " ") + "{s}").format(s="s" * (per > 1))
    if per == 1:
        return f" {'for each' if in_full else 'per'} {noun}"
    return f" {'for every' if in_full else 'per'} {per} {noun}"


def _phrase(effect: Mapping[str, Any], *, in_full: bool) -> str:
    kind = effect["kind"]
    if kind not in _GAINS:
        return _filled(_OTHERS[kind][in_full], effect)
    when = effect.get("when") or ("surge" if kind == "gain_vp" else "at_once")
    gain = _filled(_GAINS[kind][in_full], effect) + _times(effect, in_full=in_full)
    if not in_full:
        return _WHENS[when][0] + gain
    needs_room = kind == "gain_sheep" and when != "surge"
    return f"{_WHENS[when][1]}, {gain}{' if there is room' * needs_room}"


def effect_in_brief(effect: Mapping[str, Any]) -> str:
    phrase = _phrase(effect, in_full=False)
    # "1 VP per sheep inside a pasture" would seem to count the sheep that are.
    link = ", if it lies" * bool(effect.get("for_each"))
    return f"{phrase}{link} {effect['where']} a pasture" if effect.get("where") else phrase


def effect_in_full(effect: Mapping[str, Any]) -> str:
    where = f", while it lies {effect['where']} a pasture" if effect.get("where") else ""
    return f"{_phrase(effect, in_full=True).removesuffix('.')}{where}."


def price(cards: object, coins: int) -> str:
    """What a tile costs."""
    if not coins:
        return str(cards)
    return f"{cards}, {counted(coins, 'coin')}".removeprefix("none, ")


def summary(effects: Iterable[object]) -> str:
    """A tile's Effects in one line."""
    return "; ".join(map(str, effects))


def fences_owed(count: int) -> str:
    return f"{counted(count, 'fence')} owed"


def prompt(step: str, *, has_tile: bool = False) -> str:
    if step == "reward" and has_tile:
        return "Take a follow-up action, or decline"
    return _STEPS.get(step, "A card is drawn")
