"""Self-play by PUCT: many games at once, each kept as the arrays that a network learns from."""

import itertools
import random
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from lowlands import _checks
from lowlands.bots import SearchResult
from lowlands.game import MAX_PLAYOUTS, Game, require_game
from lowlands.puct import MAX_BATCH_SIZE, Evaluator, Puct
from lowlands.state import View


@dataclass(frozen=True, eq=False)
class Episode:
    """One game of self-play, with a row for each decision that had more than one legal move."""

    index: int
    """`game.new_state(seed, index)` deals this game."""
    observations: NDArray[Any]
    """Each position as the evaluator takes it: its mover's observation, or else its features."""
    masks: NDArray[np.bool_]
    """[rows, num_moves]: its legal moves."""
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

    def episode(self, features: bool) -> Episode:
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
        seen = game.features(observations) if features else observations
        return Episode(self.index, seen, masks, shares, returns, seats, moves, scores)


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
    features: bool = False,
) -> Iterator[Episode]:
    """Play the seed's first `games` games by PUCT, `batch_size` at once, and yield them in order.

    A game's first `sampled_moves` decisions are drawn by their visit shares, and the rest take
    the most visited move. No game depends on the batch size or the threads.
    """
    require_game(game)
    search = Puct(
        evaluator,
        iterations,
        seed,
        exploration=exploration,
        noise=noise,
        threads=threads,
        features=features,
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
    waiting = (_Table(game, search._seed, index) for index in range(games))
    for index in range(games):
        while index not in finished:
            tables += itertools.islice(waiting, batch_size - len(tables))
            _play_round(search, [t for t in tables if not t.state.is_terminal], sampled_moves)
            finished |= {table.index: table for table in tables if table.state.is_terminal}
            tables = [table for table in tables if not table.state.is_terminal]
        yield finished.pop(index).episode(search._features)


def _play_round(search: Puct, tables: list[_Table], sampled_moves: int) -> None:
    views = [table.state.view(table.state.current_player) for table in tables]
    results = search._search(views, [table.rng.getrandbits(64) for table in tables])
    for table, result in zip(tables, results, strict=True):
        table.play(result, sampled_moves)
