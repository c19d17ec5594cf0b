"""The guide to Lowlands."""

import re
from typing import Any

from lowlands import _guide
from lowlands._guide import Rows
from lowlands._words import counted, listed
from lowlands.components import fold
from lowlands.tiefland import text
from lowlands.tiefland.parts import COLUMNS, ROWS
from lowlands.tiefland.table import Table

_EFFECTS = {
    "gain_coins": "At once, gain {coins}",
    "draw_cards": "At once, draw {cards}",
    "gain_sheep": "At once, gain {amount} sheep if there is room",
    "free_fences": "At once, place up to {fences} for free",
    "laborer": "At once, assign or move a laborer",
    "farmer_token": "At once, gain a token that adds 2 action points to one farmer, once",
    "dike_steps": "At once, go {steps} along the dike track",
    "build_feature": "At once, you may build a feature of level {amount} or less, at its cost",
    "extra_point": "Each farmer that you place on {action} has 1 more action point",
    "fee_discount": "The stacking fee, paid to use an action again in a round, is {coins} less",
    "workshop": "Each {resource} card pays for 2 {resource}",
    "fence_discount": "Each fences action includes {fences} for which you pay no card",
    "dike_after_building": "After each build action, you may give the dike up to {resources}",
    "sale_bonus": "Each sheep that you sell brings {coins} more",
    "upkeep_sell_sheep": "In each upkeep, you may sell a sheep for its value and {coins} more",
    "upkeep_buy_sheep": "In each upkeep, you may buy a sheep for {coins}",
    "income": "In each upkeep, your income has 1 more {icon}",
    "house_sheep": "It houses {amount} sheep",
    "neighbours_house": "Each free pasture space beside it houses {amount} more sheep",
    "pastures_house": "Each of your free pasture spaces houses {amount} more sheep",
    "vp_per_coins": "At the storm surge, score {amount} VP for every {per} coins",
    "vp_per_pasture": "At the storm surge, score {amount} VP for each pasture",
    "vp_per_feature": "At the storm surge, score {amount} VP for each of your features",
    "vp_per_empty_neighbour": (
        "At the storm surge, score {amount} VP for each space beside it with no tile or sheep"
    ),
    "steps_per_dike_points": "At the storm surge, go {steps} on for every {per} dike points",
    "sheep_per_sheep": "At the storm surge, gain {amount} sheep for every {per} that you have",
    "discard_breaches": "At the storm surge, discard your breach tokens if {amount} or fewer",
}
_NOUNS = ("coin", "card", "fence", "step", "resource")

_COLOURS = {
    r"~+": "bold bright_blue",
    r"#+|---|\|": "bold dark_orange3",
    r"\+(?!\d)": "dim",
    r",{2,3}|(?<=[BLT]),|,(?=[BLT])": "green",
    r"[BT](?![a-z])": "bold green",
    r"L(?![a-z])": "bold bright_blue",
    r"\[\w\]|\bbreaks\b": "bold red",
    r"\([a-z]\)|\bholds\b": "bold cyan",
    r"\bwood\b": "yellow",
    r"\bclay\b": "red",
    r"\bstone\b": "cyan",
}


def _effect(effect: dict[str, Any]) -> str:
    amounts = {f"{noun}s": counted(effect.get("amount") or 0, noun) for noun in _NOUNS}
    where = f", while it lies {effect['where']} a pasture" if effect.get("where") else ""
    return f"{_EFFECTS[effect['kind']].format_map(amounts | effect)}{where}."


class Guide(_guide.Guide[Table]):
    def primer(self, view: Table) -> dict[str, str]:
        parts = self.components
        farmers = listed(map(str, parts["player"]["farmers"]))
        low, high = (
            f"{min(cards)} to {max(cards)}"
            for cards in (parts["flood"]["low_cards"], parts["flood"]["high_cards"])
        )
        return {
            "Goal": "Have the most victory points (VP) after six rounds. You raise sheep on your "
            "own farm, while everyone shares one dike against a rising flood.",
            "Turn": f"Place one of your farmers ({farmers}) on an action. Its number is your "
            "action points, and those left over draw cards. An action costs a coin for each of "
            "your farmers already on it, and a laborer on it makes it better. Two like cards can "
            "stand in for any other.",
            "build": "Pay a tile's level in points and its cost in cards, and lay it on your farm.",
            "dike": "Give a card for each point, and go a step along the track for each. Two steps "
            "are a dike point. Then ask another seat to help.",
            "fences": "Place a fence for a point and a card, or move one for a point. Each empty "
            "space that fences and buildings enclose houses a sheep.",
            "market": "Buy or sell sheep in one row, a point for each, at the sheep's value.",
            "draw": "Take a card for each point, from the display or the deck.",
            "Round": "When all farmers are placed, every two sheep breed a third if there is room, "
            "you take your income, and the flood rises.",
            "Tide": "High tide follows rounds 2, 4 and 6. If the dike is as wide as the flood, you "
            "get a coin for each dike point that you have above the lowest seat, and sheep gain "
            "value. If not, you get a breach token for each that you have below the highest, and "
            "dike points gain value. If the dike breaks the last time, the storm surge takes a "
            "sheep, or else its value, for each of your tokens.",
            "Scoring": "Sheep and dike points at their final values, the VP of your tiles, 1 for "
            "each coin and 1 for every two cards.",
            "Board": f"~ is the flood, # the dike and . its unbuilt part. At sea: the flood cards "
            f"to come, of which low adds {low} and high {high}. Yard: the cards given towards the "
            "next segment, all of one kind. Track: each seat's steps. Tokens: the reward at each "
            "of those steps. Market: 1:oo.. is row 1, with two sheep and room for two more. "
            "Display: the face-up cards. Sheep 2 of 3: two, with room for three. On a farm, "
            "--- and | are fences, and a1 is the north-west space.",
        }

    def explain(self, view: Table, part: str, table: dict[str, Any]) -> Rows:
        if part == "progress_tokens":
            return {"effects": ("reward", "\nOr: ".join(map(_effect, table["effects"])))}
        if part != "tiles":
            return {}
        tile = view._tile(table["name"].strip())
        kind = f"{tile.stack} building, whose sides count as fences"
        return {
            "stack": ("kind", kind if tile.is_building else "feature"),
            "level": ("level", f"{tile.level}: it takes {counted(tile.level, 'action point')}"),
            "cost": ("cost", str(tile.cost)),
            "terrain": ("site", f"a space with {tile.terrain}" if tile.terrain else "any space"),
            "vp": ("scores", f"{tile.vp} VP"),
            "effects": ("does", "\n".join(map(_effect, table["effects"])) or "nothing"),
        }

    def summary(self, view: Table, *, again: bool) -> str:
        return text.draw_for_mover(view, mid_turn=again and view.turn.step != "farmer")

    def respelled(self, text: str) -> str:
        """A gap between two spaces is named from the one to its south or east."""
        typed = re.fullmatch(rf"(.* |)([{COLUMNS}])([{ROWS}]) (\w+)", fold(text[:100]))
        if typed is None:
            return text
        verb, column, row, side = typed.groups()
        if "south".startswith(side) and row != ROWS[-1]:
            return f"{verb}{column}{ROWS[ROWS.index(row) + 1]} north"
        if "east".startswith(side) and column != COLUMNS[-1]:
            return f"{verb}{COLUMNS[COLUMNS.index(column) + 1]}{row} west"
        return text

    def colours(self, table: Table) -> dict[str, str]:
        return _COLOURS

    def whose_turn(self, table: Table) -> object:
        return table.round, table.phase, table.turn.seat

    def small_print(self, view: Table, move: int) -> str:
        built = {self.game.parse_move(f"build {tile.name}"): tile for tile in view.face_up_tiles}
        tile = built.get(move)
        return "; ".join(map(str, tile.effects)) if tile else ""
