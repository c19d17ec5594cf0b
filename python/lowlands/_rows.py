"""A batch as a container: how its rows are made, picked, joined and saved."""

from __future__ import annotations

import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import (
    IO,
    Any,
    Generic,
    Self,
    SupportsIndex,
    TypeAlias,
    TypeVar,
    overload,
)

import numpy as np
from numpy.typing import NDArray

from lowlands import _batch_file, _checks, _core
from lowlands._batch import MAX_ROWS, Storage, as_array
from lowlands._files import StrPath, write_atomically
from lowlands.errors import LowlandsError
from lowlands.game import Game
from lowlands.state import ChanceMode, State

Seeds: TypeAlias = SupportsIndex | Sequence[int] | NDArray[np.integer[Any]]
Indices: TypeAlias = slice | Sequence[int] | NDArray[Any]
StateT = TypeVar("StateT", bound="State[Any]")


def is_explicit(chance: object) -> bool:
    if not isinstance(chance, str):
        raise TypeError(f"chance must be a str, not {type(chance).__name__}")
    if chance not in ("sampled", "explicit"):
        raise LowlandsError(f"chance must be 'sampled' or 'explicit', not {chance!r}")
    return chance == "explicit"


class Rows(Generic[StateT]):
    """The base of `Batch`, which adds all that plays or reads the game."""

    def __init__(
        self,
        game: Game[StateT],
        size: SupportsIndex,
        seed: Seeds = 0,
        threads: SupportsIndex = 1,
        autoreset: bool = False,
        chance: ChanceMode = "sampled",
    ) -> None:
        """Deal a new game in each row.

        Args:
            size: The number of rows.
            seed: Row i is `game.new_state(seed, i)`. Given a seed for each row, it is
                `game.new_state(seed[i])`.
            threads: The most threads that one call uses.
            autoreset: Start a row's next game as soon as one ends.
            chance: As in `Game.new_state`.
        """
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
        is_explicit(chance)
        self._game, self._chance = game, chance
        self._autoreset = _checks.flag(autoreset, "autoreset")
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
    def concat(cls, batches: Iterable[Self]) -> Self:
        """The rows of batches with one game and mode, in order. It has the first one's threads."""
        given = list(batches)
        if not given:
            raise LowlandsError("concat needs at least one batch, to know the game")
        for number, batch in enumerate(given):
            if not isinstance(batch, Rows):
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

    def _require_alike(self, other: State[Any] | Rows[Any], what: str) -> None:
        if other.game != self._game:
            raise LowlandsError(f"{what} is of {other.game!r}, and the batch of {self._game!r}")
        if other.chance != self._chance:
            raise LowlandsError(f"{what} has {other.chance} chance, and the batch {self._chance}")

    def _target(self, out: Self | None) -> Self:
        if out is None:
            return self._blank(0)
        if not isinstance(out, Rows):
            raise TypeError(f"out must be a Batch, not {type(out).__name__}")
        if out._storage is self._storage:
            raise LowlandsError("out must be another batch")
        self._require_alike(out, "out")
        return out

    @property
    def game(self) -> Game[StateT]:
        """The game of every row."""
        return self._game

    @property
    def threads(self) -> int:
        """The most threads that one call uses."""
        return self._threads

    @property
    def autoreset(self) -> bool:
        """Whether `apply` starts a row's next game as soon as one ends."""
        return self._autoreset

    @property
    def chance(self) -> ChanceMode:
        """The chance mode of every row."""
        return self._chance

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

    def __setitem__(self, index: SupportsIndex | Indices, value: StateT | Self) -> None:
        """Copy a State into each of the rows, or a Batch of as many rows over them."""
        if not isinstance(value, State | Rows):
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
