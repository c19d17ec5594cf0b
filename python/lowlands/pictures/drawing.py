"""A canvas with the figures that need no position, so that a component can be drawn alone."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, TypeAlias

from lowlands.pictures import icons
from lowlands.pictures.canvas import Anchor, Box, Canvas, Icon
from lowlands.pictures.lettering import FONTS, figure, measure
from lowlands.pictures.palette import CARD, INK, MUTED, WELL

Item: TypeAlias = tuple[Icon | None, str]


def alone(icon: Icon) -> str:
    """An icon as a document of its own, with no ground."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 -12 24 24" font-family="{FONTS}" '
        f'stroke-linejoin="round" stroke-linecap="round">{icon.markup}</svg>'
    )


class Drawing(Canvas):
    def centred(
        self, text: str, x: float, y: float, size: float, fill: str = INK, **style: Any
    ) -> None:
        self.text(text, x, y, size, fill, anchor="middle", **style)

    def caption(self, text: str, x: float, y: float, room: float | None = None) -> None:
        self.text(text.upper(), x, y, 10, MUTED, bold=True, room=room)

    def shield(self, points: float, x: float, y: float, size: float = 18) -> None:
        """Printed victory points."""
        self.icon(icons.SHIELD, x, y, size)
        self.centred(figure(points), x, y - 0.5, size * 0.6, CARD, bold=True, room=size * 0.8)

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
