"""PUCT search for a neural network: many trees in C++, and one evaluator call for all of them."""

import importlib
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lowlands import _checks, _core
from lowlands.batch import Batch
from lowlands.bots import MoveStatistics, SearchResult, require_view, search_result
from lowlands.errors import LowlandsError
from lowlands.game import Game
from lowlands.state import View

Evaluator: TypeAlias = Callable[[NDArray[Any], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]
"""From observations and masks to priors, [n, num_moves], and values, [n, players].

Priors are weights, not logits, and those of illegal moves are ignored. Values are expected
returns in [0, 1], with seats counted from the mover as they are in an observation.
"""

MAX_ITERATIONS = 1_000_000
MAX_BATCH_SIZE = 2**16
# A node and its edges, at 32 moves a decision.
_NODE_BYTES = 600
_PRIORS_BETWEEN_SIGNALS = 2**22


class Puct:
    """A bot that searches with an evaluator. Its move follows from its seed and the view alone."""

    _features = False

    def __init__(
        self,
        evaluator: Evaluator,
        iterations: SupportsIndex = 200,
        seed: SupportsIndex = 0,
        *,
        exploration: float = 1.25,
        noise: float = 0.0,
        threads: SupportsIndex = 1,
        features: bool = False,
    ) -> None:
        """Set up the search.

        Args:
            evaluator: From observations and masks to priors and values.
            iterations: For each view.
            exploration: The weight of the priors against the values.
            noise: The part of the root's priors that is replaced by Dirichlet noise.
            threads: For the trees. The evaluator always runs on the calling thread.
            features: Give the evaluator features in place of observations.
        """
        if not callable(evaluator):
            raise TypeError(f"an evaluator must be callable, not {type(evaluator).__name__}")
        self._evaluator = evaluator
        self._iterations = _checks.integer(iterations, "iterations", 1, MAX_ITERATIONS)
        self._seed = _checks.integer(seed, "seed", 0, _checks.MAX_SEED)
        self._exploration = _checks.real(exploration, "exploration", 0, 100)
        self._noise = _checks.real(noise, "noise", 0, 1)
        self._threads = _checks.integer(threads, "threads", 1, _core.MAX_THREADS)
        # Unset by default, since a saved tournament knows a bot by its attributes.
        if _checks.flag(features, "features"):
            self._features = True

    def choose(self, view: View[Any]) -> int:
        """The most visited move for the view's seat, which must be to move."""
        moves = require_view(view).legal_moves()
        return moves[0] if len(moves) == 1 else self.search(view).best

    def search(self, view: View[Any]) -> SearchResult:
        """The visit counts and values behind the choice."""
        return self.search_many([view])[0]

    @overload
    def search_many(self, views: Batch[Any]) -> list[SearchResult | None]: ...
    @overload
    def search_many(self, views: Iterable[View[Any]]) -> list[SearchResult]: ...
    def search_many(self, views: Batch[Any] | Iterable[View[Any]]) -> list[Any]:
        """`search` of each view, with their positions evaluated together.

        Of a Batch it searches each mover's view. A row with no seat to move gives None.
        """
        if isinstance(views, Batch):
            movers = views.current_player
            rows = map(int, np.flatnonzero(movers >= 0))
            found = iter(self.search_many(views[row].view(movers[row]) for row in rows))
            return [next(found) if mover >= 0 else None for mover in movers]
        roots = [require_view(view) for view in islice(views, MAX_BATCH_SIZE + 1)]
        if len(roots) > MAX_BATCH_SIZE:
            raise LowlandsError(f"one call searches at most {MAX_BATCH_SIZE:,} views")
        return self._search(roots, [self._seed] * len(roots)) if roots else []

    def _search(self, views: Sequence[View[Any]], seeds: Sequence[int]) -> list[SearchResult]:
        game = views[0].game
        evaluation = (
            game.observation_size + 4 * game.feature_size * self._features + 5 * game.num_moves
        )
        each = self._iterations * _NODE_BYTES + 4 * game._facts["row_size"] + evaluation
        _checks.require_memory(
            len(views) * each, f"{len(views):,} searches of {self._iterations:,} iterations"
        )
        settings = self._iterations, self._exploration, self._noise, self._threads
        forest = _core.Puct(game._core, *settings)
        for view, seed in zip(views, seeds, strict=True):
            forest.add(view, seed)
        while count := forest.descend():
            self._evaluate(forest, game, count)
        return [search_result(forest.result(root, MoveStatistics)) for root in range(len(views))]

    def _evaluate(self, forest: _core.Puct, game: Game[Any], count: int) -> None:
        observations, masks = forest.describe()
        seen = game.features(observations) if self._features else observations
        answer = self._evaluator(seen, masks)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise TypeError(
                f"an evaluator returns (priors, values), and this one a {type(answer).__name__}"
            )
        priors = _reals(answer[0], "priors", (count, game.num_moves))
        values = _reals(answer[1], "values", (count, game.players))
        rows = _PRIORS_BETWEEN_SIGNALS // game.num_moves
        for first in range(0, count, rows):
            parts = (each[first : first + rows] for each in (priors, values))
            forest.absorb(first, *(np.ascontiguousarray(part, np.float32) for part in parts))


def _reals(given: ArrayLike, what: str, shape: tuple[int, int]) -> NDArray[Any]:
    try:
        reals = np.asarray(given)
        # NumPy knows bfloat16 and its like only as opaque types that can be cast.
        if reals.dtype.kind in "OV":
            reals = reals.astype(np.float32)
    except (TypeError, ValueError, RuntimeError) as error:
        raise TypeError(f"the evaluator's {what} are not an array of numbers: {error}") from error
    if reals.dtype.kind not in "biuf":
        raise TypeError(f"the evaluator's {what} must be real numbers, not {reals.dtype}")
    if reals.shape != shape:
        raise LowlandsError(f"the evaluator's {what} must have shape {shape}, not {reals.shape}")
    return reals


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Pickles of release 1.0.0 look for Episode here, and its programs may for selfplay."""
        if name in ("Episode", "selfplay"):
            return getattr(importlib.import_module("lowlands._selfplay"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
