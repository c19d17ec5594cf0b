"""The guide to Fields of Arle."""

from typing import Any

from lowlands import _guide
from lowlands._guide import Rows
from lowlands._names import loose
from lowlands._words import listed
from lowlands.arle import words
from lowlands.arle.table import Table


class Guide(_guide.Guide[Table]):
    tagline = "Build dikes, cut peat and grow a farm through nine summers and winters."
    any_time_kinds = ("load", "travel", "trade_for", "use", "release", "return")
    windows = "load or trade"

    def variants(self) -> dict[str, dict[str, object]]:
        return {"buildings": {"Drawn at random": "random", "Those of a first game": "first-game"}}

    def idle_move(self, view: Table) -> int | None:
        """What could be done at the end of a turn can wait for the next window."""
        if view.prompt != "close":
            return None
        kinds = {self.game.move_info(move).kind: move for move in view.legal_moves()}
        useful = [move for kind, move in kinds.items() if kind not in ("release", "return")]
        return kinds.get("end_turn", useful[0] if len(useful) == 1 else None)

    def primer(self, view: Table) -> dict[str, str]:
        parts = self.components
        calendar, due, scoring = parts["calendar"], parts["sustenance"], parts["scoring"]
        is_solo = view.game.players == 1
        goal = f"Reach {scoring['solo_target']:g}" if is_solo else "Have the most"
        special = (
            " Once in a half year, one worker in all may take a space of the other season. That is "
            "the Special Action, and it lets the other player start the next half year."
        )
        idle = "A placed worker must act: pass to do nothing."
        if view.game.rules_version == 1:
            idle = "To block a space is to take it and do nothing."
        return {
            "Goal": f"{goal} victory points (VP) after {calendar['half_years']} half years, which "
            "are summers and winters by turns.",
            "Turn": f"Place one of your {calendar['workers']} workers on a free space of this "
            "season, and do what it says. Many spaces give more as your tools get better. "
            f"{idle}{'' if is_solo else special}",
            "Farm": "Fields, stalls, forests and buildings each need empty land, which you win by "
            "moving dikes and by dehydrating moors and cutting their peat. Animals need room.",
            "Vehicles": "Loading takes no worker. Goods on a vehicle are upgraded at the end of "
            "the half year, and a trip sells goods for food, once for each destination.",
            "Seasons": f"After a summer you milk and harvest, and pay {due['november_food']} food "
            f"and {due['november_peat']} peat. After a winter animals in stalls breed and sheep "
            f"are shorn, and you pay {due['may_food']} food. Each piece that you cannot pay or "
            f"replace is a bottleneck, at {scoring['bottleneck']:g} VP.",
            "Scoring": "Buildings and land tiles, upgraded goods, equipment, trips, tools and the "
            "goods track. Each animal of your smallest, middle and largest herd scores "
            f"{listed(f'{points:g}' for points in scoring['animals'])}. Moors, too few dikes and "
            "having no large vehicle cost points.",
            "Board": "The first rows are what is on offer: spaces, buildings and the tiles in the "
            "supply. In a barn, [.] is a free space of a vehicle, [..] a double one and [x] a "
            "loaded one. Type look and the name of a space, building or destination to read it.",
        }

    def explain(self, view: Table, part: str, table: dict[str, Any]) -> Rows:
        rows: Rows = {}
        if isinstance(table.get("cost"), list):
            rows["cost"] = "cost of a step" if part == "tools" else "cost", words.price(table)
        if isinstance(table.get("points"), int | float):
            rows["points"] = "scores", f"{table['points']:g} VP"
        if part == "buildings":
            rows |= dict.fromkeys(("different_materials", "timing"))
            rows["effects"] = "does", words.ability(table)
        elif part == "spaces":
            spare = f", or lacking that {table['fee_fallback']}" if "fee_fallback" in table else ""
            rows |= dict.fromkeys(("order", "fee_fallback"))
            rows["fee"] = ("fee", f"{table['fee']} food{spare}") if table["fee"] else None
            rows["effects"] = "does", words.action(table)
        elif part == "destinations":
            rows["size"] = "vehicle spaces", str(table["size"])
            rows["sales"] = "buys, once each", "\n".join(map(words.sale, table["sales"]))
        elif part == "tools":
            steps = zip(table["counts"], table["points"], strict=True)
            rows["counts"] = "track", ", ".join(f"{count} ({vp:g} VP)" for count, vp in steps)
            rows["points"] = None
        return rows

    def asides(self, view: Table) -> dict[int, str]:
        others = [space.name for space in view.spaces if space.season != view.season]
        names = {loose(f"{verb} {name}") for verb in ("place", "block") for name in others}
        special = (move for move in view.legal_moves() if loose(view.game.move_name(move)) in names)
        return dict.fromkeys(special, "as the Special Action")

    def colours(self, table: Table) -> dict[str, str]:
        return {
            r"(?m)^  [a-z]+( [a-z]+)?": "cyan",
            r"\b\d+ (food|grain|flax)( field)?\b": "yellow",
            r"\b\d+ (wood|timber|forest|park)\b": "green",
            r"\b\d+ (clay|brick|peat)\b(?! boat)": "dark_orange3",
            r"\b\d+ (sheep|cattle|horse)\b(?! cart)": "magenta",
            r"\(too many\)": "bold red",
        }

    def whose_turn(self, table: Table) -> object:
        return table.half_year, table.turns, table.current_player

    def small_print(self, view: Table, move: int) -> str:
        verb, _, name = self.game.move_name(move).partition(" ")
        if verb == "build":
            for building in self.components["buildings"]:
                if loose(building["name"]) == loose(name):
                    return f"{building['points']:g} VP; {words.ability(building)}"
        return ""
