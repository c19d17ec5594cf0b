"""The guide to Lowlands."""

import re
from types import MappingProxyType
from typing import Any

from lowlands import _guide
from lowlands._guide import Rows
from lowlands._names import loose
from lowlands._words import counted, listed
from lowlands.tiefland import text, words
from lowlands.tiefland.parts import COLUMNS, ROWS
from lowlands.tiefland.table import Table, read_tile


def _must_lift(view: Any, fence: int) -> bool:
    """Whether the new fences, with this one, are more than the seat can pay for."""
    state = view.sample(chance="explicit").child(fence)
    if state.prompt == "fence":
        # The action cannot end where it could not be paid for.
        if not state.is_legal("done"):
            return True
        state.apply("done")
    kinds = {state.game.move_info(move).kind for move in state.legal_moves()}
    return bool(state.prompt == "lift" and kinds == {"lift"})


class Guide(_guide.Guide[Table]):
    tagline = "Raise sheep on your own farm, and share one dike against the rising sea."
    drawn_from = MappingProxyType(
        {
            "tile": ("tiles", "tile"),
            "farmyard": ("farmyards", "name"),
            "token": ("progress_tokens", "name"),
        }
    )

    def variants(self) -> dict[str, dict[str, object]]:
        return {"first_game": {"No": False, "Yes, without the highest flood card": True}}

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
            **words.ACTIONS,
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
            return {
                "effects": ("reward", "\nOr: ".join(map(words.effect_in_full, table["effects"])))
            }
        if part != "tiles":
            return {}
        tile = read_tile(table)
        stack, level, terrain = tile.stack, tile.level, " or ".join(tile.terrains)
        building = f"{stack} building, whose sides count as fences"
        return {
            "stack": ("kind", stack if stack == "feature" else building),
            "level": ("level", f"{level}: it takes {counted(level, 'action point')}"),
            "cost": ("cost", words.price(tile.cost, tile.coins)),
            "terrain": ("site", f"a space with {terrain}" if terrain else "any space"),
            "vp": ("scores", f"{table['vp']} VP"),
            "effects": (
                "does",
                "\n".join(map(words.effect_in_full, table["effects"])) or "nothing",
            ),
        }

    def summary(self, view: Table, *, again: bool) -> str:
        return text.draw_for_mover(view, mid_turn=again and view.turn.step != "farmer")

    def respelled(self, text: str) -> str:
        """A gap between two spaces is named from the one to its south or east."""
        typed = re.fullmatch(rf"(.* |)([{COLUMNS}])([{ROWS}]) (\w+)", loose(text[:100]))
        if typed is None:
            return text
        verb, column, row, side = typed.groups()
        if "south".startswith(side) and row != ROWS[-1]:
            return f"{verb}{column}{ROWS[ROWS.index(row) + 1]} north"
        if "east".startswith(side) and column != COLUMNS[-1]:
            return f"{verb}{COLUMNS[COLUMNS.index(column) + 1]}{row} west"
        return text

    def colours(self, table: Table) -> dict[str, str]:
        return {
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

    def whose_turn(self, table: Table) -> object:
        return table.round, table.phase, table.turn.seat

    def small_print(self, view: Table, move: int) -> str:
        kind = self.game.move_info(move).kind
        if kind == "draw":
            return "this ends your drawing"
        if kind == "fence" and _must_lift(view, move):
            return "you cannot pay for this one, so another of your fences must then be lifted"
        built = {self.game.parse_move(f"build {tile.name}"): tile for tile in view.face_up_tiles}
        tile = built.get(move)
        return words.summary(tile.effects) if tile else ""
