"""Positions from little diagrams, whose rows are separated by slashes.

Entries in brackets are the tile about to be placed. A hometown is added under the first space of
the last row. S1 serves as a filler that triggers nothing.
"""

from games.tipperary.sets import WIDE_TOWN, load

AREAS = [["t01", "t02"], ["t03", "t04"], ["t05", "t06"], ["t07", "t08"], ["t09", "t10"]]


def entries(rows):
    return {
        (x, y): entry
        for y, row in enumerate(rows)
        for x, entry in enumerate(row.split())
        if entry != "."
    }


def diagram(spaces):
    xs, ys = zip(*spaces, strict=True)
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    return [" ".join(spaces.get((x, y), ".") for x in columns) for y in rows]


class Sketch:
    def __init__(self, text):
        drawn = entries(text.split("/"))
        old = {cell: entry for cell, entry in drawn.items() if "[" not in entry}
        self._left, bottom = min(old, key=lambda cell: (-cell[1], cell[0]))
        self._top = bottom + 1
        self.tile = {self.cell(*at): e.strip("[]") for at, e in drawn.items() if at not in old}
        spaces = {self.cell(*at): entry for at, entry in old.items()} | entries(WIDE_TOWN)
        self.player = {"side": "front", "display": diagram(spaces)}

    def cell(self, x, y):
        """Where an entry of the sketch lies in the display."""
        return x - self._left, y - self._top


def place_at(state, x, y):
    state.apply("row 0" if y == 0 else f"row {'north' if y < 0 else 'south'} {abs(y)}")
    state.apply("column 0" if x == 0 else f"column {'west' if x < 0 else 'east'} {abs(x)}")


def table(seats, changes=(), options=(), **position):
    """Seat 0's turn in round 7, unless `position` says otherwise. Chance is explicit."""
    towns = {f"hometowns.{seat}.front": WIDE_TOWN for seat in range(5)}
    game = load(towns | dict(changes), len(seats), **dict(options))
    position = {"round": 7, "wheel": 0, "areas": AREAS, "seats": seats} | position
    return game.state_from_dict({"position": position, "generator": {"chance": "explicit"}})


class Turn:
    """Seat 0 places the sketch's tile."""

    def __init__(self, text, changes=(), position=(), **player):
        self.sketch = sketch = Sketch(text)
        changes = {"landscape_tiles.t01.diagram": diagram(sketch.tile)} | dict(changes)
        players = [sketch.player | player, Sketch("S1").player]
        self.before = table(players, changes, **dict(position))
        self.state = self.before.child("tile first")
        place_at(self.state, *map(min, zip(*sketch.tile, strict=True)))

    @property
    def display(self):
        return self.state.displays[0]

    @property
    def is_over(self):
        return self.state.current_player == 1

    def place(self, x, y):
        place_at(self.state, *self.sketch.cell(x, y))

    def offers(self, x, y):
        placements = self.state.placements()
        return self.sketch.cell(x, y) in zip(placements["x"], placements["y"], strict=True)
