"""The guide to Rising Tide."""

import re
from typing import Any

from lowlands import _guide
from lowlands._guide import Rows
from lowlands._words import counted, listed
from lowlands.rising_tide import text
from lowlands.rising_tide.parts import Space
from lowlands.rising_tide.table import Table
from lowlands.rising_tide.words import KINDS

_PARAMETERS = ("count", "spaces", "sea", "borders", "structure", "regions")
_STORMS = {"Introductory": 6, "": 7, "Heroic": 8}
_RANKS = {"": 0, "Apprentice": 4, "Journeyman": 5, "Master": 6}
_ELEVATIONS = {"low": "low region", "high": "high region, which never has water", "sea": "sea"}


def _border(space: Space, other: Space) -> str:
    dikes = space.dikes.get(other.name)
    between = "no flow" if dikes is None else counted(dikes, "dike") if dikes else "open"
    ground = "high" if other.elevation == "high" else f"water {other.water}"
    return f"{other.name} ({ground}): {between}"


def _space(view: Table, name: str) -> Rows:
    spaces = view.spaces
    space = spaces[name]
    pieces = [counted(space.water, "water cube")]
    pieces += [counted(space.population, "population cube")] * (space.population > 0)
    pieces += ["a port"] * space.has_port + ["a pumping station"] * space.has_pumping_station
    pieces += [f"the pawn of seat {seat}" for seat in space.pawns]
    return {
        **dict.fromkeys(("start_water", "defense_line_km")),
        "elevation": ("kind", _ELEVATIONS[space.elevation]),
        "holds": ("holds", listed(pieces)),
        "borders": ("borders", "\n".join(_border(space, spaces[one]) for one in space.neighbours)),
    }


class Guide(_guide.Guide[Table]):
    tagline = "Together, hold back the North Sea until the great water works are built."
    any_time_kinds = ("play",)
    windows = "play an event"

    def variants(self) -> dict[str, dict[str, object]]:
        titles: dict[str, object] = {}
        for rank, objectives in _RANKS.items():
            for level, storms in _STORMS.items():
                title = f"{level} {rank}".strip() or "Standard"
                drawn = f", {objectives} random objectives" if objectives else ""
                titles[f"{title}: {storms} Storms{drawn}"] = title
        return {"difficulty": titles}

    def small_print(self, view: Table, move: int) -> str:
        """The action's name in the rulebook, where the label has other words."""
        names = {"dike": "Build a Dike", "pump": "Pump Water"}
        return names.get(self.game.move_info(move).kind, "") if view.prompt == "action" else ""

    def idle_move(self, view: Table) -> int | None:
        return self.game.parse_move("pass") if view.prompt == "event" else None

    def primer(self, view: Table) -> dict[str, str]:
        rules = self.components["rules"]
        return {
            "Goal": "You win or lose together. Meet every objective: in the standard game, build "
            "the four structures, each at its site with cards of its colour.",
            "Turn": f"Take {rules['actions']} actions. Then each pumping station removes a cube, "
            f"you draw {rules['cards_drawn']} cards, dikes fail and water flows. A hand holds "
            f"{rules['hand_limit']} cards. Playing an event takes no action.",
            "Moving": "Drive to a neighbour. Sail to a region by discarding its card. Charter to "
            "anywhere by discarding the card of your region. Return to any port.",
            "Working": "Pump a cube from your region. If it is dry, put a dike on one of its "
            "borders. Discard its card to build a port or a pumping station, or pass that card to "
            "or from a player who is there. Construct a structure.",
            "Water": "As many Dike Failure cards are drawn as the sea level. Each region drawn "
            "loses a dike or, with none left, gains a cube; a fourth cube floods its neighbours "
            "instead. Then water crosses open borders, until a low region has at most one cube "
            "fewer than its neighbour. A Storm moves the sea level on, strikes one region "
            f"{rules['major_breach_degrades']} times and puts the Dike Failure discards back on "
            "top.",
            "Scoring": "There are no points. You lose if the water cubes or the Player cards run "
            f"out, or if water displaces {rules['population_loss_limit']} population cubes.",
            "Board": "~ is a water cube, o a population cube and @0 the pawn of seat 0. A border "
            "is open, has dikes (x2 is two), or has no flow, as beside high ground. A pawn drives "
            "across any of them, but never into a sea. Type look and the name of an objective, "
            "role, event or region to read it.",
        }

    def summary(self, view: Table, *, again: bool) -> str | None:
        is_under_way = 0 < view.actions_left < self.components["rules"]["actions"]
        is_local = again and is_under_way and view.prompt == "action"
        return text.draw_around_pawn(view) if is_local else None

    def explain(self, view: Table, part: str, table: dict[str, Any]) -> Rows:
        if part == "map.spaces":
            return _space(view, table["name"])
        if part not in KINDS:
            return {}
        word = "or" if part == "events" else "and"
        lists = {key: listed(item, word) for key, item in table.items() if isinstance(item, list)}
        does = KINDS[part][table["kind"]].format_map(table | lists)
        rows: Rows = dict.fromkeys(_PARAMETERS)
        if part == "objectives" and table.get("borders"):
            does += f" Each of these borders has a dike: {lists['borders']}."
        elif part == "events":
            is_free = table["when"] == "any_time"
            rows["when"] = "play it", "at any time" if is_free else "during anyone's actions"
        elif part == "structures":
            rows["colour"] = None
            rows["cards"] = "cost", counted(table["cards"], f"{table['colour']} card")
            rows["sites"] = "built in", listed(table["sites"], "or")
        return rows | {"kind": ("met while" if part == "objectives" else "does", does)}

    def colours(self, table: Table) -> dict[str, str]:
        """A region's name has the colour of its cards."""
        hues = {"purple": "magenta", "orange": "dark_orange3", "yellow": "yellow", "green": "green"}
        # A name within a longer one is coloured first, and then over.
        spaces = sorted(table.spaces.values(), key=lambda space: len(space.name))
        regions = {
            re.escape(space.name): hues.get(space.colour or "", "default") for space in spaces
        }
        return regions | {
            r"~+|\bopen:": "bold bright_blue",
            r"@\d": "reverse",
            r"\[x\]": "bold green",
        }

    def whose_turn(self, table: Table) -> object:
        return table.active_seat
