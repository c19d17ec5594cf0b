"""Moves and events as data, for front ends that draw or word them in their own way."""

from typing import Any, NamedTuple


class MoveInfo(NamedTuple):
    """What a move or a chance outcome means. Each game's page lists its kinds."""

    kind: str
    arguments: dict[str, Any]
    """Their values are spelt as in a position."""


class EventInfo(NamedTuple):
    """One thing that happens in a step of the game. The first is the move or outcome itself."""

    kind: str
    arguments: dict[str, Any]
    seat: int | None
    """Whom it concerns, or None for the whole table."""
    text: str
    """The same in words. It is empty for a step that is not worth a line of the log."""
