"""A canvas with the furniture that all games share: heading, panels, seats and scores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, TypeAlias

from lowlands import _words
from lowlands._second_person import after
from lowlands.errors import LowlandsError
from lowlands.pictures import areas, icons
from lowlands.pictures.areas import Pattern
from lowlands.pictures.canvas import WIDEST_FONT, Anchor, Box, Canvas, Icon, Point
from lowlands.pictures.lettering import figure, measure, words
from lowlands.pictures.palette import CARD, INK, MUTED, RULE, WELL
from lowlands.position import Position

Item: TypeAlias = tuple[Icon | None, str]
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


class Sheet(Canvas):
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

    def centred(
        self, text: str, x: float, y: float, size: float, fill: str = INK, **style: Any
    ) -> None:
        self.text(text, x, y, size, fill, anchor="middle", **style)

    def caption(self, text: str, x: float, y: float, room: float | None = None) -> None:
        self.text(text.upper(), x, y, 10, MUTED, bold=True, room=room)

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

    def shield(self, points: float, x: float, y: float, size: float = 18) -> None:
        """Printed victory points."""
        self.icon(icons.SHIELD, x, y, size)
        self.centred(figure(points), x, y - 0.5, size * 0.6, CARD, bold=True, room=size * 0.8)

    def marker(self, seat: int, x: float, y: float, size: float, text: str | None = None) -> None:
        """A piece in the seat's shape and colour, with the seat's number or another text."""
        self.icon(icons.SEATS[seat], x, y, size)
        label = str(seat) if text is None else text
        if label:
            self.centred(label, x, y, size * 0.6, icons.SEAT_INKS[seat], bold=True)

    def tally(
        self,
        items: Sequence[Item],
        box: Box,
        size: float = 13,
        *,
        anchor: Anchor = "start",
        fill: str = INK,
    ) -> list[Box]:
        """A line of icons as high as the box, each before its text, shrunk if it is too long.

        Returns the place of each.
        """
        if not items:
            return []
        gap = size * 0.7 if any(text for _, text in items) else 1
        lead = [box.height + 4 * bool(text) if icon else 0 for icon, text in items]
        rooms = [min(measure(text, size) * 1.08, box.width) for _, text in items]
        length = sum(lead) + sum(rooms) + gap * (len(items) - 1)
        scale = min(1, box.width / max(length, 1))
        x = box.x + (box.width - length * scale) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        places = []
        for (icon, text), before, room in zip(items, lead, rooms, strict=True):
            places.append(Box(x, box.y, (before + room) * scale, box.height))
            if icon:
                self.icon(icon, x + box.height * scale / 2, box.centre[1], box.height * scale)
            if text:
                self.text(
                    text, x + before * scale, box.centre[1], size * scale, fill, room=room * scale
                )
            x += (before + room + gap) * scale
        return places

    def pieces(self, icon: Icon, count: int, box: Box) -> None:
        """So many of one piece in the middle of the box, as large as they fit."""
        columns = max(range(1, count + 2), key=lambda n: _cell_size(box, count, n))
        size, (x, y) = _cell_size(box, count, columns), box.centre
        rows = -(-count // columns)
        for index in range(count):
            row, column = divmod(index, columns)
            across = column - (min(columns, count - row * columns) - 1) / 2
            self.icon(icon, x + across * size, y + (row - (rows - 1) / 2) * size, size)

    def track(self, box: Box, labels: Sequence[str], marked: int | None) -> list[Box]:
        """A row of spaces, one of them dark. Returns the spaces."""
        cells = box.grid(len(labels), gap=min(3, box.width / len(labels) / 8))
        for index, (cell, label) in enumerate(zip(cells, labels, strict=True)):
            is_marked = index == marked
            size, ink = min(14, cell.height * 0.62), CARD if is_marked else MUTED
            with self.group("marked") if is_marked else nullcontext():
                self.rect(cell, INK if is_marked else WELL, radius=3)
                self.centred(label, *cell.centre, size, ink, bold=is_marked, room=cell.width)
        return cells


def _cell_size(box: Box, count: int, columns: int) -> float:
    return min(box.width / columns, box.height / max(1, -(-count // columns)))
