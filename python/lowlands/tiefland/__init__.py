"""Lowlands (Das tiefe Land): its State and View, and the types of their properties."""

import lowlands.state
from lowlands.tiefland.parts import (
    Action,
    Cards,
    Dike,
    Effect,
    Farm,
    Fence,
    Income,
    Marker,
    MarketRow,
    Phase,
    ProgressToken,
    Resource,
    Terrain,
    Tile,
    Turn,
)
from lowlands.tiefland.table import Table

__all__ = [
    "Action",
    "Cards",
    "Dike",
    "Effect",
    "Farm",
    "Fence",
    "Income",
    "Marker",
    "MarketRow",
    "Phase",
    "ProgressToken",
    "Resource",
    "State",
    "Terrain",
    "Tile",
    "Turn",
    "View",
]


class View(Table, lowlands.state.View["State"]):
    """What one seat knows of a game of Lowlands."""


class State(Table, lowlands.state.State[View]):
    """A game of Lowlands in progress."""
