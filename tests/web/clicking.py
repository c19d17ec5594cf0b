"""A player who uses the pointer alone, and reads the picture as docs/pictures.md describes it."""

import json
from collections import deque

import lowlands
from pictures.front_end import Area

# Scrolls a point of the picture into the middle, and gives its place in the window.
_PLACE = """([x, y]) => {
  const picture = document.querySelector(".scroller > svg"), frame = picture.parentElement;
  const place = () => new DOMPoint(x, y).matrixTransform(picture.getScreenCTM());
  const box = frame.getBoundingClientRect();
  frame.scrollBy(place().x - box.left - box.width / 2, place().y - box.top - box.height / 2);
  return [place().x, place().y];
}"""
_DATA = "(parts, keys) => parts.map(part => keys.map(key => part.dataset[key] ?? 'null'))"


def begin(page, title, button="Play", **fields):
    """Fills in the form of a new game, and gives its name."""
    page.goto("/")
    page.get_by_role("article", name=title).get_by_role("button", name=button, exact=True).click()
    for label, value in fields.items():
        control = page.get_by_label(label, exact=label.startswith("Seat"))
        control.fill(value) if label.endswith("name") else control.select_option(label=value)
    page.get_by_role("button", name="Begin").click()
    settled(page)
    return page.url.rpartition("/")[2]


def settled(page):
    page.wait_for_selector("main[aria-busy=false]", state="attached")


def saved(served, name):
    return lowlands.Record.load(served.folder / f"{name}.json")


class Clicker:
    def __init__(self, page, game, *, by_touch=False):
        self.page, self.game, self.by_touch = page, game, by_touch
        self.on_the_board = self.by_button = 0

    def _data(self, selector, *keys):
        found = self.page.locator(f".scroller {selector}").evaluate_all(_DATA, list(keys))
        return [list(map(json.loads, values)) for values in found]

    def _click(self, point):
        x, y = self.page.evaluate(_PLACE, point)
        self.page.touchscreen.tap(x, y) if self.by_touch else self.page.mouse.click(x, y)

    def _areas(self):
        return [Area(*values, "") for values in self._data("[data-hit]", "hit", "at", "cell")]

    def play(self, line, seat):
        """Makes the first decision of a line, which for a piece is several of its moves."""
        self.page.evaluate("document.querySelector('.scroller > svg').dataset.before = true")
        pieces = [piece for (piece,) in self._data("[data-piece]", "piece")]
        if not self._lay(pieces, line, seat):
            self._choose(line[0], seat)
        self.page.wait_for_selector(".scroller > svg:not([data-before])")
        settled(self.page)

    def _has_moved(self):
        return self.page.locator("main[aria-busy=true], .scroller > svg:not([data-before])").count()

    def _choose(self, move, seat):
        info, button = self.game.move_info(move), f'[data-move="{move}"]'
        areas = [area for area in self._areas() if area.matches(*info, seat)]
        for area in areas:
            self._click(area.at)
            if self._has_moved():
                break
            if self.page.get_by_role("menu").count():
                self.page.get_by_role("menu").locator(button).click()
                break
        else:
            assert not areas, f"the clicks on {self.game.move_name(move)} led nowhere"
            self.page.locator(button).first.click()
        self.on_the_board += bool(areas)
        self.by_button += not areas

    def _lay(self, pieces, line, seat):
        fits = [
            (piece, fit)
            for piece in pieces
            for fit in piece["fits"]
            if fit["moves"] == list(line[: len(fit["moves"])])
        ]
        if not fits:
            return False
        wanted, fit = fits[0]
        areas = self._areas()
        for area in areas:
            if area.matches(*self.game.move_info(line[0]), seat) and area.cell is None:
                self._click(area.at)
        cell = next(area for area in areas if area.cell and area.patterns[0]["seat"] == seat)
        middle = [sum(axis) / len(axis) for axis in zip(*wanted["cells"], strict=True)]
        point = [
            cell.at[axis] + wanted["size"] * (fit["at"][axis] + middle[axis] - cell.cell[axis])
            for axis in (0, 1)
        ]
        if self.by_touch:
            self._click(point)
        else:
            self.page.mouse.move(*self.page.evaluate(_PLACE, point))
        ((held,),) = self._data(".held:not([display])", "piece")
        for button in _way(pieces, pieces.index(held), pieces.index(wanted)):
            self.page.get_by_role("button", name=button, exact=True).click()
        self._click(point)
        self.on_the_board += 1
        return True


def _way(pieces, start, end):
    """The fewest turns and flips from one orientation to another."""
    ways = deque([(start, [])])
    while ways[0][0] != end:
        at, way = ways.popleft()
        ways += [(pieces[at][how], [*way, how.capitalize()]) for how in ("turn", "flip")]
    return ways[0][1]


def greedy_line(state, length=3):
    """The next moves that `greedy` would make in this turn."""
    bot, seat, line = lowlands.bot("greedy"), state.current_player, []
    while len(line) < length and state.current_player == seat:
        line.append(bot.choose(state.view(seat)))
        state = state.child(line[-1])
    return line
