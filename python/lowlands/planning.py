"""Planning a whole game, where nobody and nothing can upset the plan."""

from dataclasses import dataclass
from typing import Any, SupportsIndex

from lowlands import _checks, _core
from lowlands.state import State


@dataclass(frozen=True)
class Plan:
    """A line of play to the end of the game."""

    moves: tuple[int, ...]
    """The move ids, from the given state on."""
    score: float
    """The final score after these moves."""
    positions: int
    """How many positions the search judged."""


def plan(
    state: State[Any],
    width: SupportsIndex = 200,
    *,
    threads: SupportsIndex = 1,
    max_memory: SupportsIndex = 2**29,
) -> Plan:
    """The best line that a beam search finds, keeping `width` positions at each stage of the game.

    It is for a game with no competing seats and no chance ahead, and raises LowlandsError for any
    other, or if the beam would take more than `max_memory` bytes. Time grows in step with `width`.
    The result does not depend on `threads`, and the state is not changed.
    """
    if not isinstance(state, State):
        raise TypeError(f"plan needs a State, not {type(state).__name__}")
    allowed = _checks.integer(max_memory, "max_memory", 1, 2**62)
    _checks.require_memory(allowed, "a beam that may use all of max_memory")
    moves, score, positions = _core.plan(state, width, threads, allowed)
    return Plan(tuple(moves), score, positions)
