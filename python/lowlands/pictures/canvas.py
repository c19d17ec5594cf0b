"""A small SVG writer.

A picture has no style sheet, class or script, and its ids carry a hash of its content, so any
number of pictures can share a page.
"""

import functools
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeAlias

from lowlands.pictures import lettering
from lowlands.pictures.lettering import escape
from lowlands.pictures.palette import INK, PAPER

Point: TypeAlias = tuple[float, float]
Anchor: TypeAlias = Literal["start", "middle", "end"]

ICON_SIZE = 24
# Stands for the end of an id until the picture is finished. No escaped text can hold it.
_SUFFIX = "\0"
# A fallback font may be this much wider than the measured ones.
WIDEST_FONT = 1.18
# Letters are narrowed this far before a text is cut short.
_NARROWEST = 2 / 3


class Icon(NamedTuple):
    """A drawing in a square of `ICON_SIZE` about the origin. A picture defines it once."""

    name: str
    markup: str


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, margin: float) -> "Box":
        x, y, width, height = self
        return Box(x + margin, y + margin, width - 2 * margin, height - 2 * margin)

    def grid(self, columns: int, rows: int = 1, gap: float = 0) -> "list[Box]":
        """Equal cells, row by row."""
        across, down = (self.width + gap) / max(columns, 1), (self.height + gap) / max(rows, 1)
        return [
            Box(self.x + column * across, self.y + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]


@functools.lru_cache(maxsize=8192)
def number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def polyline(points: Iterable[Point]) -> str:
    """Path data through the points."""
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in points)


def _paint(fill: str, stroke: str | None, weight: float, dash: str | None) -> str:
    paint = f' fill="{fill}"'
    if stroke:
        paint += f' stroke="{stroke}"'
        if weight != 1:
            paint += f' stroke-width="{number(weight)}"'
        if dash:
            paint += f' stroke-dasharray="{dash}"'
    return paint


def _placement(x: float, y: float, scale: float, turn: float = 0) -> str:
    steps = f"translate({number(x)} {number(y)})" if x or y else ""
    if turn:
        steps += f"rotate({turn:.0f})"
    if scale != 1:
        steps += f"scale({scale:.3g})"
    return f' transform="{steps}"' if steps else ""


class Canvas:
    """Shapes in the order of painting."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._icons: dict[str, str] = {}
        # What lies over the whole drawing, whenever it was added.
        self._above: list[str] = []
        # The origin and the scale of the open group, in the units of the picture.
        self._frame: tuple[float, float, float] = 0, 0, 1

    def _absolute(self, x: float, y: float) -> Point:
        left, top, scale = self._frame
        return left + x * scale, top + y * scale

    @property
    def _transform(self) -> str:
        """The attribute that gives a shape outside the open group its coordinates."""
        return _placement(*self._frame)

    @contextmanager
    def group(
        self, label: str = "", x: float = 0, y: float = 0, scale: float = 1, *, tip: str = ""
    ) -> Iterator[None]:
        """Shapes with an origin of their own, a label for screen readers and a tooltip."""
        named = f' aria-label="{escape(label)}"' if label else ""
        self._parts.append(f"<g{named}{_placement(x, y, scale)}>")
        if tip:
            self._parts.append(f"<title>{escape(tip)}</title>")
        outer = self._frame
        self._frame = *self._absolute(x, y), outer[2] * scale
        yield
        self._frame = outer
        self._parts.append("</g>")

    def rect(
        self,
        box: Box,
        fill: str,
        stroke: str | None = None,
        weight: float = 1,
        *,
        radius: float = 0,
        dash: str | None = None,
    ) -> None:
        x, y, width, height = map(number, (box.x, box.y, max(box.width, 0), max(box.height, 0)))
        corner = f' rx="{number(radius)}"' if radius else ""
        self._parts.append(
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}"{corner}'
            f"{_paint(fill, stroke, weight, dash)}/>"
        )

    def circle(
        self, x: float, y: float, radius: float, fill: str, stroke: str | None = None
    ) -> None:
        self._parts.append(
            f'<circle cx="{number(x)}" cy="{number(y)}" r="{number(radius)}"'
            f"{_paint(fill, stroke, 1, None)}/>"
        )

    def path(
        self,
        data: str,
        fill: str = "none",
        stroke: str | None = None,
        weight: float = 1,
        *,
        dash: str | None = None,
    ) -> None:
        if data:
            self._parts.append(f'<path d="{data}"{_paint(fill, stroke, weight, dash)}/>')

    def icon(
        self, icon: Icon, x: float, y: float, size: float = ICON_SIZE, *, turn: float = 0
    ) -> None:
        """An icon centred on the point, turned clockwise by so many degrees."""
        self._icons[icon.name] = icon.markup
        if size == ICON_SIZE and not turn:
            place = f' x="{number(x)}" y="{number(y)}"'
        else:
            place = _placement(x, y, size / ICON_SIZE, turn)
        self._parts.append(f'<use href="#{icon.name}-{_SUFFIX}"{place}/>')

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 12,
        fill: str = INK,
        *,
        anchor: Anchor = "start",
        bold: bool = False,
        room: float | None = None,
    ) -> None:
        """A line whose capitals are centred on `y`, kept within `room` if that is given."""
        style = "" if fill == INK else f' fill="{fill}"'
        if anchor != "start":
            style += f' text-anchor="{anchor}"'
        if bold:
            style += ' font-weight="700"'
        if room is not None:
            cut, size = lettering.fit(text, size, room, bold)
            if lettering.measure(text, size, bold) * _NARROWEST > room:
                text = cut
            width = min(room, lettering.measure(text, size, bold))
            if width * WIDEST_FONT > room and len(text) > 3:
                style += f' textLength="{width:.0f}" lengthAdjust="spacingAndGlyphs"'
        self._parts.append(
            f'<text x="{number(x)}" y="{number(y + 0.35 * size)}" font-size="{number(size)}"'
            f"{style}>{escape(text)}</text>"
        )

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float = 11,
        fill: str = INK,
        *,
        anchor: Anchor = "middle",
        bold: bool = False,
    ) -> None:
        """As many lines as the text needs and the box holds, centred on its height."""
        leading = size * 1.15
        lines = lettering.wrap(text, size, box.width, max(1, int(box.height / leading)), bold)
        x = {"start": box.x, "middle": box.centre[0], "end": box.right}[anchor]
        for index, line in enumerate(lines):
            y = box.centre[1] + (index - (len(lines) - 1) / 2) * leading
            self.text(line, x, y, size, fill, anchor=anchor, bold=bold, room=box.width)

    def svg(self, width: float, height: float, title: str, suffix: str = "") -> str:
        """The finished document."""
        icons = "".join(f'<g id="{name}-{_SUFFIX}">{art}</g>' for name, art in self._icons.items())
        across, down = number(width), number(height)
        document = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {across} {down}" '
            f'width="{across}" height="{down}" style="max-width:100%;height:auto" role="img" '
            f'aria-label="{escape(title)}" font-family="{lettering.FONTS}" fill="{INK}" '
            f'stroke-linejoin="round" stroke-linecap="round"><defs>{icons}</defs>'
            f'<rect width="{across}" height="{down}" rx="14" fill="{PAPER}"/>'
            f"{''.join(self._parts + self._above)}</svg>\n"
        )
        suffix = suffix or hashlib.blake2s(document.encode(), digest_size=4).hexdigest()
        return document.replace(_SUFFIX, suffix)
