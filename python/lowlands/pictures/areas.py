"""Hit areas, which tell a front end what a click means. docs/pictures.md has the rule."""

import html
import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lowlands.pictures.canvas import Box, Point, number
from lowlands.pictures.lettering import escape


class Pattern(NamedTuple):
    """Some moves or events, in the words of `move_info` and `event_info`."""

    kinds: str
    """With spaces between them."""
    arguments: Mapping[str, object] = {}
    seat: int | None = None
    """Who makes the move, or whom the event concerns."""


def data(name: str, value: object) -> str:
    """An attribute that holds JSON. Single quotes spare it the escaping of every string."""
    text = html.escape(json.dumps(value, separators=(",", ":")), quote=False)
    return f" data-{name}='" + text.replace("'", "&#39;") + "'"


def rectangle(box: Box) -> str:
    """Path data."""
    x, y, width, height = map(number, box)
    return f"M{x} {y}h{width}v{height}H{x}z"


def markup(outline: str, at: Point, patterns: Sequence[Pattern], tip: str, attributes: str) -> str:
    tables = [
        {"kinds": kinds.split(), "arguments": arguments} | ({} if seat is None else {"seat": seat})
        for kinds, arguments, seat in patterns
    ]
    lines = "\n".join(map(escape, tip.split("\n")))
    title = f"<title>{lines}</title>" if tip else ""
    # A shape without paint takes the pointer only if it is told to.
    return (
        f'<path d="{outline}" fill="none" pointer-events="fill"{data("hit", tables)}'
        f"{data('at', [round(value, 1) for value in at])}{attributes}>{title}</path>"
    )
