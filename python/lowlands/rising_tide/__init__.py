"""Pandemic: Rising Tide. docs/games/rising-tide.md describes it."""

import lowlands.state
from lowlands.rising_tide.parts import (
    Ending,
    Objective,
    Pending,
    Pile,
    PlayerDeck,
    Prompt,
    Seat,
    Space,
    Step,
    Supply,
)
from lowlands.rising_tide.table import Table

__all__ = [
    "Ending",
    "Objective",
    "Pending",
    "Pile",
    "PlayerDeck",
    "Prompt",
    "Seat",
    "Space",
    "State",
    "Step",
    "Supply",
    "View",
]


class View(Table, lowlands.state.View["State"]):
    """What a seat knows, which is all but the order of the decks: hands are open."""


class State(Table, lowlands.state.State[View]):
    """A game of Rising Tide in progress."""
