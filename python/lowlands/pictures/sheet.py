"""A canvas with the furniture that all games share: heading, panels, seats and scores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from lowlands import _words
from lowlands._second_person import after
from lowlands.errors import LowlandsError
from lowlands.pictures import areas, icons
from lowlands.pictures.areas import Pattern
from lowlands.pictures.canvas import WIDEST_FONT, Box, Point
from lowlands.pictures.drawing import Drawing
from lowlands.pictures.drawing import Item as Item
from lowlands.pictures.lettering import figure, measure, words
from lowlands.pictures.palette import CARD, INK, MUTED, RULE
from lowlands.position import Position

# A guide's captions and texts for an entry of a part of the component set.
Explain: TypeAlias = Callable[[str, dict[str, Any]], Mapping[str, tuple[str, str] | None]]

MARGIN = 16
GAP = 10
# Where the heading ends.
TOP = 70


def _names(names: Sequence[str] | None, seats: int) -> list[str]:
    if names is None:
        return [f"Seat {seat}" for seat in range(seats)]
    is_list = isinstance(names, Sequence) and not isinstance(names, str)
    if not is_list or not all(isinstance(name, str) for name in names):
        raise TypeError("names must be a list of str, one for each seat")
    if len(names) != seats:
        raise LowlandsError(f"names needs one name for each seat: {seats}, not {len(names)}")
    return list(names)


class Sheet(Drawing):
    """The picture of one position."""

    def __init__(
        self, position: Position, names: Sequence[str] | None, explain: Explain | None = None
    ) -> None:
        super().__init__()
        self._explain = explain
        self.has_areas = explain is not None
        self._position = position
        self.names = _names(names, position.game.players)
        scored = _words.scored(position)
        self._scores = scored.scores()
        self._scorepad = scored.score_sheet()
        self._winners = [seat for seat, share in enumerate(scored.returns()) if share > 0]

    @property
    def verdict(self) -> str:
        """Who is to move, or how the game ended."""
        position = self._position
        if not position.is_terminal:
            seat = position.current_player
            return "Chance decides" if seat < 0 else f"{self.names[seat]} to move"
        if position.game.is_cooperative:
            return "The game is won" if self._winners else "The game is lost"
        if len(self.names) == 1:
            return "The target is reached" if self._winners else "The target is missed"
        winners = [self.names[seat] for seat in self._winners]
        return (
            f"{_words.listed(winners)} {after(winners[0], 'wins') if len(winners) == 1 else 'win'}"
        )

    def area(
        self, box: Box, *patterns: Pattern, tip: str = "", cell: tuple[int, int] | None = None
    ) -> None:
        """A hit area, if they are wanted. It lies over the drawing and over earlier areas."""
        if self.has_areas:
            more = "" if cell is None else areas.data("cell", cell)
            self._area(areas.rectangle(box), box.centre, patterns, tip, more)

    def outlined_area(self, outline: str, at: Point, *patterns: Pattern, tip: str = "") -> None:
        """A hit area of any shape. `at` is a point in it that no later area covers."""
        if self.has_areas:
            self._area(outline, at, patterns, tip, "")

    def _area(
        self, outline: str, at: Point, patterns: Sequence[Pattern], tip: str, more: str
    ) -> None:
        at = self._absolute(*at)
        self._above.append(areas.markup(outline, at, patterns, tip, more + self._transform))

    @contextmanager
    def piece(self, facts: Mapping[str, object]) -> Iterator[None]:
        """A hidden drawing, which a front end shows under the pointer."""
        self._parts.append(f'<g display="none" pointer-events="none"{areas.data("piece", facts)}>')
        yield
        self._parts.append("</g>")

    def about(self, part: str, name: str | None) -> str:
        """An area's tip: what the guide says of the entry of a part, such as "map.spaces"."""
        if self._explain is None or name is None:
            return ""
        entries: Any = self._position._components
        for key in part.split("."):
            entries = entries[key]
        rows = self._explain(part, next(entry for entry in entries if entry["name"] == name))
        lines = (f"{words(row[0])}: {row[1].replace('_', ' ')}" for row in rows.values() if row)
        return "\n".join([words(name), *lines])

    def heading(self, width: float, status: str, task: str = "") -> None:
        """The title with the status below it, and on the right the verdict with the task."""
        position, half = self._position, width / 2 - MARGIN - GAP
        if self.has_areas:
            facts = {"status": status, "task": task, "height": TOP - GAP}
            self._parts.append(f"<g{areas.data('heading', facts)}/>")
        if position._viewer is not None and position._viewer >= 0:
            viewer = self.names[position._viewer]
            status += f" · as {viewer} {after(viewer, 'sees')} it"
        with self.group("heading"):
            self.text(position.game.title, MARGIN + 2, 28, 24, bold=True)
            self.text(status, MARGIN + 2, 53, 13, MUTED, room=half)
            right = width - MARGIN - 2
            if position.current_player >= 0:
                self.marker(position.current_player, right - 15, 38, 30)
                right -= 42
            self.text(self.verdict, right, 29, 17, anchor="end", bold=True, room=half - 42)
            self.text(task, right, 50, 13, MUTED, anchor="end", room=half - 42)

    @contextmanager
    def panel(self, title: str, box: Box, note: str = "") -> Iterator[Box]:
        """A titled card, and the room inside it."""
        with self.group(title):
            self.rect(box, CARD, RULE, radius=8)
            self.caption(title, box.x + 12, box.y + 16)
            if note:
                room = box.width - 36 - measure(title.upper(), 10, bold=True)
                self.text(note, box.right - 12, box.y + 16, 11, MUTED, anchor="end", room=room)
            yield Box(box.x + 12, box.y + 30, box.width - 24, box.height - 40)

    @contextmanager
    def seat_panel(self, seat: int, box: Box, note: Sequence[Item] = ()) -> Iterator[Box]:
        """A seat's card with its name and score, framed while it is to move or once it has won."""
        is_rival = not self._position.game.is_cooperative
        has_won = is_rival and seat in self._winners
        with self.group(f"seat {seat}"):
            if has_won or seat == self._position.current_player:
                self.rect(box, icons.SEAT_COLOURS[seat], INK, radius=8)
                self.rect(box.inset(3.5), CARD, radius=5)
            else:
                self.rect(box, CARD, RULE, radius=8)
            y, room = box.y + 20, box.width * 0.36
            self.marker(seat, box.x + 22, y, 20)
            self.text(self.names[seat], box.x + 40, y, 15, bold=True, room=room)
            left = box.x + 52 + min(room, WIDEST_FONT * measure(self.names[seat], 15, bold=True))
            right = box.right - (96 if is_rival else 12)
            self.tally(note, Box(left, y - 8, right - left, 16), 12, fill=MUTED)
            if is_rival:
                self._score(seat, box.right - 12, y, has_won)
            yield Box(box.x + 12, box.y + 40, box.width - 24, box.height - 50)

    def _score(self, seat: int, right: float, y: float, has_won: bool) -> None:
        score = figure(self._scores[seat])
        with self.group("score"):
            self.text(score, right - 19, y, 19, anchor="end", bold=True)
            self.text("VP", right, y + 3, 10, MUTED, anchor="end", bold=True)
            if has_won:
                width = WIDEST_FONT * measure(score, 19, bold=True)
                self.icon(icons.STAR, right - 31 - width, y, 20)

    def scorepad(self, seat: int, box: Box) -> None:
        """The seat's points by category, as things stand."""
        categories = self._scorepad[seat]
        cells = box.grid(len(categories))
        self.path(f"M{box.x:.0f} {box.y:.0f}H{box.right:.0f}", stroke=RULE)
        with self.group("scorepad"):
            for cell, (name, points) in zip(cells, categories.items(), strict=True):
                x, label = cell.centre[0], name.replace("_", " ")
                self.centred(figure(points), x, cell.y + 13, 13, bold=True)
                self.centred(label, x, cell.y + 27, 10, MUTED, room=cell.width - 3)

    def marker(self, seat: int, x: float, y: float, size: float, text: str | None = None) -> None:
        """A piece in the seat's shape and colour, with the seat's number or another text."""
        self.icon(icons.SEATS[seat], x, y, size)
        label = str(seat) if text is None else text
        if label:
            self.centred(label, x, y, size * 0.6, icons.SEAT_INKS[seat], bold=True)
