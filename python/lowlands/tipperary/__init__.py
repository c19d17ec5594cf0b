"""Tipperary: its states and views, and the things on its table."""

import numpy as np

import lowlands.state
from lowlands import _core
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
from lowlands.tipperary.table import PLACEMENT, Table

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


class View(Table, lowlands.state.View["State"]):
    """What one seat knows: all but the draws to come."""


class State(Table, lowlands.state.State[View]):
    """A game of Tipperary."""

    def place(self, placement: np.void) -> None:
        """Play the moves of one entry of `placements()`: all of them, or none if one is illegal."""
        if not isinstance(placement, np.void) or placement.dtype != PLACEMENT:
            raise TypeError(f"expected one entry of placements(), not {type(placement).__name__}")
        *steps, column = placement["moves"].tolist()
        moves = [*(move for move in steps if move != _core.NO_MOVE), column]
        for state in (self.copy(), self):
            for move in moves:
                state.apply(move)
