"""Players. Any object with `choose(view)` is a bot; the built-in ones run in C++."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, SupportsIndex, runtime_checkable

from lowlands import _core
from lowlands.state import Move, View


@runtime_checkable
class Bot(Protocol):
    """What tournaments, adapters and the terminal ask of a player."""

    def choose(self, view: View[Any], /) -> Move:
        """A legal move, as an id or a name, for the view's seat, which is to move."""


class MoveStatistics(NamedTuple):
    """What a search found out about one legal move."""

    move: int
    visits: int
    value: float
    """The mover's mean return after this move, or 0 if it was never tried."""


@dataclass(frozen=True)
class SearchResult:
    """Every legal move, the best first, and each seat's mean return over the whole search."""

    moves: tuple[MoveStatistics, ...]
    values: tuple[float, ...]
    iterations: int

    @property
    def best(self) -> int:
        return self.moves[0].move


class NativeBot:
    """A built-in bot. It has no memory: its move follows from its seed and the view alone."""

    def __init__(self, spec: str, seed: SupportsIndex = 0) -> None:
        self._core = _core.Bot(spec, seed)
        self._spec = spec
        self._seed = int(seed)

    @property
    def spec(self) -> str:
        return self._spec

    @property
    def seed(self) -> int:
        return self._seed

    def choose(self, view: View[Any]) -> int:
        """The bot's move for the view's seat, which must be to move."""
        return self._core.choose(_checked(view))

    def search(self, view: View[Any]) -> SearchResult:
        """The visit counts and values behind a searching bot's choice."""
        moves, values, iterations = self._core.search(_checked(view))
        return SearchResult(tuple(map(MoveStatistics._make, moves)), tuple(values), iterations)

    def __repr__(self) -> str:
        return f"lowlands.bot({self._spec!r}, seed={self._seed})"

    def __reduce__(self) -> tuple[Any, ...]:
        return NativeBot, (self._spec, self._seed)


def _checked(view: View[Any]) -> View[Any]:
    if not isinstance(view, View):
        raise TypeError(f"a bot takes a View, as from state.view(seat), not {type(view).__name__}")
    return view


def bot(spec: str, seed: SupportsIndex = 0) -> NativeBot:
    """A built-in bot: `random`, `greedy`, or `ismcts` with settings as in `ismcts:seconds=1`."""
    return NativeBot(spec, seed)
