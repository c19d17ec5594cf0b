"""Tipperary: its states and views, and the things on its table."""

from lowlands.tipperary.parts import (
    SPACES,
    Cell,
    Display,
    Feature,
    Flock,
    Phase,
    Rectangle,
    Space,
    Tile,
    Turn,
)
from lowlands.tipperary.table import PLACEMENT, State, View

__all__ = [
    "PLACEMENT",
    "SPACES",
    "Cell",
    "Display",
    "Feature",
    "Flock",
    "Phase",
    "Rectangle",
    "Space",
    "State",
    "Tile",
    "Turn",
    "View",
]
