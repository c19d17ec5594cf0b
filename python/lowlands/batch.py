"""Many positions of one game, stepped and enumerated at once."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import (
    Any,
    Generic,
    Literal,
    Self,
    SupportsIndex,
    TypeAlias,
    cast,
    overload,
)

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lowlands import _checks, _core
from lowlands._batch import copy_as
from lowlands._files import StrPath
from lowlands._layout import numpy_type
from lowlands._rows import Rows, Seeds, StateT, is_explicit
from lowlands.bots import MoveStatistics, SearchResult, search_result
from lowlands.errors import LowlandsError
from lowlands.game import MAX_PLAYOUTS, Playouts
from lowlands.state import ChanceMode, Evaluation, observation_type

Offsets: TypeAlias = NDArray[np.int64]
Moves: TypeAlias = NDArray[np.int32]
Parents: TypeAlias = NDArray[np.int64]
Odds: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Turns(Generic[StateT]):
    """What `expand_turn` found. The results of one root are adjacent, in the order of the roots."""

    states: Batch[StateT]
    """Each distinct result of each root, once."""
    parents: Parents
    """The row of each result's root."""
    offsets: Offsets
    """A line of moves to result i is `moves[offsets[i]:offsets[i + 1]]`."""
    moves: Moves
    """The lines to all the results, end to end."""
    complete: NDArray[np.bool_]
    """A flag for each root: False if `limit` cut its results short."""

    def __len__(self) -> int:
        return len(self.states)

    def line(self, result: SupportsIndex) -> list[int]:
        """The moves that lead to a result from its root."""
        at = range(len(self))[result]
        line: list[int] = self.moves[self.offsets[at] : self.offsets[at + 1]].tolist()
        return line


class Batch(Rows[StateT]):
    """Many states of one game, each in a row, which are stepped and enumerated in one call.

    No result depends on the number of threads or on the other rows. Every array that a method
    returns is new, unless it is given as `out`.
    """

    @property
    def current_player(self) -> NDArray[np.int32]:
        """Each row's seat to move, CHANCE or TERMINAL."""
        with self._storage as storage:
            return storage.current_player()

    @property
    def is_terminal(self) -> NDArray[np.bool_]:
        """The rows whose game is over."""
        return np.equal(self.current_player, _core.TERMINAL)

    @property
    def at_turn_start(self) -> NDArray[np.bool_]:
        """The rows in which a seat is to move, and has yet to do anything in this turn."""
        with self._storage as storage:
            return storage.at_turn_start()

    @property
    def origins(self) -> NDArray[np.uint64]:
        """The seed and index from which the batch last dealt each row, as [rows, 2].

        The row's next game has an index 2**32 higher. Assigning a State to a row changes neither.
        """
        with self._storage as storage:
            return copy_as(storage.origins, np.uint64)

    def _ending(self, name: str) -> NDArray[Any]:
        if not self._autoreset:
            raise LowlandsError(f"{name} is kept only by a batch with autoreset=True")
        with self._storage as storage:
            column = getattr(storage, name)
            return copy_as(column, column.dtype)

    @property
    def just_ended(self) -> NDArray[np.bool_]:
        """The rows whose game ended, and was replaced, in the last `apply`."""
        return self._ending("just_ended")

    @property
    def final_scores(self) -> NDArray[np.float32]:
        """The scores of each row's last finished game; 0 before its first."""
        return self._ending("final_scores")

    @property
    def final_returns(self) -> NDArray[np.float32]:
        """The returns of each row's last finished game; 0 before its first."""
        return self._ending("final_returns")

    @property
    def states(self) -> NDArray[np.void]:
        """The core's states as a live, read-only structured array. Field names may change."""
        facts = self._game._facts
        start = facts["state_offset"]
        with self._storage as storage:
            block = storage.rows[:, start : start + facts["state_size"]]
        view = block.view(numpy_type(facts["state_layout"]))[:, 0]
        # Through this detour the array cannot be made writable again.
        return np.lib.stride_tricks.as_strided(view, writeable=False)

    def legal_mask(self, packed: bool = False, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """A flag for each row and move, or packed: bit `move % 64` of uint64 word `move // 64`."""
        with self._storage as storage:
            return storage.legal_mask(packed, out)

    def legal_moves(self, out: tuple[Offsets, Moves] | None = None) -> tuple[Offsets, Moves]:
        """Offsets and moves: row i has `moves[offsets[i]:offsets[i + 1]]`."""
        with self._storage as storage:
            return storage.legal_moves(out)

    def chance_outcomes(
        self, out: tuple[Offsets, Moves, NDArray[np.float64]] | None = None
    ) -> tuple[Offsets, Moves, NDArray[np.float64]]:
        """Offsets, outcomes and their probabilities, for the rows at a chance node."""
        with self._storage as storage:
            return storage.chance_outcomes(out)

    def observe(
        self,
        out: NDArray[Any] | None = None,
        *,
        dtype: DTypeLike | None = None,
        seats: ArrayLike | None = None,
    ) -> NDArray[Any]:
        """Each row's observation, as [rows, observation_size].

        Args:
            dtype: uint8 or float32. By default that of `out`, or else uint8.
            seats: The observer of each row. By default its mover, or seat 0 if it has none.
        """
        if isinstance(cast(object, out), str | type | np.dtype):
            raise TypeError(f"the first argument is out; write observe(dtype={out!r})")
        dtypes = (np.uint8, np.float32) if dtype is None else (observation_type(dtype),)
        with self._storage as storage:
            return storage.observe(seats, dtypes, out)

    def features(
        self, seats: ArrayLike | None = None, out: NDArray[np.float32] | None = None
    ) -> NDArray[np.float32]:
        """Each row's `View.features`, as [rows, feature_size].

        Args:
            seats: The observer of each row. By default its mover, or seat 0 if it has none.
        """
        with self._storage as storage:
            return storage.features(seats, out)

    def keys(self, out: NDArray[np.uint64] | None = None) -> NDArray[np.uint64]:
        """Each row's `State.key`."""
        with self._storage as storage:
            return storage.keys(out)

    def scores(self, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """Points as things stand, by row and seat."""
        with self._storage as storage:
            return storage.scores(False, out)

    def returns(self, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """Shares of the win by row and seat; 0 in a row that is not over."""
        with self._storage as storage:
            return storage.scores(True, out)

    def random_moves(self, out: Moves | None = None) -> Moves:
        """For each row a uniform legal move, an outcome by its odds, or NO_MOVE if it is over."""
        with self._storage as storage:
            return storage.random_moves(out)

    def bot_moves(
        self,
        spec: str,
        seed: Seeds = 0,
        *,
        where: ArrayLike | None = None,
        out: Moves | None = None,
    ) -> Moves:
        """What `lowlands.bot(spec, seed)` plays in each chosen row; NO_MOVE in the others."""
        if not isinstance(spec, str):
            raise TypeError(f"give a built-in bot's spec, as 'greedy', not {type(spec).__name__}")
        with self._storage as storage:
            return storage.bot_moves(spec, seed, where, out)

    def evaluate(self, *, deals: SupportsIndex = 8, weights: StrPath | None = None) -> Evaluation:
        """Each seat's expected return and final score in each row, as the expert judges them.

        It sees every hand, and none of the true draws to come. Between turns that is one pass of
        the network. A turn that is under way is first played to its end.

        Args:
            deals: How many times an unfinished turn is played. Every row meets the same luck.
            weights: A file from `train`, in place of the shipped weights.
        """
        deals = _checks.integer(deals, "deals", 1, 10_000)
        with self._storage as storage:
            return Evaluation(*storage.evaluate(os.fsencode(weights or ""), deals))

    def search(self, spec: str = "expert", seed: SupportsIndex = 0) -> list[SearchResult | None]:
        """What `lowlands.bot(spec, seed).search` gives for the mover's view of each row.

        The rows are searched on the batch's threads. One with no seat to move gives None.
        """
        searcher = _core.Bot(spec, seed, None)
        views = [state.view(max(state.current_player, 0)) for state in self]
        found = searcher.search_many(views, self.threads, MoveStatistics)
        return [fields and search_result(fields) for fields in found]

    def apply(self, moves: ArrayLike, *, where: ArrayLike | None = None) -> None:
        """Play a move in each row, or each that `where` flags. One bad move steps no row."""
        with self._storage as storage:
            storage.apply(moves, where)

    def reset(self, seed: Seeds | None = None, *, where: ArrayLike | None = None) -> None:
        """Start new games: those of the seed, or without one each row's next."""
        with self._storage as storage:
            if seed is None:
                storage.start_next(where, self._chance == "explicit")
            else:
                storage.start(seed, where, self._chance == "explicit")

    @overload
    def expand(
        self,
        out: tuple[Self, Parents | None, Moves | None] | None = None,
        *,
        where: ArrayLike | None = None,
        moves: ArrayLike | None = None,
        odds: Literal[False] = False,
    ) -> tuple[Self, Parents, Moves]: ...
    @overload
    def expand(
        self,
        out: tuple[Self, Parents | None, Moves | None, Odds | None] | None = None,
        *,
        where: ArrayLike | None = None,
        moves: ArrayLike | None = None,
        odds: Literal[True],
    ) -> tuple[Self, Parents, Moves, Odds]: ...
    def expand(
        self,
        out: tuple[Any, ...] | None = None,
        *,
        where: ArrayLike | None = None,
        moves: ArrayLike | None = None,
        odds: bool = False,
    ) -> tuple[Any, ...]:
        """Every child of every row, with the row and the move or outcome that it came from.

        With sampled chance the children hold the cards that the rows would really draw.

        Args:
            where: A flag for each row. Only these are expanded.
            moves: A flag for each move id. Only these moves are played, and every chance outcome.
            odds: Also give each child's probability, which is 1 after a seat's move.
        """
        parts = 4 if _checks.flag(odds, "odds") else 3
        if out is not None and (not isinstance(out, tuple) or len(out) != parts):
            raise TypeError(f"out must be a tuple of {parts}")
        children = self._target(None if out is None else out[0])
        with self._storage as storage, children._storage as target:
            return children, *storage.expand(target, where, moves, odds, out and out[1:])

    def expand_turn(
        self,
        moves: ArrayLike | None = None,
        candidates: bool = False,
        chance: ChanceMode = "explicit",
        limit: SupportsIndex = 1_000_000,
    ) -> Turns[StateT]:
        """Each distinct result of the mover's turn in each row, with a line of moves to it.

        A line is the mover's consecutive decisions. It stops at the first chance node, another
        seat's decision, the start of a turn, or the end. A row with no seat to move has no results.

        Args:
            moves: A flag for each move id. Lines hold only these moves.
            candidates: Keep only the lines that the game thinks worth comparing.
            chance: With "sampled", a line draws from its root's generator and goes on. The results
                have this mode.
            limit: The most results of one row. `complete` says where there were more.
        """
        settings = _checks.flag(candidates, "candidates"), is_explicit(chance)
        most = _checks.integer(limit, "limit", 1, 2**63 - 1)
        results = object.__new__(type(self))
        results._allocate(self._game, 0, self._threads, False, chance)
        with self._storage as storage:
            return Turns(results, *storage.expand_turn(results._storage, moves, *settings, most))

    def sample(
        self, seed: SupportsIndex = 0, *, seats: ArrayLike | None = None, out: Self | None = None
    ) -> Self:
        """A batch with a `View.sample` of each row: its hidden cards and its luck are new.

        Args:
            seats: Whose view of each row is kept. By default its mover's, or else seat 0's.
        """
        samples = self._target(out)
        with self._storage as storage, samples._storage as target:
            storage.sample(target, seed, seats)
        return samples

    def playouts(
        self, n: SupportsIndex, seed: SupportsIndex = 0, out: Playouts | None = None
    ) -> Playouts:
        """Play each row out `n` times at random, with new draws. Results are [rows, n, ...]."""
        each = _checks.integer(n, "the number of playouts", 0, MAX_PLAYOUTS)
        if out is not None and not isinstance(out, Playouts):
            raise TypeError(f"out must be a Playouts, not {type(out).__name__}")
        arrays = None if out is None else (out.scores, out.returns, out.moves)
        with self._storage as storage:
            return Playouts(*storage.playouts(each, seed, arrays))
