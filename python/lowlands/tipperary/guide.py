"""The guide to Tipperary."""

from types import MappingProxyType

from lowlands import _guide
from lowlands.tipperary.table import Table


class Guide(_guide.Guide[Table]):
    tagline = "Lay tiles around your hometown, for flocks, whiskey and a rectangle without gaps."
    drawn_from = MappingProxyType(
        {
            "draw": ("landscape_tiles", "tile"),
            "bonus": ("bonus_tiles", "tile"),
            "hometown": ("hometowns", "name"),
        }
    )

    def primer(self, view: Table) -> dict[str, str]:
        scoring = self.components["scoring"]
        return {
            "Goal": f"Have the most victory points (VP) after {view.rounds} rounds, by laying "
            "tiles around your hometown.",
            "Turn": "The wheel gives you an area with two tiles. Lay one of them, turned or "
            "flipped as you like, edge to edge with your display.",
            "Effects": "Pastures that share an edge are a flock, and a wooden sheep makes a meadow "
            "into a pasture. Each new edge between grain and a distillery makes whiskey. A new "
            "group of two or more bogs earns a bonus tile of one space. Three ruins in a line earn "
            "a tower, which fills one space at the end.",
            "Scoring": "1 for each space of your largest rectangle without gaps, and 1 for each "
            f"sheep of your largest flock. {scoring['largest_flock']} for the Largest Flock marker "
            f"and {scoring['exploration']} for a hometown that is wholly surrounded. Then your "
            "whiskey and the numbers on your stone circles.",
            "Board": "The letters are listed under the board. P2 is a pasture with two sheep, and "
            "S3 a stone circle worth 3. Rows (n, s) and columns (w, e) count from the top left of "
            "your hometown. Unexplored: the empty spaces that still surround it. Laying a tile is "
            "three moves: the tile, then the row and the column of the top left corner of the box "
            "around it.",
        }

    def colours(self, table: Table) -> dict[str, str]:
        return {
            r"\bM\b": "green",
            r"\b[PW]\d?\b": "bold bright_green",
            r"\bG\b": "yellow",
            r"\bD\b": "bold dark_orange3",
            r"\b[RT]\b": "bold cyan",
            r"\bB\b": "magenta",
            r"\bS\d?\b": "bold bright_blue",
            r"\bH\b": "red",
            r"[.|]": "dim",
        }

    def whose_turn(self, table: Table) -> object:
        return table.round, table.current_player
