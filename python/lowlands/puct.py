"""PUCT search for a neural network: many trees in C++, and one evaluator call for all of them."""

from __future__ import annotations

import numbers
import random
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import numpy as np

from lowlands import _checks, _core
from lowlands.bots import MoveStatistics, SearchResult, require_view
from lowlands.errors import LowlandsError
from lowlands.game import MAX_PLAYOUTS, Game, require_game
from lowlands.state import View

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Evaluator: TypeAlias = (
    "Callable[[NDArray[np.uint8], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]"
)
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

    def __init__(
        self,
        evaluator: Evaluator,
        iterations: SupportsIndex = 200,
        seed: SupportsIndex = 0,
        *,
        exploration: float = 1.25,
        noise: float = 0.0,
        threads: SupportsIndex = 1,
    ) -> None:
        """`noise` is the part of the root's priors that is replaced by Dirichlet noise."""
        if not callable(evaluator):
            raise TypeError(f"an evaluator must be callable, not {type(evaluator).__name__}")
        self._evaluator = evaluator
        self._iterations = _checks.integer(iterations, "iterations", 1, MAX_ITERATIONS)
        self._seed = _checks.integer(seed, "seed", 0, _checks.MAX_SEED)
        self._exploration = _real(exploration, "exploration", 100)
        self._noise = _real(noise, "noise", 1)
        self._threads = _checks.integer(threads, "threads", 1, _core.MAX_THREADS)

    def choose(self, view: View[Any]) -> int:
        """The most visited move for the view's seat, which must be to move."""
        moves = require_view(view).legal_moves()
        return moves[0] if len(moves) == 1 else self.search(view).best

    def search(self, view: View[Any]) -> SearchResult:
        """The visit counts and values behind the choice."""
        return self.search_many([view])[0]

    def search_many(self, views: Iterable[View[Any]]) -> list[SearchResult]:
        """`search` of each view, with their positions evaluated together."""
        roots = [require_view(view) for view in islice(views, MAX_BATCH_SIZE + 1)]
        if len(roots) > MAX_BATCH_SIZE:
            raise LowlandsError(f"one call searches at most {MAX_BATCH_SIZE:,} views")
        return self._search(roots, [self._seed] * len(roots)) if roots else []

    def _search(self, views: Sequence[View[Any]], seeds: Sequence[int]) -> list[SearchResult]:
        game = views[0].game
        evaluation = game.observation_size + 5 * game.num_moves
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
        return [SearchResult(*forest.result(root, MoveStatistics)) for root in range(len(views))]

    def _evaluate(self, forest: _core.Puct, game: Game[Any], count: int) -> None:
        answer = self._evaluator(*forest.describe())
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise TypeError(
                f"an evaluator returns (priors, values), and this one a {type(answer).__name__}"
            )
        priors = _reals(answer[0], "priors", (count, game.num_moves))
        values = _reals(answer[1], "values", (count, game.players))
        rows = _PRIORS_BETWEEN_SIGNALS // game.num_moves
        for first in range(0, count, rows):
            part = slice(first, first + rows)
            forest.absorb(first, _floats(priors[part]), _floats(values[part]))


def _real(value: float, what: str, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{what} must be a number, not {type(value).__name__}")
    if not 0 <= value <= high:
        raise LowlandsError(f"{what} must be from 0 to {high}, not {value}")
    return float(value)


def _reals(given: ArrayLike, what: str, shape: tuple[int, int]) -> NDArray[Any]:
    try:
        reals = np.asarray(given)
    except (TypeError, ValueError, RuntimeError) as error:
        raise TypeError(f"the evaluator's {what} are not an array: {error}") from error
    if reals.dtype.kind not in "biuf":
        raise TypeError(f"the evaluator's {what} must be real numbers, not {reals.dtype}")
    if reals.shape != shape:
        raise LowlandsError(f"the evaluator's {what} must have shape {shape}, not {reals.shape}")
    return reals


def _floats(reals: NDArray[Any]) -> NDArray[np.float32]:
    return np.ascontiguousarray(reals, np.float32)


@dataclass(frozen=True, eq=False)
class Episode:
    """One game of self-play, with a row for each decision that had more than one legal move."""

    index: int
    """`game.new_state(seed, index)` deals this game."""
    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    visit_shares: NDArray[np.float32]
    """[rows, num_moves]: the target for an evaluator's priors."""
    returns: NDArray[np.float32]
    """[rows, players], counted from each row's mover: the target for an evaluator's values."""
    seats: NDArray[np.int32]
    """Each row's mover."""
    moves: NDArray[np.int32]
    """Every move of the game, forced ones too."""
    scores: NDArray[np.float32]
    """The final scores, by seat."""


class _Table:
    """A game of self-play in progress.

    It keeps a few flat arrays, and the episode replays the rest. With more, Python would hold up
    Ctrl-C for seconds to collect or free a wide batch.
    """

    def __init__(self, game: Game[Any], seed: int, index: int) -> None:
        self.index, self.state = index, game.new_state(seed, index)
        self.rng = random.Random(seed << 64 | index)
        self._seed, self._decisions, self._moves = seed, 0, array("i")
        # Of each move that a search visited: its place in [rows, num_moves], and its share.
        self._places, self._shares = array("q"), array("f")
        self._play_forced()

    def _play_forced(self) -> None:
        while len(moves := self.state.legal_moves()) == 1:
            self.state.apply(moves[0])
            self._moves.append(moves[0])

    def play(self, result: SearchResult, sampled_moves: int) -> None:
        move = result.best
        if self._decisions < sampled_moves:
            move = self.rng.choices(result.moves, [entry.visits for entry in result.moves])[0].move
        first = self._decisions * self.state.game.num_moves
        visited = [entry for entry in result.moves if entry.visits]
        self._places.extend([first + entry.move for entry in visited])
        self._shares.extend([entry.visits / result.iterations for entry in visited])
        self._decisions += 1
        self.state.apply(move)
        self._moves.append(move)
        self._play_forced()

    def _views(self) -> Iterator[View[Any]]:
        state = self.state.game.new_state(self._seed, self.index)
        for move in self._moves:
            if len(state.legal_moves()) > 1:
                yield state.view(state.current_player)
            state.apply(move)

    def episode(self) -> Episode:
        game, rows = self.state.game, self._decisions
        observations = np.zeros((rows, game.observation_size), np.uint8)
        masks = np.zeros((rows, game.num_moves), np.bool_)
        seats = np.zeros(rows, np.int32)
        for row, view in enumerate(self._views()):
            observations[row], masks[row] = view.observation(), view.legal_mask()
            seats[row] = view.seat
        shares = np.zeros((rows, game.num_moves), np.float32)
        shares.put(self._places, self._shares)
        from_mover = (seats[:, None] + np.arange(game.players)) % game.players
        returns = np.array(self.state.returns(), np.float32)[from_mover]
        moves, scores = np.array(self._moves, np.int32), np.array(self.state.scores(), np.float32)
        return Episode(self.index, observations, masks, shares, returns, seats, moves, scores)


def selfplay(
    game: Game[Any],
    evaluator: Evaluator,
    games: SupportsIndex,
    seed: SupportsIndex = 0,
    *,
    iterations: SupportsIndex = 200,
    batch_size: SupportsIndex = 256,
    exploration: float = 1.25,
    noise: float = 0.25,
    sampled_moves: SupportsIndex = 30,
    threads: SupportsIndex = 1,
) -> Iterator[Episode]:
    """Play the seed's first `games` games by PUCT, `batch_size` at once, and yield them in order.

    A game's first `sampled_moves` decisions are drawn by their visit shares, and the rest take
    the most visited move. No game depends on the batch size or the threads.
    """
    require_game(game)
    search = Puct(
        evaluator, iterations, seed, exploration=exploration, noise=noise, threads=threads
    )
    # The generator is another function, so that bad arguments are refused by this call.
    return _episodes(
        game,
        search,
        _checks.integer(games, "the number of games", 0, MAX_PLAYOUTS),
        _checks.integer(batch_size, "batch_size", 1, MAX_BATCH_SIZE),
        _checks.integer(sampled_moves, "sampled_moves", 0, 2**63),
    )


def _episodes(
    game: Game[Any], search: Puct, games: int, batch_size: int, sampled_moves: int
) -> Iterator[Episode]:
    tables: list[_Table] = []
    finished: dict[int, _Table] = {}
    started = 0
    for index in range(games):
        while index not in finished:
            while len(tables) < batch_size and started < games:
                tables.append(_Table(game, search._seed, started))
                started += 1
            _play_round(search, [t for t in tables if not t.state.is_terminal], sampled_moves)
            finished |= {table.index: table for table in tables if table.state.is_terminal}
            tables = [table for table in tables if not table.state.is_terminal]
        yield finished.pop(index).episode()


def _play_round(search: Puct, tables: list[_Table], sampled_moves: int) -> None:
    views = [table.state.view(table.state.current_player) for table in tables]
    results = search._search(views, [table.rng.getrandbits(64) for table in tables])
    for table, result in zip(tables, results, strict=True):
        table.play(result, sampled_moves)
