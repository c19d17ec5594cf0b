"""Positions as SVG.

This package is the drawing kit. A game's picture is the module `picture` of its subpackage, with a
function `draw(sheet, table)` that paints a `Sheet` from the typed properties and returns its width
and height.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from lowlands.pictures.canvas import Box, Icon, Point
from lowlands.pictures.sheet import Sheet

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lowlands.position import Position

__all__ = ["Box", "Icon", "Point", "Sheet", "to_svg"]


def to_svg(position: Position, names: Sequence[str] | None = None, suffix: str = "") -> str:
    """Ids end in a hash of the picture, or in `suffix` if one is given.

    With a fixed suffix, what two positions have in common is written alike, which suits a page
    that stores many pictures and shows one at a time.
    """
    sheet = Sheet(position, names)
    picture = importlib.import_module(f"{position.game._subpackage}.picture")
    width, height = picture.draw(sheet, position)
    return sheet.svg(width, height, f"{position.game.title}: {sheet.verdict}", suffix)
