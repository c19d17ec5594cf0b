"""Many positions of one game, stepped and enumerated at once."""

from __future__ import annotations

import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import (
    IO,
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    Self,
    SupportsIndex,
    TypeAlias,
    TypeVar,
    cast,
    overload,
)

import numpy as np

from lowlands import _batch_file, _checks, _core
from lowlands._batch import MAX_ROWS, Storage, as_array, copy_as
from lowlands._files import StrPath, write_atomically
from lowlands._layout import numpy_type
from lowlands.errors import LowlandsError
from lowlands.game import MAX_PLAYOUTS, Game, Playouts
from lowlands.state import ChanceMode, State, observation_type

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    Seeds: TypeAlias = SupportsIndex | Sequence[int] | NDArray[np.integer[Any]]
    Indices: TypeAlias = slice | Sequence[int] | NDArray[Any]
    Offsets: TypeAlias = NDArray[np.int64]
    Moves: TypeAlias = NDArray[np.int32]
    Parents: TypeAlias = NDArray[np.int64]
    Odds: TypeAlias = NDArray[np.float64]

StateT = TypeVar("StateT", bound="State[Any]")


def _is_explicit(chance: object) -> bool:
    if not isinstance(chance, str):
        raise TypeError(f"chance must be a str, not {type(chance).__name__}")
    if chance not in ("sampled", "explicit"):
        raise LowlandsError(f"chance must be 'sampled' or 'explicit', not {chance!r}")
    return chance == "explicit"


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
    complete: NDArray[np.bool_]
    """A flag for each root: False if `limit` cut its results short."""

    def __len__(self) -> int:
        return len(self.states)

    def line(self, result: SupportsIndex) -> list[int]:
        """The moves that lead to a result from its root."""
        at = range(len(self))[result]
        line: list[int] = self.moves[self.offsets[at] : self.offsets[at + 1]].tolist()
        return line


class Batch(Generic[StateT]):
    """Rows of states. No result depends on the number of threads or on the other rows.

    Every array that a method returns is new, unless it is given as `out`.
    """

    def __init__(
        self,
        game: Game[StateT],
        size: SupportsIndex,
        seed: Seeds = 0,
        threads: SupportsIndex = 1,
        autoreset: bool = False,
        chance: ChanceMode = "sampled",
    ) -> None:
        """Row i is game i of the seed; with a seed for each row, game 0 of its own."""
        self._allocate(game, size, threads, autoreset, chance)
        self._storage.start(seed, None, chance == "explicit")

    def _allocate(
        self,
        game: Game[StateT],
        size: SupportsIndex,
        threads: SupportsIndex,
        autoreset: bool,
        chance: ChanceMode,
    ) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"a batch needs a Game from lowlands.load, not {type(game).__name__}")
        _is_explicit(chance)
        self._game, self._autoreset, self._chance = (
            game,
            _checks.flag(autoreset, "autoreset"),
            chance,
        )
        self._threads = _checks.integer(threads, "threads", 1, _core.MAX_THREADS)
        count = _checks.integer(size, "the size of a batch", 0, MAX_ROWS)
        self._storage = Storage(game._core.kernels(), game._facts, count, self._threads, autoreset)

    def _blank(self, size: int) -> Self:
        """A batch like this one, whose rows the caller must fill."""
        blank = object.__new__(type(self))
        blank._allocate(self._game, size, self._threads, self._autoreset, self._chance)
        return blank

    @classmethod
    def from_states(
        cls,
        states: Iterable[StateT],
        seed: Seeds = 0,
        threads: SupportsIndex = 1,
        autoreset: bool = False,
    ) -> Self:
        """Exact copies of states of one game. The seed is for random moves and later games."""
        given = list(states)
        if not given:
            raise LowlandsError("from_states needs at least one state, to know the game")
        if not isinstance(given[0], State):
            raise TypeError(f"row 0: expected a State, not {type(given[0]).__name__}")
        batch = object.__new__(cls)
        batch._allocate(given[0].game, len(given), threads, autoreset, given[0].chance)
        batch._storage.seed(seed)
        batch._fill(given)
        return batch

    @classmethod
    def concat(cls, batches: Iterable[Batch[StateT]]) -> Batch[StateT]:
        """The rows of batches with one game and mode, in order. It has the first one's threads."""
        given = list(batches)
        if not given:
            raise LowlandsError("concat needs at least one batch, to know the game")
        for number, batch in enumerate(given):
            if not isinstance(batch, Batch):
                raise TypeError(f"item {number}: expected a Batch, not {type(batch).__name__}")
            given[0]._require_alike(batch, f"item {number}")
            if batch.autoreset != given[0].autoreset:
                raise LowlandsError(f"item {number} and the first differ in autoreset")
        whole, first = given[0]._blank(sum(map(len, given))), 0
        for batch in given:
            with batch._storage as storage:
                first = whole._storage.put(storage, first)
        if first != len(whole):
            raise RuntimeError("another thread changed the size of a batch")
        whole._storage.random_calls = given[0]._storage.random_calls
        return whole

    def _fill(self, states: Iterable[StateT]) -> None:
        for row, state in enumerate(states):
            if not isinstance(state, State):
                raise TypeError(f"row {row}: expected a State, not {type(state).__name__}")
            self._require_alike(state, f"row {row}")
            self._storage.rows[row] = np.frombuffer(state._row(), np.uint8)

    def _require_alike(self, other: State[Any] | Batch[Any], what: str) -> None:
        if other.game != self._game:
            raise LowlandsError(f"{what} is of {other.game!r}, and the batch of {self._game!r}")
        if other.chance != self._chance:
            raise LowlandsError(f"{what} has {other.chance} chance, and the batch {self._chance}")

    def _target(self, out: Self | None) -> Self:
        if out is None:
            return self._blank(0)
        if not isinstance(out, Batch):
            raise TypeError(f"out must be a Batch, not {type(out).__name__}")
        if out._storage is self._storage:
            raise LowlandsError("out must be another batch")
        self._require_alike(out, "out")
        return out

    @property
    def game(self) -> Game[StateT]:
        return self._game

    @property
    def threads(self) -> int:
        return self._threads

    @property
    def autoreset(self) -> bool:
        """Whether `apply` starts a row's next game as soon as one ends."""
        return self._autoreset

    @property
    def chance(self) -> ChanceMode:
        return self._chance

    @property
    def current_player(self) -> NDArray[np.int32]:
        """Each row's seat to move, CHANCE or TERMINAL."""
        with self._storage as storage:
            return storage.current_player()

    @property
    def is_terminal(self) -> NDArray[np.bool_]:
        return np.equal(self.current_player, _core.TERMINAL)

    @property
    def at_turn_start(self) -> NDArray[np.bool_]:
        """The rows in which a seat is to move, and has yet to do anything in this turn."""
        with self._storage as storage:
            return storage.at_turn_start()

    @property
    def origins(self) -> NDArray[np.uint64]:
        """Each row's seed and index, from which the batch last dealt it or will deal its next game.

        The next game's index is 2**32 higher. Assigning a State to a row leaves its origin.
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
        """The core's states as a live, read-only structured array. Its layout is unstable."""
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
        """Each row as uint8 or float32, seen by its mover (seat 0 if none) or by `seats`."""
        if isinstance(cast(object, out), str | type | np.dtype):
            raise TypeError(f"the first argument is out; write observe(dtype={out!r})")
        dtypes = (np.uint8, np.float32) if dtype is None else (observation_type(dtype),)
        with self._storage as storage:
            return storage.observe(seats, dtypes, out)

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
        settings = _checks.flag(candidates, "candidates"), _is_explicit(chance)
        most = _checks.integer(limit, "limit", 1, 2**63 - 1)
        results = object.__new__(type(self))
        results._allocate(self._game, 0, self._threads, False, chance)
        with self._storage as storage:
            return Turns(results, *storage.expand_turn(results._storage, moves, *settings, most))

    def sample(
        self, seed: SupportsIndex = 0, *, seats: ArrayLike | None = None, out: Self | None = None
    ) -> Self:
        """Each row dealt anew from what its mover (seat 0 if none) or `seats` know of it."""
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

    def __len__(self) -> int:
        return self._storage.count

    def __iter__(self) -> Iterator[StateT]:
        return (self[row] for row in range(len(self)))

    def _indices(self, index: SupportsIndex | Indices) -> NDArray[np.intp]:
        """Row numbers in range, with the shape of the index."""
        count = len(self)
        if isinstance(index, slice):
            return np.arange(*index.indices(count))
        rows = as_array(index)
        if rows.dtype == np.bool_ and rows.ndim == 1:
            if len(rows) != count:
                raise IndexError(f"a mask of {len(rows)} flags does not fit {count} rows")
            return np.flatnonzero(rows)
        if rows.ndim > 1 or (rows.size and rows.dtype.kind not in "iu" and type(index) is not int):
            raise TypeError("a batch takes an integer, a slice, or a list of integers or flags")
        if rows.size and not -count <= int(rows.min()) <= int(rows.max()) < count:
            worst = max(int(rows.min()), int(rows.max()), key=lambda row: max(row, ~row))
            raise IndexError(f"there is no row {worst} in a batch of {count}")
        return rows.astype(np.intp)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> StateT: ...
    @overload
    def __getitem__(self, index: Indices) -> Self: ...
    def __getitem__(self, index: SupportsIndex | Indices) -> StateT | Self:
        """A copy: a State for an integer, and a Batch for a slice, indices or flags."""
        with self._storage as storage:
            rows = self._indices(index)
            if rows.ndim == 0:
                row = storage.rows[int(rows)].tobytes()
                return self._game._wrap(self._game._core.state_from_row(row))
            part = self._blank(len(rows))
            part._storage.gather(storage, rows)
        return part

    def __setitem__(self, index: SupportsIndex | Indices, value: StateT | Batch[StateT]) -> None:
        """Copy a State into each of the rows, or a Batch of as many rows over them."""
        if not isinstance(value, State | Batch):
            raise TypeError(f"a batch holds States, not {type(value).__name__}")
        self._require_alike(value, "the value")
        if isinstance(value, State):
            with self._storage as storage:
                storage.fill(value._row(), self._indices(index).reshape(-1))
            return
        source = value[:] if value._storage is self._storage else value
        with self._storage as storage, source._storage as theirs:
            rows = self._indices(index).reshape(-1)
            if len(rows) != theirs.count:
                raise LowlandsError(f"cannot put {theirs.count} rows in {len(rows)} places")
            storage.scatter(theirs, rows)

    def copy(self) -> Self:
        """An exact, independent copy."""
        return self[:]

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} rows of {self._game.name}>"

    def save(self, path: StrPath) -> None:
        """Write the batch to a compressed, checksummed file, whole or not at all."""
        write_atomically(path, self._packed())

    @classmethod
    def load(cls, path: StrPath, threads: SupportsIndex = 1) -> Self:
        """The batch that `save` wrote, with its own game. Every row is validated."""
        count = _checks.integer(threads, "threads", 1, _core.MAX_THREADS)
        batch = object.__new__(cls)
        with Path(path).open("rb") as file:
            batch._unpack(file, path, count)
        return batch

    def _packed(self) -> bytes:
        with self._storage as storage:
            modes = self._chance, self._autoreset, storage.random_calls
            return _batch_file.packed(_batch_file.Header(self._game, len(self), *modes), storage)

    def _unpack(self, file: IO[bytes], name: object, threads: int) -> None:
        loaded = object.__new__(type(self))
        with _batch_file.opened(file, name) as archive:
            header = _batch_file.read_header(archive)
            loaded._allocate(header.game, header.rows, threads, header.autoreset, header.chance)
            _batch_file.read_rows(archive, header, loaded._storage)
        # No batch ever holds rows that have not been validated.
        vars(self).update(vars(loaded))

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 2, "threads": self._threads, "file": self._packed()}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        if saved["version"] == 2:
            return self._unpack(io.BytesIO(saved["file"]), "the pickle", saved["threads"])
        # Release 1.0.0 saved each row as a state.
        if saved["version"] != 1 or len(saved["rows"]) != saved["settings"][1]:
            raise LowlandsError("this pickled batch is damaged or from a newer release")
        self._allocate(*saved["settings"])
        self._fill(self._game.state_from_bytes(zlib.decompress(row)) for row in saved["rows"])
        self._storage.random_calls = saved["random_calls"]
        endings = ("just_ended", "final_scores", "final_returns") if self._autoreset else ()
        for name in ("origins", *endings):
            getattr(self._storage, name)[:] = saved[name]
