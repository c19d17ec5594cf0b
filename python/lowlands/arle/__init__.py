"""Fields of Arle: its State and View, and the records that their properties give."""

import lowlands.state
from lowlands.arle.parts import (
    Action,
    Building,
    Debt,
    Farm,
    Moor,
    Phase,
    Prompt,
    Season,
    Space,
    Vehicle,
)
from lowlands.arle.table import Table


class View(Table, lowlands.state.View["State"]):
    """What one seat knows of a game of Fields of Arle, which is everything."""


class State(Table, lowlands.state.State[View]):
    """A game of Fields of Arle."""


__all__ = [
    "Action",
    "Building",
    "Debt",
    "Farm",
    "Moor",
    "Phase",
    "Prompt",
    "Season",
    "Space",
    "State",
    "Vehicle",
    "View",
]
