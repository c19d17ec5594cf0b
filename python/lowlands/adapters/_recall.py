"""Perfect recall: all that each seat has seen and done in a game, as a digest."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from lowlands.errors import IllegalMoveError
from lowlands.state import State


class Recall(NamedTuple):
    """The seats' memories at one point of a history. Serialised OpenSpiel states name this class.

    It never changes, so copies of a state share it. It is brought up to date only when it is
    asked for, so that rollouts pay nothing for it.
    """

    state: State[Any]
    steps: int
    """How much of the history led to `state`."""
    digests: tuple[str, ...]

    @classmethod
    def of(cls, state: State[Any], steps: int = 0) -> Recall:
        """Seats that know their views and nothing earlier."""
        seats = range(state.game.players)
        return cls(state.copy(), steps, tuple(_digest(state.view(seat).key()) for seat in seats))

    def after(self, history: Sequence[int], present: State[Any]) -> Recall:
        """At the end of the history, or afresh if a caller has since replaced the state."""
        state, digests = self.state.copy(), self.digests
        with suppress(IllegalMoveError):
            for move in history[self.steps :]:
                mover = state.current_player
                state.apply(move)
                digests = tuple(
                    _digest(past, move if seat == mover else None, state.view(seat).key())
                    for seat, past in enumerate(digests)
                )
            if state.key() == present.key():
                return Recall(state, len(history), digests)
        return Recall.of(present, len(history))

    def sampled(self, sample: State[Any], seat: int) -> Recall:
        """For a state that the seat imagines. The others' true memories would give theirs away."""
        fresh = Recall.of(sample)
        digests = list(fresh.digests)
        digests[seat] = self.digests[seat]
        return fresh._replace(digests=tuple(digests))

    def __deepcopy__(self, memo: dict[int, object]) -> Recall:
        return self


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()
