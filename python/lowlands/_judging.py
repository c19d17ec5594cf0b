"""Judging lines and positions from one view. Nothing here is given a true state."""

import threading
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lowlands import _checks, _core
from lowlands._files import StrPath
from lowlands._words import condensed, with_names
from lowlands.batch import Batch
from lowlands.bots import NativeBot, seed_for
from lowlands.game import Game
from lowlands.state import State, View

Line: TypeAlias = tuple[int, ...]
Table: TypeAlias = NDArray[np.float64]

_MAX_LEVEL = 3
# These three are for level 1, and grow in step with the level.
_CANDIDATES = 4
_HANDS = 4
_DRAWS = 16


def plays_for_points(game: Game[Any]) -> bool:
    """A lone seat has nobody to beat, so the expert plays it for its score."""
    return game.players == 1 and not game.is_cooperative


class Judge:
    """Every view meets the same seeds, so a judgement follows from the view and nothing else."""

    def __init__(
        self,
        level: SupportsIndex,
        weights: StrPath | None,
        seed: SupportsIndex,
        threads: SupportsIndex,
    ) -> None:
        self.level = _checks.integer(level, "level", 1, _MAX_LEVEL)
        self.seed = _checks.integer(seed, "seed", 0, _checks.MAX_SEED)
        self._threads = _checks.integer(threads, "threads", 1, _core.MAX_THREADS)
        self._weights = weights
        spec = f"expert:level={self.level},threads={self._threads}"
        self._expert = NativeBot(spec if weights is None else f"{spec},weights={weights}", seed)

    def candidates(self, view: View[Any], cancel: threading.Event | None) -> list[Line]:
        """The expert's best few lines. Its figures are left out, as they rest on unequal deals."""
        turns = self._expert.search(view, cancel=cancel).turns
        return [turn.line for turn in turns[: _CANDIDATES * self.level]]

    def expected(self, view: View[Any], lines: Sequence[Line]) -> tuple[Table, Table]:
        """The win chances and the final scores after each line, as [lines, seats]."""
        hands = _HANDS * self.level if view.game.has_hidden_hands else 1
        # With explicit chance every draw is left to `evaluate`, where all rows meet the same luck.
        deals = [
            view.sample(seed_for(self.seed, hand, 0), chance="explicit") for hand in range(hands)
        ]
        results = [after(deal, line) for line in lines for deal in deals]
        batch = Batch.from_states(results, threads=self._threads)
        chances, scores = (
            table.reshape(len(lines), hands, -1).mean(axis=1, dtype=np.float64)
            for table in batch.evaluate(deals=_DRAWS * self.level, weights=self._weights)
        )
        return chances.clip(0, 1), scores


def after(start: State[Any], line: Line) -> State[Any]:
    """The state after a line, with no draw made.

    The cards that lie in a deck may decide whether a move draws. So a line can end sooner on one
    deal than on the one where it was found.
    """
    state = start.copy(chance="explicit")
    for move in line:
        if state.current_player != start.current_player or not state.is_legal(move):
            break
        state.apply(move)
    return state


def told(view: View[Any], line: Line, names: Sequence[str]) -> list[str]:
    """A line as its mover would see it happen."""
    state, texts = view.sample(chance="explicit"), []
    for move in line:
        if state.current_player != view.seat or not state.is_legal(move):
            break
        texts.append(state.narrate(move, view.seat))
        state.apply(move)
    return condensed(with_names(text, names) for text in texts if text)
