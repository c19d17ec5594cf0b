"""Positions as SVG.

This package is the drawing kit. A game's picture is the module `picture` of its subpackage, with a
function `draw(sheet, table)` that paints a `Sheet` from the typed properties and returns its width
and height.
"""

from collections.abc import Callable, Sequence
from typing import Any

from lowlands.pictures.areas import Pattern
from lowlands.pictures.canvas import Box, Icon, Point
from lowlands.pictures.sheet import Explain, Sheet
from lowlands.position import Position

__all__ = ["Box", "Icon", "Pattern", "Point", "Sheet", "to_svg"]


def to_svg(
    draw: Callable[[Sheet, Any], tuple[float, float]],
    position: Position,
    names: Sequence[str] | None,
    suffix: str,
    explain: Explain | None = None,
) -> str:
    """Ids end in a hash of the picture, or in `suffix` if one is given.

    With a fixed suffix, what two positions have in common is written alike, which suits a page
    that stores many pictures and shows one at a time. With `explain`, which words the tips, the
    picture has hit areas.
    """
    sheet = Sheet(position, names, explain)
    width, height = draw(sheet, position)
    return sheet.svg(width, height, f"{position.game.title}: {sheet.verdict}", suffix)
